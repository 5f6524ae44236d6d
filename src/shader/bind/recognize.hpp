#pragma once

#include "shader/shader.hpp"

namespace spotlit::shader {

/// What the names of a shader's uniforms say about it.
struct Recognition {
  std::vector<Effect> candidates;  ///< Each kind and space worth trying, likeliest first.
  bool named = false;              ///< Some uniform belongs to the first.
  bool sure = false;               ///< Enough do that a wrong picture is a failure.
};

Recognition recognize(const Shader& shader);

}  // namespace spotlit::shader
