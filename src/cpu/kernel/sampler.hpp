#pragma once

#include "cpu/kernel/scattered.hpp"

namespace spotlit::cpu {
namespace {

/// Picks texels from one row, for columns that lie at most two texels apart.
struct Picker {
  const std::uint8_t* texels;
  const std::int32_t* columns;
  int lowest_lane;

  TexelPair operator()(int at) const {
    const int lowest = columns[at + lowest_lane];
    const Ints offsets = load(columns + at) - lowest;
    return {pick_nearby(texels + 4 * lowest, offsets),
            pick_nearby(texels + 4 * lowest, offsets + 1)};
  }
};

/// Reads one map over one job. Loads may run past a region, into texels of no weight or the padding
/// after the image.
class Sampler {
 public:
  Sampler(const Map& map, const Box& area, UprightCache& cache, Scratch& scratch)
      : map_(map),
        left_(area.left),
        width_(area.right - area.left),
        cache_(cache),
        scratch_(scratch) {}

  /// Whether read_rows() serves this map.
  [[nodiscard]] bool by_rows() const { return map_.layout != Layout::any; }

  /// Calls consume(span, texels) for each span, where texels(i) gives the vector at its pixel i.
  template <AlphaMode Mode, class Consume>
  void read_rows(const Batch& batch, const Consume& consume) {
    if (map_.layout == Layout::upright && !has_columns_) find_columns();
    for (int s = 0; s < batch.span_count; ++s) {
      const Span span = batch.spans[s];
      const std::uint64_t position = value_at(map_.row, span.x, span.y);
      const int row = clamp_row(whole_of(position));
      const int first = span.x - left_;
      if (map_.layout == Layout::contiguous) {
        const std::uint8_t* run = texel_row(row) + 4 * whole_of(value_at(map_.column, span.x, 0));
        const std::ptrdiff_t ahead = std::ptrdiff_t{8} * map_.stride;
        consume(span, [=](int i) {
          __builtin_prefetch(run + ahead + 4 * i);
          return unfiltered(load_pixels(run + 4 * i), Mode);
        });
      } else if (!map_.linear) {
        consume(span, [pick = picker(row), first](int i) {
          return unfiltered(pick(first + i).first, Mode);
        });
      } else {
        const Floats weight =
            tap({whole_of(position), fraction_of(position)}, map_.last_row).weight;
        const auto* upper = stretched_row<Mode>(row);
        const auto* lower = stretched_row<Mode>(clamp_row(row + 1));
        consume(span, [=](int i) {
          return filter_down(load_planes(upper, first + i, Mode),
                             load_planes(lower, first + i, Mode), weight, Mode);
        });
      }
    }
  }

  /// Fills `planes` at each span's slot.
  template <AlphaMode Mode>
  [[gnu::flatten, gnu::noinline]] void read(const Batch& batch, Scratch::Plane* planes) {
    if (!by_rows()) return read_scattered<Mode>(map_, batch, scratch_, planes);
    read_rows<Mode>(batch, [&](const Span& span, const auto& texels) {
      for (int i = 0; i < span.count; i += lanes) {
        store_planes(planes, span.slot + i, texels(i), Mode);
      }
    });
  }

 private:
  [[nodiscard]] int clamp_row(int row) const {
    return row < 0 ? 0 : row > map_.last_row ? map_.last_row : row;
  }

  [[nodiscard]] const std::uint8_t* texel_row(int row) const {
    return map_.texels + std::ptrdiff_t{4} * map_.stride * row;
  }

  /// Gives the texel pairs under a vector of columns.
  [[nodiscard]] Picker picker(int row) const {
    return {texel_row(row), cache_.columns, lowest_lane_};
  }

  [[gnu::noinline]] void find_columns() {
    const FixedLanes column(map_.column);
    for (int i = 0; i < width_ + lanes; i += lanes) {
      const Tap across = tap(column.at(left_ + i, 0), map_.last_column);
      store(cache_.columns + i, across.index);
      store(cache_.weights + i, across.weight);
    }
    lowest_lane_ = static_cast<std::int64_t>(map_.column.per_x) < 0 ? lanes - 1 : 0;
    has_columns_ = true;
  }

  /// A texel row filtered across the area. Neighbouring rows of pixels mostly share these.
  template <AlphaMode Mode>
  const auto* stretched_row(int row) {
    if (cached_rows_[row & 1] != row) stretch<Mode>(row);
    return cache_.rows[row & 1];
  }

  template <AlphaMode Mode>
  [[gnu::flatten, gnu::noinline]] void stretch(int row) {
    cached_rows_[row & 1] = row;
    auto& cache = cache_;
    const Picker pairs = picker(row);
    for (int i = 0, width = width_; i < width; i += lanes) {
      store_planes(cache.rows[row & 1], i, filter_across(pairs(i), load(cache.weights + i), Mode),
                   Mode);
    }
  }

  const Map& map_;
  int left_;
  int width_;
  UprightCache& cache_;
  Scratch& scratch_;
  int cached_rows_[2] = {-1, -1};
  int lowest_lane_ = 0;
  bool has_columns_ = false;
};

}  // namespace
}  // namespace spotlit::cpu
