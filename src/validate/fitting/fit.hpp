#pragma once

#include <string>
#include <vector>

#include "spotlit/scene.hpp"

namespace spotlit::validation {

/// A picture, and the scene that it is meant to show.
struct Observation {
  Scene scene;
  ImageView picture;
};

struct FittedValue {
  std::string key;
  std::vector<double> value;  ///< One number, or a vector's or a colour's components.
};

struct Fit {
  std::vector<FittedValue> values;  ///< In the order of the keys, with no needless digits.
  double misfit = 0;                ///< With these values: see misfit().
};

/// Finds the values of numeric keys, such as "effects.torch.radius", "effects.lamp.lights.0.color"
/// or "draws.2.rotation", that best explain all the pictures at once. The search starts from the
/// first scene's values, and keeps those on which the pictures hardly depend. Confirm the outcome
/// with judge().
Fit fit_parameters(const std::vector<Observation>& observations,
                   const std::vector<std::string>& keys);

/// A quick, robust distance in steps between the pictures and their scenes, from a sample of
/// pixels. Rounding alone gives about 0.3. Use it to rank variants of a scene.
double misfit(const std::vector<Observation>& observations);

}  // namespace spotlit::validation
