#pragma once

#include <cstdint>

#include "bounds/evaluator.hpp"
#include "spotlit/result.hpp"

// From the premultiplied ranges of a frame to the straight bytes of a file.
namespace spotlit::bounds {

/// The bytes that a file may hold for one outcome, and how a pixel stands to them.
struct ByteBounds {
  Rgba8 low{};
  Rgba8 high{};
  int excess = 0;  ///< Steps by which the pixel lies outside.
  int width = 0;   ///< On the widest channel, weighed by alpha.
  bool on_edge = false;
};

/// The bounds of one outcome. Where alpha is judged, those of the colour are tighter once the
/// alpha byte that goes with it is known; `pixel` may be null.
ByteBounds byte_bounds(const Model& model, const Channels& range, const std::uint8_t* pixel);

/// The bounds of the outcome that is nearest to `pixel`.
ByteBounds nearest_bounds(const Model& model, const Outcomes& outcomes, const std::uint8_t* pixel);

}  // namespace spotlit::bounds
