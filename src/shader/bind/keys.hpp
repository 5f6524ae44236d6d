#pragma once

#include <array>

#include "scene/resolve.hpp"
#include "shader/shader.hpp"

// An effect's values by their keys in a scene file, such as "radius" or "lights.0.cone.inner".
namespace spotlit::shader {

/// The keys of a spotlight that are true or false.
inline constexpr std::array switch_keys{"opaque", "ambient_inside"};

/// Every key of a spotlight, or of lighting with one light.
const std::vector<std::string_view>& keys_of(const Effect& effect);

/// Whether an effect of this kind can have the key.
bool is_key_of(const Effect& effect, std::string_view key);

/// The N of "lights.N.key".
std::optional<std::size_t> light_of(std::string_view key);
/// The key without any "lights.N.".
std::string_view leaf_of(std::string_view key);

/// Empty for a key that is unset, or that the effect lacks.
Numbers value_of(const Effect& effect, std::string_view key);
/// Sets as many components as are given, and no more than the key has. One number is a grey.
void set_value(Effect& effect, std::string_view key, const Numbers& value);

/// Makes a true key false, and a false one true.
void reverse_switch(Effect& effect, std::string_view key);
bool is_black(const Color& color);

Effect with_frame_defaults(const Effect& effect, int width, int height);

/// As a scene file would have it.
std::string format_value(const Effect& effect, std::string_view key);

}  // namespace spotlit::shader
