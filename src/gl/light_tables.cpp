#include "gl/light_tables.hpp"

#include <algorithm>

namespace spotlit::gl {
namespace {

using ResolvedLight = shading::LightParameters<double>;

constexpr std::size_t table_width = 2048;  // As in sprite.frag.glsl.
constexpr double endless = 1e17;

Reach reach_of(const ResolvedLight& light) {
  const auto up_to_end_of = [](const shading::Fade<double>& edge) {
    return Range{.high = edge.radius + feather_of(edge)};
  };
  Reach reach;
  if (light.has_edge) {
    reach.disc = Zone::ring({light.position.x, light.position.y}, 1, up_to_end_of(light.edge));
  }
  if (light.has_cone) reach.cone = Zone::cone(light, up_to_end_of(light.cone_edge));
  return reach;
}

/// A pixel larger all round, which leaves room for a driver's rounding.
Patch patch_around(const Box& box, const SpaceMap& to_space) { return {grown(box, 1), to_space}; }

void append_light(const ResolvedLight& light, const LightSet& set, std::vector<Float4>& vectors) {
  const Float2 everywhere = floats(endless, 1);
  const Float2 edge = light.has_edge ? fade_values(light.edge) : everywhere;
  const Float2 cone = light.has_cone ? fade_values(light.cone_edge) : everywhere;
  const std::array all{
      floats(light.position.x, light.position.y, light.position.z, edge[0]),
      floats(light.color.r, light.color.g, light.color.b, edge[1]),
      floats(light.constant, light.linear, light.quadratic, light.directional ? 0 : 1),
      floats(light.cone_axis.x, light.cone_axis.y, light.cone_axis.z, 0),
      floats(cone[0], cone[1], 0, 0)};
  vectors.insert(vectors.end(), all.begin(), all.begin() + set.stride());
}

int tiles_across(int pixels, int side) { return (pixels + side - 1) / side; }

}  // namespace

Float2 fade_values(const shading::Fade<double>& fade) {
  return floats(std::min(fade.radius, endless),
                fade.inverse_feather == 0 ? 1e20 : fade.inverse_feather);
}

LightTables::LightTables(const Context& context) : context_(context), texture_(context) {}

void LightTables::build(const FramePlan& plan) {
  sets_.clear();
  vectors_.clear();
  table_.clear();
  for (const Batch& batch : plan.batches) {
    const auto* effect = std::get_if<ResolvedLighting>(batch.state.effect);
    if (effect == nullptr || batch.overridden) continue;
    Box& bounds = sets_[effect].bounds;
    bounds = enclosing(bounds, batch.bounds);
  }
  for (auto& [effect, set] : sets_) add_set(*effect, set);
  if (!table_.empty()) upload();
}

void LightTables::bind() const {
  const Functions& gl = context_.gl();
  gl.ActiveTexture(GL_TEXTURE0 + texture_unit);
  gl.BindSampler(texture_unit, 0);
  gl.BindTexture(GL_TEXTURE_2D, texture_.name());
}

void LightTables::add_set(const ResolvedLighting& effect, LightSet& set) {
  Lights lights;
  const Patch patch = patch_around(set.bounds, effect.to_space);
  for (const ResolvedLight& light : effect.lights) {
    const Reach reach = reach_of(light);
    if (!reach.touches(patch)) continue;
    lights.push_back({&light, reach});
    set.directional |= light.directional;
    set.edge |= light.has_edge;
    set.falloff |= light.has_falloff;
    set.cone |= light.has_cone;
  }
  set.count = lights.size();
  if (set.tiled()) return add_tiles(lights, effect.to_space, set);
  set.first = vectors_.size();
  for (const ReachingLight& each : lights) append_light(*each.light, set, vectors_);
}

void LightTables::add_tiles(const Lights& lights, const SpaceMap& to_space, LightSet& set) {
  const Box& bounds = set.bounds;
  const auto columns = [&](int side) { return tiles_across(bounds.width(), side); };
  const auto rows = [&](int side) { return tiles_across(bounds.height(), side); };
  // Tiles grow until testing every light against each is quick.
  const std::size_t most_tests = set.edge || set.cone ? (std::size_t{1} << 20) / sets_.size() : 0;
  int side = 32;
  while (columns(side) * rows(side) > 1 &&
         lights.size() * columns(side) * rows(side) > most_tests) {
    side *= 2;
  }
  set.tile_side = side;
  set.columns = columns(side);
  set.first = table_.size();

  table_.resize(table_.size() + set.columns * rows(side));
  std::size_t tile = set.first;
  Lights in_row;
  for (int y = bounds.top; y < bounds.bottom; y += side) {
    in_row.clear();
    const Patch row = patch_around({bounds.left, y, bounds.right, y + side}, to_space);
    std::ranges::copy_if(lights, std::back_inserter(in_row),
                         [&](const ReachingLight& each) { return each.reach.touches(row); });
    for (int x = bounds.left; x < bounds.right; x += side) {
      const std::size_t first = table_.size();
      const Patch patch = patch_around({x, y, x + side, y + side}, to_space);
      for (const auto& [light, reach] : in_row) {
        if (reach.touches(patch)) append_light(*light, set, table_);
      }
      table_[tile++] = floats(first % table_width, first / table_width, table_.size() - first, 0);
    }
  }
}

void LightTables::upload() {
  const int rows = tiles_across(static_cast<int>(table_.size()), table_width);
  context_.check_texture_size(table_width, rows);
  table_.resize(rows * table_width);
  const Functions& gl = context_.gl();
  bind();
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, table_width, rows, 0, GL_RGBA, GL_FLOAT,
                table_.data());
}

}  // namespace spotlit::gl
