#pragma once

#include "shader/sweep/trial.hpp"

// The scenes over which a shader is swept when the user gives none.
namespace spotlit::shader {

/// Plain pictures from which to find the shader's constants.
std::vector<Trial> probes_for(const Shader& shader, const Effect& kind);
/// The frame of the first of those.
Canvas probe_canvas(const Shader& shader, const Effect& kind);

struct Suite {
  std::vector<Trial> sweep;
  std::vector<Trial> degenerate;  ///< Values at which the usual GLSL is undefined.
};

/// Leaves out what no uniform of the shader could show.
Suite suite_for(const Shader& shader, const Effect& kind);

}  // namespace spotlit::shader
