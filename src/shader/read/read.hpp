#pragma once

#include "shader/shader.hpp"

namespace spotlit::shader {

// These two fill in a shader that has its name and options.
void read_plain(Shader& shader, std::string_view text);
void read_cocos(Shader& shader, std::string_view text, bool is_material);

/// Warns of each of the options' macros that `text` never names.
void warn_of_idle_defines(Shader& shader, std::string_view text);

/// Adds an input for each uniform of the stages that has none yet.
void add_declared_inputs(Shader& shader);
/// Gives each input its role, and applies the options' bindings and values.
void assign_inputs(Shader& shader);

}  // namespace spotlit::shader
