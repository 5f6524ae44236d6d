#pragma once

#include <cstdint>
#include <cstring>

// GCC 12 warns about the placeholders in its own AVX-512 intrinsics.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

// The vector types of the instruction set being compiled, and the few operations that xsimd 8 lacks
// or does slowly. Every kernel header has internal linkage, so that the linker cannot hand one
// instruction set's code to another.
namespace spotlit::cpu {
namespace {

#if defined(__AVX512BW__)
using Arch = xsimd::avx512bw;
#elif defined(__AVX2__)
using Arch = xsimd::fma3<xsimd::avx2>;
#elif defined(__aarch64__)
using Arch = xsimd::neon64;
#else
using Arch = xsimd::sse2;
#endif

using Floats = xsimd::batch<float, Arch>;
using Ints = xsimd::batch<std::int32_t, Arch>;
inline constexpr int lanes = Floats::size;

inline Floats load(const float* from) { return Floats::load_unaligned(from); }
inline Ints load(const std::int32_t* from) { return Ints::load_unaligned(from); }
inline void store(float* to, Floats values) { values.store_unaligned(to); }
inline void store(std::int32_t* to, Ints values) { values.store_unaligned(to); }

inline Ints load_pixels(const std::uint8_t* from) {
  Ints::register_type pixels;
  std::memcpy(&pixels, from, sizeof pixels);
  return pixels;
}

inline void store_pixels(std::uint8_t* to, Ints pixels) {
  const Ints::register_type bits = pixels;
  std::memcpy(to, &bits, sizeof bits);
}

inline Ints bits_of(Floats v) { return __builtin_bit_cast(Ints::register_type, v.data); }
inline Floats from_bits(Ints v) { return __builtin_bit_cast(Floats::register_type, v.data); }

/// 0, 1, 2 and so on.
inline Ints lane_index() {
  static constexpr std::int32_t indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return load(indices);
}

/// Fused wherever the CPU can. xsimd 8 does not fuse on AVX-512.
inline Floats mul_add(Floats a, Floats b, Floats c) {
#if defined(__AVX512BW__)
  return _mm512_fmadd_ps(a, b, c);
#else
  return xsimd::fma(a, b, c);
#endif
}

/// c - a b, fused like mul_add().
inline Floats sub_mul(Floats a, Floats b, Floats c) {
#if defined(__AVX512BW__)
  return _mm512_fnmadd_ps(a, b, c);
#elif defined(__AVX2__)
  return _mm256_fnmadd_ps(a, b, c);
#else
  return mul_add(-a, b, c);
#endif
}

// IEEE quotients and roots have the same bits on every CPU. On NEON, xsimd 8 only estimates them.
#if defined(__aarch64__)
inline Floats divide(Floats a, Floats b) { return vdivq_f32(a, b); }
inline Floats root(Floats x) { return vsqrtq_f32(x); }
#else
inline Floats divide(Floats a, Floats b) { return a / b; }
inline Floats root(Floats x) { return xsimd::sqrt(x); }
#endif

/// Bit i is set where lane i is true.
inline unsigned lane_bits(Floats::batch_bool_type mask) {
#if defined(__AVX512BW__)
  return mask.data;
#elif defined(__AVX2__)
  return _mm256_movemask_ps(mask);
#elif defined(__aarch64__)
  return vaddvq_u32(vandq_u32(mask, uint32x4_t{1, 2, 4, 8}));
#else
  return _mm_movemask_ps(mask);
#endif
}

/// `values` where 0 <= index < count, and 0 elsewhere.
inline Floats keep_where_below(Ints index, int count, Floats values) {
#if defined(__AVX512BW__)
  return _mm512_maskz_mov_ps(_mm512_cmplt_epu32_mask(index, Ints(count)), values);
#else
  return from_bits(bits_of(values) & (((index - count) & ~index) >> 31));
#endif
}

/// One of each lane's four bytes.
inline Ints byte_of(Ints words, int byte) {
#if defined(__AVX2__)
  const Ints pick = ((lane_index() & 3) << 2) + (byte - 256);
#endif
#if defined(__AVX512BW__)
  return _mm512_shuffle_epi8(words, pick);
#elif defined(__AVX2__)
  return _mm256_shuffle_epi8(words, pick);
#else
  return (words >> (8 * byte)) & 0xff;
#endif
}

/// Stores the first `count` pixels, where count < lanes, and touches no other byte.
inline void store_some_pixels(std::uint8_t* to, Ints pixels, int count) {
#if defined(__AVX512BW__)
  _mm512_mask_storeu_epi32(to, static_cast<__mmask16>((1U << count) - 1), pixels);
#else
  std::int32_t all[lanes];
  store(all, pixels);
  for (int i = 0; i < lanes - 1; ++i) {
    if (i < count) std::memcpy(to + 4 * i, all + i, 4);
  }
#endif
}

}  // namespace
}  // namespace spotlit::cpu
