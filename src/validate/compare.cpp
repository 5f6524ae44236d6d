#include <fmt/core.h>

#include <algorithm>

#include "scene/image_memory.hpp"
#include "scene/parallel.hpp"
#include "spotlit/error.hpp"
#include "spotlit/renderer.hpp"
#include "spotlit/validate.hpp"
#include "validate/tally.hpp"
#include "validate/words.hpp"

namespace spotlit {
namespace {

bounds::ByteBounds flat_bounds(const std::uint8_t* expected, const std::uint8_t* actual,
                               int tolerance) {
  bounds::ByteBounds allowed;
  for (int c = 0; c < bytes_per_pixel; ++c) {
    allowed.low[c] = static_cast<std::uint8_t>(std::max(expected[c] - tolerance, 0));
    allowed.high[c] = static_cast<std::uint8_t>(std::min(expected[c] + tolerance, 255));
    allowed.excess = std::max(allowed.excess, std::abs(actual[c] - expected[c]) - tolerance);
    allowed.width = std::max(allowed.width, allowed.high[c] - allowed.low[c]);
  }
  return allowed;
}

}  // namespace

Case compare(ImageView expected, ImageView actual, int tolerance) {
  check_view(expected);
  check_view(actual);
  if (tolerance < 0 || tolerance > 255) {
    throw Error(ErrorKind::bad_input,
                fmt::format("a tolerance of {} is outside the range 0 to 255", tolerance));
  }
  const int width = expected.width;
  const int height = expected.height;
  if (actual.width != width || actual.height != height) {
    return validation::wrong_size(actual, width, height);
  }

  Pictures pictures{Image(expected), Image(actual), Image(width, height), Image(width, height)};
  const MutableImageView low = pictures.low.mutable_view();
  const MutableImageView high = pictures.high.mutable_view();
  const int threads = available_threads();
  std::vector<validation::Tally> tallies(threads);
  std::vector<int> least_alpha(height);
  parallel_for(height, threads, [&](std::size_t row, int worker) {
    const int y = static_cast<int>(row);
    std::uint8_t alpha = 255;
    for (int x = 0; x < width; ++x) {
      const bounds::ByteBounds allowed = flat_bounds(expected.at(x, y), actual.at(x, y), tolerance);
      std::ranges::copy(allowed.low, low.at(x, y));
      std::ranges::copy(allowed.high, high.at(x, y));
      tallies[worker].add(x, y, expected.at(x, y), actual.at(x, y), allowed, true);
      alpha = std::min({alpha, expected.at(x, y)[3], actual.at(x, y)[3]});
    }
    least_alpha[row] = alpha;
  });
  validation::Tally total;
  for (const validation::Tally& tally : tallies) total.merge(tally);

  Case result;
  const bool opaque = std::ranges::min(least_alpha) == 255;
  const Measurements& m =
      result.measurements.emplace(total.measurements(width, height, opaque ? 3 : 4));
  result.verdict = m.outside == 0 ? Verdict::pass : Verdict::fail;
  result.summary = m.different == 0 ? "the images are identical"
                                    : fmt::format("{} past the tolerance of {}",
                                                  validation::pixel_count(m.outside), tolerance);
  result.pictures = std::make_shared<const Pictures>(std::move(pictures));
  return result;
}

}  // namespace spotlit
