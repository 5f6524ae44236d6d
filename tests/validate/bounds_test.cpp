#include <gtest/gtest.h>

#include "support/pictures.hpp"
#include "support/random_scene.hpp"
#include "validate/scenes.hpp"

namespace spotlit::test {
namespace {

Case quickly(const Scene& scene, const Image& picture, Profile profile = Profile::desktop) {
  return judge(scene, picture.view(), {.profile = profile, .diagnose = false});
}

Image with_pixel(const Scene& scene, int x, int y, int level) {
  Image picture = drawn(scene);
  std::fill_n(picture.mutable_view().at(x, y), 3, static_cast<std::uint8_t>(level));
  return picture;
}

TEST(Bounds, HoldTheExactPictureInBothProfiles) {
  Renderer reference({.backend = Backend::reference});
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Scene scene = random_scene(seed, {.side = 60});
    const Image exact = reference.render(scene);
    for (const Profile profile : {Profile::desktop, Profile::es_minimum}) {
      const Case judged = quickly(scene, exact, profile);
      ASSERT_NE(judged.verdict, Verdict::fail) << "seed " << seed << '\n' << judged;
    }
  }
}

TEST(Bounds, LetEachLightsHardHighlightFallItsOwnWay) {
  // The normals swing so far from texel to texel that, between two, any direction is possible.
  Scene scene = scene_from(R"(
size: [8, 8]
effects:
  e: {type: phong, shininess: 0, specular: 0.3, ambient: 0,
      lights: [{direction: [1, 0, -0.1], color: [0.5, 0, 0]}, {direction: [-1, 0, -0.1], color: [0, 0.5, 0]}]}
draws: [{size: [8, 8], effect: e}])");
  const Image stripes = changed(Image(129, 1), [](std::uint8_t* pixel, int x, int) {
    std::fill_n(pixel, 4, x % 2 == 0 ? 255 : 0);
  });
  scene.draws[0].normal_map = Texture(stripes.view());
  const Case judged = quickly(scene, drawn(scene), Profile::es_minimum);
  EXPECT_EQ(judged.measurements->outside, 0) << judged;
}

TEST(Bounds, AdmitAtMostTwoValuesOnOpaqueUnfilteredScenes) {
  Random random(4);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Scene scene = random_scene(seed, {.side = 90});
    const Image noise = changed(Image(random_texture(random, scene.width, scene.height).view()),
                                [](std::uint8_t* pixel, int, int) { pixel[3] = 255; });
    scene.background.a = 1;
    std::get<Spotlight>(scene.effects["spot"]).color.a = 1;
    scene.draws = {{.texture = Texture(noise.view()),
                    .normal_map = random_normal_map(random, scene.width, scene.height),
                    .effect = random.pick({"spot", "lit0"}),
                    .filter = random.pick({Filter::linear, Filter::nearest})}};
    EXPECT_LE(quickly(scene, drawn(scene)).measurements->bounds.median, 1) << "seed " << seed;
  }
}

TEST(Bounds, CatchOneStepOnOnePixel) {
  const Scene scene = scene_from("size: [8, 8]\ndraws: [{color: '#646464'}]");
  const Case judged = quickly(scene, with_pixel(scene, 5, 2, 101));
  ASSERT_EQ(judged.verdict, Verdict::fail);
  const Measurements& m = *judged.measurements;
  EXPECT_EQ(m.outside, 1);
  EXPECT_EQ(std::tie(m.worst.x, m.worst.y, m.worst.excess), std::tuple(5, 2, 1));
  EXPECT_TRUE(quickly(scene, with_pixel(scene, 5, 2, 101), Profile::es_minimum).passed());
}

TEST(Bounds, APixelOnAnEdgeTakesEitherValueButNoOther) {
  for (const char* yaml :
       {"size: [8, 8]\ndraws: [{position: [2.5, 0], size: [5.5, 8]}]",
        "size: [8, 8]\ndraws: [{effect: e}]\n"
        "effects: {e: {type: spotlight, center: [5.5, 3.5], radius: 3, feather: 0, ambient: 0}}"}) {
    const Scene scene = scene_from(yaml);
    EXPECT_GT(quickly(scene, drawn(scene)).measurements->on_edges, 0);
    EXPECT_TRUE(quickly(scene, with_pixel(scene, 2, 3, 0)).passed());
    EXPECT_TRUE(quickly(scene, with_pixel(scene, 2, 3, 255)).passed());
    EXPECT_FALSE(quickly(scene, with_pixel(scene, 2, 3, 128)).passed());
    EXPECT_FALSE(quickly(scene, with_pixel(scene, 3, 3, 0)).passed());
  }
}

TEST(Bounds, ASharedEdgeMayBeNeitherSkippedNorDrawnTwice) {
  const Scene scene = scene_from(R"(
size: [8, 8]
draws:
  - color: 0.4
    blend: add
    mesh: {vertices: [[0, 0, 0, 0], [8, 0, 0, 0], [8, 8, 0, 0], [0, 8, 0, 0]],
           triangles: [[0, 1, 2], [0, 3, 2]]})");
  EXPECT_TRUE(quickly(scene, drawn(scene)).passed());
  EXPECT_FALSE(quickly(scene, with_pixel(scene, 4, 4, 0)).passed());
  EXPECT_FALSE(quickly(scene, with_pixel(scene, 4, 4, 204)).passed());
}

TEST(Bounds, AllowRoundingAfterEachDraw) {
  // Each draw adds 0.4 step, which an 8-bit frame drops and the exact picture keeps.
  Scene scene{.width = 2, .height = 2};
  scene.draws.assign(10, {.color = grey(0.4 / 255), .blend = Blend::add});
  EXPECT_EQ(pixel_at(drawn(scene), 0, 0)[0], 4);
  EXPECT_TRUE(quickly(scene, with_pixel(scene, 0, 0, 0)).passed());
  EXPECT_EQ(quickly(scene, with_pixel(scene, 0, 0, 30)).verdict, Verdict::fail);
}

TEST(Bounds, WhatSolidTexelsHideLeavesNoTrace) {
  const char* yaml = "size: [8, 8]\ndraws: [{texture: orb, region: [28, 28, 8, 8], color: 0.7}]";
  const Scene alone = scene_from(yaml);
  Scene layered = alone;
  for (int i = 0; i < 8; ++i) {
    layered.draws.insert(layered.draws.begin(),
                         {.position = {0.5, 0.5}, .size = Vec2{1.0 + i, 4}, .blend = Blend::add});
  }
  const Case judged = quickly(layered, drawn(alone));
  EXPECT_TRUE(judged.passed());
  EXPECT_EQ(judged.measurements->on_edges, 0);
  EXPECT_LE(judged.measurements->bounds.max, 1);
}

TEST(Verdict, IsInconclusiveWhereNothingIsDrawnOrTheBoundsAreWide) {
  const Scene empty = scene_from("size: [8, 8]\ndraws: [{position: [20, 0], size: [4, 4]}]");
  EXPECT_EQ(quickly(empty, drawn(empty)).verdict, Verdict::inconclusive);
  EXPECT_EQ(quickly(empty, with_pixel(empty, 1, 1, 9)).verdict, Verdict::fail);

  Scene deep{.width = 2, .height = 2};
  deep.draws.assign(60, {.color = grey(1.5 / 255), .blend = Blend::add});
  EXPECT_EQ(quickly(deep, drawn(deep)).verdict, Verdict::inconclusive);
  EXPECT_EQ(quickly(deep, with_pixel(deep, 0, 0, 200)).verdict, Verdict::fail);
}

TEST(Verdict, AlphaIsJudgedOnlyOverATransparentBackground) {
  const auto fade = [](std::uint8_t* pixel, int, int) { pixel[3] /= 2; };
  const char* yaml = "size: [64, 64]\ndraws: [{texture: orb}]";
  const Scene opaque = scene_from(yaml);
  const Scene clear = scene_from(yaml, {"background=[0, 0, 0, 0]"});
  EXPECT_TRUE(quickly(opaque, changed(drawn(opaque), fade)).passed());
  EXPECT_TRUE(quickly(clear, drawn(clear)).passed());
  EXPECT_FALSE(quickly(clear, changed(drawn(clear), fade)).passed());
}

TEST(Verdict, AnotherSizeFails) {
  const Case judged = quickly(scene_from(torch_scene), drawn(scene_from("size: [4, 4]")));
  EXPECT_EQ(judged.verdict, Verdict::fail);
  EXPECT_FALSE(judged.measurements);
}

TEST(Verdict, EitherFilteringMatchesUnlessTheSceneNamesOne) {
  const char* yaml = "size: [48, 48]\nbackground: 1\ndraws: [{texture: orb, size: [48, 48]}]";
  Scene open = scene_from(yaml);
  open.draws[0].texture = texture_of(2, {{255, 255, 255, 255}, {0, 0, 0, 0}});
  Scene straight = open;
  straight.filtering = Filtering::straight;
  const Case fringed = quickly(open, drawn(straight));
  EXPECT_TRUE(fringed.passed());
  EXPECT_EQ(fringed.filtering, "straight");
  ASSERT_EQ(fringed.warnings.size(), 1U);
  EXPECT_EQ(fringed.warnings[0].id, "dark_fringes");

  const Case clean = quickly(open, drawn(open));
  EXPECT_EQ(clean.filtering, "premultiplied");
  EXPECT_TRUE(clean.warnings.empty());
  EXPECT_FALSE(quickly(straight, drawn(open)).passed());
}

TEST(Verdict, AFailedPictureIsMeasuredWithTheFilteringThatItHas) {
  Scene open = scene_from("size: [48, 48]\nbackground: 1\ndraws: [{size: [48, 48]}]");
  open.draws[0].texture = texture_of(2, {{255, 255, 255, 255}, {0, 0, 0, 0}});
  for (const Filtering filtering : {Filtering::straight, Filtering::premultiplied}) {
    Scene scene = open;
    scene.filtering = filtering;
    const Case judged = quickly(open, with_pixel(scene, 5, 5, 0));
    EXPECT_EQ(judged.measurements->outside, 1);
    EXPECT_TRUE(judged.filtering.empty());
    EXPECT_TRUE(judged.warnings.empty());
  }
}

TEST(Verdict, TakesABottomUpBufferAndAnyNumberOfThreads) {
  const Scene scene = scene_from(lamp_scene);
  Image flipped(scene.width, scene.height);
  const MutableImageView view = flipped.mutable_view();
  const MutableImageView bottom_up{view.row(view.height - 1), view.width, view.height,
                                   -view.stride};
  Renderer().render(scene_from(lamp_scene, {"effects.e.shininess=20"}), bottom_up);
  const auto report = [&](int threads) {
    Result result;
    result.cases = {judge(scene, {bottom_up.pixels, view.width, view.height, -view.stride},
                          {.threads = threads})};
    return json_report(result);
  };
  EXPECT_NE(report(1).find("shininess is 20"), std::string::npos);
  EXPECT_EQ(report(1), report(3));
}

}  // namespace
}  // namespace spotlit::test
