#pragma once

#include "shader/shader.hpp"

namespace spotlit::shader {

/// What the sweep draws, using only those of a sprite's features that the shader takes. Every draw
/// has the effect `stand_in_name`, which the scenes do not define.
class SpriteSets {
 public:
  explicit SpriteSets(const Shader& shader);

  /// One opaque picture, a texel to a pixel, in colours from which a light's gain can be read.
  [[nodiscard]] Scene chart(int width, int height, bool with_bumps) const;
  /// The same with deeper colours, and always with bumps if the shader takes a normal map.
  [[nodiscard]] Scene wall(int width, int height);
  /// Cut-out, translucent, tinted, stretched and turned sprites over a coloured background.
  [[nodiscard]] Scene transparent(int width, int height) const;

 private:
  [[nodiscard]] Scene scene_of(int width, int height, std::vector<Draw> draws) const;

  bool textured_;
  bool tinted_;
  bool bumpy_;
  std::map<std::pair<int, int>, Scene> walls_;
};

}  // namespace spotlit::shader
