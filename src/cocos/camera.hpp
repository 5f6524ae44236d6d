#pragma once

#include <map>
#include <string>
#include <vector>

#include "cocos/version.hpp"
#include "spotlit/effect.hpp"

namespace spotlit::cocos {

/// The orthographic camera that a new project's Canvas has. World units are pixels from the bottom
/// left, y up, and sprites lie at z = 0.
class Camera {
 public:
  Camera(Version version, int width, int height);

  [[nodiscard]] Vec3 position() const { return position_; }
  /// The z that a sprite has after the projection.
  [[nodiscard]] double sprite_depth() const;
  /// The values of cc_matViewProj and the engine's other uniforms. Matrices go column by column.
  [[nodiscard]] std::map<std::string, std::vector<double>> uniforms() const;

 private:
  Vec3 position_;
  double near_;
  double far_;
};

}  // namespace spotlit::cocos
