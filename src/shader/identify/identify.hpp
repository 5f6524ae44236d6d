#pragma once

#include "shader/judge/examiner.hpp"

namespace spotlit::shader {

/// Decides what the shader computes, and judges it over spotlit's own scenes.
void judge_without_scene(Examiner& examiner);

}  // namespace spotlit::shader
