#include "shader/fixtures.hpp"

namespace spotlit::test {
namespace {

using testing::StartsWith;

TEST(Constants, FitsTheSearchlightsConstants) {
  const Result result = check_shader(
      *fixture("searchlight.effect", as_constants({{"vec4 light_color", "vec4(1)"},
                                                   {"vec2 light_center", "vec2(0.3, -0.2)"},
                                                   {"float light_radius", "0.27"},
                                                   {"float light_strength", "1.2"},
                                                   {"float ambient_strength", "0.15"},
                                                   {"float wh_ratio", "1280.0 / 720.0"}})));
  EXPECT_TRUE(result.passed()) << result;
  EXPECT_THAT(parameter_in(result, "center"), StartsWith("[0.3, -0.2] (fitted"));
  EXPECT_THAT(parameter_in(result, "radius"), StartsWith("0.27 (fitted"));
  EXPECT_THAT(parameter_in(result, "strength"), StartsWith("1.2 (fitted"));
  EXPECT_THAT(notes_of(result), HasSubstr("aspect is the constant 1.77778"));
  EXPECT_THAT(notes_of(result), HasSubstr("alpha is dropped"));
  EXPECT_THAT(result.notes.at(1), StartsWith("Check that you meant these constants: center"));
  EXPECT_THAT(parameter_in(result, "ambient_inside"), HasSubstr("no picture can show it"));
}

TEST(Constants, FitsADarkAndTranslucentSearchlight) {
  const Result result = check_shader(
      *fixture("searchlight.effect", as_constants({{"vec4 light_color", "vec4(0.9, 0.7, 0.4, 0.6)"},
                                                   {"vec2 light_center", "vec2(-0.85, 0.35)"},
                                                   {"float light_radius", "0.44"},
                                                   {"float light_strength", "0.08"},
                                                   {"float ambient_strength", "0.33"},
                                                   {"float wh_ratio", "1.6"}})));
  EXPECT_TRUE(result.passed()) << result;
  EXPECT_THAT(parameter_in(result, "color"), StartsWith("[0.9, 0.7, 0.4, 0.6] (fitted"));
  EXPECT_THAT(parameter_in(result, "strength"), StartsWith("0.08 (fitted"));
  EXPECT_THAT(notes_of(result), HasSubstr("darker than ambient when weak"));
}

TEST(Constants, FindsALitSpritesConstants) {
  for (const bool phong : {false, true}) {
    Edits edits = as_constants({{"vec4 lightPos", "vec4(-0.35, 0.45, 0.2, 1)"},
                                {"vec4 lightColor", "vec4(0.9, 0.6, 0.25, 1)"},
                                {"vec4 ambientLight", "vec4(0.15)"},
                                {"float shininess", phong ? "12.0" : "800.0"}});
    if (phong) {
      edits.emplace_back("dot(n, normalize(l + v))", "dot(v, reflect(-l, n))");
      edits.emplace_back("ambientLight.rgb", "ambientLight.rgb * lightColor.rgb");
    }
    const Result result = check_shader(*fixture("lit_sprite.effect", edits));
    EXPECT_TRUE(result.passed()) << result;
    EXPECT_THAT(result.notes.at(0), HasSubstr(phong ? "as phong" : "as blinn_phong"));
    EXPECT_THAT(parameter_in(result, "shininess"), StartsWith(phong ? "12 (" : "800 ("));
    EXPECT_THAT(parameter_in(result, phong ? "lights.0.ambient" : "ambient"), StartsWith("0.15 ("));
  }
}

TEST(Constants, FailsALightThatOnlyAnAbsurdAspectWouldExplain) {
  const auto swept = [](const std::string& distance, bool diagnose) {
    const auto shader = parse_shader(R"(#version 330
        in vec3 v_position; out vec4 color; uniform vec2 u_center; uniform float u_radius, u_feather;
        void main() {
          float lit = 1.0 - smoothstep(u_radius, u_radius + u_feather, )" +
                                         distance + R"();
          color = vec4(vec3(max(lit, 0.1)), 1);
        })",
                                     "band.frag");
    return validate_shader(*shader, {}, {test_device(), {.diagnose = diagnose}});
  };
  EXPECT_EQ(swept("abs(v_position.y - u_center.y)", false).verdict(), Verdict::fail);
  EXPECT_THAT(first_cause(swept("distance(gl_FragCoord.xy, u_center)", true)),
              HasSubstr("upside down"));
}

TEST(Constants, SeesThatAConstantStrengthCanBeDarkerThanAmbient) {
  const Result result =
      check_shader(*fixture("searchlight.effect", as_constants({{"float light_strength", "0.8"}})));
  EXPECT_TRUE(result.passed()) << result;
  EXPECT_THAT(notes_of(result), HasSubstr("darker than ambient when weak"));
}

TEST(Constants, AreNotMistakenForANumberJustBesideThem) {
  // The source also has 1.0, and the default aspect of a probe is 1.5.
  const Edits strength{{"float light_strength", "1.003"}};
  const Edits and_aspect{strength[0], {"float wh_ratio", "1.503"}};
  for (const Edits& constants : {strength, and_aspect}) {
    const Result result = check_shader(*fixture("searchlight.effect", as_constants(constants)));
    EXPECT_TRUE(result.passed()) << result;
    EXPECT_THAT(parameter_in(result, "strength"), StartsWith("1.003 (fitted"));
  }
}

Result sweep_faint(const char* color, const char* strength, const char* ambient) {
  return check_shader(
      *fixture("searchlight.effect", as_constants({{"vec4 light_color", color},
                                                   {"vec2 light_center", "vec2(-0.62, -0.18)"},
                                                   {"float light_radius", "0.26"},
                                                   {"float light_strength", strength},
                                                   {"float ambient_strength", ambient},
                                                   {"float wh_ratio", "1.5"}})));
}

TEST(Constants, OfAFaintSearchlightAreFound) {
  const Result result = sweep_faint("vec4(1)", "0.18", "0.17");
  EXPECT_TRUE(result.passed()) << result;
  EXPECT_THAT(parameter_in(result, "center"), StartsWith("[-0.62, -0.18] (fitted"));
  EXPECT_THAT(parameter_in(result, "radius"), StartsWith("0.26 (fitted"));
}

TEST(Constants, ThatAreTooFaintToReadFailNothing) {
  EXPECT_NE(sweep_faint("vec4(1.0, 1.0, 0.8, 0.7)", "0.04", "0.06").verdict(), Verdict::fail);
}

TEST(Constants, OfADimLightDoNotExcuseAFault) {
  const Result result = check_shader(*fixture(
      "spotlight.frag",
      {{"v_position.y", "gl_FragCoord.y"}, {"u_strength *", "0.09 *"}, {"u_ambient)", "0.02)"}}));
  EXPECT_EQ(result.verdict(), Verdict::fail) << result;
}

TEST(Constants, DoNotIncludeAnAlphaThatVaries) {
  const Result result =
      validate_shader(*fixture("spotlight.frag", {{"paint.a)", "0.3 + fade / 2.0)"}}), {},
                      {test_device(), {.diagnose = false}});
  EXPECT_EQ(result.verdict(), Verdict::fail);
  EXPECT_THAT(parameter_in(result, "color"), StartsWith("1 (spotlit's default"));
}

}  // namespace
}  // namespace spotlit::test
