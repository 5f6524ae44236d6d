#pragma once

#include <limits>
#include <optional>

#include "scene/geometry.hpp"
#include "scene/resolve.hpp"

// Tests of whole boxes of pixels against a light, by which the backends skip work.
namespace spotlit {

/// The smallest rectangle in an effect's space that holds a box's pixel centres.
struct Patch {
  /// The origin alone.
  Patch() = default;
  Patch(const Box& box, const SpaceMap& to_space);

  Vec2 middle;
  Vec2 half_size;
};

struct Range {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
};

/// The points whose distance from a light, or whose angle from a cone's axis, lies in a range.
class Zone {
 public:
  /// By distance along the surface, with x scaled by `aspect`.
  static Zone ring(Vec2 center, double aspect, Range distances);
  /// By minus the cosine of the angle, as a cone's edge is given.
  static Zone cone(const shading::LightParameters<double>& light, Range values);

  /// Never false for a patch with a point in the zone, and exact for a single point.
  [[nodiscard]] bool touches(const Patch& patch) const;

 private:
  [[nodiscard]] Range squared_distances_over(const Patch& patch) const;
  [[nodiscard]] Range cone_values_over(const Patch& patch) const;

  shading::Vector<double> apex_{};
  shading::Vector<double> axis_{};
  double aspect_ = 1;
  Range range_;
  bool conical_ = false;
};

/// Where a light may add anything.
struct Reach {
  std::optional<Zone> disc;
  std::optional<Zone> cone;

  [[nodiscard]] bool touches(const Patch& patch) const {
    return (!disc || disc->touches(patch)) && (!cone || cone->touches(patch));
  }
};

}  // namespace spotlit
