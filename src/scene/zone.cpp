#include "scene/zone.hpp"

#include <algorithm>
#include <cmath>

namespace spotlit {

Patch::Patch(const Box& box, const SpaceMap& to_space)
    : middle(to_space((box.left + box.right) / 2.0, (box.top + box.bottom) / 2.0)),
      half_size{(box.width() - 1) / 2.0 * std::abs(to_space.scale.x),
                (box.height() - 1) / 2.0 * std::abs(to_space.scale.y)} {}

Zone Zone::ring(Vec2 center, double aspect, Range distances) {
  Zone zone;
  zone.apex_ = {center.x, center.y, 0};
  zone.aspect_ = aspect;
  // Squared, with their signs, so that a test takes no root.
  zone.range_ = {distances.low * std::abs(distances.low),
                 distances.high * std::abs(distances.high)};
  return zone;
}

Zone Zone::cone(const shading::LightParameters<double>& light, Range values) {
  Zone zone;
  zone.apex_ = light.position;
  zone.axis_ = light.cone_axis;
  zone.range_ = values;
  zone.conical_ = true;
  return zone;
}

bool Zone::touches(const Patch& patch) const {
  const Range found = conical_ ? cone_values_over(patch) : squared_distances_over(patch);
  return found.low <= range_.high && found.high >= range_.low;
}

Range Zone::squared_distances_over(const Patch& patch) const {
  const double dx = std::abs(patch.middle.x - apex_.x);
  const double dy = std::abs(patch.middle.y - apex_.y);
  const auto squared = [&](double x, double y) { return x * x * aspect_ * aspect_ + y * y; };
  return {squared(std::max(dx - patch.half_size.x, 0.0), std::max(dy - patch.half_size.y, 0.0)),
          squared(dx + patch.half_size.x, dy + patch.half_size.y)};
}

Range Zone::cone_values_over(const Patch& patch) const {
  // The patch lies in a sphere, which spans an angle either side of the direction to its middle.
  const shading::Vector<double> to_light{apex_.x - patch.middle.x, apex_.y - patch.middle.y,
                                         apex_.z};
  const double distance = std::sqrt(squared_length(to_light));
  const double radius = shading::planar_length(patch.half_size.x, patch.half_size.y);
  if (radius >= distance || squared_length(axis_) == 0) return {-1, 1};
  const auto complement = [](double x) { return std::sqrt(std::max(1 - x * x, 0.0)); };
  const double cosine = dot(to_light, axis_) / distance;
  const double spread_sine = radius / distance;
  const double spread_cosine = complement(spread_sine);
  const double swing = complement(cosine) * spread_sine;
  return {cosine < -spread_cosine ? -1 : cosine * spread_cosine - swing,
          cosine > spread_cosine ? 1 : cosine * spread_cosine + swing};
}

}  // namespace spotlit
