#pragma once

#include "cpu/job.hpp"
#include "cpu/kernel/ray.hpp"

// The highlight's power function. A cosine near 1 has too few digits in a float for a shininess in
// the thousands, so this works from the parts of a vector along an axis (h) and across it (t):
//   ln cos = -atanh(u), with u = t^2 / (t^2 + 2 h^2).
namespace spotlit::cpu {
namespace {

struct Angle {
  Floats along;    ///< h.
  Floats across2;  ///< t^2.
};

/// The start of pow(dot(axis, normalize(v)), exponent). log_power() and finish_power() follow.
inline Angle cosine_power(const Vector& axis, const Vector& v, const Exponent& /*exponent*/) {
  const Floats along = dot(axis, v).each;
  const auto across = [&](Number a, Number b) { return sub_mul(along, a.each, b.each); };
  return {
      along,
      squared_length(Vector{across(axis.x, v.x), across(axis.y, v.y), across(axis.z, v.z)}).each};
}

inline Angle cosine_power(shading::Flat /*axis*/, const Vector& v, const Exponent& /*exponent*/) {
  return {v.z.each, mul_add(v.x, v.x, v.y * v.y).each};
}

inline Angle cosine_power(shading::Flat axis, const Halfway& halfway, const Exponent& exponent) {
  return cosine_power(axis, halfway.sum(), exponent);
}

inline Angle cosine_power(const Vector& axis, const Halfway& halfway, const Exponent& exponent) {
  if (!exponent.dull) return cosine_power(axis, halfway.sum(), exponent);
  // For unit vectors |L + V|^2 = 2 + 2 L.V. Taking h^2 from that loses the digits of a small t.
  const auto& [offset, length] = halfway.ray;
  const Floats along = mul_add(length, halfway.view.facing, dot(axis, offset)).each;
  const Number sum =
      mul_add(offset.x, halfway.view.x,
              mul_add(offset.y, halfway.view.y, mul_add(offset.z, halfway.view.z, length)));
  return {along, sub_mul(along, along, ((length + length) * sum).each)};
}

/// -n log2(e) atanh(u), by two or three terms of its series.
inline Floats series(Floats u, const Exponent& n, int terms) {
  const Floats u2 = u * u;
  const Floats second(n.series[1]);
  return u * mul_add(terms == 2 ? second : mul_add(u2, Floats(n.series[2]), second), u2,
                     Floats(n.series[0]));
}

/// n log2 cos, where only small angles matter.
inline Floats narrow_log(const Angle& angle, const Exponent& n) {
  const Floats twice = angle.along + angle.along;
  return series(divide(angle.across2, mul_add(twice, angle.along, angle.across2)), n, n.terms);
}

/// n log2 cos at any angle, within 3e-6 n. Whole octaves of cos^2 come out first, which leaves
/// |u| < 0.2.
inline Floats wide_log(const Angle& angle, const Exponent& n) {
  const Floats along2 = angle.along * angle.along;
  const Floats length2 = along2 + angle.across2;
  const Ints octaves = (bits_of(length2) - bits_of(along2) + (1 << 22)) >> 23;
  const Floats raised = from_bits(bits_of(along2) + (octaves << 23));
  const Floats u = divide(angle.across2 - (raised - along2), length2 + raised);
  return mul_add(xsimd::to_float(octaves), Floats(n.per_octave), series(u, n, 3));
}

/// 2^x for -126 < x <= 0, within a factor of 1.0001, and exact at 0.
inline Floats two_to_the(Floats x) {
  const Floats rounder(0x1.8p23F);
  const Floats whole = x + rounder;
  const Floats f = x - (whole - rounder);
  const Floats mantissa =
      mul_add(mul_add(mul_add(f, Floats(0.05500893F), Floats(0.24221096F)), f, Floats(0.69328293F)),
              f, Floats(1));
  return from_bits(bits_of(mantissa) + (bits_of(whole) << 23));
}

inline Floats log_power(const Angle& angle, const Exponent& exponent) {
  const Floats x = exponent.terms != 0 ? narrow_log(angle, exponent) : wide_log(angle, exponent);
  return select(angle.along > Floats(0), x, Floats(exponent.cutoff));
}

/// Off by at most 3e-4 of full brightness, once the light's strength has multiplied it.
inline Floats finish_power(Floats logarithm, const Exponent& exponent) {
  return select(logarithm > Floats(exponent.cutoff), two_to_the(logarithm), Floats(0));
}

}  // namespace
}  // namespace spotlit::cpu
