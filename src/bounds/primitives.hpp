#pragma once

#include "bounds/choices.hpp"
#include "bounds/interval.hpp"
#include "shading/equations.hpp"

// Interval forms of the equations' primitives, which the shared templates find by
// argument-dependent lookup. Plain interval arithmetic forgets that a unit vector's components move
// together, and a shininess of 100 would multiply that loss by 100.
namespace spotlit::bounds {

/// After normalize(), a box that is centred on a unit vector, or on zero if any direction is
/// possible.
using Box3 = shading::Vector<Interval>;

inline shading::Vector<double> middle(const Box3& v) {
  return {v.x.middle(), v.y.middle(), v.z.middle()};
}

inline shading::Vector<double> radius(const Box3& v) {
  return {v.x.radius(), v.y.radius(), v.z.radius()};
}

inline Interval at_most(Interval x, Interval edge, std::uint64_t subject = 0) {
  const Side side = side_of(x, edge.low, subject);
  return {side == Side::below ? 1.0 : 0.0, side == Side::above ? 0.0 : 1.0};
}

inline Interval ease(Interval t) { return {shading::ease(t.low), shading::ease(t.high)}; }

inline Interval squared_length(const Box3& v) { return square(v.x) + square(v.y) + square(v.z); }

/// The first-order change of v / |v| over the box, and a bound on the rest.
inline Box3 normalize(const Box3& v) {
  const shading::Vector<double> centre = middle(v);
  const shading::Vector<double> r = radius(v);
  const double inverse = shading::inverse_root(shading::squared_length(centre));
  const shading::Vector<double> u = centre * inverse;
  const shading::Vector<double> e = r * inverse;
  const double spread = shading::squared_length(e);
  if (inverse == 0 && shading::squared_length(r) == 0) return {};
  if (inverse == 0 || spread > 0.25) return {{-1, 1}, {-1, 1}, {-1, 1}};

  const double along = std::abs(u.x) * e.x + std::abs(u.y) * e.y + std::abs(u.z) * e.z;
  const double rest = spread * (1 + 6 * spread);
  const auto component = [&](double value, double error) {
    const double size = std::abs(value);
    return around(value, error * (1 - 2 * size * size) + size * (along + 3 * float_ulp) + rest);
  };
  return {component(u.x, e.x), component(u.y, e.y), component(u.z, e.z)};
}

/// The cosine between two results of normalize(). Only a turn towards the other vector counts at
/// first order, so the result is tightest where highlights are steepest.
inline Interval dot(const Box3& a, const Box3& b) {
  const shading::Vector<double> ca = middle(a);
  const shading::Vector<double> cb = middle(b);
  const double cosine = shading::dot(ca, cb);
  const auto turn = [&](const auto& own, const auto& other, const auto& r) {
    return std::abs(other.x - cosine * own.x) * r.x + std::abs(other.y - cosine * own.y) * r.y +
           std::abs(other.z - cosine * own.z) * r.z + shading::squared_length(r);
  };
  const Interval exact = around(cosine, turn(ca, cb, radius(a)) + turn(cb, ca, radius(b)));
  return widen(clamp(exact, -1, 1), 4 * float_ulp);
}

/// A shininess, with what cosine_power() needs beside it.
struct Exponent {
  double value;
  double cosine_error;
  double dark_below;  ///< A cosine whose power is `dark`, too little to be worth computing.
  double dark;
};

template <class Axis>
Interval cosine_power(const Axis& axis, const Box3& v, const Exponent& exponent) {
  const Interval cosine = widen(dot(axis, normalize(v)), exponent.cosine_error);
  if (exponent.value == 0) {
    // Under a vague normal, the cosines of all the lights have one range, from -1 to 1.
    return Interval(1) - at_most(cosine, Interval(0), choice_key({v.x.low, v.y.low, v.z.low}));
  }
  if (cosine.high <= exponent.dark_below) return {0, exponent.dark};

  // A shininess of a million on a cosine just past 1 must not overflow.
  const double high = std::min(shading::power(cosine.high, exponent.value), 1e30);
  // Where the power is convex and nearly straight, its tangent saves a second call.
  const double drop = exponent.value * (cosine.high - cosine.low) / cosine.high;
  if (exponent.value >= 1 && drop < 0.01) return {high * (1 - drop), high};
  return {std::min(shading::power(cosine.low, exponent.value), high), high};
}

}  // namespace spotlit::bounds
