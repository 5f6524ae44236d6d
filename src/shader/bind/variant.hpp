#pragma once

#include "shader/bind/binding.hpp"

namespace spotlit::shader {

/// The ways in which correct shaders differ, beyond an effect's own keys.
struct Variant {
  bool cocos_eye = false;       ///< The eye is cc_cameraPos, wherever that lies in this frame.
  bool tinted_ambient = false;  ///< The ambient is multiplied by the first light's colour.

  [[nodiscard]] Effect applied_to(Effect effect, const Canvas& canvas) const;
};

/// Records where the values that a variant changes came from.
void note_variant(Binding& binding, const Variant& variant);

/// The source of a switch that was read from the shader's pictures, if any of them can show it.
Source switch_source(bool can_show);

/// The variants that a shader's uniforms leave open, likeliest first.
std::vector<Variant> variants_of(const Shader& shader, const Binding& binding);

}  // namespace spotlit::shader
