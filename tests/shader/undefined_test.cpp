#include <fmt/core.h>

#include "shader/fixtures.hpp"

namespace spotlit::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

/// `code` starts on line 2, and has `x`, which runs from -1 to 1 across the frame.
Result examined(const std::string& code, const std::string& version = "300 es") {
  const bool old = version == "100";
  const std::string text =
      "#version " + version + "\n" + "precision highp float; " +
      (old ? "varying vec3 v_position;" : "in vec3 v_position; out vec4 color;") + code;
  const auto shader = parse_shader(text, "u.frag", {.defines = {{"x", "v_position[0]"}}});
  return validate_shader(*shader, {{"s", scene_with(Spotlight{.space = Space::ndc})}},
                         {.gl = test_device(), .undefined_only = true});
}

TEST(Undefined, WarnsOfPowInASpotlightThatLooksRight) {
  const auto shader = fixture("spotlight.frag", {{"dx * dx", "pow(dx, 2.0)"}});
  Result result = check_shader(*shader, {{"s", scene_with(Spotlight{})}});
  ASSERT_THAT(warnings_in(result), Contains("undefined_pow:15"));
  EXPECT_EQ(result.warnings[0].file, "spotlight.frag");
  EXPECT_THAT(result.warnings[0].text,
              HasSubstr("50% of the pixels drawn in 's': pow(-31.5, 2) at pixel (0, 47)"));
  if (result.renderer.starts_with("llvmpipe")) {
    EXPECT_TRUE(result.passed()) << result;
  }
  result.strict = true;
  EXPECT_EQ(result.verdict(), Verdict::fail);
}

TEST(Undefined, KnowsEachFunctionsDomainInEveryVersion) {
  for (const std::string version : {"100", "300 es", "330"}) {
    const Result result =
        examined(R"(void main() { vec3 v = vec3(1.0, 1.0, x); float zero = step(2.0, x);
        vec3 s = pow(v, vec3(2.0));
        s += pow(zero, zero);
        s += smoothstep(x, 0.0, v);
        s += normalize(v * zero);
        s += sqrt(v);
        s += inversesqrt(zero);
        s += log(v) + log2(x);
        s += clamp(v, x, 0.0);
        s += acos(2.0 * x);
        s += pow(abs(x), 2.0) + smoothstep(0.0, 1.0, v) + normalize(v) + sqrt(zero) + clamp(x, 0.5, 0.5);
        )" + std::string(version == "100" ? "gl_FragColor" : "color") +
                     " = vec4(s, 1.0 / zero); }",
                 version);
    EXPECT_THAT(warnings_in(result),
                ElementsAre("undefined_pow:3", "undefined_pow:4", "undefined_smoothstep:5",
                            "undefined_normalize:6", "undefined_sqrt:7", "undefined_inversesqrt:8",
                            "undefined_log:9", "undefined_log2:9", "undefined_clamp:10",
                            "undefined_acos:11", "not_finite:0"))
        << version;
  }
}

TEST(Undefined, FindsCallsWhereverTheyAreWritten) {
  const Result result = examined(R"( // pow(-1.0, 2.0)
      #define ROOT(a) sqrt(a)
      const float fixed_root = sqrt(2.0), bad = clamp(1.0, 3.0, 2.0);
      float helper(const float a) { return pow
          (a, /* sqrt(-1.0) */
           2.0); }
      void main() {
        const int count = int(sqrt(fixed_root * 2.0));
        float list[count + int(pow(2.0, 1.0))];
        list[clamp(int(x), 0, 1)] = x > 0.0 ? log(x) : 0.0;
        float sum = ROOT(1.0) + float(list.length()) + float(clamp(ivec2(x), 0, 1)[0]);
        sum += ROOT(x) + helper(x) + bad;
        color = vec4(step(0.0, sum));
      })");
  EXPECT_THAT(warnings_in(result),
              ElementsAre("undefined_sqrt:3", "undefined_clamp:4", "undefined_pow:5"));
  EXPECT_THAT(result.warnings.at(0).text, HasSubstr("in the macro used at line 13"));
}

TEST(Undefined, LooksInTheVertexStageToo) {
  // The root fails at the top vertices, and the power at the left ones.
  const auto shader = fixture(
      "searchlight.effect",
      {{"at = a_uv0;", "at = a_uv0 + 1e-9 * sqrt(a_uv0.y - 0.5);"},
       {"tint = a_color;", "tint = a_color * sqrt(a_color.a);"},
       {"gl_Position = projected;", "gl_Position = projected; tint.r = pow(projected.x, 2.0);"},
       {"dx * dx", "pow(dx, 2.0)"}});
  const Result result = validate_shader(*shader, {{"s", scene_with(Spotlight{})}},
                                        {.gl = test_device(), .undefined_only = true});
  std::vector<std::string> warnings = warnings_in(result);
  std::erase(warnings, "not_finite:0");  // Only some devices give NaN.
  ASSERT_THAT(warnings, ElementsAre("undefined_sqrt:30", "undefined_pow:33", "undefined_pow:63"));
  EXPECT_THAT(result.warnings[0].text, HasSubstr("sqrt(-0.5)"));
}

TEST(Undefined, NotesALoopThatOnlyAnExtremeKeepsFromEnding) {
  const Result result = check_shader(
      *fixture("spotlight.frag",
               {{"  color =",
                 "if (gl_FragCoord.x < 1.0) for (float at = 0.0; at < 1.0; at += u_feather) {}\n"
                 "color ="}}));
  EXPECT_TRUE(result.passed()) << result;
  EXPECT_THAT(notes_of(result), HasSubstr("spotlight.frag:17: this loop does not end"));
}

TEST(Undefined, FlagsOnlyMediumpDistancesThatOverflow) {
  const auto warnings = [](int width, const Edits& edits) {
    Scene scene = scene_with(Spotlight{});
    scene.width = width;
    return warnings_in(validate_shader(*fixture("spotlight.frag", edits), {{"s", scene}},
                                       {.gl = test_device(), .undefined_only = true}));
  };
  EXPECT_THAT(warnings(600, {{"highp", "mediump"}}), ElementsAre("mediump_range:15"));
  EXPECT_THAT(warnings(500, {{"highp", "mediump"}}), IsEmpty());
  EXPECT_THAT(warnings(600, {{"highp", "mediump"}, {"float d", "highp float d"}}), IsEmpty());
  EXPECT_THAT(warnings(600, {{"float gap = sqrt(", "mediump float gap = ("}}),
              ElementsAre("mediump_range:15"));
  EXPECT_THAT(
      warnings(600, {{"highp", "mediump"}, {"sqrt(dx * dx + dy * dy)", "length(vec2(dx, dy))"}}),
      ElementsAre("mediump_range:15"));
}

TEST(Undefined, QuotesTheWorstPictureAtMediump) {
  Scene scene = scene_with(Spotlight{.radius = 270, .feather = 20});
  scene.width = scene.height = 600;
  const Result result =
      check_shader(*fixture("spotlight.frag", {{"highp", "mediump"}}), {{"s", scene}});
  // A device that computes mediump in full precision has nothing to quote.
  const std::string figure =
      fmt::format("as low as {:.1f} dB", result.cases.at(0).measurements->psnr);
  const bool quoted = std::ranges::any_of(
      result.warnings, [&](const Warning& warning) { return warning.text.ends_with(figure); });
  EXPECT_EQ(quoted, !result.passed()) << result;
}

}  // namespace
}  // namespace spotlit::test
