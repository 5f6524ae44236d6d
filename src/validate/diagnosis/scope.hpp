#pragma once

#include <array>
#include <string>
#include <vector>

#include "validate/fitting/parameters.hpp"

namespace spotlit::validation {

/// The parts of a scene that the failing pixels point to, likeliest first.
struct Scope {
  struct LightIndex {
    std::string effect;
    std::size_t index;
  };
  std::vector<std::size_t> draws;
  std::vector<std::string> effects;
  std::vector<LightIndex> lights;
  bool frame = true;  ///< The background, and factors on the whole picture.
};

Scope scope_of(const Scene& scene, const std::vector<Point>& failing);

/// The likeliest few parts, and the rest.
std::array<Scope, 2> in_two(Scope scope);

std::vector<Parameter> numbers_in(const Scene& scene, const Scope& scope);

}  // namespace spotlit::validation
