#pragma once

#include "shader/judge/examiner.hpp"
#include "shader/sweep/literals.hpp"
#include "shader/sweep/model.hpp"

namespace spotlit::shader {

/// Explains a lit sprite by the numbers in its source. A fit from afar would not do: on a flat
/// sprite many lights look nearly alike, and a tight highlight shows only in frames of some shapes.
/// `constants` are the keys that no uniform carries. The models go from the tidiest colours to the
/// measured ones; there are none if no choice of numbers comes near.
std::vector<Model> spelled_lights(Examiner& examiner, const std::vector<Model>& forms,
                                  const Keys& constants, const Literals& literals);

}  // namespace spotlit::shader
