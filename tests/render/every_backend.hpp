#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "support/pictures.hpp"

namespace spotlit::test {

/// Runs a test on the reference, on each instruction set, and on GL.
class EveryBackend : public testing::TestWithParam<RendererOptions> {
 protected:
  Image draw(const Scene& scene) { return renderer_.render(scene); }

  /// Whether a pixel is the exact value, give or take rounding and a driver's 8-bit arithmetic.
  [[nodiscard]] static testing::AssertionResult near(const Image& image, int x, int y,
                                                     const std::array<double, 4>& exact) {
    const double slack = GetParam().backend == Backend::gl ? 1.5 : 0.55;
    const Pixel actual = pixel_at(image, x, y);
    for (int c = 0; c < 4; ++c) {
      if (std::abs(actual[c] - exact[c]) <= slack) continue;
      return testing::AssertionFailure()
             << "pixel " << x << ", " << y << " is " << testing::PrintToString(actual) << ", not "
             << testing::PrintToString(exact);
    }
    return testing::AssertionSuccess();
  }

  [[nodiscard]] static testing::AssertionResult is_grey(const Image& image, int x, int y,
                                                        double level) {
    return near(image, x, y, {level, level, level, 255});
  }

 private:
  Renderer renderer_{GetParam()};
};

}  // namespace spotlit::test
