#include "support/random_scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "scene/painted.hpp"
#include "scene/resolve.hpp"

// Random numbers are drawn only in statements and braced lists, whose order C++ fixes, so that a
// seed gives one scene under every compiler.
namespace spotlit::test {
namespace {

/// Values in 0..1 over an image: noise, or a smooth wave.
class Pattern {
 public:
  Pattern(Random& random, bool noisy)
      : random_(random), noisy_(noisy), step_{random.real(0, 0.12), random.real(0, 0.12)} {}

  double at(int x, int y) {
    if (noisy_) return random_.real(0, 1);
    const double t = std::abs(std::fmod(x * step_.x + y * step_.y + step_.x * 99, 2) - 1);
    return t * t * (3 - 2 * t);
  }

 private:
  Random& random_;
  bool noisy_;
  Vec2 step_;
};

template <class Shape>
Texture patterned(Random& random, int width, int height, const Shape& shape) {
  const bool noisy = random.chance(0.4);
  std::array<Pattern, 4> patterns{
      {{random, noisy}, {random, noisy}, {random, noisy}, {random, noisy && random.chance(0.3)}}};
  return painted(width, height, [&](int x, int y) {
    const auto channel = [&](int c) { return shape(c, patterns[c].at(x, y)); };
    return Color{channel(0), channel(1), channel(2), channel(3)};
  });
}

class SceneMaker {
 public:
  SceneMaker(std::uint64_t seed, const SceneLimits& limits) : random_(seed), limits_(limits) {}

  Scene make() {
    scene_.width = side();
    scene_.height = side();
    scene_.background = color(1);
    if (random_.chance(0.25)) scene_.background.a = random_.pick({0.0, 0.0, 0.4});
    scene_.filtering = random_.pick({Filtering::premultiplied, Filtering::straight});
    scene_.effects["spot"] = spotlight();
    scene_.effects["lit0"] = lighting();
    scene_.effects["lit1"] = lighting();
    const int count = random_.integer(1, limits_.draws);
    for (int i = 0; i < count; ++i) scene_.draws.push_back(draw(i == 0 && random_.chance(0.6)));
    return scene_;
  }

 private:
  int side() { return random_.chance(0.04) ? 1 : random_.integer(2, limits_.side); }
  [[nodiscard]] double extent() const { return std::max(scene_.width, scene_.height); }

  Color color(double brightest) {
    return {random_.real(0, brightest), random_.real(0, brightest), random_.real(0, brightest), 1};
  }

  Color tint() {
    Color result = color(1);
    if (random_.chance(0.5)) result.a = random_.real(0, 1);
    return result;
  }

  /// In the frame or up to `margin` frames outside it.
  Vec2 point(Space space, double margin) {
    const Vec2 p{random_.real(-margin, 1 + margin) * scene_.width,
                 random_.real(-margin, 1 + margin) * scene_.height};
    return space_map(space, scene_.width, scene_.height)(p.x, p.y);
  }

  double length(Space space, double low, double high) {
    return random_.real(low, high) * (space == Space::ndc ? 2 : extent());
  }

  Vec3 above(Space space) {
    const Vec2 p = point(space, random_.pick({0.0, 0.2, 2.0}));
    return {p.x, p.y, length(space, random_.chance(0.1) ? -0.3 : 0.03, 1)};
  }

  Vec3 downwards() { return {random_.real(-1, 1), random_.real(-1, 1), random_.real(-1.5, -0.1)}; }
  Space space() { return random_.chance(0.3) ? Space::ndc : Space::pixels; }

  Spotlight spotlight() {
    Spotlight spot{.space = space()};
    if (random_.chance(0.9)) spot.center = point(spot.space, random_.pick({0.0, 0.5}));
    if (random_.chance(0.9)) spot.radius = length(spot.space, 0, 0.5);
    if (random_.chance(0.9)) spot.feather = random_.chance(0.2) ? 0 : length(spot.space, 0, 0.3);
    if (random_.chance(0.2)) spot.aspect = random_.real(0.4, 2.5);
    spot.strength = random_.real(0, 1.6);
    spot.ambient = random_.real(0, 0.5);
    if (random_.chance(0.5)) spot.color = tint();
    spot.opaque = random_.chance(0.2);
    spot.ambient_inside = random_.chance(0.7);
    return spot;
  }

  Light light(Space space, int count) {
    Light result{.color = color(1.3), .intensity = random_.real(0.2, 1.5) / std::sqrt(count)};
    if (random_.chance(0.2)) result.ambient = color(0.2);
    if (random_.chance(0.2)) {
      result.direction = downwards();
      return result;
    }
    result.position = above(space);
    if (random_.chance(0.4)) {
      result.radius = length(space, 0, 0.5);
      result.feather = random_.chance(0.2) ? 0 : length(space, 0, 0.4);
    }
    if (random_.chance(0.3)) {
      const double unit = length(space, 0.5, 1);
      result.falloff = {random_.real(0.5, 1.5), random_.real(0, 1) / unit,
                        random_.real(0, 2) / (unit * unit)};
    }
    if (random_.chance(0.3)) {
      const double inner = random_.real(0, 60);
      result.cone = {downwards(), inner, inner + (random_.chance(0.2) ? 0 : random_.real(0, 40))};
    }
    return result;
  }

  Lighting lighting() {
    Lighting lit{.highlight = random_.pick({Highlight::blinn_phong, Highlight::phong}),
                 .space = space(),
                 .ambient = color(0.3)};
    lit.shininess = random_.chance(0.5) ? random_.real(2, 100)
                                        : random_.pick({0.0, 0.5, 1.0, 32.0, 256.0, 1e3, 1e4});
    lit.specular = random_.chance(0.1) ? 0 : random_.real(0, 1.5);
    if (random_.chance(0.4)) lit.eye = above(lit.space);
    const int count = random_.chance(0.05) ? 0 : random_.integer(1, limits_.lights);
    for (int i = 0; i < count; ++i) lit.lights.push_back(light(lit.space, count));
    return lit;
  }

  std::shared_ptr<const Mesh> mesh() {
    Mesh result;
    const int count = random_.integer(3, 7);
    const bool tinted = random_.chance(0.5);
    const double reach = extent() * 0.6;
    for (int i = 0; i < count; ++i) {
      result.vertices.push_back({{random_.real(-reach, reach), random_.real(-reach, reach)},
                                 {random_.real(-0.1, 1.1), random_.real(-0.1, 1.1)}});
      if (tinted) result.colors.push_back(tint());
    }
    for (std::uint32_t i = 2; i < result.vertices.size(); ++i) {
      result.triangles.push_back({i - 2, i - 1, i});
    }
    return std::make_shared<const Mesh>(std::move(result));
  }

  void add_maps(Draw& draw, bool backdrop) {
    const bool one_to_one = backdrop && random_.chance(0.5);
    const int width = one_to_one ? scene_.width : side();
    const int height = one_to_one ? scene_.height : side();
    const bool atlas = !backdrop && random_.chance(0.25);
    if (atlas || random_.chance(0.9)) draw.texture = random_texture(random_, width, height);
    if (random_.chance(0.5)) {
      const int extra = atlas || random_.chance(0.7) ? 0 : random_.integer(1, 40);
      draw.normal_map = random_normal_map(random_, width + extra, height + extra);
      draw.normal_y = random_.pick({NormalY::up, NormalY::down});
    }
    if (atlas) {
      const int x = random_.integer(0, width - 1);
      const int y = random_.integer(0, height - 1);
      draw.region = {x, y, random_.integer(1, width - x), random_.integer(1, height - y)};
    }
  }

  void add_shape(Draw& draw) {
    draw.position = point(Space::pixels, 0.1);
    if (random_.chance(0.4)) {
      draw.position = {std::floor(draw.position.x * 2) / 2, std::floor(draw.position.y)};
    }
    if (random_.chance(0.45)) {
      draw.rotation = random_.chance(0.25) ? 90 * random_.integer(-2, 4) : random_.real(-400, 400);
    }
    if (random_.chance(0.2)) {
      draw.mesh = mesh();
      return;
    }
    if (random_.chance(0.6)) draw.anchor = {random_.pick({0.5, 1.0}), random_.real(0, 1)};
    if (random_.chance(0.6)) {
      draw.size = {length(Space::pixels, 0, 1.2), length(Space::pixels, 0, 1.2)};
    }
    draw.flip_x = random_.chance(0.2);
    draw.flip_y = random_.chance(0.2);
  }

  Draw draw(bool backdrop) {
    Draw result;
    add_maps(result, backdrop);
    result.effect = random_.pick({"", "spot", "spot", "lit0", "lit0", "lit1"});
    result.filter = random_.chance(0.35) ? Filter::nearest : Filter::linear;
    if (random_.chance(0.3)) result.color = tint();
    if (backdrop) {
      result.size = {1.0 * scene_.width, 1.0 * scene_.height};
      return result;
    }
    add_shape(result);
    if (random_.chance(0.15)) result.alpha_test = random_.real(0, 0.9);
    if (random_.chance(0.3)) result.blend = random_.pick({Blend::add, Blend::multiply});
    return result;
  }

  Random random_;
  SceneLimits limits_;
  Scene scene_;
};

}  // namespace

Texture random_texture(Random& random, int width, int height) {
  // Alpha is 0.5 + contrast * (pattern - 0.5), or 1 with no contrast.
  const double contrast = random.pick({0.0, 0.0, 1.0, 6.0});
  return patterned(random, width, height, [&](int channel, double value) {
    if (channel < 3) return value;
    return contrast == 0 ? 1 : 0.5 + contrast * (value - 0.5);
  });
}

Texture random_normal_map(Random& random, int width, int height) {
  const double slope = random.pick({0.1, 0.5, 1.0});
  return patterned(random, width, height, [&](int channel, double value) {
    if (channel < 2) return 0.5 + slope * (value - 0.5);
    return channel == 2 ? 1 - 0.3 * slope * value : value;
  });
}

Scene random_scene(std::uint64_t seed, const SceneLimits& limits) {
  return SceneMaker(seed, limits).make();
}

}  // namespace spotlit::test
