#pragma once

#include "shader/sweep/model.hpp"

namespace spotlit::shader {

/// Keys and their values, in ndc. "light.color" stands for that key of every light, and an aspect
/// is a multiple of the one that keeps circles round.
using Values = std::vector<std::pair<std::string_view, Numbers>>;

/// One picture to be drawn with the shader.
struct Trial {
  std::string name;
  Scene scene;                   ///< Its draws name an effect, which bind_trial() adds.
  std::optional<Values> values;  ///< Changes to a middling set; nothing for the files' own values.
};

/// The carriers whose values a trial sets.
std::vector<Carrier> swept_carriers(const Shader& shader, const Effect& kind);
/// The name that Values have for the carrier's key.
std::string trial_key(const Carrier& carrier);

/// The trial's scene with its effect, and the binding that feeds the shader the same values.
struct BoundTrial {
  Scene scene;
  Binding binding;
};
BoundTrial bind_trial(const Shader& shader, const Trial& trial, const Model& model);

}  // namespace spotlit::shader
