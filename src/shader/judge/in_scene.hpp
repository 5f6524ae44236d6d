#pragma once

#include "shader/judge/examiner.hpp"

namespace spotlit::shader {

/// Judges the shader in one of the user's scenes.
void judge_in_scene(Examiner& examiner, const NamedScene& named);

}  // namespace spotlit::shader
