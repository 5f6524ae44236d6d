#include "gl/sprite_program.hpp"

#include <fmt/core.h>

#include "embedded/sprite_common_glsl.hpp"
#include "embedded/sprite_frag_glsl.hpp"
#include "embedded/sprite_vert_glsl.hpp"

namespace spotlit::gl {
namespace {

bool in_pixels(const ResolvedEffect* effect) {
  return effect == nullptr || space_map_of(*effect).space == Space::pixels;
}

auto switches_of(const Batch& batch, const Scene& scene, RowOrder order, const LightSet& lights) {
  const DrawState& state = batch.state;
  const auto* spot = std::get_if<ResolvedSpotlight>(state.effect);
  const auto* lighting = std::get_if<ResolvedLighting>(state.effect);
  const bool ignore_alpha = spot != nullptr && spot->opaque;
  const bool clear_texels = batch.first->texture && !batch.first->texture.opaque();
  return std::to_array<Variant::Switch>({
      {"TEXTURE", state.texture != nullptr},
      {"NORMAL_MAP", state.normal_map != nullptr},
      {"REGION", state.region},
      {"NEAREST", state.sampling == Sampling::nearest},
      {"PREMULTIPLIED", state.sampling == Sampling::premultiplied},
      {"WEIGHTED", state.sampling == Sampling::weighted},
      {"CLEAR_IS_BLACK", ignore_alpha && clear_texels && scene.filtering != Filtering::straight},
      {"TINTED", batch.tinted},
      {"VERTEX_COLORS", state.vertex_colors},
      {"ALPHA_TEST", state.alpha_test > 0},
      {"TRANSLUCENT", batch.translucent},
      {"MULTIPLY", state.blend == Blend::multiply},
      {"SPOTLIGHT", spot != nullptr},
      {"IGNORE_ALPHA", ignore_alpha},
      {"DARK_INSIDE", spot != nullptr && !spot->parameters.ambient_inside},
      {"LIGHTING", lighting != nullptr},
      {"SPECULAR", lighting != nullptr && lighting->material.specular != 0},
      {"PHONG", lighting != nullptr && lighting->material.phong},
      {"ZERO_SHININESS", lighting != nullptr && lighting->material.shininess < 1e-30},
      {"TILED", lights.tiled()},
      {"DIRECTIONAL", lights.directional},
      {"EDGE", lights.edge},
      {"FALLOFF", lights.falloff},
      {"CONE", lights.cone},
      {"WINDOW_SPACE", order == RowOrder::top_first && in_pixels(state.effect)},
  });
}

}  // namespace

Variant::Variant(const Batch& batch, const Scene& scene, RowOrder order,
                 const LightTables& tables) {
  const auto* lighting = std::get_if<ResolvedLighting>(batch.state.effect);
  const LightSet lights = lighting != nullptr ? tables.of(*lighting) : LightSet{};
  switches_ = switches_of(batch, scene, order, lights);
  uniform_lights_ = lights.tiled() ? 0 : lights.count;
  light_stride_ = lights.stride();
}

std::uint64_t Variant::key() const {
  std::uint64_t key = uniform_lights_;
  for (const Switch& each : switches_) key = key * 2 + (each.on ? 1 : 0);
  return key;
}

std::string Variant::preamble(const Context& context, std::string_view varying) const {
  std::string text = context.api() == GlApi::desktop ? "#version 330 core\n"
                                                     : "#version 300 es\n"
                                                       "precision highp float;\n"
                                                       "precision highp int;\n"
                                                       "precision highp sampler2D;\n";
  for (const auto& [name, on] : switches_) text += fmt::format("#define {} {:d}\n", name, on);
  text += fmt::format("#define LIGHT_COUNT {}\n", uniform_lights_);
  text += fmt::format("#define LIGHT_STRIDE {}\n", light_stride_);
  text += fmt::format("#define RELAYED {:d}\n", context.device().name.starts_with("llvmpipe"));
  return fmt::format("{}#define VARYING {}\n{}#line 1\n", text, varying,
                     embedded::sprite_common_glsl);
}

SpriteProgram::SpriteProgram(const Context& context, const Variant& variant)
    : gl_(context.gl()),
      program_(context, variant.preamble(context, "out").append(embedded::sprite_vert_glsl),
               variant.preamble(context, "in").append(embedded::sprite_frag_glsl),
               {{"a_position", Attribute::position},
                {"a_uv", Attribute::uv},
                {"a_color", Attribute::color},
                {"a_tangents", Attribute::tangents},
                {"a_region", Attribute::region}}) {
  use();
  gl_.Uniform1i(location("u_texture"), texture_unit);
  gl_.Uniform1i(location("u_normal_map"), normal_map_unit);
  gl_.Uniform1i(location("u_light_table"), LightTables::texture_unit);
}

GLint SpriteProgram::location(const char* uniform) {
  const auto [entry, added] = locations_.try_emplace(uniform);
  if (added) entry->second = program_.location(uniform);
  return entry->second;
}

template <class... Numbers>
void SpriteProgram::set(const char* uniform, Numbers... numbers) {
  const std::array setters{gl_.Uniform1fv, gl_.Uniform2fv, gl_.Uniform3fv, gl_.Uniform4fv};
  setters[sizeof...(numbers) - 1](location(uniform), 1, floats(numbers...).data());
}

void SpriteProgram::set_maps(const DrawState& state) {
  const auto set_size = [&](const char* uniform, const Image* map) {
    if (map == nullptr) return;
    set(uniform, map->width(), map->height(), 1.0 / map->width(), 1.0 / map->height());
  };
  set_size("u_parameters.texture_size", state.texture);
  set_size("u_parameters.normal_map_size", state.normal_map);
  // An alpha that equals the threshold must pass, however the driver rounds it to a float.
  set("u_parameters.alpha_test", state.alpha_test * (1 - 1e-6));
}

void SpriteProgram::set_effect(const ResolvedEffect* effect, const Scene& scene, RowOrder order,
                               const LightTables& lights) {
  set("u_to_clip", 2.0 / scene.width, 2.0 / scene.height);
  if (effect == nullptr) return;
  // Takes gl_FragCoord to pixels from the top left, and then applies a scale and an offset.
  const auto set_map = [&](const char* uniform, Vec2 scale, Vec2 offset) {
    if (order == RowOrder::top_first) return set(uniform, scale.x, scale.y, offset.x, offset.y);
    set(uniform, scale.x, -scale.y, offset.x, offset.y + scale.y * scene.height);
  };
  const SpaceMap to_space = space_map_of(*effect);
  set_map("u_parameters.to_space", to_space.scale, to_space.offset);
  if (const auto* spot = std::get_if<ResolvedSpotlight>(effect)) return set_spotlight(*spot);

  const auto& lighting = std::get<ResolvedLighting>(*effect);
  set_material(lighting.material);
  const LightSet& own = lights.of(lighting);
  if (own.tiled()) {
    const double scale = 1.0 / own.tile_side;
    set_map("u_to_tile", {scale, scale}, {-own.bounds.left * scale, -own.bounds.top * scale});
    gl_.Uniform2i(location("u_grid"), static_cast<GLint>(own.first), own.columns);
    lights.bind();
  } else if (own.count > 0) {
    gl_.Uniform4fv(location("u_lights"), static_cast<GLsizei>(own.count * own.stride()),
                   lights.vectors(own)->data());
  }
}

void SpriteProgram::set_spotlight(const ResolvedSpotlight& spot) {
  const auto& p = spot.parameters;
  const Float2 edge = fade_values(p.edge);
  set("u_parameters.center", p.center_x, p.center_y);
  set("u_parameters.edge", edge[0], edge[1]);
  set("u_parameters.aspect", p.aspect);
  set("u_parameters.strength", p.strength);
  set("u_parameters.ambient", p.ambient);
  set("u_parameters.color", p.color.r, p.color.g, p.color.b, spot.alpha);
}

void SpriteProgram::set_material(const shading::MaterialParameters<double>& material) {
  set("u_parameters.eye", material.eye.x, material.eye.y, material.eye.z);
  set("u_parameters.ambient", material.ambient.r, material.ambient.g, material.ambient.b);
  set("u_parameters.shininess", material.shininess);
  set("u_parameters.specular", material.specular);
}

}  // namespace spotlit::gl
