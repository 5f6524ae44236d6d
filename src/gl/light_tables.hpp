#pragma once

#include <map>
#include <vector>

#include "gl/batches.hpp"
#include "scene/zone.hpp"

namespace spotlit::gl {

/// A fade's radius and inverse feather, where a hard edge is a very thin feather.
Float2 fade_values(const shading::Fade<double>& fade);

/// The lights of one effect that can reach its draws.
struct LightSet {
  std::size_t first = 0;  ///< Where its vectors start, or if tiled its grid.
  std::size_t count = 0;
  bool directional = false, edge = false, falloff = false, cone = false;  ///< True of any.

  /// Vectors for each light.
  [[nodiscard]] std::size_t stride() const { return cone ? 5 : directional || falloff ? 3 : 2; }

  /// A few lights go into uniforms and an unrolled loop. More go into a texture, and are listed for
  /// each square tile of a grid over the draws.
  [[nodiscard]] bool tiled() const { return count * stride() > 20; }
  Box bounds;
  int tile_side = 0;
  int columns = 0;
};

/// A frame's lights, laid out as sprite.common.glsl describes them.
class LightTables {
 public:
  static constexpr int texture_unit = 2;

  explicit LightTables(const Context& context);

  void build(const FramePlan& plan);
  /// Binds the texture that tiled sets need.
  void bind() const;

  [[nodiscard]] const LightSet& of(const ResolvedLighting& effect) const {
    return sets_.at(&effect);
  }
  [[nodiscard]] const Float4* vectors(const LightSet& set) const {
    return vectors_.data() + set.first;
  }

 private:
  struct ReachingLight {
    const shading::LightParameters<double>* light;
    Reach reach;
  };
  using Lights = std::vector<ReachingLight>;

  void add_set(const ResolvedLighting& effect, LightSet& set);
  void add_tiles(const Lights& lights, const SpaceMap& to_space, LightSet& set);
  void upload();

  const Context& context_;
  std::map<const ResolvedLighting*, LightSet> sets_;
  std::vector<Float4> vectors_;
  /// For each tiled set, an entry for every tile and then a copy of the lights that reach each.
  /// Copies spare the shader a look-up.
  std::vector<Float4> table_;
  TextureObject texture_;
};

}  // namespace spotlit::gl
