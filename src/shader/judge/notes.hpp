#pragma once

#include "shader/bind/variant.hpp"

// What a result tells the user, apart from its verdict.
namespace spotlit::shader {

/// Says what follows from the variant that the shader implements.
void describe_variant(Remarks& remarks, const Effect& effect, const Variant& variant);

/// Adds what may explain a failure, beyond the picture itself.
void describe_failure(Case& judged, const Shader& shader, const Scene& expected,
                      const Binding& binding);

}  // namespace spotlit::shader
