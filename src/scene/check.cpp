#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <string>

#include "scene/geometry.hpp"
#include "scene/image_memory.hpp"
#include "scene/key_error.hpp"
#include "scene/zone.hpp"
#include "spotlit/limits.hpp"
#include "spotlit/scene.hpp"

namespace spotlit {
namespace {

constexpr double largest_finite = std::numeric_limits<double>::max();
constexpr Range any_number{-largest_finite, largest_finite};
constexpr Range any_length{0, largest_finite};
constexpr Range fraction{0, 1};
constexpr Range factor{0, limits::factor};
constexpr Range positive_factor{1 / limits::factor, limits::factor};
constexpr Range effect_coordinate{-limits::coordinate, limits::coordinate};

[[noreturn]] void refuse_value(const char* key, double value, Range range) {
  if (!std::isfinite(value)) throw KeyError(key, fmt::format("{} is not a finite number", value));
  if (range.high == largest_finite) {
    throw KeyError(key, fmt::format("{} must not be negative", value));
  }
  throw KeyError(key,
                 fmt::format("{} is outside the range {:g} to {:g}", value, range.low, range.high));
}

void require(const char* key, std::initializer_list<double> values, Range range) {
  for (const double value : values) {
    if (!(value >= range.low && value <= range.high)) refuse_value(key, value, range);
  }
}

void require(const char* key, Vec2 v, Range range) { require(key, {v.x, v.y}, range); }
void require(const char* key, Vec3 v, Range range) { require(key, {v.x, v.y, v.z}, range); }
void require(const char* key, double value, Range range) { require(key, {value}, range); }

void require(const char* key, const Color& color, Range range) {
  require(key, {color.r, color.g, color.b}, range);
  require(key, color.a, fraction);
}

template <class Value>
void require(const char* key, const std::optional<Value>& value, Range range) {
  if (value) require(key, *value, range);
}

/// Puts `list.item` before the key of any error. A scene is checked every frame, so keys are built
/// only on failure.
template <class Item, class Check>
void within(const char* list, const Item& item, const Check& check_item) {
  try {
    check_item();
  } catch (const KeyError& error) {
    const std::string key(error.key());
    throw KeyError(fmt::format("{}.{}{}{}", list, item, key.empty() ? "" : ".", key),
                   error.what() + key.size() + 2);
  }
}

void require_count(const char* key, std::size_t count, std::size_t limit, const char* what) {
  if (count > limit) {
    throw KeyError(key, fmt::format("{} is past the limit of {} {}", count, limit, what));
  }
}

void check_light(const Light& light) {
  if (light.position.has_value() == light.direction.has_value()) {
    throw KeyError("position", "a light needs either a position or a direction");
  }
  if (light.direction) {
    const char* problem = "a directional light does not take this";
    if (light.radius) throw KeyError("radius", problem);
    if (light.falloff != Falloff{}) throw KeyError("falloff", problem);
    if (light.cone) throw KeyError("cone", problem);
  }
  require("position", light.position, effect_coordinate);
  require("direction", light.direction, effect_coordinate);
  require("color", light.color, factor);
  require("intensity", light.intensity, factor);
  require("ambient", light.ambient, factor);
  require("radius", light.radius, any_length);
  require("feather", light.feather, any_length);
  require("falloff", light.falloff.constant, positive_factor);
  require("falloff", {light.falloff.linear, light.falloff.quadratic}, factor);
  if (light.cone) {
    require("cone.direction", light.cone->direction, effect_coordinate);
    require("cone.outer", light.cone->outer, {0, 180});
    require("cone.inner", light.cone->inner, {0, light.cone->outer});
  }
}

void check_effect(const Lighting& effect) {
  require("ambient", effect.ambient, factor);
  require("shininess", effect.shininess, factor);
  require("specular", effect.specular, factor);
  require("eye", effect.eye, effect_coordinate);
  require_count("lights", effect.lights.size(), limits::lights, "lights an effect");
  for (std::size_t i = 0; i < effect.lights.size(); ++i) {
    within("lights", i, [&] { check_light(effect.lights[i]); });
  }
}

void check_effect(const Spotlight& effect) {
  require("center", effect.center, effect_coordinate);
  require("radius", effect.radius, any_length);
  require("feather", effect.feather, any_length);
  require("aspect", effect.aspect, positive_factor);
  require("strength", effect.strength, factor);
  require("ambient", effect.ambient, factor);
  require("color", effect.color, factor);
}

void check_region(const Region& region, const Texture& map, const char* name) {
  if (!map ||
      (region.x <= map.width() - region.width && region.y <= map.height() - region.height)) {
    return;
  }
  throw KeyError("region",
                 fmt::format("[{}, {}, {}, {}] does not fit in the {}x{} {}", region.x, region.y,
                             region.width, region.height, map.width(), map.height(), name));
}

void check_mesh(const Draw& draw) {
  const char* problem = "a mesh does not take this";
  if (draw.size) throw KeyError("size", problem);
  if (draw.anchor != Vec2{}) throw KeyError("anchor", problem);
  if (draw.flip_x) throw KeyError("flip_x", problem);
  if (draw.flip_y) throw KeyError("flip_y", problem);

  const Mesh& mesh = *draw.mesh;
  const std::size_t count = mesh.vertices.size();
  if (!mesh.colors.empty() && mesh.colors.size() != count) {
    throw KeyError("mesh.colors",
                   fmt::format("there are {} colours for {} vertices", mesh.colors.size(), count));
  }
  for (std::size_t i = 0; i < count; ++i) {
    within("mesh.vertices", i, [&] {
      require("", mesh.vertices[i].position, any_number);
      require("", mesh.vertices[i].uv, {-limits::texture_coordinate, limits::texture_coordinate});
    });
  }
  for (std::size_t i = 0; i < mesh.colors.size(); ++i) {
    within("mesh.colors", i, [&] { require("", mesh.colors[i], fraction); });
  }
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (const std::uint32_t index : mesh.triangles[i]) {
      if (index < count) continue;
      throw KeyError(fmt::format("mesh.triangles.{}", i),
                     fmt::format("there is no vertex {} among the mesh's {}", index, count));
    }
  }
}

/// An upright rectangle can be cut down to any size exactly. A slanted edge cannot.
void check_extent(const Scene& scene, const Draw& draw) {
  constexpr double safe = 1e7;
  const auto modest = [](Vec2 v) { return std::abs(v.x) < safe && std::abs(v.y) < safe; };
  const auto modest_vertex = [&](const Mesh::Vertex& vertex) { return modest(vertex.position); };
  if (modest(draw.position) && modest(draw.anchor) && modest(draw.size.value_or(Vec2{})) &&
      (!draw.mesh || std::ranges::all_of(draw.mesh->vertices, modest_vertex))) {
    return;
  }
  const bool upright = !draw.mesh && std::fmod(draw.rotation, 90) == 0;
  const double limit = upright ? largest_finite : limits::coordinate;
  for_each_triangle(scene, draw, [&](const Triangle& triangle) {
    if (pixel_bounds(triangle, scene).empty()) return;
    for (const Vertex& corner : triangle) {
      if (std::abs(corner.position.x) <= limit && std::abs(corner.position.y) <= limit) continue;
      throw KeyError(draw.mesh ? "mesh" : "size",
                     fmt::format("a corner lies past the limit of {:g} pixels", limit));
    }
  });
}

void check_draw(const Scene& scene, const Draw& draw) {
  require("position", draw.position, any_number);
  require("anchor", draw.anchor, any_number);
  require("size", draw.size, any_length);
  require("rotation", draw.rotation, any_number);
  require("color", draw.color, fraction);
  require("alpha_test", draw.alpha_test, fraction);
  if (const auto& region = draw.region) {
    if (region->x < 0 || region->y < 0 || region->width < 1 || region->height < 1) {
      throw KeyError("region", "x and y must be at least 0, and width and height at least 1");
    }
    if (!draw.texture && !draw.normal_map) {
      throw KeyError("region", "there is no texture or normal map to take it from");
    }
    check_region(*region, draw.texture, "texture");
    check_region(*region, draw.normal_map, "normal map");
  }
  if (draw.mesh) check_mesh(draw);
  check_extent(scene, draw);
  if (!draw.effect.empty() && !scene.effects.contains(draw.effect)) {
    throw KeyError("effect", fmt::format("there is no effect named '{}'", draw.effect));
  }
}

}  // namespace

void check(const Scene& scene) {
  try {
    check_image_size(scene.width, scene.height);
  } catch (const Error& error) {
    throw KeyError("size", error.what());
  }
  require("background", scene.background, fraction);
  for (const auto& named : scene.effects) {
    within("effects", named.first,
           [&] { std::visit([](const auto& effect) { check_effect(effect); }, named.second); });
  }
  require_count("draws", scene.draws.size(), limits::draws, "draws");
  std::size_t triangles = 0;
  for (std::size_t i = 0; i < scene.draws.size(); ++i) {
    const Draw& draw = scene.draws[i];
    within("draws", i, [&] {
      if (draw.mesh) triangles += draw.mesh->triangles.size();
      require_count("mesh.triangles", triangles, limits::triangles, "triangles");
      check_draw(scene, draw);
    });
  }
}

}  // namespace spotlit
