#include "bounds/blend.hpp"

namespace spotlit::bounds {
namespace {

constexpr double per_step = 1.0 / 255;

/// One channel's part in a blend, on a 0..1 scale.
struct Terms {
  Interval s;
  Interval sa;
  Interval a;
  Interval d;
  bool agree;
};

/// s a + D (1 - a), which is linear in a.
Interval mix(const Terms& t, Interval d) {
  const Interval apart = t.sa + d * (Interval(1) - t.a);
  if (!t.agree) return apart;
  const auto at = [&](double a) { return t.s * a + d * (1 - a); };
  const Interval together = hull(at(t.a.low), at(t.a.high));
  return clamp(together, apart.low, apart.high);
}

Interval exact_blend(Blend mode, const Terms& t) {
  if (mode == Blend::over) return mix(t, t.d);
  if (mode == Blend::add) return t.d + t.sa;
  return t.d * mix(t, Interval(1));
}

/// In steps. A blender may round s, s a and a to 8 bits, and then each of its products.
double blend_error(Blend mode, const Terms& t, const Allowances& allowances) {
  const double input = allowances.rounding;
  const double product = allowances.blend_product;
  const bool solid = t.a.low == 1;
  if (mode == Blend::add) return solid ? input : product + input * (t.a.high + t.s.high);
  if (mode == Blend::multiply) {
    return solid ? product + input * t.d.high : 2 * product + 2 * input * t.d.high;
  }
  if (solid) return input;
  const double contrast = std::max(t.s.high - t.d.low, t.d.high - t.s.low);
  return product + std::max(input * (1 + t.d.high), product + input * (t.a.high + contrast));
}

}  // namespace

Interval stored(Interval value, double error) {
  const Interval limited = clamp(value, 0, 255);
  if (error == 0) return limited;
  const ByteRange bytes = bytes_near(limited, error);
  return hull(limited, Interval(bytes.low, bytes.high));
}

void blend(Blend mode, const Source& source, const Allowances& allowances, int channels,
           Channels& frame) {
  const Interval alpha = source.straight[3];
  if (alpha.high == 0 && source.agree) return;
  if (alpha.low == 255 && mode == Blend::over) {
    for (int c = 0; c < channels; ++c) frame[c] = stored(source.weighted[c], allowances.rounding);
    return;
  }
  const Interval a(alpha.low / 255, alpha.high / 255);
  for (int c = 0; c < (mode == Blend::multiply ? 3 : channels); ++c) {
    const Terms terms{c == 3 ? Interval(1) : source.straight[c] * per_step,
                      source.weighted[c] * per_step, a, frame[c] * per_step, source.agree};
    frame[c] = stored(exact_blend(mode, terms) * 255, blend_error(mode, terms, allowances));
  }
}

}  // namespace spotlit::bounds
