#pragma once

#include <array>
#include <optional>

#include "cpu/light_culler.hpp"
#include "cpu/refiner.hpp"
#include "cpu/shape.hpp"

namespace spotlit::cpu {

/// Turns primitives into the kernels' jobs.
class JobMaker {
 public:
  void start_strip(const Scene& scene, bool shortcuts);
  void start_tile(const Box& tile) { culler_.start_tile(tile); }

  /// Valid until another primitive is given.
  const Shape& shape_of(const Primitive& primitive);

  /// Cuts the area into parts at most `widest` wide, and calls visit(part, rows) with the pixels
  /// that the primitive covers in each.
  template <class Visit>
  void for_each_part(const Primitive& primitive, const Box& area, int widest, const Visit& visit) {
    const auto cut = [&](const Outline& outline, const Box& whole) {
      for (Box rest = whole; !rest.empty();) {
        const Box part = first_part(primitive.effect, rest, widest);
        outline.cover(part, rows_.data());
        visit(part, rows_.data());
        rest.left = part.right;
      }
    };
    const Shape& shape = shape_of(primitive);
    if (!shape.folded()) return cut(shape.outline(), area);
    for (const Triangle& half : halves(shape.quad())) {
      cut(Outline(half), intersection(area, pixel_bounds(half, *scene_)));
    }
  }

  /// Valid until the next call.
  Job job_for(const Primitive& primitive, const Box& part, const Row* rows);

 private:
  static Box first_part(const EffectPlan* effect, Box area, int widest);
  void choose_gain(const EffectPlan& effect, Job& job);

  const Scene* scene_ = nullptr;
  bool shortcuts_ = true;
  // A large primitive is set up once for a whole strip.
  const Primitive* shaped_ = nullptr;
  const Primitive* surfaced_ = nullptr;
  std::optional<Shape> shape_;
  Surface surface_{};
  std::array<Row, tile_height> rows_{};
  LightCuller culler_;
  Refiner refiner_;
};

}  // namespace spotlit::cpu
