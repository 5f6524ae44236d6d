#pragma once

#include <vector>

#include "cpu/job.hpp"
#include "scene/zone.hpp"

namespace spotlit::cpu {

inline shading::Rgb<float> to_floats(const shading::Rgb<double>& c) {
  return {static_cast<float>(c.r), static_cast<float>(c.g), static_cast<float>(c.b)};
}

/// An effect made ready for the kernels: its values as floats, where each light can be skipped, and
/// where floats are not enough. Each zone allows for the kernels' rounding.
class EffectPlan {
 public:
  /// `layers` is the most draws whose errors can add up in one pixel.
  EffectPlan(const Effect& effect, const Scene& scene, double layers);

  [[nodiscard]] const ResolvedEffect& exact() const { return exact_; }
  [[nodiscard]] const EffectParameters& parameters() const { return parameters_; }
  [[nodiscard]] const SpaceMap& to_space() const { return to_space_; }
  [[nodiscard]] Space space() const { return to_space_.space; }
  [[nodiscard]] bool uses_normals() const { return spotlight() == nullptr; }
  [[nodiscard]] bool drops_alpha() const { return spotlight() != nullptr && spotlight()->opaque; }
  [[nodiscard]] double alpha() const { return spotlight() != nullptr ? spotlight()->alpha : 1; }

  /// For a spotlight: whether the patch is all inside the ring, all outside it, or neither.
  [[nodiscard]] Gain spotlight_gain_over(const Patch& patch) const;

  [[nodiscard]] const auto& lights() const { return lights_; }
  [[nodiscard]] int light_count() const { return static_cast<int>(lights_.size()); }
  /// Whether any light has a radius or a cone.
  [[nodiscard]] bool has_local_lights() const { return has_local_lights_; }
  /// False only where the light adds exactly nothing to any pixel of the patch.
  [[nodiscard]] bool reaches(std::size_t light, const Patch& patch) const {
    return reaches_[light].touches(patch);
  }

  /// False only where the light's highlight on a flat sprite is cut off all over the patch.
  [[nodiscard]] bool highlights_flat(std::size_t light, const Patch& patch) const;

  /// Where a float's rounding could show: on hair-thin feathers, and right next to a light.
  [[nodiscard]] const std::vector<Zone>& delicate_zones() const { return delicate_; }

 private:
  [[nodiscard]] const ResolvedSpotlight* spotlight() const {
    return std::get_if<ResolvedSpotlight>(&exact_);
  }
  [[nodiscard]] shading::Vector<float> from_middle(const shading::Vector<double>& point) const;
  [[nodiscard]] double rounding_near(Vec2 point) const;

  void plan(const ResolvedSpotlight& spot);
  void plan(const ResolvedLighting& lighting);
  void plan_light(const shading::LightParameters<double>& light,
                  const shading::MaterialParameters<double>& material);
  Range plan_ring(Vec2 center, double aspect, const shading::Fade<double>& edge, double strength);
  void plan_closeness(const shading::Vector<double>& point, double shininess, double strength);

  ResolvedEffect exact_;
  SpaceMap to_space_;
  Patch frame_;
  double layers_;
  double cutoff_cosine_ = 0;
  EffectParameters parameters_{};
  std::vector<JobLight> lights_;
  std::vector<Reach> reaches_;
  std::vector<Zone> delicate_;
  Zone not_inside_spot_;
  Zone not_outside_spot_;
  bool has_local_lights_ = false;
};

}  // namespace spotlit::cpu
