#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "spotlit/renderer.hpp"

namespace spotlit::test {

using Pixel = std::array<int, 4>;

Pixel pixel_at(const Image& image, int x, int y);

/// Texels by row, from the top.
Texture texture_of(int width, std::initializer_list<Pixel> texels);

/// A white sprite over the whole frame, under the effect "e".
inline Scene lit_frame(int width, int height, const Effect& effect) {
  return {.width = width, .height = height, .effects = {{"e", effect}}, .draws = {{.effect = "e"}}};
}

/// The largest difference in any channel of two images of one size.
int largest_difference(const Image& a, const Image& b);

/// The reference, and `cpu` on every instruction set that this machine runs.
std::vector<RendererOptions> software_renderers();
std::vector<RendererOptions> cpu_renderers();

std::string label_of(const RendererOptions& options);

/// How far a picture is from the unrounded reference, in steps of 1/255.
struct Accuracy {
  double worst = 0;
  int worst_x = 0;
  int worst_y = 0;
  std::int64_t channels = 0;
  std::int64_t beyond_target = 0;  ///< Channels off by more than 0.6.

  /// Every channel within 1, and 99.9% within 0.6.
  [[nodiscard]] bool keeps_promise() const {
    return worst <= 1 && beyond_target * 1000 <= channels;
  }
};

/// One result for each picture of the scene.
std::vector<Accuracy> measure_accuracy(const Scene& scene, const std::vector<Image>& pictures);

}  // namespace spotlit::test
