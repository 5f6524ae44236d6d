#include "shader/bind/canvas.hpp"

#include "cocos/camera.hpp"

namespace spotlit::shader {

Canvas canvas_of(const Shader& shader, const Scene& scene) {
  return {scene.width, scene.height, shader.cocos};
}

double sprite_depth(Space space, const Canvas& canvas) {
  if (!canvas.cocos || space != Space::ndc) return 0;
  return cocos::Camera(*canvas.cocos, canvas.width, canvas.height).sprite_depth();
}

Vec3 cocos_eye(Space space, const Canvas& canvas) {
  const cocos::Camera camera(canvas.cocos.value_or(cocos::Version::v2), canvas.width,
                             canvas.height);
  Vec3 eye = camera.position();
  if (space == Space::ndc) eye.z -= camera.sprite_depth();
  return eye;
}

}  // namespace spotlit::shader
