#pragma once

#include <array>
#include <cstdint>

#include "bounds/byte_bounds.hpp"
#include "spotlit/result.hpp"

namespace spotlit::validation {

/// Sums pixels up into Measurements. Each thread keeps its own, and merging them in any order
/// gives the same result.
class alignas(64) Tally {
 public:
  /// With `by_alpha`, a difference in colour counts only as much as the pixel shows.
  explicit Tally(bool by_alpha = false) : by_alpha_(by_alpha) {}

  void add(int x, int y, const std::uint8_t* expected, const std::uint8_t* actual,
           const bounds::ByteBounds& allowed, bool drawn);
  void merge(const Tally& other);
  /// `channels` is how many of each pixel's count towards the PSNR.
  [[nodiscard]] Measurements measurements(int width, int height, int channels) const;

 private:
  /// Larger is worse: excess, difference, then the earlier place.
  using Rank = std::array<int, 4>;

  bool by_alpha_;
  Measurements sums_;
  Rank worst_{-1};
  std::int64_t squared_error_ = 0;
  std::array<std::int64_t, 256> widths_{};
};

/// The case for a picture of the wrong size.
Case wrong_size(ImageView actual, int width, int height);

}  // namespace spotlit::validation
