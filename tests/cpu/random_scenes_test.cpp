#include "cpu/promises.hpp"
#include "support/pictures.hpp"
#include "support/random_scene.hpp"

namespace spotlit::test {
namespace {

void check_seeds(int first, int count, const SceneLimits& limits) {
  for (int seed = first; seed < first + count; ++seed) {
    ASSERT_TRUE(keeps_promises(random_scene(seed, limits))) << "seed " << seed;
  }
}

TEST(RandomScenes, Tiny) { check_seeds(0, 300, {.side = 20}); }
TEST(RandomScenes, Small) { check_seeds(1000, 200, {}); }
TEST(RandomScenes, OverManyTiles) { check_seeds(2000, 12, {.side = 700}); }
TEST(RandomScenes, Crowded) { check_seeds(3000, 10, {.side = 120, .draws = 80, .lights = 40}); }

/// The same kinds of draw, shrunk and strewn over a wide frame.
Scene strewn(int seed, int count) {
  Scene scene = random_scene(seed, {.side = 60, .draws = 12});
  const std::vector<Draw> kinds = std::move(scene.draws);
  Random random(seed);
  scene.width = 330;
  scene.height = 45;
  scene.draws = {};
  if (seed % 2 == 0) scene.draws.push_back({.color = {0.2, 0.5, 0.9}, .effect = "lit0"});
  for (int i = 0; i < count; ++i) {
    Draw& draw = scene.draws.emplace_back(kinds[i % kinds.size()]);
    draw.position = {random.real(-10, scene.width), random.real(-10, scene.height)};
  }
  return scene;
}

TEST(RandomScenes, FewSpritesOnAWideFrame) {
  for (int seed = 0; seed < 20; ++seed) ASSERT_TRUE(keeps_promises(strewn(seed, 9))) << seed;
}

TEST(RandomScenes, CutoutsThatHideEachOther) {
  for (int seed = 0; seed < 10; ++seed) ASSERT_TRUE(keeps_promises(strewn(seed, 150))) << seed;
}

TEST(RandomScenes, MoreShowsThanTheBacklogHolds) {
  const Texture veil = texture_of(3, {{255, 0, 90, 255}, {0, 200, 0, 30}, {9, 9, 255, 70}});
  // Wide sprites use up its pixels, and thin ones its runs.
  for (const auto& [width, count] : {std::pair{256.0, 12}, {3.0, 600}}) {
    Scene scene{.width = 256, .height = 32};
    for (int i = 0; i < count; ++i) {
      scene.draws.push_back({.texture = veil,
                             .position = {i * 100.0 / count - width / 3, 0},
                             .size = Vec2{width, 32},
                             .flip_x = true});
    }
    EXPECT_TRUE(keeps_promises(scene)) << width;
  }
}

TEST(RandomScenes, OpaqueSpritesThatHideEachOther) {
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Scene scene{.width = 300, .height = 80, .background = {0.2, 0.3, 0.4, seed % 2 * 1.0}};
    for (int i = 0; i < 20 * seed; ++i) {
      scene.draws.push_back(
          {.position = {random.real(-40, 300), random.real(-40, 80)},
           .size = Vec2{random.real(1, 90), random.real(1, 90)},
           .rotation = random.pick({0, 0, 1}) * random.real(0, 360),
           .color = {random.real(0, 1), 0.5, 0.7, seed > 5 && random.chance(0.2) ? 0.5 : 1}});
    }
    ASSERT_TRUE(keeps_promises(scene)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace spotlit::test
