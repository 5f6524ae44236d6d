#pragma once

#include <functional>
#include <string>
#include <vector>

#include "validate/fitting/evidence.hpp"

// The numbers of a scene, as things that a search can turn.
namespace spotlit::validation {

using Values = std::vector<double>;

/// Decides where a search looks.
enum class Sort {
  amount,     ///< Colours, strengths and the like.
  length,     ///< Radii.
  angle,      ///< In degrees.
  direction,  ///< Only the ratios of its components matter.
  place,      ///< A point in an effect's space.
  position,   ///< Of a draw, whose texture may show no likeness until it is within a pixel.
  size,       ///< Of a draw.
  anchor,
  region,
};

struct Parameter {
  std::string key;    ///< "effects.lamp.lights.0.position"; empty if the scene has no such key.
  std::string label;  ///< "the light's position".
  Sort sort = Sort::amount;
  double unit = 0.01;  ///< A small but visible change: one pixel, for a place or a length.
  double low = 0;
  double high = 1e6;
  std::function<Values(const Hypothesis&)> get{};
  std::function<void(Hypothesis&, const Values&)> set{};
  std::optional<std::size_t> draw{};  ///< The draw that it belongs to.
  Space space = Space::pixels;
  bool tied = false;  ///< One number stands for red, green and blue.
};

/// Fills in every default that a parameter reads.
Scene with_every_default(Scene scene);

// These take a scene that has its defaults.
std::vector<Parameter> effect_parameters(const Scene& scene, const std::string& effect);
std::vector<Parameter> light_parameters(const Scene& scene, const std::string& effect,
                                        std::size_t light);
std::vector<Parameter> draw_parameters(const Scene& scene, std::size_t draw);
/// The background, and the factors of Quirks.
std::vector<Parameter> frame_parameters(const Scene& scene);

/// The parameter with this key. Throws if there is none.
Parameter find_parameter(const Scene& scene, const std::string& key);

}  // namespace spotlit::validation
