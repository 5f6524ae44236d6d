#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "scene/geometry.hpp"

namespace spotlit::bounds {

/// Finds which of many boxes lie near a pixel of the frame. The frame is cut into columns and into
/// rows, each with one bit a box, so a large box costs no more than a small one.
class BoxIndex {
 public:
  /// Columns and rows are a multiple of this wide.
  static constexpr int tile_side = 16;

  BoxIndex() = default;
  /// For a frame of this size.
  BoxIndex(const std::vector<Box>& boxes, int width, int height);

  /// Calls visit(index), in rising order, for every box that meets the pixel's tile, and perhaps
  /// for others close by.
  template <class Visit>
  void each_near(int x, int y, const Visit& visit) const {
    const std::uint64_t* column = columns_.data() + (x >> shift_) * words_;
    const std::uint64_t* row = rows_.data() + (y >> shift_) * words_;
    for (std::size_t word = 0; word < words_; ++word) {
      for (std::uint64_t bits = column[word] & row[word]; bits != 0; bits &= bits - 1) {
        visit(word * 64 + std::countr_zero(bits));
      }
    }
  }

 private:
  [[nodiscard]] std::vector<std::uint64_t> strips(const std::vector<Box>& boxes, int Box::*from,
                                                  int Box::*to, int pixels) const;

  int shift_ = 0;  ///< From a pixel to its column or row.
  std::size_t words_ = 0;
  std::vector<std::uint64_t> columns_;
  std::vector<std::uint64_t> rows_;
};

}  // namespace spotlit::bounds
