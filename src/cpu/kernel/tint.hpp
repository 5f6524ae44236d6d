#pragma once

#include "cpu/kernel/fixed.hpp"

// Tints and alpha: the steps between sampling and lighting.
namespace spotlit::cpu {
namespace {

/// Multiplies one texel plane by a tint that varies over the triangle.
inline void apply_varying_tint(const FixedGradient& gradient, const Batch& batch, float* plane,
                               float* spare) {
  const FixedLanes tint(gradient);
  for (int s = 0; s < batch.span_count; ++s) {
    const Span span = batch.spans[s];
    for (int i = 0; i < span.count; i += lanes) {
      const Tap value = tap(tint.at(span.x + i, span.y), 1);
      store(spare + span.slot + i, xsimd::to_float(value.index) + value.weight);
    }
  }
  for (int i = 0; i < batch.pixel_count; i += lanes) {
    store(plane + i, load(plane + i) * load(spare + i));
  }
}

/// Turns the texels' alpha into the alpha to blend with, which is 0 for a discarded pixel.
inline void finish_alpha(const Surface& surface, int count, float* alpha) {
  if (surface.tint_alpha == 1 && surface.alpha_test == 0 && surface.effect_alpha == 1 &&
      !surface.drops_alpha) {
    return;
  }
  const Floats tint(surface.tint_alpha);
  const Floats threshold(surface.alpha_test);
  const Floats scale(surface.effect_alpha);
  const bool drops_alpha = surface.drops_alpha;
  for (int i = 0; i < count; i += lanes) {
    const Floats tinted = load(alpha + i) * tint;
    store(alpha + i, select(tinted < threshold, Floats(0), drops_alpha ? scale : tinted * scale));
  }
}

}  // namespace
}  // namespace spotlit::cpu
