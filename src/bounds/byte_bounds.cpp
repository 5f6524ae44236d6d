#include "bounds/byte_bounds.hpp"

namespace spotlit::bounds {

ByteBounds byte_bounds(const Model& model, const Channels& range, const std::uint8_t* pixel) {
  const double rounding = model.pipeline().allowances.rounding;
  ByteBounds result{.low = {0, 0, 0, 255}, .high = {255, 255, 255, 255}};
  const auto allow = [&](int c, ByteRange bytes, int weight) {
    result.low[c] = static_cast<std::uint8_t>(bytes.low);
    result.high[c] = static_cast<std::uint8_t>(bytes.high);
    result.width = std::max(result.width, ((bytes.high - bytes.low) * weight + 127) / 255);
    if (pixel == nullptr) return;
    result.excess = std::max({result.excess, bytes.low - pixel[c], pixel[c] - bytes.high});
  };
  if (model.channels() == 3) {
    for (int c = 0; c < 3; ++c) allow(c, bytes_near(range[c], rounding), 255);
    return result;
  }

  Interval alpha = range[3];
  allow(3, bytes_near(alpha, rounding), 255);
  if (pixel != nullptr) alpha = clamp(around(pixel[3], rounding), alpha.low, alpha.high);
  // A clear pixel has no colour to judge.
  const bool clear = result.low[3] == 0 && (pixel == nullptr || pixel[3] == 0);
  for (int c = 0; c < 3; ++c) {
    const Interval straight =
        alpha.low == 255 ? range[c] : range[c] / maximum(alpha, Interval(0.25)) * 255;
    allow(c, clear ? ByteRange{0, 255} : bytes_near(straight, rounding), round_up(alpha.high));
  }
  return result;
}

ByteBounds nearest_bounds(const Model& model, const Outcomes& outcomes, const std::uint8_t* pixel) {
  ByteBounds best = byte_bounds(model, outcomes.ranges[0], pixel);
  bool on_edge = false;
  for (const Channels& range : std::span(outcomes.ranges).subspan(1)) {
    const ByteBounds other = byte_bounds(model, range, pixel);
    on_edge = on_edge || other.low != best.low || other.high != best.high;
    if (other.excess < best.excess) best = other;
  }
  best.on_edge = on_edge;
  return best;
}

}  // namespace spotlit::bounds
