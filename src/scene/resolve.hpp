#pragma once

#include <map>
#include <string_view>
#include <variant>
#include <vector>

#include "shading/parameters.hpp"
#include "spotlit/scene.hpp"

// From effects as users give them to the parameters that the equations take.
namespace spotlit {

/// Fills in the defaults that depend on the frame's size.
Spotlight with_defaults(Spotlight effect, int width, int height);
Lighting with_defaults(Lighting effect, int width, int height);

inline Space space_of(const Effect& effect) {
  return std::visit([](const auto& given) { return given.space; }, effect);
}

/// Takes a position in pixels to the point P in an effect's space.
struct SpaceMap {
  Space space;
  Vec2 scale;
  Vec2 offset;

  [[nodiscard]] Vec2 operator()(double x, double y) const {
    return {x * scale.x + offset.x, y * scale.y + offset.y};
  }
};

SpaceMap space_map(Space space, int width, int height);

struct ResolvedSpotlight {
  SpaceMap to_space;
  shading::SpotlightParameters<double> parameters;
  bool opaque;  ///< a = (opaque ? 1 : o.a) * alpha.
  double alpha;
};

struct ResolvedLighting {
  SpaceMap to_space;
  shading::MaterialParameters<double> material;
  std::vector<shading::LightParameters<double>> lights;
};

using ResolvedEffect = std::variant<ResolvedSpotlight, ResolvedLighting>;

inline SpaceMap space_map_of(const ResolvedEffect& effect) {
  return std::visit([](const auto& resolved) { return resolved.to_space; }, effect);
}

inline double feather_of(const shading::Fade<double>& edge) {
  return edge.inverse_feather == 0 ? 0 : 1 / edge.inverse_feather;
}

ResolvedEffect resolve(const Effect& effect, int width, int height);

/// Every effect of a scene, by name. The keys point into the scene.
std::map<std::string_view, ResolvedEffect> resolve_effects(const Scene& scene);

}  // namespace spotlit
