#pragma once

#include <cstddef>

#include "spotlit/image.hpp"

namespace spotlit {

/// After an Image's last pixel come one spare row and this many bytes, all zero, so that a sampler
/// may read below and beyond any texel without a test.
inline constexpr std::size_t image_padding = 256;

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// Whether every pixel has an alpha of 255.
bool is_opaque(ImageView image);

/// Throws unless both sides are within 1..limits::image_side.
void check_image_size(long long width, long long height);

/// Throws unless the view has pixels, a legal size, and rows that do not overlap.
void check_view(ImageView view);

}  // namespace spotlit
