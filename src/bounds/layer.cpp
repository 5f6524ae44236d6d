#include "bounds/layer.hpp"

#include "bounds/faults.hpp"

namespace spotlit::bounds {
namespace {

Map map_of(const Draw& draw, const Texture& texture, bool premultiplied) {
  if (!texture) return {};
  const Region region = region_of(draw, texture);
  const ImageView whole = texture.view();
  return {{whole.at(region.x, region.y), region.width, region.height, whole.stride},
          std::max(whole.width, whole.height),
          draw.filter,
          premultiplied && !texture.opaque()};
}

/// t.rgb = filter(rgb a) / filter(a), which is 0 where filter(a) < 1/4096.
Interval unweighted(Interval weighted, Interval alpha) {
  constexpr double faintest = 255.0 / 4096;
  if (alpha.high < faintest) return Interval(0);
  const Interval ratio = weighted / maximum(alpha, Interval(faintest)) * 255;
  return {alpha.low < faintest ? 0 : ratio.low, ratio.high};
}

void add_bias(Channels& color, double steps) {
  for (int c = 0; c < 3; ++c) color[c] = color[c] + Interval(steps);
}

}  // namespace

Layer::Layer(const Pipeline& pipeline, const Draw& draw, const EffectBounds* effect,
             std::span<const Vertex> corners)
    : pipeline_(&pipeline),
      draw_(&draw),
      effect_(effect),
      outline_(corners, pipeline.scene, pipeline.allowances),
      texture_(map_of(draw, draw.texture, pipeline.scene.filtering != Filtering::straight)) {
  const Allowances& allowances = pipeline.allowances;
  const Triangle triangle{corners[0], corners[1], corners[2]};
  const Vec2 drift = outline_.drift();
  const auto varying = [&](const auto& value_of) {
    const double a = value_of(triangle[0]);
    const double b = value_of(triangle[1]);
    const double c = value_of(triangle[2]);
    const Gradient g = gradient(triangle, a, b, c);
    const double spread = std::max({a, b, c}) - std::min({a, b, c});
    if (g.per_x == 0 && g.per_y == 0) return Varying{g, spread};
    const double largest = std::max({std::abs(a), std::abs(b), std::abs(c)});
    return Varying{g, std::abs(g.per_x) * drift.x + std::abs(g.per_y) * drift.y +
                          allowances.interpolation / 2 * largest};
  };
  u_ = varying([](const Vertex& v) { return v.uv.x; });
  v_ = varying(
      [&](const Vertex& v) { return pipeline.quirks.texture_flip_y ? 1 - v.uv.y : v.uv.y; });
  tint_ = {varying([](const Vertex& v) { return v.color.r; }),
           varying([](const Vertex& v) { return v.color.g; }),
           varying([](const Vertex& v) { return v.color.b; }),
           varying([](const Vertex& v) { return v.color.a; })};

  if (effect != nullptr && effect->uses_normals() && draw.normal_map) {
    normal_map_ = map_of(draw, draw.normal_map, false);
    tangents_ = tangents_with(pipeline.quirks, draw, triangle, effect->space());
    // A shader may take its tangents from the snapped corners, by derivatives.
    const auto side = [&](int i, int j) {
      return shading::planar_length(triangle[i].position.x - triangle[j].position.x,
                                    triangle[i].position.y - triangle[j].position.y);
    };
    tangent_error_ = std::min(1.0, 2 * (drift.x + drift.y) / std::min(side(0, 1), side(1, 2)));
  }
  const Scene& scene = pipeline.scene;
  const double shader_error = allowances.position * std::max(scene.width, scene.height);
  const double most = 2 * allowances.subpixel;  // Engines cut vast sprites down to the frame.
  position_error_ = {std::min(drift.x, most) + shader_error,
                     std::min(drift.y, most) + shader_error};
}

Channels Layer::read(const Map& map, double x, double y) const {
  const Quirks& quirks = pipeline_->quirks;
  const double from_x = x - quirks.texture_shift.x;
  const double from_y = y - quirks.texture_shift.y;
  return sample(map, u_.at(from_x, from_y) * map.texels.width - Interval(quirks.texel_shift.x),
                v_.at(from_x, from_y) * map.texels.height - Interval(quirks.texel_shift.y),
                pipeline_->allowances);
}

Channels Layer::texel(double x, double y) const {
  constexpr Interval full(255);
  if (texture_.texels.pixels == nullptr) return {full, full, full, full};
  Channels color = read(texture_, x, y);
  add_bias(color, pipeline_->quirks.texel_bias);
  return color;
}

Gain Layer::gain(int column, int row) const {
  if (effect_ == nullptr) return {};
  const Quirks& quirks = pipeline_->quirks;
  Gain result;
  if (normal_map_.texels.pixels == nullptr) {
    result = effect_->gain(column, row, position_error_, nullptr);
  } else {
    Channels stored_normal = read(normal_map_, column + 0.5, row + 0.5);
    add_bias(stored_normal, quirks.normal_bias);
    recolour(stored_normal, quirks.normal);
    const auto centred = [&](int c) { return stored_normal[c] * (2.0 / 255) - Interval(1); };
    const Box3 n{widen(centred(0), tangent_error_ * std::abs(centred(1).middle())),
                 widen(centred(1), tangent_error_ * std::abs(centred(0).middle())), centred(2)};
    const Box3 normal = shading::surface_normal(n, tangents_);
    result = effect_->gain(column, row, position_error_, &normal);
  }
  for (Interval& k : result.tinted) k = k * quirks.gain_scale;
  recolour(result.tinted, quirks.gain, 1);
  return result;
}

/// A GPU need not clamp a tint that overshoots just outside its triangle.
Channels Layer::tint(double x, double y) const {
  Channels result;
  for (int c = 0; c < 4; ++c) {
    const Interval value = tint_[c].at(x, y);
    result[c] = {std::clamp(value.low, 0.0, 1.0), std::max(value.high, 0.0)};
  }
  result[3] = minimum(result[3], Interval(1));
  return result;
}

/// t.rgb, which is straight whatever the filtering.
Channels Layer::straight_color(const Channels& filtered) const {
  const Quirks& quirks = pipeline_->quirks;
  Channels color = filtered;
  if (is_weighted(filtered)) {
    for (int c = 0; c < 3; ++c) color[c] = unweighted(filtered[c], filtered[3]);
  }
  recolour(color, quirks.texel);
  if (quirks.alpha == AlphaFault::texture_twice) {
    for (int c = 0; c < 3; ++c) {
      color[c] = widen(color[c] * filtered[3] * (1.0 / 255), pipeline_->allowances.rounding);
    }
  }
  return color;
}

[[gnu::flatten]] Side Layer::shade(int column, int row, Source& source) const {
  const Quirks& quirks = pipeline_->quirks;
  const double error = pipeline_->allowances.arithmetic;
  const Channels filtered = texel(column + 0.5, row + 0.5);
  const Channels tints = tint(column + 0.5, row + 0.5);

  Interval alpha = filtered[3] * tints[3];
  Side kept = Side::above;
  if (draw_->alpha_test > 0 && alpha.low < 255) {
    kept = side_of(widen_relative(alpha, error + float_ulp), 255 * draw_->alpha_test);
    if (kept == Side::below) return kept;
  }
  const bool dropped = quirks.dropped == DroppedAlpha::output;
  const bool opaque = dropped || (effect_ != nullptr && effect_->opaque());
  const double effect_alpha = effect_ != nullptr && !dropped ? effect_->alpha() : 1;
  if (quirks.dropped == DroppedAlpha::texture) alpha = tints[3] * 255;
  alpha = (opaque ? Interval(255) : alpha) * effect_alpha;
  if (alpha.high == 0 && !quirks.may_show_clear_texels()) return Side::below;

  // The quotient of two rounded values is loose, but multiplying by alpha again undoes that.
  const bool cancels = is_weighted(filtered) && !opaque && !quirks.texel.active() &&
                       quirks.alpha != AlphaFault::texture_twice &&
                       quirks.dropped == DroppedAlpha::none;
  Channels color = straight_color(filtered);
  const Gain k = gain(column, row);
  source.agree = true;
  source.straight[3] = source.weighted[3] = alpha;
  for (int c = 0; c < 3; ++c) {
    const Interval scale = widen_relative(tints[c] * k.tinted[c], error);
    source.straight[c] = clamp(color[c] * scale, 0, 255);
    source.weighted[c] = source.straight[c] * (alpha * (1.0 / 255));
    if (cancels) {
      const Interval direct = minimum(filtered[c] * scale, filtered[3]) * tints[3] * effect_alpha;
      source.weighted[c] = {source.straight[c].low == 0 ? 0 : direct.low, direct.high};
    }
    color[c] = color[c] * tints[c];
  }
  spoil_fragment(quirks, color, k, source);
  return kept;
}

}  // namespace spotlit::bounds
