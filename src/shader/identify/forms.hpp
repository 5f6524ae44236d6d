#pragma once

#include "shader/identify/probes.hpp"

namespace spotlit::shader {

/// A model for each variant, kind of highlight and usual eye, with the nearest to the probes first.
/// Its numbers are those of `blank`, but for what the probes show at a glance.
std::vector<Model> ranked_forms(const Shader& shader, const Effect& blank, const Probes& probes,
                                const Literals& literals);

}  // namespace spotlit::shader
