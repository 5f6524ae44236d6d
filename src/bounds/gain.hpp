#pragma once

#include "bounds/allowances.hpp"
#include "bounds/box_index.hpp"
#include "bounds/primitives.hpp"
#include "bounds/quirks.hpp"
#include "scene/resolve.hpp"

namespace spotlit::bounds {

/// The range of an effect's k at one point.
struct Gain {
  Channels tinted{Interval(1), Interval(1), Interval(1)};
  Channels highlight{};  ///< Zero, unless a quirk keeps the highlight apart.
};

/// The pixels within `reach` of a point, both in an effect's space, and a margin in pixels.
Box pixels_near(Vec2 point, double reach, double margin, const SpaceMap& to_space,
                const Scene& scene);

/// An effect, ready to be evaluated on intervals.
class EffectBounds {
 public:
  EffectBounds(const Effect& effect, const Scene& scene, const Allowances& allowances,
               const Quirks& quirks);

  /// At the centre of a pixel, give or take `error`. `normal` is null for a flat surface.
  [[nodiscard]] Gain gain(int column, int row, Vec2 error, const Box3* normal) const;

  [[nodiscard]] Space space() const { return to_space_.space; }
  [[nodiscard]] bool uses_normals() const {
    return std::holds_alternative<ResolvedLighting>(effect_);
  }
  /// a = (opaque ? 1 : o.a) * alpha.
  [[nodiscard]] bool opaque() const { return opaque_; }
  [[nodiscard]] double alpha() const { return alpha_; }

 private:
  struct Material {
    shading::Vector<double> eye;
    Exponent shininess;
    double specular;
    bool phong;
  };

  /// A pixel, and its P in the effect's space.
  struct Place {
    int column;
    int row;
    Interval x;
    Interval y;
  };

  [[nodiscard]] Gain spotlight(const ResolvedSpotlight& spot, Interval x, Interval y) const;
  template <class Normal>
  Gain lighting(const ResolvedLighting& lit, const Place& place, const Normal& normal) const;
  template <class Normal>
  Gain exact_lighting(const ResolvedLighting& lit, const Place& place, const Normal& normal) const;

  ResolvedEffect effect_;
  const Quirks& quirks_;
  SpaceMap to_space_;
  Material material_{};
  BoxIndex lights_;
  bool single_valued_ = false;  ///< The range is one number, so plain doubles find it sooner.
  bool opaque_ = false;
  double alpha_ = 1;
};

}  // namespace spotlit::bounds
