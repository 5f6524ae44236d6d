#pragma once

#include "cpu/frame_plan.hpp"
#include "cpu/outline.hpp"

namespace spotlit::cpu {

/// A primitive's corners on screen.
class Shape {
 public:
  Shape(const Scene& scene, const Primitive& primitive)
      : corners_(corners_of(scene, primitive)),
        count_(primitive.draw->mesh ? 3 : 4),
        outline_(primitive.upright ? Outline() : Outline(std::span(corners_).first(count_))) {}

  /// The corners from which to interpolate.
  [[nodiscard]] Triangle triangle() const { return {corners_[0], corners_[1], corners_[2]}; }
  [[nodiscard]] const Outline& outline() const { return outline_; }

  /// Whether it has to be drawn as its two halves.
  [[nodiscard]] bool folded() const { return count_ == 4 && !outline_.convex(); }
  [[nodiscard]] const Quad& quad() const { return corners_; }

 private:
  static Quad corners_of(const Scene& scene, const Primitive& primitive) {
    const Draw& draw = *primitive.draw;
    if (!draw.mesh) return quad_of(scene, draw, primitive.turn);
    const auto [a, b, c] = mesh_triangle(draw, primitive.turn, primitive.triangle);
    return {a, b, c, c};
  }

  Quad corners_;
  std::size_t count_;
  Outline outline_;
};

}  // namespace spotlit::cpu
