#pragma once

#include "cpu/kernel/simd.hpp"

// Brings scattered texels into vectors. Plain loads beat the gather instructions.
namespace spotlit::cpu {
namespace {

struct TexelPair {
  Ints first, second;
};

/// Half a vector's worth of pairs of texels, as they lie in memory.
using PackedPairs = xsimd::batch<double, Arch>;

/// Puts the pair of texels at `from` into one place, once those before it have been filled.
inline PackedPairs with_pair(PackedPairs pairs, int place, const std::uint8_t* from) {
  double bits = 0;
  std::memcpy(&bits, from, sizeof bits);
  if (place == 0) return PackedPairs::broadcast(bits);
#if defined(__AVX512BW__)
  return _mm512_mask_mov_pd(pairs, static_cast<__mmask8>(1 << place), PackedPairs(bits));
#elif defined(__AVX2__)
  return place == 1   ? _mm256_blend_pd(pairs, PackedPairs(bits), 2)
         : place == 2 ? _mm256_blend_pd(pairs, PackedPairs(bits), 4)
                      : _mm256_blend_pd(pairs, PackedPairs(bits), 8);
#else
  pairs.data[1] = bits;
  return pairs;
#endif
}

/// Takes apart the pairs of pixels 0, 1, 4, 5 and so on, and those of pixels 2, 3, 6, 7 and so on.
inline TexelPair take_apart(PackedPairs early_pairs, PackedPairs late_pairs) {
  const auto early = __builtin_bit_cast(Floats::register_type, early_pairs.data);
  const auto late = __builtin_bit_cast(Floats::register_type, late_pairs.data);
#if defined(__AVX512BW__)
  return {bits_of(_mm512_shuffle_ps(early, late, 0x88)),
          bits_of(_mm512_shuffle_ps(early, late, 0xdd))};
#elif defined(__AVX2__)
  return {bits_of(_mm256_shuffle_ps(early, late, 0x88)),
          bits_of(_mm256_shuffle_ps(early, late, 0xdd))};
#elif defined(__aarch64__)
  return {bits_of(vuzp1q_f32(early, late)), bits_of(vuzp2q_f32(early, late))};
#else
  return {bits_of(_mm_shuffle_ps(early, late, 0x88)), bits_of(_mm_shuffle_ps(early, late, 0xdd))};
#endif
}

/// The four texels around each of a vector's pixels.
struct TexelSquare {
  TexelPair upper, lower;
};

inline TexelSquare fetch_squares(const std::uint8_t* upper_row, const std::uint8_t* lower_row,
                                 const std::int32_t* indices) {
  PackedPairs upper[2]{};
  PackedPairs lower[2]{};
#pragma GCC unroll 16
  for (int lane = 0; lane < lanes; ++lane) {
    const std::ptrdiff_t offset = std::ptrdiff_t{4} * indices[lane];
    const int half = lane / 2 % 2;
    const int place = lane / 4 * 2 + lane % 2;
    upper[half] = with_pair(upper[half], place, upper_row + offset);
    lower[half] = with_pair(lower[half], place, lower_row + offset);
  }
  return {take_apart(upper[0], upper[1]), take_apart(lower[0], lower[1])};
}

/// The texels at `offsets`, which are all below 2 * lanes.
inline Ints pick_nearby(const std::uint8_t* texels, Ints offsets) {
#if defined(__AVX512BW__)
  return _mm512_permutex2var_epi32(load_pixels(texels), offsets, load_pixels(texels + 4 * lanes));
#elif defined(__AVX2__)
  const auto from = [&](int start) {
    return from_bits(_mm256_permutevar8x32_epi32(load_pixels(texels + 4 * start), offsets));
  };
  return bits_of(_mm256_blendv_ps(from(0), from(lanes), from_bits(offsets << 28)));
#elif defined(__aarch64__)
  const Ints bytes = offsets * 0x04040404 + 0x03020100;
  return vreinterpretq_s32_u8(vqtbl2q_u8(vld1q_u8_x2(texels), vreinterpretq_u8_s32(bytes)));
#else
  std::int32_t at[lanes];
  store(at, offsets);
  for (std::int32_t& slot : at) std::memcpy(&slot, texels + 4 * slot, 4);
  return Ints{at[0], at[1], at[2], at[3]};
#endif
}

}  // namespace
}  // namespace spotlit::cpu
