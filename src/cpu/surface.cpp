#include "cpu/surface.hpp"

#include <cmath>

namespace spotlit::cpu {
namespace {

constexpr std::uint64_t fraction_part = FixedGradient::one - 1;

/// Wraps, so that only the values at covered pixels need to fit.
std::uint64_t to_fixed(double value) {
  constexpr double period = 0x1p32;
  if (!(std::abs(value) < period)) value = std::isfinite(value) ? std::fmod(value, period) : 0;
  return std::llrint(value * FixedGradient::one);
}

/// gradient * scale + offset, taken at the corner of the bounds, near which it is most precise.
FixedGradient to_fixed(const Gradient& gradient, double scale, double offset, const Box& bounds) {
  const std::uint64_t per_x = to_fixed(gradient.per_x * scale);
  const std::uint64_t per_y = to_fixed(gradient.per_y * scale);
  const std::uint64_t corner =
      to_fixed(gradient.at(bounds.left + 0.5, bounds.top + 0.5) * scale + offset);
  return {corner - per_x * bounds.left - per_y * bounds.top, per_x, per_y};
}

bool hits_texel_centres(const FixedGradient& gradient) {
  return ((gradient.origin | gradient.per_x | gradient.per_y) & fraction_part) == 0;
}

Layout layout_of(const Map& map, const Box& bounds) {
  if (map.column.per_y != 0 || map.row.per_x != 0) return Layout::any;
  const std::uint64_t first_column =
      (map.column.origin + FixedGradient::one * bounds.left) >> FixedGradient::fraction_bits;
  const bool contiguous = !map.linear && map.column.per_x == FixedGradient::one &&
                          first_column + (bounds.right - 1 - bounds.left) <=
                              static_cast<std::uint64_t>(map.last_column);
  if (contiguous) return Layout::contiguous;
  const bool dense = map.column.per_x + 2 * FixedGradient::one <= 4 * FixedGradient::one;
  return dense ? Layout::upright : Layout::any;
}

Map white_map() {
  // Every span reads the same row from its start.
  static const std::vector<std::uint8_t> white((tile_width + overrun) * bytes_per_pixel, 255);
  return {white.data(), 0, 0, 0, {}, {}, false, Layout::contiguous, AlphaMode::ignored};
}

Map map_of(const Texture& texture, const Primitive& primitive, const Gradient& u, const Gradient& v,
           bool shortcuts) {
  const Region region = region_of(*primitive.draw, texture);
  const bool linear = primitive.draw->filter == Filter::linear;
  const double offset = linear ? -0.5 : 1.0 / 512;
  Map map{.texels = texture.view().at(region.x, region.y),
          .stride = texture.width(),
          .last_column = region.width - 1,
          .last_row = region.height - 1,
          .column = to_fixed(u, region.width, offset, primitive.bounds),
          .row = to_fixed(v, region.height, offset, primitive.bounds),
          .linear = linear,
          .layout = Layout::any,
          .alpha = AlphaMode::ignored};
  if (hits_texel_centres(map.column) && hits_texel_centres(map.row)) map.linear = false;
  if (shortcuts) map.layout = layout_of(map, primitive.bounds);
  return map;
}

void set_tint(Surface& surface, const Triangle& triangle, const Box& bounds) {
  const auto& [a, b, c] = triangle;
  surface.tint_varies = a.color != b.color || a.color != c.color;
  const Color uniform = surface.tint_varies ? Color{} : a.color;
  surface.tint = to_floats(shading::Rgb<double>{uniform.r, uniform.g, uniform.b});
  surface.tint_alpha = static_cast<float>(uniform.a);
  if (!surface.tint_varies) return;
  FixedGradient* next = surface.varying_tint;
  for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
    *next++ = to_fixed(gradient(triangle, a.color.*channel, b.color.*channel, c.color.*channel), 1,
                       0, bounds);
  }
}

}  // namespace

Surface surface_of(const Scene& scene, const Primitive& primitive, const Triangle& triangle,
                   bool shortcuts) {
  const Draw& draw = *primitive.draw;
  const EffectPlan* effect = primitive.effect;
  const auto& [a, b, c] = triangle;
  const Gradient u = gradient(triangle, a.uv.x, b.uv.x, c.uv.x);
  const Gradient v = gradient(triangle, a.uv.y, b.uv.y, c.uv.y);

  Surface surface;
  surface.texture = draw.texture ? map_of(draw.texture, primitive, u, v, shortcuts) : white_map();
  if (!shortcuts || !draw.texture.opaque()) {
    surface.texture.alpha =
        scene.filtering == Filtering::straight ? AlphaMode::straight : AlphaMode::premultiplied;
  }
  surface.normals = {};
  if (draw.normal_map && effect != nullptr && effect->uses_normals()) {
    surface.normals = map_of(draw.normal_map, primitive, u, v, shortcuts);
    const auto t = tangents_of(triangle, draw.normal_y, effect->space());
    surface.tangents = {static_cast<float>(t.right_x), static_cast<float>(t.right_y),
                        static_cast<float>(t.up_x), static_cast<float>(t.up_y)};
  }
  set_tint(surface, triangle, primitive.bounds);
  // An alpha equal to the threshold passes, even where a float rounds it down.
  surface.alpha_test = static_cast<float>(draw.alpha_test * (1 - 0x1p-22));
  surface.drops_alpha = effect != nullptr && effect->drops_alpha();
  surface.effect_alpha = effect != nullptr ? static_cast<float>(effect->alpha()) : 1;
  surface.blend = draw.blend;
  surface.opaque = primitive.opaque;
  surface.trims = shortcuts;
  return surface;
}

}  // namespace spotlit::cpu
