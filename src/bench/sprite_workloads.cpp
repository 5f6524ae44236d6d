#include <algorithm>
#include <cmath>

#include "bench/workloads.hpp"
#include "scene/painted.hpp"

namespace spotlit::bench {
namespace {

constexpr int cell_side = 64;
constexpr int cells_across = 4;

/// Paints an atlas. `shade` takes a cell's number and a point in it, from -1 to 1.
template <class Shade>
Texture painted_atlas(const Shade& shade) {
  constexpr int side = cell_side * cells_across;
  const auto within_cell = [](int texel) { return (texel % cell_side + 0.5) * 2 / cell_side - 1; };
  return painted(side, side, [&](int x, int y) {
    return shade(y / cell_side * cells_across + x / cell_side, within_cell(x), within_cell(y));
  });
}

/// Striped discs with soft rims.
Texture disc_colors() {
  return painted_atlas([](int cell, double x, double y) {
    const double stripe = 0.85 + 0.15 * std::sin(x * (5 + cell));
    const auto hue = [&](double phase) { return stripe * (0.65 + 0.35 * std::sin(cell + phase)); };
    return Color{hue(0), hue(2), hue(4), (1 - std::hypot(x, y)) * 10};
  });
}

Texture dome_normals() {
  return painted_atlas([](int /*cell*/, double x, double y) {
    const double z = std::sqrt(std::max(0.1, 1 - x * x - y * y));
    return Color{0.5 + x / 2, 0.5 - y / 2, 0.5 + z / 2, 1.0};
  });
}

Region random_cell(Dice& dice) {
  const auto start = [&] { return static_cast<int>(dice.real(0, cells_across)) * cell_side; };
  return {start(), start(), cell_side, cell_side};
}

Vec2 random_point(const Workload& workload, Dice& dice) {
  return {dice.real(0, workload.width), dice.real(0, workload.height)};
}

/// 1 at 1920x1080. Lengths scale with it, so that a scene is as crowded at any size.
double scale_of(const Workload& workload) {
  return std::sqrt(workload.width / 1920.0 * workload.height / 1080.0);
}

/// With 64 of them, about five reach each pixel.
Lighting scattered_lights(const Workload& workload, int count, Dice& dice) {
  const double scale = scale_of(workload);
  Lighting lighting{.ambient = grey(0.15), .shininess = dice.near(32, 0.6)};
  for (int i = 0; i < count; ++i) {
    const Vec2 at = random_point(workload, dice);
    lighting.lights.push_back({.position = Vec3{at.x, at.y, dice.real(60, 140) * scale},
                               .color = {dice.real(0.3, 1), dice.real(0.3, 1), dice.real(0.3, 1)},
                               .intensity = std::min(0.5, 32.0 / count),
                               .radius = dice.real(80, 160) * scale,
                               .feather = dice.real(80, 140) * scale});
  }
  return lighting;
}

}  // namespace

Scene crowd_scene(const Workload& workload, int sprites) {
  Dice dice(workload.seed);
  Scene scene{.width = workload.width, .height = workload.height, .background = grey(0.05)};
  scene.effects["light"] = scattered_lights(workload, 64, dice);
  Draw sprite{.texture = disc_colors(),
              .normal_map = dome_normals(),
              .anchor = {0.5, 0.5},
              .effect = "light"};
  for (int i = 0; i < sprites; ++i) {
    const double side = dice.real(40, 88) * scale_of(workload);
    sprite.region = random_cell(dice);
    sprite.position = random_point(workload, dice);
    sprite.size = {side, side};
    sprite.rotation = dice.real(0, 360);
    scene.draws.push_back(sprite);
  }
  return scene;
}

Scene sprites_scene(const Workload& workload, int sprites) {
  Dice dice(workload.seed);
  Scene scene{.width = workload.width, .height = workload.height, .background = grey(0.05)};
  scene.effects["light"] = Spotlight{.radius = dice.near(workload.height / 3.0), .ambient = 0.3};
  Draw sprite{.texture = disc_colors(), .anchor = {0.5, 0.5}, .effect = "light"};
  for (int i = 0; i < sprites; ++i) {
    const double side = dice.real(12, 36) * scale_of(workload);
    sprite.region = random_cell(dice);
    sprite.position = random_point(workload, dice);
    sprite.size = {side, side};
    scene.draws.push_back(sprite);
  }
  return scene;
}

Scene rectangles_scene(const Workload& workload, int rectangles) {
  Dice dice(workload.seed);
  Scene scene{.width = workload.width, .height = workload.height};
  const auto side = [&] { return dice.real(20, 200) * scale_of(workload); };
  for (int i = 0; i < rectangles; ++i) {
    scene.draws.push_back({.position = random_point(workload, dice),
                           .size = Vec2{side(), side()},
                           .color = {dice.real(0, 1), dice.real(0, 1), dice.real(0, 1), 0.5}});
  }
  return scene;
}

Scene lights_scene(const Workload& workload, int lights) {
  Dice dice(workload.seed);
  Scene scene = layer_scene(workload, Shading::normal_mapped_8, Placement::one_to_one);
  scene.effects["light"] = scattered_lights(workload, lights, dice);
  return scene;
}

}  // namespace spotlit::bench
