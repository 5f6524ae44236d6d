#pragma once

#include <array>
#include <span>

#include "bounds/blend.hpp"
#include "bounds/gain.hpp"
#include "bounds/outline.hpp"
#include "bounds/sampler.hpp"

namespace spotlit::bounds {

/// What stays the same over a whole frame.
struct Pipeline {
  const Scene& scene;
  Allowances allowances;
  Quirks quirks;
};

/// One sprite, or one triangle of a mesh.
class Layer {
 public:
  /// `effect` is null for an unlit draw.
  Layer(const Pipeline& pipeline, const Draw& draw, const EffectBounds* effect,
        std::span<const Vertex> corners);

  [[nodiscard]] const Outline& outline() const { return outline_; }
  [[nodiscard]] bool unblended() const { return pipeline_->quirks.unblended; }
  [[nodiscard]] Blend blend() const { return unblended() ? Blend::over : draw_->blend; }

  /// Shades a pixel. Returns `below` where it is clear or the alpha test discards it.
  Side shade(int column, int row, Source& source) const;

 private:
  struct Varying {
    Gradient gradient;
    double error;

    [[nodiscard]] Interval at(double x, double y) const { return around(gradient.at(x, y), error); }
  };

  [[nodiscard]] Channels read(const Map& map, double x, double y) const;
  [[nodiscard]] Channels texel(double x, double y) const;
  [[nodiscard]] Channels tint(double x, double y) const;
  [[nodiscard]] bool is_weighted(const Channels& filtered) const {
    return texture_.premultiplied && filtered[3].low < 255;
  }
  [[nodiscard]] Channels straight_color(const Channels& filtered) const;
  [[nodiscard]] Gain gain(int column, int row) const;

  const Pipeline* pipeline_;
  const Draw* draw_;
  const EffectBounds* effect_;
  Outline outline_;
  Map texture_;
  Map normal_map_;
  Varying u_, v_;
  std::array<Varying, 4> tint_;
  shading::Tangents<double> tangents_{};
  double tangent_error_ = 0;
  Vec2 position_error_;
};

}  // namespace spotlit::bounds
