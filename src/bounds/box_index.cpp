#include "bounds/box_index.hpp"

#include <algorithm>

namespace spotlit::bounds {

BoxIndex::BoxIndex(const std::vector<Box>& boxes, int width, int height)
    : words_((boxes.size() + 63) / 64) {
  constexpr int most_strips = 128;
  while (1 << shift_ < tile_side || most_strips << shift_ < std::max(width, height)) ++shift_;
  columns_ = strips(boxes, &Box::left, &Box::right, width);
  rows_ = strips(boxes, &Box::top, &Box::bottom, height);
}

std::vector<std::uint64_t> BoxIndex::strips(const std::vector<Box>& boxes, int Box::*from,
                                            int Box::*to, int pixels) const {
  const auto strips_before = [&](int end) { return ((end - 1) >> shift_) + 1; };
  std::vector<std::uint64_t> bits((strips_before(pixels) + 1) * words_);
  // A box's bit is marked where it turns on and where it turns off, and then carried along.
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const int first = std::max(boxes[i].*from, 0);
    const int end = std::min(boxes[i].*to, pixels);
    if (first >= end) continue;
    for (const int strip : {first >> shift_, strips_before(end)}) {
      bits[strip * words_ + i / 64] ^= std::uint64_t{1} << i % 64;
    }
  }
  for (std::size_t i = words_; i < bits.size(); ++i) bits[i] ^= bits[i - words_];
  return bits;
}

}  // namespace spotlit::bounds
