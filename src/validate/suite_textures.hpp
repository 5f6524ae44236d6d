#pragma once

#include <string_view>

#include "spotlit/scene.hpp"

namespace spotlit::validation {

/// "tiles" (320x200, opaque), "orb" (64x64, with a soft rim on clear black), or either with
/// "_normals" after it.
Texture suite_texture(std::string_view name);

}  // namespace spotlit::validation
