#pragma once

#include "cpu/job.hpp"
#include "cpu/kernel/simd.hpp"

namespace spotlit::cpu {
namespace {

inline constexpr std::int32_t fraction_mask = FixedGradient::one - 1;

inline std::uint64_t value_at(const FixedGradient& gradient, int x, int y) {
  return gradient.origin + gradient.per_x * x + gradient.per_y * y;
}

inline std::int32_t whole_of(std::uint64_t value) {
  return static_cast<std::int32_t>(value >> FixedGradient::fraction_bits);
}

inline std::int32_t fraction_of(std::uint64_t value) {
  return static_cast<std::int32_t>(value & fraction_mask);
}

/// A fixed-point value in each lane.
struct Fixed {
  Ints whole;
  Ints fraction;
};

/// A FixedGradient over a vector of neighbouring pixels.
class FixedLanes {
 public:
  explicit FixedLanes(const FixedGradient& gradient) : gradient_(gradient) {
    // Each lane's offset is a long multiplication, in pieces that fit 32 bits.
    const std::int32_t step = fraction_of(gradient.per_x);
    const Ints low = lane_index() * (step & 0xffff);
    const Ints middle = lane_index() * (step >> 16) + (low >> 16);
    offsets_ = {lane_index() * whole_of(gradient.per_x) + (middle >> 15),
                ((middle & 0x7fff) << 16) | (low & 0xffff)};
  }

  [[nodiscard]] Fixed at(int x, int y) const {
    const std::uint64_t first = value_at(gradient_, x, y);
    const Ints sum = offsets_.fraction + fraction_of(first);
    return {offsets_.whole + whole_of(first) - (sum >> 31), sum & fraction_mask};
  }

 private:
  FixedGradient gradient_;
  Fixed offsets_;
};

/// A value clamped to 0..last, in two parts: a texel, and the weight of the next.
struct Tap {
  Ints index;
  Floats weight;
};

inline Tap tap(const Fixed& value, int last) {
  const Ints index = xsimd::min(xsimd::max(value.whole, Ints(0)), Ints(last));
  const Floats weight = xsimd::to_float(value.fraction) * 0x1p-31F;
  return {index, keep_where_below(value.whole, last, weight)};
}

}  // namespace
}  // namespace spotlit::cpu
