#include "bounds/faults.hpp"

#include <cmath>

namespace spotlit::bounds {
namespace {

double curved(const Curve& curve, double x) {
  if (x <= 0) return 0;
  if (!curve.srgb) return std::pow(x, curve.exponent);
  if (curve.exponent < 1) return x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
  return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4);
}

/// A colour of the frame as it reaches the file, under a fault of alpha.
Interval saved(Interval color, Interval alpha, AlphaFault fault, double rounding) {
  const Interval a = maximum(alpha, Interval(1)) * (1.0 / 255);
  if (fault == AlphaFault::frame_twice) return widen(color, rounding) * a;
  return minimum(fault == AlphaFault::frame_never ? color / a : color, alpha);
}

/// The sampler's own error must not take a whole number down to the next.
double truncated(double steps) { return std::floor(steps + 1e-4); }

}  // namespace

void recolour(Channels& color, const Recolour& how, double white) {
  if (!how.active()) return;
  const Channels before = color;
  for (int c = 0; c < 3; ++c) {
    const Interval x = before[how.order[c]] * (1 / white);
    color[c] = Interval(curved(how.curve, x.low), curved(how.curve, x.high)) * white;
  }
}

shading::Tangents<double> tangents_with(const Quirks& quirks, const Draw& draw,
                                        const Triangle& triangle, Space space) {
  const TangentFault fault = quirks.tangents;
  const Triangle upright{{{{0, 0}, {0, 0}, {}}, {{1, 0}, {1, 0}, {}}, {{0, 1}, {0, 1}, {}}}};
  Triangle shape = fault == TangentFault::screen_axes ? upright : triangle;
  const double undo = fault == TangentFault::not_turned    ? 1
                      : fault == TangentFault::turned_back ? 2
                                                           : 0;
  const Vec2 turn = unit_circle(-undo * std::fmod(draw.rotation, 360));
  for (Vertex& corner : shape) {
    const Vec2 p = corner.position;
    corner.position = {p.x * turn.x - p.y * turn.y, p.x * turn.y + p.y * turn.x};
    if (fault == TangentFault::not_mirrored && draw.flip_x) corner.uv.x = -corner.uv.x;
    if (fault == TangentFault::not_mirrored && draw.flip_y) corner.uv.y = -corner.uv.y;
    if (quirks.red_flipped) corner.uv.x = -corner.uv.x;
  }
  return tangents_of(shape, draw.normal_y, space);
}

void spoil_fragment(const Quirks& quirks, const Channels& tinted, const Gain& gain,
                    Source& source) {
  const Interval a = source.straight[3] * (1.0 / 255);
  const auto each = [](const auto& change) {
    for (int c = 0; c < 3; ++c) change(c);
  };
  const auto reweigh = [&] { each([&](int c) { source.weighted[c] = source.straight[c] * a; }); };

  if (quirks.highlight == HighlightFault::untinted) {
    each([&](int c) {
      source.straight[c] = clamp(source.straight[c] + gain.highlight[c] * 255, 0, 255);
    });
    reweigh();
  } else if (quirks.highlight != HighlightFault::none) {
    const bool coloured = quirks.highlight == HighlightFault::ignores_alpha;
    each([&](int c) {
      const Interval highlight = gain.highlight[c] * (coloured ? tinted[c] : Interval(255));
      source.weighted[c] = clamp(source.weighted[c] + highlight, 0, 255);
    });
    source.agree = false;
  }
  if (quirks.fragment.active()) {
    recolour(source.straight, quirks.fragment);
    reweigh();
  }
  if (quirks.alpha == AlphaFault::twice) {
    source.straight = source.weighted;
    reweigh();
  } else if (quirks.alpha == AlphaFault::never) {
    source.weighted = source.straight;
    source.agree = false;
  }
  if (quirks.alpha_squared) {
    source.weighted[3] = source.straight[3] * a;
    source.agree = false;
  }
}

void spoil_frame(const Quirks& quirks, const Allowances& allowances, Channels& frame) {
  recolour(frame, quirks.frame, std::max(frame[3].middle(), 1.0));
  for (int c = 0; c < 3; ++c) {
    if (quirks.alpha != AlphaFault::none) {
      frame[c] = saved(frame[c], frame[3], quirks.alpha, allowances.rounding);
    }
    if (quirks.frame_scale != 1) frame[c] = minimum(frame[c] * quirks.frame_scale, frame[3]);
    if (quirks.truncates) frame[c] = {truncated(frame[c].low), truncated(frame[c].high)};
  }
}

}  // namespace spotlit::bounds
