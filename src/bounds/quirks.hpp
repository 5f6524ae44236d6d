#pragma once

#include <array>
#include <optional>
#include <string>

#include "spotlit/effect.hpp"

namespace spotlit::bounds {

/// A transfer curve, applied to colours on a 0..1 scale.
struct Curve {
  double exponent = 1;
  bool srgb = false;  ///< The sRGB curve, which encodes if the exponent is below 1, else decodes.
  friend bool operator==(const Curve&, const Curve&) = default;
};

/// What happens to red, green and blue at one stage of the pipeline.
struct Recolour {
  Curve curve{};
  std::array<int, 3> order{0, 1, 2};
  friend bool operator==(const Recolour&, const Recolour&) = default;

  [[nodiscard]] bool active() const {
    return curve.exponent != 1 || order[0] != 0 || order[1] != 1;
  }
};

enum class TangentFault { none, screen_axes, not_turned, not_mirrored, turned_back };

enum class AlphaFault {
  none,
  twice,          ///< The output is weighed by alpha before the blend does so.
  texture_twice,  ///< A premultiplied texture is taken as straight.
  never,
  frame_twice,  ///< The premultiplied frame is saved as if it were straight.
  frame_never,  ///< The saved frame is divided by its alpha once too often.
};

/// Which alpha is taken as 1.
enum class DroppedAlpha { none, output, texture };

enum class HighlightFault { none, untinted, ignores_alpha, untinted_ignores_alpha };

/// Ways in which a faulty pipeline departs from the equations, which no scene can express.
/// Diagnosis tries them in turn; the defaults are a correct pipeline.
struct Quirks {
  /// Where set, only the draws with this effect are faulty.
  std::optional<std::string> effect{};

  bool frame_flip_x = false;
  bool frame_flip_y = false;
  /// The finished picture is resampled halfway to this neighbour.
  std::array<int, 2> frame_blur{};
  bool light_flip_y = false;  ///< P is mirrored.
  bool texture_flip_y = false;
  Vec2 sprite_shift{};   ///< Of outlines and textures, in pixels.
  Vec2 light_shift{};    ///< Of the lighting, in pixels.
  Vec2 texture_shift{};  ///< Of textures inside their outlines, in pixels.
  Vec2 texel_shift{};    ///< The same, in texels.

  Recolour texel{};
  Recolour normal{};
  Recolour gain{};
  Recolour fragment{};
  Recolour frame{};

  TangentFault tangents = TangentFault::none;
  bool red_flipped = false;
  HighlightFault highlight = HighlightFault::none;
  double diffuse_scale = 1;
  double gain_scale = 1;
  AlphaFault alpha = AlphaFault::none;
  bool alpha_squared = false;  ///< The frame's alpha is blended like a colour.
  DroppedAlpha dropped = DroppedAlpha::none;
  bool unblended = false;  ///< Each fragment replaces what is under it.
  double frame_scale = 1;  ///< Of the finished picture's colours.
  bool truncates = false;  ///< The finished picture is rounded down to bytes.

  // A squared distance past the largest half-precision number becomes infinite.
  bool light_overflows = false;
  bool eye_overflows = false;
  bool overflow_is_black = false;  ///< As where the infinity goes on to make a NaN.

  /// Left of or below a spotlight's centre, pow() of the offset is NaN and the distance acts as 0.
  bool negative_pow = false;

  // Steps added to every texel, by which the mean error of a filter is told from a fault.
  double texel_bias = 0;
  double normal_bias = 0;

  friend bool operator==(const Quirks&, const Quirks&) = default;

  [[nodiscard]] bool may_show_clear_texels() const {
    return unblended || highlight != HighlightFault::none || alpha == AlphaFault::never;
  }
};

}  // namespace spotlit::bounds
