#pragma once

#include "cpu/kernel/texel.hpp"

// Where shaded colours go: blended into the tile, or rounded into the frame.
namespace spotlit::cpu {
namespace {

/// Rounds a value in 0..255 into the low byte. The two bytes above it are zero.
inline Ints round_to_byte(Floats value) { return bits_of(value + 0x1p23F); }

inline Ints pack_opaque(const Rgba& c) {
  constexpr auto full_alpha = static_cast<std::int32_t>(0xff000000);
  return round_to_byte(c.r) | (round_to_byte(c.g) << 8) | (round_to_byte(c.b) << 16) | full_alpha;
}

inline Rgba saturate(const Rgba& c) {
  const Floats full(255);
  return {xsimd::min(c.r, full), xsimd::min(c.g, full), xsimd::min(c.b, full), c.a};
}

inline Ints pack_premultiplied(const Rgba& c) {
  const Floats alpha = c.a * 255.0F;
  const Floats scale = select(alpha > Floats(0.5F), divide(Floats(1), c.a), Floats(0));
  return (pack_opaque(saturate(scale_rgb(c, scale))) & 0xffffff) | (round_to_byte(alpha) << 24);
}

/// Writes pixels(i) over `count` pixels of the frame from (x, y).
template <class Pixels>
void write_frame(const Target& target, int x, int y, int count, const Pixels& pixels) {
  std::uint8_t* out = target.frame + target.stride * y + 4 * x;
  // A tile's rows are too short for the CPU to see the next one coming.
  const std::ptrdiff_t ahead = 2 * target.stride;
  int i = 0;
  for (; i + lanes <= count; i += lanes) {
    __builtin_prefetch(out + ahead + 4 * i, 1);
    store_pixels(out + 4 * i, pixels(i));
  }
  if (i < count) store_some_pixels(out + 4 * i, pixels(i), count - i);
}

inline Floats::batch_bool_type first_lanes(int count) {
  return xsimd::to_float(lane_index()) < Floats(static_cast<float>(count));
}

/// Replaces a span's pixels with colors(i).
template <class Colors>
void write_opaque(const Target& target, const Span& span, Scratch& scratch, const Colors& colors) {
  if (target.direct) {
    write_frame(target, span.x, span.y, span.count, [&](int i) { return pack_opaque(colors(i)); });
    return;
  }
  auto* row = scratch.tile[span.y - target.tile.top];
  const int start = span.x - target.tile.left;
  const AlphaMode stored = target.background_alpha < 1 ? AlphaMode::straight : AlphaMode::ignored;
  for (int i = 0; i < span.count; i += lanes) {
    Rgba c = colors(i);
    c.a = Floats(1);
    if (span.count - i < lanes) {
      const Rgba old = load_planes(row, start + i, stored);
      const auto covered = first_lanes(span.count - i);
      c = {select(covered, c.r, old.r), select(covered, c.g, old.g), select(covered, c.b, old.b),
           select(covered, c.a, old.a)};
    }
    store_planes(row, start + i, c, stored);
  }
}

/// An alpha of 0 leaves every bit of the frame's value as it was.
template <Blend Mode>
Floats blend_channel(Floats shaded, Floats alpha, Floats frame, float full) {
  if constexpr (Mode == Blend::over) {
    return mul_add(shaded, alpha, frame * (Floats(1) - alpha));
  } else if constexpr (Mode == Blend::add) {
    return select(alpha > Floats(0), xsimd::min(mul_add(shaded, alpha, frame), Floats(full)),
                  frame);
  } else {
    return frame * mul_add(alpha, mul_add(shaded, Floats(1 / full), Floats(-1)), Floats(1));
  }
}

/// Blends colors(i) into a span's pixels of the tile.
template <Blend Mode, class Colors>
void write_blended(const Target& target, const Span& span, Scratch& scratch, const Colors& colors) {
  auto* row = scratch.tile[span.y - target.tile.top];
  const int start = span.x - target.tile.left;
  const bool changes_alpha = Mode != Blend::multiply && target.background_alpha < 1;
  for (int i = 0; i < span.count; i += lanes) {
    const Rgba c = colors(i);
    const Floats alpha = select(first_lanes(span.count - i), c.a, Floats(0));
    const auto blend = [&](int channel, Floats shaded, float full) {
      float* pixels = row[channel] + start + i;
      store(pixels, blend_channel<Mode>(shaded, alpha, load(pixels), full));
    };
    blend(0, c.r, 255);
    blend(1, c.g, 255);
    blend(2, c.b, 255);
    if (changes_alpha) blend(3, Floats(1), 1);
  }
}

template <class Colors>
void write_blended(Blend blend, const Target& target, const Span& span, Scratch& scratch,
                   const Colors& colors) {
  if (blend == Blend::over) return write_blended<Blend::over>(target, span, scratch, colors);
  if (blend == Blend::add) return write_blended<Blend::add>(target, span, scratch, colors);
  write_blended<Blend::multiply>(target, span, scratch, colors);
}

}  // namespace
}  // namespace spotlit::cpu
