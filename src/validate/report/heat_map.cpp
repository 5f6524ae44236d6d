#include "validate/report/heat_map.hpp"

#include <algorithm>
#include <cmath>

namespace spotlit {

Image report::heat_map_of(const Pictures& pictures, const Region& window) {
  constexpr Rgba8 same{0, 0, 0, 255};
  // By steps outside: blue for none, yellow for one, and red from 32 on.
  std::array<Rgba8, 256> different{{{24, 52, 110, 255}}};
  for (int steps = 1; steps < 256; ++steps) {
    const double heat = std::min(std::log2(steps) / 5, 1.0);
    different[steps] = {255, static_cast<std::uint8_t>(225 - 195 * heat), 40, 255};
  }
  const ImageView expected = cropped(pictures.expected, window);
  const ImageView actual = cropped(pictures.actual, window);
  const ImageView low = cropped(pictures.low, window);
  const ImageView high = cropped(pictures.high, window);
  Image map(window.width, window.height);
  const MutableImageView out = map.mutable_view();
  for (int y = 0; y < window.height; ++y) {
    for (int x = 0; x < window.width; ++x) {
      const std::uint8_t* pixel = actual.at(x, y);
      int excess = 0;
      for (int c = 0; c < bytes_per_pixel; ++c) {
        excess = std::max({excess, low.at(x, y)[c] - pixel[c], pixel[c] - high.at(x, y)[c]});
      }
      const bool is_same =
          excess == 0 && std::equal(pixel, pixel + bytes_per_pixel, expected.at(x, y));
      std::ranges::copy(is_same ? same : different[excess], out.at(x, y));
    }
  }
  return map;
}

Image heat_map(const Pictures& pictures) {
  return report::heat_map_of(pictures, {0, 0, pictures.actual.width(), pictures.actual.height()});
}

}  // namespace spotlit
