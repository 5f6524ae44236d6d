#pragma once

#include "shader/bind/binding.hpp"

// A binding, as a result shows it.
namespace spotlit::shader {

/// These add nothing that is there already.
void add_note(Remarks& remarks, std::string note);
void add_warning(Remarks& remarks, const Warning& warning);

/// Ends the source of a key that no uniform carries.
inline constexpr std::string_view constant_remark = ", a constant in the shader";

/// Whether the key has any bearing on the picture, or is worth a line because something set it.
bool is_relevant(const Binding& binding, const std::vector<Carrier>& carriers, const Effect& effect,
                 std::string_view key);

/// Lists each key and uniform with its value and source, and warns of uniforms that do nothing.
void describe_parameters(Remarks& remarks, const Shader& shader, const Binding& binding,
                         const Canvas& canvas);

}  // namespace spotlit::shader
