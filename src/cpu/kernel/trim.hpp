#pragma once

#include "cpu/job.hpp"
#include "cpu/kernel/simd.hpp"

// Drops the pixels at the ends of spans that will not show, and so need no light.
namespace spotlit::cpu {
namespace {

/// Keeps of each span the pixels that shown(span) gives, counted from its start.
template <class Shown>
void trim_spans(Batch& batch, const Shown& shown) {
  int kept = 0;
  int slot = 0;
  for (int s = 0, count = batch.span_count; s < count; ++s) {
    const Span span = batch.spans[s];
    const auto [first, end] = shown(span);
    batch.spans[kept] = {span.x + first, span.y, end - first, span.texel_slot + first, slot};
    kept += end > first ? 1 : 0;
    slot += end > first ? end - first : 0;
  }
  batch.span_count = kept;
  batch.pixel_count = slot;
}

inline void trim_clear_ends(Batch& batch, const float* alpha) {
  trim_spans(batch, [=](const Span& span) {
    const auto visible_from = [&](int i) {
      const int within = span.count - i < lanes ? span.count - i : lanes;
      return lane_bits(load(alpha + span.texel_slot + i) > Floats(0)) & ((1U << within) - 1);
    };
    int first = 0;
    while (first < span.count && visible_from(first) == 0) first += lanes;
    if (first >= span.count) return Row{0, 0};
    int last = span.count > lanes ? span.count - lanes : 0;
    while (visible_from(last) == 0) last = last > lanes ? last - lanes : 0;
    return Row{first + __builtin_ctz(visible_from(first)),
               last + 32 - __builtin_clz(visible_from(last))};
  });
}

/// Drops hidden pixels as well as clear ones, and leaves the opaque ones in the backlog's mask.
inline void trim_hidden_ends(Batch& batch, const float* alpha, const Box& area, Backlog& backlog) {
  trim_spans(batch, [&](const Span& span) {
    std::uint64_t visible = 0;
    std::uint64_t opaque = 0;
    // Every span takes as many rounds as the longest could, which a CPU predicts.
    for (int i = 0; i < area.right - area.left; i += lanes) {
      const Floats a = load(alpha + span.texel_slot + i);
      visible |= std::uint64_t{lane_bits(a > Floats(0))} << i;
      opaque |= std::uint64_t{lane_bits(a == Floats(1))} << i;
    }
    std::uint64_t& mask = backlog.mask[span.y - area.top];
    const int shift = span.x - backlog.left;
    visible &= mask >> shift;
    mask &= opaque << shift;
    return visible == 0 ? Row{0, 0} : Row{__builtin_ctzll(visible), 64 - __builtin_clzll(visible)};
  });
}

}  // namespace
}  // namespace spotlit::cpu
