#include <cmath>

#include "cpu/promises.hpp"
#include "support/pictures.hpp"
#include "support/random_scene.hpp"

// Scenes aimed at the places where floats run out of digits.
namespace spotlit::test {
namespace {

TEST(Precision, HighlightsAtEveryShininessAndStrength) {
  for (const double shininess : {0.0, 0.3, 1.0, 5.0, 13.0, 15.0, 24.0, 37.5, 300.0, 1e3, 1e4}) {
    for (const double specular : {0.9, 8.0, 500.0}) {
      for (const Highlight highlight : {Highlight::blinn_phong, Highlight::phong}) {
        // The frame spans the whole lobe.
        const double z = 10 + 20 * std::sqrt(shininess);
        const Lighting lamp{
            .highlight = highlight,
            .ambient = grey(0),
            .shininess = shininess,
            .specular = specular * 100,
            .eye = Vec3{0, 3, z},
            .lights = {{.position = Vec3{7, 0, z}, .color = {1, 0.7, 0.3}, .intensity = 0.01}}};
        ASSERT_TRUE(keeps_promises(lit_frame(300, 8, lamp))) << shininess << " " << specular;
      }
    }
  }
}

TEST(Precision, SharpHighlightsOnALargeStretchedNormalMap) {
  Random random(1);
  for (const Space space : {Space::pixels, Space::ndc}) {
    const Vec3 position = space == Space::ndc ? Vec3{0.9, 0, 1} : Vec3{3900, 5, 2000};
    Scene scene = lit_frame(4096, 9,
                            Lighting{.space = space,
                                     .shininess = 1e4,
                                     .eye = position,
                                     .lights = {{.position = position, .intensity = 0.5}}});
    scene.draws[0].texture = random_texture(random, 4096, 7);
    scene.draws[0].normal_map = random_normal_map(random, 4001, 12);
    scene.draws[0].size = {4099.3, 40};
    scene.draws[0].position = {-1, -9};
    for (const double rotation : {0.0, 0.01}) {
      scene.draws[0].rotation = rotation;
      ASSERT_TRUE(keeps_promises(scene));
    }
  }
}

TEST(Precision, HairThinFeathersAndDistantCircles) {
  for (const double feather : {1e-3, 0.05, 1.0, 10.0}) {
    for (const double radius : {1900.3, 1e6}) {
      // The edge runs along a row, so that many pixels lie on it.
      const Vec2 center{2000.1, 2.5 + radius + feather / 2};
      ASSERT_TRUE(keeps_promises(
          lit_frame(4096, 6, Spotlight{.center = center, .radius = radius, .feather = feather})));
      const Light light{
          .position = Vec3{center.x, center.y, radius}, .radius = radius, .feather = feather};
      ASSERT_TRUE(keeps_promises(lit_frame(4096, 6, Lighting{.lights = {light}})));
    }
  }
}

TEST(Precision, NarrowCones) {
  for (const Cone& cone :
       {Cone{{0, 0, -1}, 0, 0.3}, Cone{{0, 0, -1}, 0.2, 0.21}, Cone{{1, 0, -1}, 44.9, 44.91}}) {
    const Light light{.position = Vec3{100, 20, 15000}, .intensity = 0.4, .cone = cone};
    ASSERT_TRUE(keeps_promises(lit_frame(200, 40, Lighting{.lights = {light}})));
  }
}

TEST(Precision, LightsAndEyesOnTheSurface) {
  Random random(2);
  for (const double z : {0.0, 0.01, 1.0}) {
    for (const Vec3 position : {Vec3{4000.5, 3.5, z}, Vec3{4000.51, 3.4, z}}) {
      Scene scene = lit_frame(
          4096, 6,
          Lighting{.shininess = 300, .lights = {{.position = position, .intensity = 0.5}}});
      scene.draws[0].normal_map = random_normal_map(random, 4096, 6);
      ASSERT_TRUE(keeps_promises(scene));
      scene.effects["e"] =
          Lighting{.eye = position, .lights = {{.direction = Vec3{0, 1, -1}, .intensity = 0.5}}};
      ASSERT_TRUE(keeps_promises(scene));
    }
  }
}

TEST(Precision, FaintHighlightsAddUpOverManyLayers) {
  const Light light{.position = Vec3{0, 0, 30}};
  Scene scene = lit_frame(120, 8, Lighting{.ambient = grey(0), .specular = 1e3, .lights = {light}});
  auto& lamp = std::get<Lighting>(scene.effects["e"]);
  lamp.lights[0].intensity = 1e-3;
  lamp.eye = light.position;
  scene.draws[0].blend = Blend::add;
  scene.draws.resize(300, scene.draws[0]);
  EXPECT_TRUE(keeps_promises(scene));
}

TEST(Precision, ValuesAtTheLimits) {
  const Light far{.position = Vec3{1e15, -1e15, 1e15},
                  .color = grey(1e6),
                  .intensity = 1e6,
                  .radius = 1e300,
                  .falloff = {1e-6, 1e6, 1e6}};
  EXPECT_TRUE(keeps_promises(
      lit_frame(40, 3, Lighting{.shininess = 1e6, .specular = 1e6, .lights = {far}})));

  EXPECT_TRUE(keeps_promises(
      lit_frame(40, 3, Spotlight{.center = Vec2{1e15, 0}, .feather = 1e300, .aspect = 1e6})));
  EXPECT_TRUE(keeps_promises(lit_frame(40, 3, Spotlight{.radius = 1e300, .feather = 1e-300})));
}

TEST(Precision, LightWithNoDirection) {
  Random random(4);
  Scene scene = lit_frame(40, 40, Lighting{.lights = {{.direction = Vec3{}}}});
  EXPECT_TRUE(keeps_promises(scene));
  scene.draws[0].normal_map = random_normal_map(random, 40, 40);
  EXPECT_TRUE(keeps_promises(scene));
}

TEST(Precision, HairThinSprites) {
  Random random(3);
  Scene scene{.width = 200, .height = 200};
  for (int i = 0; i < 150; ++i) {
    scene.draws.push_back({.position = {random.real(0, 200), random.real(0, 200)},
                           .size = Vec2{300, random.real(0, 0.008)},
                           .rotation = random.real(0, 360),
                           .color = {1, 1, 1, random.pick({0.5, 1.0})}});
  }
  EXPECT_TRUE(keeps_promises(scene));
}

}  // namespace
}  // namespace spotlit::test
