#pragma once

#include "shader/sweep/model.hpp"

namespace spotlit::shader {

/// Whether someone could have meant the model's constants. Some would only hide a fault.
bool is_plausible(const Shader& shader, const Model& model);

}  // namespace spotlit::shader
