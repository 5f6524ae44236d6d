#pragma once

#include "shader/sweep/trial.hpp"

namespace spotlit::shader {

/// Says what the shader was taken to be over these trials, with each value and where it came from.
void describe_model(Remarks& remarks, const Shader& shader, const Model& model,
                    const std::vector<Trial>& trials);

}  // namespace spotlit::shader
