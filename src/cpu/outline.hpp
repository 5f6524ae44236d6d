#pragma once

#include <array>
#include <span>

#include "cpu/job.hpp"

namespace spotlit::cpu {

/// A convex shape with snapped corners, which finds the pixels that it covers a row at a time.
class Outline {
 public:
  /// An upright rectangle, which covers any area within its bounds.
  Outline() = default;
  /// A triangle or a quad, in either winding.
  explicit Outline(std::span<const Vertex> corners);

  /// False where there is no area, or where snapping has folded a hair-thin quad.
  [[nodiscard]] bool convex() const { return convex_; }

  /// Fills one Row for each of the area's rows, by the top-left rule. The area lies within the
  /// shape's pixel bounds.
  void cover(const Box& area, Row* rows) const;

 private:
  std::array<Snapped, 4> corners_{};  // Clockwise.
  int count_ = 0;
  bool convex_ = true;

  bool huge_ = false;
};

}  // namespace spotlit::cpu
