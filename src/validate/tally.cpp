#include "validate/tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace spotlit::validation {

void Tally::add(int x, int y, const std::uint8_t* expected, const std::uint8_t* actual,
                const bounds::ByteBounds& allowed, bool drawn) {
  const int shown = by_alpha_ ? std::max(actual[3], expected[3]) : 255;
  int difference = 0;
  for (int c = 0; c < bytes_per_pixel; ++c) {
    const int error = (std::abs(actual[c] - expected[c]) * (c == 3 ? 255 : shown) + 254) / 255;
    difference = std::max(difference, error);
    squared_error_ += error * error;
  }
  sums_.different += difference > 0 ? 1 : 0;
  sums_.outside += allowed.excess > 0 ? 1 : 0;
  if (drawn) {
    ++sums_.drawn;
    ++widths_[allowed.width];
  }
  if (allowed.on_edge) {
    ++sums_.on_edges;
    difference = 0;
  }
  sums_.max_difference = std::max(sums_.max_difference, difference);

  const Rank rank{allowed.excess, difference, -y, -x};
  if (rank <= worst_) return;
  worst_ = rank;
  sums_.worst = {
      .x = x, .y = y, .low = allowed.low, .high = allowed.high, .excess = allowed.excess};
  std::copy_n(expected, bytes_per_pixel, sums_.worst.expected.begin());
  std::copy_n(actual, bytes_per_pixel, sums_.worst.actual.begin());
}

void Tally::merge(const Tally& other) {
  sums_.drawn += other.sums_.drawn;
  sums_.outside += other.sums_.outside;
  sums_.on_edges += other.sums_.on_edges;
  sums_.different += other.sums_.different;
  sums_.max_difference = std::max(sums_.max_difference, other.sums_.max_difference);
  squared_error_ += other.squared_error_;
  for (std::size_t i = 0; i < widths_.size(); ++i) widths_[i] += other.widths_[i];
  if (other.worst_ > worst_) {
    worst_ = other.worst_;
    sums_.worst = other.sums_.worst;
  }
}

Measurements Tally::measurements(int width, int height, int channels) const {
  const auto percentile = [&](std::int64_t percent) {
    int steps = 0;
    for (std::int64_t seen = widths_[0]; seen * 100 < sums_.drawn * percent;) {
      seen += widths_[++steps];
    }
    return steps;
  };
  Measurements result = sums_;
  result.width = width;
  result.height = height;
  result.bounds = {percentile(50), percentile(95), percentile(100)};
  const double mean = static_cast<double>(squared_error_) / width / height / channels;
  result.psnr =
      mean == 0 ? std::numeric_limits<double>::infinity() : 10 * std::log10(255 * 255 / mean);
  return result;
}

Case wrong_size(ImageView actual, int width, int height) {
  Case result;
  result.verdict = Verdict::fail;
  result.summary = fmt::format("the sizes differ: the picture is {}x{}, not {}x{}", actual.width,
                               actual.height, width, height);
  return result;
}

}  // namespace spotlit::validation
