#pragma once

#include "bench/random.hpp"
#include "spotlit/bench.hpp"

namespace spotlit::bench {

/// A workload's random numbers.
class Dice : public Random {
 public:
  explicit Dice(std::uint64_t seed) : Random(seed), seeded_(seed != 0) {}

  /// `value` for seed 0, else within the fraction `latitude` of it.
  double near(double value, double latitude = 0.3) {
    return seeded_ ? value * real(1 - latitude, 1 + latitude) : value;
  }

 private:
  bool seeded_;
};

enum class Shading { unlit, spotlight, blinn_phong, phong, normal_mapped_8 };
enum class Placement { one_to_one, bilinear, nearest, rotated, mesh };

/// One opaque texture of noise over the whole frame.
Scene layer_scene(const Workload& workload, Shading shading, Placement placement);
/// A translucent layer blended over an opaque one.
Scene blended_scene(const Workload& workload, Blend blend);

/// Two triangles with no texture and a colour at each corner, under a spotlight.
Scene gradient_scene(const Workload& workload);

/// Rotated, normal-mapped, blended sprites from an atlas, under 64 lights.
Scene crowd_scene(const Workload& workload, int sprites);
/// Small upright sprites from an atlas, under a spotlight.
Scene sprites_scene(const Workload& workload, int sprites);
/// Translucent rectangles with no texture and no effect.
Scene rectangles_scene(const Workload& workload, int rectangles);
/// A normal-mapped layer under lights that each reach a part of it.
Scene lights_scene(const Workload& workload, int lights);

}  // namespace spotlit::bench
