#pragma once

#include "shader/shader.hpp"

namespace spotlit::shader {

/// Where a shader is drawn.
struct Canvas {
  int width = 0;
  int height = 0;
  std::optional<cocos::Version> cocos{};
};

Canvas canvas_of(const Shader& shader, const Scene& scene);

/// The z at which an effect file sees its sprite in this space; 0 for a plain shader.
double sprite_depth(Space space, const Canvas& canvas);

/// Where the engine's camera lies, as a shader that reads cc_cameraPos sees it from this space.
Vec3 cocos_eye(Space space, const Canvas& canvas);

}  // namespace spotlit::shader
