#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "spotlit/scene.hpp"

namespace spotlit {

/// `paint(x, y)` gives the Color of each texel, row by row from the top.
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

}  // namespace spotlit
