#include "io/helpers.hpp"

namespace spotlit::test {
namespace {

std::string animated(const std::string& tracks) {
  return R"(size: [100, 50]
effects:
  torch: {type: spotlight}
  lamp: {type: phong, lights: [{position: [0, 0, 9], cone: {inner: 5, outer: 10}}]}
draws:
  - {texture: a.png, region: [0, 0, 2, 2]}
  - mesh: &m {vertices: [[0, 0, 0, 0]], triangles: []}
  - mesh: *m
animate:
)" + tracks;
}

const Spotlight& torch_in(const Scene& scene) {
  return std::get<Spotlight>(scene.effects.at("torch"));
}

TEST(Animation, IsLinearBetweenKeysAndHeldOutsideThem) {
  SceneFile file = scene_from(animated(
      "- {target: effects.torch.center, keys: {6: [50, 0], '2': [10, 8], 8: [0, 0]}}\nframes: 12"));
  EXPECT_EQ(file.frame_count(), 12);
  EXPECT_EQ(torch_in(file.scene()).center, (Vec2{10, 8}));
  const std::vector<std::pair<int, Vec2>> expected{{11, {0, 0}}, {3, {20, 6}}, {7, {25, 0}},
                                                   {6, {50, 0}}, {2, {10, 8}}, {1, {10, 8}}};
  for (const auto& [frame, center] : expected) {
    EXPECT_EQ(torch_in(file.seek(frame)).center, center) << frame;
  }
  EXPECT_THAT(error_of([&] { file.seek(12); }), HasSubstr("there is no frame 12"));
}

TEST(Animation, MovesEveryKindOfNumber) {
  SceneFile file = scene_from(animated(R"(
- {target: background, keys: {0: 0, 2: "#ff00ff00"}}
- {target: effects.torch.center.0, keys: {0: 0, 2: 10}}
- {target: effects.torch.radius, keys: {0: 2, 2: 4}}
- {target: effects.lamp.lights.0.cone.outer, keys: {0: 10, 2: 30}}
- {target: draws.0.region, keys: {0: [0, 0, 2, 2], 2: [4, 0, 2, 2]}}
- {target: draws.1.mesh.vertices.0, keys: {0: [0, 0, 0, 0], 2: [2, 4, 1, 0]}}
)"));
  EXPECT_EQ(file.frame_count(), 3);
  const Scene& scene = file.seek(1);
  EXPECT_EQ(scene.background, (Color{0.5, 0, 0.5, 0.5}));
  EXPECT_EQ(torch_in(scene).center, (Vec2{5, 25}));
  EXPECT_EQ(torch_in(scene).radius, 3);
  EXPECT_EQ(std::get<Lighting>(scene.effects.at("lamp")).lights[0].cone->outer, 20);
  EXPECT_EQ(scene.draws[0].region, (Region{2, 0, 2, 2}));
  EXPECT_EQ(scene.draws[1].mesh->vertices[0].position, (Vec2{1, 2}));
  EXPECT_EQ(scene.draws[2].mesh->vertices[0].position, (Vec2{0, 0}));
}

TEST(Animation, LeavesACopyOfAnEarlierFrameAlone) {
  SceneFile file =
      scene_from(animated("- {target: draws.1.mesh.vertices.0.1, keys: {0: 0, 2: 8}}"));
  const Scene earlier = file.seek(1);
  EXPECT_EQ(file.seek(2).draws[1].mesh->vertices[0].position.y, 8);
  EXPECT_EQ(earlier.draws[1].mesh->vertices[0].position.y, 4);
}

TEST(Animation, AnOverrideHoldsItsNumbersStill) {
  const std::string text =
      animated("- {target: effects.lamp.lights.0.position, keys: {0: [0, 0, 1], 2: [2, 4, 3]}}") +
      "\nframes: 3";
  const auto position_with = [&](const std::string& set) {
    SceneFile file = scene_from(text, {set});
    return std::get<Lighting>(file.seek(1).effects.at("lamp")).lights[0].position;
  };
  EXPECT_EQ(position_with("effects.lamp.lights.0.position=[7,8,9]"), (Vec3{7, 8, 9}));
  EXPECT_EQ(position_with("effects.lamp.lights.0.position.2=80"), (Vec3{1, 2, 80}));
  EXPECT_EQ(position_with("animate=[]"), (Vec3{0, 0, 9}));
}

TEST(Animation, RefusesAWrongTrackBeforeAnyFrameIsDrawn) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"effects.troch.radius, keys: {0: 1}", "10:12: animate.0.target: there is no effect named"},
      {"effects.torch.centre, keys: {0: 1}", "did you mean 'center'?"},
      {"effects.torch.opaque, keys: {0: true}", "cannot be animated"},
      {"draws.0, keys: {0: 1}", "cannot be animated"},
      {"draws.3.rotation, keys: {0: 1}", "there is no item '3' in a list of 3"},
      {"draws.0.size.0, keys: {0: 1}", "a key that the scene does not give"},
      {"effects.torch.center, keys: {0: 1}", "animate.0.keys.0: expected [x, y]"},
      {"background, keys: {}", "there must be at least one"},
      {"background, keys: {-1: 0}", "a frame's number"},
      {"background, keys: {1: 0, 01: 1}", "frame 1 has duplicate keys"},
      {"background, keys: {0: 0}}\n- {target: background.1, keys: {0: 0}", "already animated"},
      {"effects.torch.radius, keys: {0: 1, 9: -1}",
       "10:50: animate: effects.torch.radius at frame 9: -1 must not be negative"},
      {"effects.lamp.lights.0.cone.inner, keys: {0: 5, 4: 11}", "at frame 4: 11 is outside"},
      {"draws.1.mesh.vertices.0.2, keys: {0: 0, 3: 1e9}", "vertices.0.2 at frame 3: 1000000000 is"},

      {"background.1, keys: {0: 0, 2: 2}", "background.1 at frame 2: 2 is outside"},
      {"effects.lamp.shininess, keys: {0: 1}}\n- {target: effects.lamp.lights.0.radius, keys: {0: "
       "-1}",
       "lights.0.radius at frame 0: -1 must not be negative"},
      {"draws.1.flip_x.0, keys: {0: 1}", "cannot be animated"},
      {"draws.1.size, keys: {0: [1, 1]}", "a mesh does not take this"},
  };
  for (const auto& [track, message] : cases) {
    EXPECT_THAT(scene_error(animated("- {target: " + track + "}")), HasSubstr(message));
  }
}

TEST(Animation, RefusesAVertexThatTakesItsTrianglePastTheLimit) {
  EXPECT_THAT(scene_error(R"(size: [8, 8]
draws: [{mesh: {vertices: [[0, 0, 0, 0], [8, 0, 1, 0], [0, 8, 0, 1]], triangles: [[0, 1, 2]]}}]
animate: [{target: draws.0.mesh.vertices.1.0, keys: {0: 8, 3: 1e16}}])"),
              HasSubstr("at frame 3: a corner lies past the limit"));
}

}  // namespace
}  // namespace spotlit::test
