#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>

#include "support/random.hpp"
#include "validate/fitting/fit.hpp"
#include "validate/fitting/fitter.hpp"
#include "validate/scenes.hpp"

namespace spotlit::test {
namespace {

Cause first_cause(const Scene& scene, const Image& picture) {
  const Case judged = judge(scene, picture.view());
  EXPECT_EQ(judged.verdict, Verdict::fail);
  return judged.causes.empty() ? Cause{} : judged.causes[0];
}

Cause cause_of_change(const char* yaml, const std::vector<std::string>& changes) {
  return first_cause(scene_from(yaml), drawn(scene_from(yaml, changes)));
}

TEST(Diagnosis, SaysItInPlainWords) {
  EXPECT_EQ(cause_of_change(lamp_scene, {"effects.e.shininess=16"}).text,
            "matches if shininess is 16, not 32");
}

constexpr const char* sprite_scene = R"(
size: [160, 100]
background: [0.1, 0.2, 0.3]
draws:
  - {texture: tiles, region: [20, 10, 160, 90]}
  - {texture: orb, position: [70, 50], anchor: [0.5, 0.5], rotation: 30}
)";

struct WrongValue {
  const char* yaml;
  std::string key;
  std::string value;
};

TEST(Diagnosis, FitsAnyOneWrongValue) {
  for (const auto& [yaml, key, value] :
       std::vector<WrongValue>{{torch_scene, "effects.e.center", "[130, 75]"},
                               {torch_scene, "effects.e.feather", "0"},
                               {torch_scene, "effects.e.ambient", "0.105"},
                               {torch_scene, "effects.e.color", "[1, 0.8, 0.5]"},
                               {lamp_scene, "effects.e.eye", "[20, 90, 60]"},
                               {lamp_scene, "effects.e.lights.0.position", "[120, 60, 40]"},
                               {lamp_scene, "effects.e.lights.0.radius", "45"},
                               {lamp_scene, "effects.e.lights.0.falloff", "[1, 0, 0.0002]"},
                               {lamp_scene, "effects.e.lights.1.intensity", "0.7"},
                               {lamp_scene, "effects.e.lights.1.cone.outer", "30"},
                               {lamp_scene, "effects.e.lights.2.direction", "[-0.5, 1, -1]"},
                               {sprite_scene, "draws.0.region", "[23, 10, 160, 90]"},
                               {sprite_scene, "draws.1.position", "[110, 45]"},
                               {sprite_scene, "draws.1.rotation", "-30"},
                               {sprite_scene, "draws.1.size", "[80, 50]"},
                               {sprite_scene, "draws.1.color", "[1, 1, 1, 0.5]"},
                               {sprite_scene, "draws.1.flip_x", "true"},
                               {sprite_scene, "draws.1.blend", "add"},
                               {sprite_scene, "draws.1.filter", "nearest"},
                               {sprite_scene, "background", "[0.1, 0.25, 0.3]"}}) {
    const Cause cause = cause_of_change(yaml, {fmt::format("{}={}", key, value)});
    EXPECT_EQ(cause.key, key) << cause.text;
    EXPECT_NE(cause.text.find(fmt::format(" is {}, not", value)), std::string::npos) << cause.text;
    EXPECT_EQ(cause.unexplained, 0) << cause.text;
  }
}

TEST(Diagnosis, NamesFaultsOfTheWholePicture) {
  const Scene scene = scene_from(lamp_scene);
  const Image right = drawn(scene);
  const auto id_after = [&](const auto& change) {
    return first_cause(scene, changed(Image(right.view()), change)).id;
  };
  EXPECT_EQ(id_after([&](std::uint8_t* pixel, int x, int y) {
              std::copy_n(right.view().at(x, scene.height - 1 - y), 4, pixel);
            }),
            "upside_down");
  EXPECT_EQ(id_after([](std::uint8_t* pixel, int, int) { std::swap(pixel[0], pixel[2]); }),
            "channels_swapped");
  EXPECT_EQ(id_after([](std::uint8_t* pixel, int, int) {
              for (int c = 0; c < 3; ++c) {
                pixel[c] = static_cast<std::uint8_t>(
                    std::lrint(255 * std::pow(pixel[c] / 255.0, 1 / 2.2)));
              }
            }),
            "gamma");
  EXPECT_EQ(id_after([&](std::uint8_t* pixel, int x, int y) {
              const std::uint8_t* left = right.view().at(std::max(x - 1, 0), y);
              for (int c = 0; c < 3; ++c)
                pixel[c] = static_cast<std::uint8_t>((pixel[c] + left[c] + 1) / 2);
            }),
            "half_pixel_shift");
}

TEST(Diagnosis, NamesAlphaFaults) {
  const char* yaml = "size: [64, 64]\nbackground: 0.2\ndraws: [{texture: orb}]";
  const Scene scene = scene_from(yaml);
  const ImageView orb = scene.draws[0].texture.view();
  const auto blended = [&](int alpha_power) {
    return changed(Image(64, 64), [&](std::uint8_t* pixel, int x, int y) {
      const double a = orb.at(x, y)[3] / 255.0;
      for (int c = 0; c < 4; ++c) {
        const double value = orb.at(x, y)[c] * std::pow(a, alpha_power) + 51 * (1 - a);
        pixel[c] = static_cast<std::uint8_t>(std::lrint(std::min(value, 255.0)));
      }
    });
  };
  EXPECT_TRUE(judge(scene, blended(1).view()).passed());
  EXPECT_EQ(first_cause(scene, blended(0)).id, "never_premultiplied");
  EXPECT_EQ(first_cause(scene, blended(2)).id, "premultiplied_twice");
}

TEST(Diagnosis, FindsTwoFaultsAtOnce) {
  const Cause cause =
      cause_of_change(lamp_scene, {"draws.1.normal_y=down", "effects.e.ambient=0.11"});
  EXPECT_EQ(cause.id, "green_flipped");
  EXPECT_NE(cause.text.find("ambient is 0.11, not 0.1"), std::string::npos) << cause.text;
}

TEST(Diagnosis, FindsAFarOffValueInADrawThatIsNotAmongTheLikeliest) {
  Scene scene = scene_from(sprite_scene);
  // Faint sprites on top fit the failing pixels better than the one that is wrong.
  const Draw faint{.position = {40, 20}, .size = Vec2{60, 60}, .color = {1, 1, 1, 0.1}};
  scene.draws.insert(scene.draws.end(), 3, faint);
  Scene turned = scene;
  turned.draws[1].rotation = 140;
  EXPECT_EQ(first_cause(scene, drawn(turned)).text, "matches if draw 1's rotation is 140, not 30");
}

TEST(Diagnosis, CallsAnEmptyCaptureBlank) {
  EXPECT_EQ(first_cause(scene_from(sprite_scene), drawn(scene_from("size: [160, 100]"))).id,
            "blank");
}

TEST(Diagnosis, NamesNothingWhereNothingFits) {
  const Scene scene = scene_from(torch_scene);
  Random random(2);
  const auto speckle = [&](std::uint8_t* pixel, int, int) {
    if (random.chance(0.1)) pixel[1] += 9;
  };
  const auto blot = [](std::uint8_t* pixel, int x, int y) {
    if (x / 8 == 7 && y / 8 == 5) pixel[0] ^= 64;
  };
  for (const Case& judged : {judge(scene, changed(drawn(scene), speckle).view()),
                             judge(scene, changed(drawn(scene), blot).view())}) {
    EXPECT_TRUE(judged.diagnosed);
    EXPECT_TRUE(judged.causes.empty()) << judged;
  }
}

TEST(Diagnosis, MeanErrorsShowALightThatTheBoundsHide) {
  Random random(3);
  const Image noise = changed(Image(200, 150), [&](std::uint8_t* pixel, int, int) {
    for (int c = 0; c < 4; ++c)
      pixel[c] = static_cast<std::uint8_t>(random.integer(c < 3 ? 60 : 255, 255));
  });
  Scene scene{.width = 450, .height = 280};
  scene.draws = {{.texture = Texture(noise.view()), .size = Vec2{450, 280}, .effect = "e"}};
  const auto lit_from = [&](double x) {
    scene.effects["e"] = Lighting{.shininess = 12,
                                  .specular = 0.3,
                                  .lights = {{.position = Vec3{x, 120, 330}, .intensity = 0.7}}};
    return scene;
  };
  const Image moved = drawn(lit_from(201));

  const Case judged = judge(lit_from(200), moved.view());
  ASSERT_EQ(judged.measurements->outside, 0);
  ASSERT_EQ(judged.verdict, Verdict::fail);
  EXPECT_EQ(judged.causes.at(0).value, (std::vector{201.0, 120.0, 330.0}));
}

TEST(Fit, DescentGoesOnAfterAStepThatLeapsOverTheBestValue) {
  using namespace validation;
  const Hypothesis given{with_every_default(scene_from(lamp_scene))};
  const Parameter shininess = find_parameter(given.scene, "effects.e.shininess");
  std::vector<Point> points(200);
  for (int i = 0; i < 200; ++i) points[i] = {i * 37 % 160, i / 2};
  // For some of these, the first step lands on the far side, at nearly the cost that it left.
  for (int hundredths = 1930; hundredths < 2030; ++hundredths) {
    Hypothesis truth = given;
    shininess.set(truth, {hundredths / 100.0});
    const Image picture = drawn(truth.scene);
    const Evidence evidence(given.scene, picture.view(), points);
    Fitter fitter({{given, &evidence}}, {shininess});
    fitter.descend(8);
    ASSERT_NEAR(fitter.values()[0], hundredths / 100.0, 0.2);
  }
}

TEST(Fit, FindsSeveralConstantsFromFarOff) {
  const Image picture = drawn(scene_from(
      torch_scene, {"effects.e.radius=42", "effects.e.feather=6", "effects.e.ambient=0.35"}));
  const std::vector<validation::Observation> seen{{scene_from(torch_scene), picture.view()}};
  const validation::Fit fit = validation::fit_parameters(
      seen, {"effects.e.radius", "effects.e.feather", "effects.e.ambient", "background"});
  EXPECT_EQ(fit.values[0].value, std::vector{42.0});
  EXPECT_EQ(fit.values[1].value, std::vector{6.0});
  EXPECT_EQ(fit.values[2].value, std::vector{0.35});
  EXPECT_EQ(fit.values[3].value, (std::vector{0.0, 0.0, 0.0}));
  EXPECT_LT(fit.misfit, 0.35);
  EXPECT_GT(validation::misfit(seen), 5);
}

}  // namespace
}  // namespace spotlit::test
