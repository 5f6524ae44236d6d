#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gl/render_target.hpp"
#include "gl/vertex_stream.hpp"
#include "scene/geometry.hpp"
#include "scene/resolve.hpp"

// A scene as triangles and the fewest draw calls that keep its order. Nothing here calls GL.
namespace spotlit::gl {

enum class Sampling {
  aligned,        ///< Every pixel falls on a texel's centre, so the filter does not matter.
  nearest,        ///< With the tie rule applied in the shader.
  linear,         ///< By the hardware, each channel alone.
  premultiplied,  ///< By the hardware, from a premultiplied copy.
  weighted,       ///< In the shader, where colour must survive an alpha too small for 8 bits.
};

/// What draws must share to go into one call.
struct DrawState {
  const ResolvedEffect* effect;  ///< Null for unlit.
  const Image* texture;
  const Image* normal_map;  ///< Null unless the effect uses it.
  Sampling sampling;
  Blend blend;
  double alpha_test;
  bool region;
  bool vertex_colors;
  friend bool operator==(const DrawState&, const DrawState&) = default;
};

struct Batch {
  const Draw* first;
  DrawState state;
  IndexRange indices;
  Box bounds;
  bool tinted;
  bool translucent;  ///< Whether the shaded alpha may be below 1.
  bool overridden;   ///< One draw, for a DrawOverride.

  /// Whether the pixels replace what lay under them.
  [[nodiscard]] bool replaces() const { return state.blend == Blend::over && !translucent; }
};

struct FramePlan {
  std::map<std::string_view, ResolvedEffect> effects;
  Triangles triangles;
  std::vector<Batch> batches;
  RowOrder order = RowOrder::top_first;
  bool needs_clear = true;
};

/// Refills `plan`, which then points into the scene, reusing its memory.
void plan_frame(const Scene& scene, const std::optional<std::string>& overridden_effect,
                FramePlan& plan);

}  // namespace spotlit::gl
