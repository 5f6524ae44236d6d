#pragma once

#include "cpu/job.hpp"
#include "cpu/kernel/fetch.hpp"

// The arithmetic of filtering. Every sampler goes through these in one order, across and then down,
// and an opaque texel's weight is exactly 1, which is why no sampler changes a bit.
namespace spotlit::cpu {
namespace {

struct Rgba {
  Floats r, g, b, a;
};

inline Rgba unpack(Ints texels, AlphaMode mode) {
  const auto channel = [&](int byte) { return xsimd::to_float(byte_of(texels, byte)); };
  return {channel(0), channel(1), channel(2),
          mode == AlphaMode::ignored ? Floats(1) : channel(3) * (1.0F / 255)};
}

inline Rgba scale_rgb(const Rgba& c, Floats scale) {
  return {c.r * scale, c.g * scale, c.b * scale, c.a};
}

inline Rgba unfiltered(Ints texels, AlphaMode mode) {
  const Rgba c = unpack(texels, mode);
  if (mode != AlphaMode::premultiplied) return c;
  return scale_rgb(c, select(c.a > Floats(0), Floats(1), Floats(0)));
}

inline Rgba mix(const Rgba& from, const Rgba& to, Floats t, AlphaMode mode) {
  const auto channel = [&](Floats a, Floats b) { return mul_add(t, b - a, a); };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
          mode == AlphaMode::ignored ? Floats(1) : channel(from.a, to.a)};
}

inline Rgba filter_across(const TexelPair& pair, Floats weight, AlphaMode mode) {
  const auto weighted = [&](Ints texels) {
    const Rgba c = unpack(texels, mode);
    return mode == AlphaMode::premultiplied ? scale_rgb(c, c.a) : c;
  };
  return mix(weighted(pair.first), weighted(pair.second), weight, mode);
}

inline Rgba filter_down(const Rgba& upper, const Rgba& lower, Floats weight, AlphaMode mode) {
  const Rgba c = mix(upper, lower, weight, mode);
  if (mode != AlphaMode::premultiplied) return c;
  return scale_rgb(c, select(c.a >= Floats(1.0F / 4096), divide(Floats(1), c.a), Floats(0)));
}

/// Planes hold no alpha where it is ignored.
template <class Plane>
Rgba load_planes(const Plane* planes, int slot, AlphaMode mode) {
  return {load(planes[0] + slot), load(planes[1] + slot), load(planes[2] + slot),
          mode == AlphaMode::ignored ? Floats(1) : load(planes[3] + slot)};
}

template <class Plane>
void store_planes(Plane* planes, int slot, const Rgba& c, AlphaMode mode) {
  store(planes[0] + slot, c.r);
  store(planes[1] + slot, c.g);
  store(planes[2] + slot, c.b);
  if (mode != AlphaMode::ignored) store(planes[3] + slot, c.a);
}

}  // namespace
}  // namespace spotlit::cpu
