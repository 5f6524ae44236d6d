#pragma once

#include "shader/bind/keys.hpp"

namespace spotlit::shader {

/// What a shader multiplied a texture by, read from a picture of one full-frame draw.
class GainMap {
 public:
  /// `alpha` is what the shader wrote. If it is below 1, the background must be black.
  GainMap(const Scene& scene, ImageView picture, double alpha);

  /// Reads the gains again from a picture with a white texture, in which every edge is clean.
  void sharpen(ImageView white);

  /// Light is smooth but for a few edges, whatever the texture does.
  [[nodiscard]] bool is_smooth() const { return smooth_; }
  [[nodiscard]] bool is_flat() const { return highest_ - lowest_ < least_contrast * grain_; }
  /// Whether it would seem flat but for sharpen().
  [[nodiscard]] bool is_nearly_flat() const { return highest_ - lowest_ < least_contrast; }
  /// Whether the rounding of the texture's colours may hide its shape, and no white would clip.
  [[nodiscard]] bool is_faint() const { return highest_ - lowest_ < 0.1 && highest_ < 0.98; }
  /// Whether much of it is at its lowest or its highest, as around and inside a spotlight.
  [[nodiscard]] bool has_plateau() const;
  /// Whether it has an ellipse that is darker than its surroundings.
  [[nodiscard]] bool is_dark_inside() const;

  /// Between the picture's ratios of red, green and blue and a colour's. Rounding explains up to 1.
  [[nodiscard]] double hue_distance(const Color& color) const;

  /// A rough effect of the same kind that gives this picture, as a start for fitting.
  /// It keeps a spotlight's colour if that has the right hue.
  [[nodiscard]] Effect estimate(Effect kind) const;

 private:
  static constexpr double least_contrast = 0.025;

  /// Upright, and in pixels. The radius is the vertical one.
  struct Ellipse {
    Vec2 centre;
    double aspect;
    double radius;

    [[nodiscard]] double distance(Vec2 point) const;
  };

  /// Returns the hue.
  Color read_gains(const Texture& texture, ImageView picture);
  [[nodiscard]] bool measure_smoothness() const;
  [[nodiscard]] double noise() const { return 0.015 * coarseness_ * grain_; }
  /// The mean of the gains that only rounding parts from the lowest or the highest.
  [[nodiscard]] double level_near(double extreme) const;
  /// Where the gain is this share of the way from its lowest to its highest.
  [[nodiscard]] std::vector<Vec2> contour(double share) const;
  /// The one through the halfway contour, of which the frame may hold only a part.
  [[nodiscard]] std::optional<Ellipse> ellipse() const;
  void estimate(Spotlight& spot) const;

  int width_;
  int height_;
  double alpha_;
  double grain_ = 1;           ///< How much smaller rounding errors are since sharpen().
  double coarseness_;          ///< How much larger rounding errors are than in an opaque picture.
  std::vector<double> gains_;  ///< Of the brightest channel, row by row.
  std::vector<bool> clipped_;  ///< There the gain is only the least that it can be.
  double lowest_ = 0;
  double highest_ = 0;
  Color hue_;  ///< Of the whole picture, with 1 in its brightest channel.
  bool smooth_;
};

}  // namespace spotlit::shader
