#pragma once

#include "shader/judge/examiner.hpp"
#include "shader/sweep/model.hpp"

namespace spotlit::shader {

/// Judges a recognised shader over its suite, and says what it was taken to be.
void judge_suite(Examiner& examiner, const Model& model);

}  // namespace spotlit::shader
