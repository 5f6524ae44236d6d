#pragma once

#include "shader/bind/binding.hpp"

namespace spotlit::shader {

using Uniforms = std::map<std::string, Numbers, std::less<>>;

/// What drawing a scene with the shader takes.
struct Job {
  const Scene& scene;
  std::string effect;  ///< The name of the one that the shader stands in for.
  Uniforms uniforms;
};

/// Throws if a uniform is left without a value that it must have.
Job make_job(const Shader& shader, const Scene& scene, const Binding& binding);

}  // namespace spotlit::shader
