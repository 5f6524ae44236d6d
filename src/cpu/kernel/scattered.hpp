#pragma once

#include "cpu/kernel/fixed.hpp"
#include "cpu/kernel/texel.hpp"

// The sampler for any layout, which fetches each pixel's own texels.
namespace spotlit::cpu {
namespace {

[[gnu::flatten, gnu::noinline]] inline void find_taps(const Map map, const Batch& batch,
                                                      Scratch& scratch) {
  const FixedLanes columns(map.column);
  const FixedLanes rows(map.row);
  for (int s = 0, count = batch.span_count; s < count; ++s) {
    const Span span = batch.spans[s];
    for (int i = 0; i < span.count; i += lanes) {
      const Tap across = tap(columns.at(span.x + i, span.y), map.last_column);
      const Tap down = tap(rows.at(span.x + i, span.y), map.last_row);
      store(scratch.indices + span.slot + i, down.index * map.stride + across.index);
      store(scratch.weights[0] + span.slot + i, across.weight);
      store(scratch.weights[1] + span.slot + i, down.weight);
    }
    // A small triangle's texels are too few for the CPU to see them coming.
    __builtin_prefetch(map.texels + std::ptrdiff_t{4} * (scratch.indices[span.slot] + map.stride));
  }
  store(scratch.indices + batch.pixel_count, Ints(0));
}

/// Calls use(slot, fetch(slot)) with each fetch a round early, so that loads and arithmetic
/// overlap.
template <class Fetch, class Use>
void fetch_ahead(int count, const Fetch& fetch, const Use& use) {
  auto next = fetch(0);
  for (int slot = 0; slot < count; slot += lanes) {
    const auto fetched = next;
    if (slot + lanes < count) next = fetch(slot + lanes);
    use(slot, fetched);
  }
}

template <AlphaMode Mode>
void read_scattered(const Map& map, const Batch& batch, Scratch& scratch, Scratch::Plane* planes) {
  find_taps(map, batch, scratch);
  const std::uint8_t* upper = map.texels;
  const std::uint8_t* lower = upper + std::ptrdiff_t{4} * map.stride;
  if (!map.linear) {
    return fetch_ahead(
        batch.pixel_count,
        [&](int i) { return fetch_squares(upper, upper, scratch.indices + i).upper.first; },
        [&](int i, Ints texels) { store_planes(planes, i, unfiltered(texels, Mode), Mode); });
  }
  fetch_ahead(
      batch.pixel_count, [&](int i) { return fetch_squares(upper, lower, scratch.indices + i); },
      [&](int i, const TexelSquare& texels) {
        const Floats across = load(scratch.weights[0] + i);
        const Rgba filtered = filter_down(filter_across(texels.upper, across, Mode),
                                          filter_across(texels.lower, across, Mode),
                                          load(scratch.weights[1] + i), Mode);
        store_planes(planes, i, filtered, Mode);
      });
}

}  // namespace
}  // namespace spotlit::cpu
