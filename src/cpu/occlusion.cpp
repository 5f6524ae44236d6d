#include "cpu/occlusion.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace spotlit::cpu {
namespace {

/// Bits `from` up to but excluding `to`, of those from 0 to 63.
std::uint64_t bits_between(int from, int to) {
  static constexpr auto lowest = [] {
    std::array<std::uint64_t, 65> table{};
    for (std::size_t n = 1; n < table.size(); ++n) table[n] = table[n - 1] << 1 | 1;
    return table;
  }();
  return lowest[std::clamp(to, 0, 64)] & ~lowest[std::clamp(from, 0, 64)];
}

/// From the lowest bit to the highest, as pixels from `left`. It is empty for 0.
Row extent_of(std::uint64_t bits, int left) {
  return {left + std::countr_zero(bits), left + 64 - std::countl_zero(bits)};
}

}  // namespace

void Occlusion::start(const Box& tile) {
  tile_ = tile;
  first_open_ = 0;
  tracking_ = false;
}

void Occlusion::track() {
  if (std::exchange(tracking_, true)) return;
  open_.fill(0);
  for (int x = tile_.left; x < tile_.right; x += word_bits) {
    std::fill_n(&open_[word_at(x, tile_.top)], tile_.height(), bits_between(0, tile_.right - x));
  }
}

Box Occlusion::open_part(const Box& area) const {
  if (!tracking_ || area.empty()) return area;
  Box part{area.right, area.bottom, area.left, area.top};
  for (int x = area.left - (area.left - tile_.left) % word_bits; x < area.right; x += word_bits) {
    const std::uint64_t wanted = bits_between(area.left - x, area.right - x);
    const std::uint64_t* words = &open_[word_at(x, area.top)];
    int first = 0;
    int end = area.height();
    std::uint64_t columns = 0;
    for (int i = 0; i < end; ++i) columns |= words[i];
    if ((columns & wanted) == 0) continue;
    while ((words[first] & wanted) == 0) ++first;
    while ((words[end - 1] & wanted) == 0) --end;
    const Row extent = extent_of(columns & wanted, x);
    part = {std::min(part.left, extent.left), std::min(part.top, area.top + first), extent.right,
            std::max(part.bottom, area.top + end)};
  }
  return part;
}

void Occlusion::hide(const Box& area, const Row* rows) {
  track();
  for (int x = area.left - (area.left - tile_.left) % word_bits; x < area.right; x += word_bits) {
    std::uint64_t* words = &open_[word_at(x, area.top)];
    for (int i = 0, count = area.height(); i < count; ++i) {
      words[i] &= ~bits_between(rows[i].left - x, rows[i].right - x);
    }
  }
  skip_closed_words();
}

Box Occlusion::trim(const Box& area, Row* rows, std::uint64_t* open) {
  track();
  const std::uint64_t* words = &open_[word_at(area.left, area.top)];
  const int shift = (area.left - tile_.left) % word_bits;
  std::uint64_t columns = 0;
  for (int i = 0, count = area.height(); i < count; ++i) {
    open[i] = (words[i] >> shift | words[i + tile_height] << 1 << (word_bits - 1 - shift)) &
              bits_between(rows[i].left - area.left, rows[i].right - area.left);
    rows[i] = extent_of(open[i], area.left);
    columns |= open[i];
  }
  const Row extent = extent_of(columns, area.left);
  return {extent.left, area.top, extent.right, area.bottom};
}

bool Occlusion::hide(const Box& area, const std::uint64_t* pixels) {
  std::uint64_t* words = &open_[word_at(area.left, area.top)];
  const int shift = (area.left - tile_.left) % word_bits;
  std::uint64_t any = 0;
  for (int i = 0, count = area.height(); i < count; ++i) {
    words[i] &= ~(pixels[i] << shift);
    words[i + tile_height] &= ~(pixels[i] >> 1 >> (word_bits - 1 - shift));
    any |= pixels[i];
  }
  skip_closed_words();
  return any != 0;
}

void Occlusion::skip_closed_words() {
  while (first_open_ < open_.size() && open_[first_open_] == 0) ++first_open_;
}

}  // namespace spotlit::cpu
