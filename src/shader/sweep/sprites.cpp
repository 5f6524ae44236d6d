#include "shader/sweep/sprites.hpp"

#include <algorithm>
#include <cmath>

#include "scene/painted.hpp"
#include "shader/bind/binding.hpp"

namespace spotlit::shader {
namespace {

/// Rises from 0 to 1 and falls back over a period.
double ripple(int position, int period) { return std::abs(2.0 * (position % period) / period - 1); }

/// Each channel has a pattern of its own, so that no swap or flip goes unseen.
Color pattern(int x, int y, double low, double range) {
  return {low + range * ripple(x + y / 3, 37), low + range * ripple(2 * y + x / 2, 53),
          low + range * ripple(3 * x + 2 * y, 71)};
}

Texture bumps(int width, int height) {
  return painted(width, height, [](int x, int y) {
    const double right = 0.9 * ripple(x + y / 4, 46) - 0.45;
    const double up = 0.9 * ripple(y + x / 5, 34) - 0.45;
    return Color{(1 + right) / 2, (1 + up) / 2, (1 + std::sqrt(1 - right * right - up * up)) / 2};
  });
}

/// Solid in the middle and clear in the corners, where it keeps its colour as a packer leaves it.
Texture disc(int side) {
  return painted(side, side, [&](int x, int y) {
    Color color = pattern(x, y, 0.3, 0.6);
    color.a = std::clamp(4 - 8 * std::hypot(x - side / 2, y - side / 2) / side, 0.0, 1.0);
    return color;
  });
}

}  // namespace

SpriteSets::SpriteSets(const Shader& shader)
    : textured_(shader.input_for("texture") != nullptr),
      tinted_(shader.takes_tint),
      bumpy_(shader.input_for("normal_map") != nullptr) {}

Scene SpriteSets::scene_of(int width, int height, std::vector<Draw> draws) const {
  for (Draw& draw : draws) {
    draw.effect = stand_in_name;
    if (!draw.size) draw.size = Vec2{1.0 * draw.texture.width(), 1.0 * draw.texture.height()};
    if (!textured_) draw.texture = {};
    if (!tinted_) draw.color = {};
  }
  return {width, height, {0.2, 0.4, 0.6, 1}, {}, {}, std::move(draws)};
}

Scene SpriteSets::chart(int width, int height, bool with_bumps) const {
  const auto texel = [](int x, int y) { return pattern(x, y, 0.35, 0.2); };
  return scene_of(width, height,
                  {{.texture = painted(width, height, texel),
                    .normal_map = bumpy_ && with_bumps ? bumps(width, height) : Texture{}}});
}

Scene SpriteSets::wall(int width, int height) {
  Scene& scene = walls_[{width, height}];
  if (scene.draws.empty()) {
    const auto texel = [](int x, int y) { return pattern(x, y, 0.15, 0.8); };
    scene = scene_of(width, height,
                     {{.texture = painted(width, height, texel),
                       .normal_map = bumpy_ ? bumps(width, height) : Texture{}}});
  }
  return scene;
}

Scene SpriteSets::transparent(int width, int height) const {
  const double w = width;
  const double h = height;
  const int side = height * 3 / 4;
  const Texture small = disc(20);
  // Nothing tells a shader how a sprite is turned, so only an upright one has a normal map.
  return scene_of(width, height,
                  {{.texture = disc(side),
                    .normal_map = bumpy_ ? bumps(side, side) : Texture{},
                    .position = {w / 3, h / 8}},
                   {.texture = small,
                    .position = {2.5, h / 2},
                    .size = Vec2{w / 3, h / 2.1},
                    .color = {1, 0.6, 0.4, 0.8}},
                   {.texture = small,
                    .position = {w / 6, h / 4},
                    .anchor = {0.5, 0.5},
                    .size = Vec2{h / 3, h / 3},
                    .rotation = 25,
                    .flip_x = true}});
}

}  // namespace spotlit::shader
