#pragma once

#include "shader/shader.hpp"

namespace spotlit::shader {

/// The numbers that a shader and its properties spell out. Its constants are most likely among
/// them.
struct Literals {
  explicit Literals(const Shader& shader);

  Numbers sizes;                 ///< Each once, without its sign and in order, with 0 and 1.
  std::vector<Numbers> triples;  ///< Each run of three numbers, as in `vec4(-0.5, 0, 1, 1)`.
  Numbers ratios;                ///< Of numbers that follow one another, as in `1280.0 / 720.0`.
};

/// Whether `other` lies within this share of `size`.
bool is_within(double share, double size, double other);

/// Moves each component to the nearest of some known sizes, if one is within this share of it.
Numbers tidied(Numbers value, const Numbers& known, double share);

}  // namespace spotlit::shader
