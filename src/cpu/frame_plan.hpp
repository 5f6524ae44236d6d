#pragma once

#include <cstdint>
#include <vector>

#include "cpu/effect_plan.hpp"

namespace spotlit::cpu {

/// A rectangle or one triangle of a mesh. The rest of its set-up waits until a tile shows it.
struct Primitive {
  Box bounds;
  Vec2 turn;  ///< unit_circle() of the rotation.
  const Draw* draw;
  const EffectPlan* effect;  ///< Null for an unlit draw.
  std::uint32_t triangle;
  bool upright;  ///< It covers all of its bounds.
  // These two are false without shortcuts.
  bool opaque;  ///< Nothing shows through it.
  bool cutout;  ///< It is opaque wherever its texture is, which is not everywhere.
};

inline int pixels_in(const Box& box) { return box.width() * box.height(); }

/// A frame's primitives, binned by bands of tile_height rows. It is rebuilt for every frame, and
/// keeps only its memory from the last.
class FramePlan {
 public:
  void build(const Scene& scene, bool shortcuts, int threads);

  /// The primitives whose bounds reach a part of one band, in painting order.
  void collect(const Box& strip, std::vector<const Primitive*>& found) const;

  /// A rough count of pixels times lights.
  [[nodiscard]] double work() const { return work_; }

 private:
  void list_primitives(const Scene& scene, bool shortcuts);
  void find_bounds(const Scene& scene, int threads);
  void bin(const Scene& scene);

  std::vector<EffectPlan> effects_;
  std::vector<Primitive> primitives_;
  std::vector<std::vector<std::uint32_t>> bands_;
  /// Primitives over many bands are listed once, so that memory does not grow with their height.
  std::vector<std::uint32_t> tall_;
  double work_ = 0;
};

}  // namespace spotlit::cpu
