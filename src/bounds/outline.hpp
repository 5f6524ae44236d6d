#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bounds/allowances.hpp"
#include "bounds/choices.hpp"
#include "scene/geometry.hpp"

namespace spotlit::bounds {

/// The pixels of the frame whose centres lie in both ranges.
Box pixels_in(Interval xs, Interval ys, const Scene& scene);

/// Holds every pixel that the Outline of these corners may cover, and is much quicker to find.
Box rough_box(std::span<const Vertex> corners, const Scene& scene);

/// A triangle or a whole rectangle, as a GPU may rasterize it. A rectangle has no diagonal here,
/// because whichever half draws a pixel on it gives the same colour.
class Outline {
 public:
  Outline(std::span<const Vertex> corners, const Scene& scene, const Allowances& allowances);

  /// How far, in pixels, snapping, clipping and rounding may move what is interpolated over it.
  [[nodiscard]] Vec2 drift() const { return drift_; }

  /// `above` is inside. Neighbours that share an edge agree on which of them has a pixel on it.
  [[nodiscard]] Side side(int x, int y) const;

 private:
  struct Edge {
    Vec2 inward;    ///< A unit normal.
    double offset;  ///< Distance inside = inward . point + offset.
    double slack;
    std::uint64_t key;
    bool reversed;  ///< Against the direction in which the key names it.

    [[nodiscard]] double depth(int x, int y) const {
      return inward.x * (x + 0.5) + inward.y * (y + 0.5) + offset;
    }
  };

  Box box_;  ///< The pixels that it may cover.
  Vec2 drift_;
  std::array<Edge, 4> edges_{};
  int edge_count_ = 0;
};

}  // namespace spotlit::bounds
