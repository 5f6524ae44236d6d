#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "spotlit/scene.hpp"

namespace spotlit::validation {

/// `paint(x, y)` gives the Color of each texel.
template <class Paint>
Texture painted(int width, int height, const Paint& paint) {
  Image image(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Color c = paint(x, y);
      std::uint8_t* out = image.mutable_view().at(x, y);
      for (const double channel : {c.r, c.g, c.b, c.a}) {
        *out++ = static_cast<std::uint8_t>(std::lrint(255 * std::clamp(channel, 0.0, 1.0)));
      }
    }
  }
  return Texture(std::move(image));
}

/// "tiles" (320x200, opaque), "orb" (64x64, with a soft rim on clear black), or either with
/// "_normals" after it.
Texture suite_texture(std::string_view name);

}  // namespace spotlit::validation
