#include <cmath>
#include <random>

#include "bench/workloads.hpp"

namespace spotlit::bench {
namespace {

struct Maps {
  Texture texture;
  Texture normal_map;
};

/// Noise, so that no backend gains from what the texels hold.
Maps noise_maps(int width, int height, std::uint64_t seed, bool opaque) {
  std::mt19937 engine(static_cast<std::uint32_t>(seed + 1));
  Image colors(width, height);
  Image normals(width, height);
  std::uint8_t* color = colors.mutable_view().pixels;
  std::uint8_t* normal = normals.mutable_view().pixels;
  for (std::ptrdiff_t i = 0; i < colors.view().stride * height; ++i) {
    color[i] = static_cast<std::uint8_t>(opaque && i % 4 == 3 ? 255 : engine());
    normal[i] = static_cast<std::uint8_t>(i % 4 < 2 ? 64 + engine() % 128 : 230);
  }
  return {Texture(std::move(colors)), Texture(std::move(normals))};
}

Spotlight layer_spotlight(Dice& dice) {
  return {.space = Space::ndc,
          .center = Vec2{dice.near(0.1, 3), dice.near(0.2, 2)},
          .radius = dice.near(0.5),
          .feather = dice.near(0.1),
          .strength = dice.near(0.8)};
}

Lighting layer_lighting(const Workload& workload, Shading shading, Dice& dice) {
  const double width = workload.width;
  const double height = workload.height;
  Lighting lighting{
      .highlight = shading == Shading::phong ? Highlight::phong : Highlight::blinn_phong,
      .shininess = dice.near(37.5, 0.6),
      .eye = Vec3{width / 2, height / 2, dice.near(600)}};
  const int count = shading == Shading::normal_mapped_8 ? 8 : 1;
  for (int i = 0; i < count; ++i) {
    const Vec3 position{dice.near(width * (i + 1) / 9), dice.near(height * (1 + i % 3) / 4),
                        dice.near(150)};
    lighting.lights.push_back(
        {.position = position, .color = count == 1 ? Color{} : Color{0.1, 0.12, 0.08 + 0.01 * i}});
  }
  return lighting;
}

/// A rippled grid that overhangs the frame.
std::shared_ptr<const Mesh> rippled_grid(double width, double height) {
  constexpr std::uint32_t cells = 32;
  Mesh mesh;
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const Vec2 uv{1.0 * column / cells, 1.0 * row / cells};
      const auto corner = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.vertices.push_back({{width * (uv.x * 1.04 - 0.02 + 0.01 * std::sin(row * 0.7)),
                                height * (uv.y * 1.04 - 0.02 + 0.01 * std::sin(column * 0.9))},
                               uv});
      if (row == cells || column == cells) continue;
      mesh.triangles.push_back({corner, corner + 1, corner + cells + 2});
      mesh.triangles.push_back({corner, corner + cells + 2, corner + cells + 1});
    }
  }
  return std::make_shared<const Mesh>(std::move(mesh));
}

Draw placed(const Workload& workload, Placement placement, Dice& dice) {
  const Vec2 frame{1.0 * workload.width, 1.0 * workload.height};
  if (placement == Placement::mesh) return {.mesh = rippled_grid(frame.x, frame.y)};
  if (placement == Placement::rotated) {
    const double diagonal = std::hypot(frame.x, frame.y);
    return {.position = {frame.x / 2, frame.y / 2},
            .anchor = {0.5, 0.5},
            .size = Vec2{diagonal, diagonal},
            .rotation = dice.near(30)};
  }
  return {.size = frame,
          .filter = placement == Placement::bilinear ? Filter::linear : Filter::nearest};
}

}  // namespace

Scene layer_scene(const Workload& workload, Shading shading, Placement placement) {
  Dice dice(workload.seed);
  const bool scaled = placement != Placement::one_to_one;
  const int width = scaled ? static_cast<int>(dice.near(700)) : workload.width;
  const int height = scaled ? static_cast<int>(dice.near(500)) : workload.height;
  const Maps maps = noise_maps(width, height, workload.seed, true);

  Scene scene{.width = workload.width, .height = workload.height};
  Draw& draw = scene.draws.emplace_back(placed(workload, placement, dice));
  draw.texture = maps.texture;
  if (shading == Shading::unlit) return scene;
  draw.effect = "light";
  if (shading == Shading::spotlight) {
    scene.effects.emplace(draw.effect, layer_spotlight(dice));
  } else {
    scene.effects.emplace(draw.effect, layer_lighting(workload, shading, dice));
  }
  if (shading == Shading::normal_mapped_8) {
    draw.normal_map = maps.normal_map;
    draw.normal_y = NormalY::down;
  }
  return scene;
}

Scene blended_scene(const Workload& workload, Blend blend) {
  Scene scene = layer_scene(workload, Shading::unlit, Placement::one_to_one);
  scene.draws.push_back(
      {.texture = noise_maps(workload.width, workload.height, workload.seed + 1, false).texture,
       .blend = blend});
  return scene;
}

Scene gradient_scene(const Workload& workload) {
  Dice dice(workload.seed);
  const double width = workload.width;
  const double height = workload.height;
  const Mesh mesh{{{{0, 0}, {}}, {{width, 0}, {}}, {{width, height}, {}}, {{0, height}, {}}},
                  {{0, 1, 2}, {0, 2, 3}},
                  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}}};
  return {.width = workload.width,
          .height = workload.height,
          .effects = {{"light", layer_spotlight(dice)}},
          .draws = {{.mesh = std::make_shared<const Mesh>(mesh), .effect = "light"}}};
}

}  // namespace spotlit::bench
