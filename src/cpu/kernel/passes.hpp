#pragma once

#include "cpu/job.hpp"
#include "cpu/kernel/number.hpp"

// The loops that take a step over a batch. Steps capture their constants by value, which keeps them
// in registers.
namespace spotlit::cpu {
namespace {

template <class Triple>
Triple load_triple(const Scratch::Plane* planes, int slot) {
  return {load(planes[0] + slot), load(planes[1] + slot), load(planes[2] + slot)};
}

template <class Triple>
void store_triple(Scratch::Plane* planes, int slot, const Triple& values) {
  const auto& [first, second, third] = values;
  store(planes[0] + slot, first.each);
  store(planes[1] + slot, second.each);
  store(planes[2] + slot, third.each);
}

/// Calls step(slot, x, y) along each span, with the points P in the effect's space.
template <class Step>
[[gnu::flatten, gnu::noinline]] void for_each_point(const EffectParameters& effect,
                                                    const Batch& batch, const Step& given) {
  const Step step = given;
  const Floats offsets = xsimd::to_float(lane_index()) - effect.middle_x;
  const Floats scale_x(effect.scale_x);
  for (int s = 0; s < batch.span_count; ++s) {
    const Span span = batch.spans[s];
    const Number y((static_cast<float>(span.y) - effect.middle_y) * effect.scale_y);
    Floats x = offsets + static_cast<float>(span.x);
    for (int i = 0; i < span.count; i += lanes, x += Floats(lanes)) {
      step(span.slot + i, Number(x * scale_x), y);
    }
  }
}

/// Calls step(slot) for each vector of the packed planes.
template <class Step>
[[gnu::flatten, gnu::noinline]] void for_each_slot(int count, const Step& given) {
  const Step step = given;
  for (int slot = 0; slot < count; slot += lanes) step(slot);
}

/// Calls finish(slot, start(slot)), with each start() two rounds early, so that its root or
/// quotient is ready when finish() needs it.
template <class Start, class Finish>
[[gnu::flatten, gnu::noinline]] void for_each_slot(int count, const Start& given_start,
                                                   const Finish& given_finish) {
  const Start start = given_start;
  const Finish finish = given_finish;
  auto first = start(0);
  auto second = start(lanes);
  for (int slot = 0; slot < count; slot += lanes) {
    const auto third = start(slot + 2 * lanes);
    finish(slot, first);
    first = second;
    second = third;
  }
}

}  // namespace
}  // namespace spotlit::cpu
