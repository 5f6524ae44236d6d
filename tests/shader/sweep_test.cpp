#include <fmt/core.h>

#include "shader/fixtures.hpp"
#include "support/planted_faults.hpp"

namespace spotlit::test {
namespace {

using testing::StartsWith;

TEST(Sweep, PassesTheSearchlightWithItsNotes) {
  const Result result = check_shader(*fixture("searchlight.effect"));
  fmt::print("on {}\n", result.renderer);
  EXPECT_TRUE(result.passed()) << result;
  EXPECT_GE(result.cases.size(), 15U);
  EXPECT_THAT(warnings_in(result), IsEmpty());
  EXPECT_THAT(notes_of(result), HasSubstr("Recognised as spotlight in ndc"));
  EXPECT_THAT(notes_of(result), HasSubstr("alpha is dropped"));
  EXPECT_THAT(notes_of(result), HasSubstr("darker than ambient when weak"));
}

TEST(Sweep, TellsTheFourLitSpritesApart) {
  for (const int form : {0, 1, 2, 3}) {
    const bool phong = form % 2 == 1;
    const bool tinted = form >= 2;
    Edits edits;
    if (phong) edits.emplace_back("dot(n, normalize(l + v))", "dot(v, reflect(-l, n))");
    if (tinted) edits.emplace_back("ambientLight.rgb", "ambientLight.rgb * lightColor.rgb");
    const Result result = check_shader(*fixture("lit_sprite.effect", edits));
    const std::string notes = notes_of(result);
    EXPECT_TRUE(result.passed()) << result;
    EXPECT_THAT(warnings_in(result), IsEmpty());
    EXPECT_THAT(notes, HasSubstr(phong ? "as phong in ndc" : "as blinn_phong in ndc"));
    EXPECT_EQ(notes.find("tinted by the light") != notes.npos, tinted) << notes;
    EXPECT_THAT(notes, HasSubstr("in different spaces"));
    EXPECT_THAT(notes, HasSubstr("pow of zero"));
  }
}

TEST(Sweep, PassesTheShippedEffectsWithNothingToRemark) {
  for (const char* name : {"cocos-2.4/spotlight", "cocos-2.4/blinn-phong", "cocos-3/spotlight",
                           "cocos-3/blinn-phong"}) {
    const Result result =
        check_shader(*load_shader(source_file(fmt::format("effects/{}.effect", name))));
    EXPECT_TRUE(result.passed()) << result;
    EXPECT_THAT(warnings_in(result), IsEmpty()) << name;
    EXPECT_EQ(result.notes.size(), 1U) << notes_of(result);  // What it was recognised as.
  }
}

TEST(Sweep, FindsTheSpaceAndTheSpecularOfAPlainShader) {
  const Result result = check_shader(*fixture(
      "lamp.frag", {{"vec3(1, -1, 1)", "1.0"}, {", u_specular;", ";"}, {"u_specular", "0.4"}}));
  EXPECT_TRUE(result.passed()) << result;
  EXPECT_THAT(notes_of(result), HasSubstr("blinn_phong in ndc"));
  EXPECT_THAT(parameter_in(result, "specular"), StartsWith("0.4 (fitted"));
  EXPECT_THAT(warnings_in(result), testing::ElementsAre("other_space:0"));
}

TEST(Sweep, TakesAnAspectFromTheResolutionToMeanNdc) {
  const auto shader = parse_shader(R"(#version 330
      in vec3 v_position; out vec4 color; uniform vec2 u_center, u_resolution;
      uniform float u_radius, u_feather;
      void main() {
        float gap = length((v_position.xy - u_center) * u_resolution / u_resolution.y);
        color = vec4(vec3(max(0.7 - 0.7 * smoothstep(u_radius, u_radius + u_feather, gap), 0.1)), 1);
      })",
                                   "round.frag");
  const Result result = check_shader(*shader);
  EXPECT_TRUE(result.passed()) << result;
  EXPECT_THAT(result.notes.at(0), HasSubstr("spotlight in ndc"));
}

TEST(Sweep, CoversALightsRadiusAndCone) {
  const Result result = check_shader(*fixture(
      "lamp.frag",
      {{"out vec4",
        "uniform float u_light_radius, u_light_feather, u_light_cone_inner, u_light_cone_outer;\n"
        "uniform vec3 u_light_cone_direction;\nout vec4"},
       {"  color =", R"(
        direct *= 1.0 - smoothstep(u_light_radius, u_light_radius + u_light_feather, distance(u_light_position.xy, v_position.xy));
        direct *= smoothstep(cos(radians(u_light_cone_outer)), cos(radians(u_light_cone_inner)), dot(-l, normalize(u_light_cone_direction)));
        color =)"}}));
  EXPECT_TRUE(result.passed()) << result;
  EXPECT_THAT(warnings_in(result), IsEmpty());
}

TEST(Sweep, DoesNotExplainFaultsAway) {
  const auto verdict = [](const char* name, const Edits& edits) {
    return validate_shader(*fixture(name, edits), {}, {test_device(), {.diagnose = false}})
        .verdict();
  };
  // Not as a constant aspect of 1, nor as a constant colour.
  EXPECT_EQ(verdict("searchlight.effect", {{" * wh_ratio", ""}, {"float wh_ratio;", ""}}),
            Verdict::fail);
  EXPECT_EQ(verdict("spotlight.frag", {{"paint.rgb *", "0.97 * paint.rgb *"}}), Verdict::fail);
  EXPECT_EQ(verdict("lit_sprite.effect", {{"blend: true", "blend: true, blendSrc: one"}}),
            Verdict::fail);
}

TEST(Sweep, SaysThatAnotherKindOfEffectWasNotJudged) {
  const auto shader = parse_shader(
      effect_around("uniform sampler2D texture; uniform P { float wh_ratio; };\n"
                    "void main() { gl_FragColor = texture2D(texture, at * wh_ratio).bgra; }",
                    "{wh_ratio: {value: 0.5}}"),
      "swap.effect");
  const Result result = check_shader(*shader);
  EXPECT_EQ(result.verdict(), Verdict::inconclusive);
  EXPECT_THAT(result.cases.at(0).summary, HasSubstr("the picture was not judged"));
  EXPECT_TRUE(validate_shader(*shader, {}, {.gl = test_device(), .undefined_only = true}).passed());
}

TEST(PlantedFaults, AreCaughtAndExplainedAsUsersShaders) {
  const bool all = std::getenv("SPOTLIT_ALL_FAULTS") != nullptr;
  const std::vector<PlantedFault> faults = planted_faults();
  int tried = 0;
  int named = 0;
  for (std::size_t i = 0; i < faults.size(); i += all ? 1 : 6) {
    const PlantedFault& fault = faults[i];
    const std::vector<NamedScene> scene{{fault.name, fault.scene}};
    if (all) {
      const Result control = check_shader(*parse_shader(fault.correct, "correct.frag"), scene);
      EXPECT_TRUE(control.passed()) << control;
    }
    // Dropping alpha is a variant, and so a fault only in a scene that writes `opaque: false`.
    ShaderOptions options;
    if (fault.name == "alpha dropped") options.origin = [](auto) { return Origin::file; };
    const Result result = check_shader(*parse_shader(fault.faulty, "faulty.frag", options), scene);
    EXPECT_EQ(result.verdict(), Verdict::fail) << result;
    const Cause first = result.cases[0].causes.empty() ? Cause{} : result.cases[0].causes[0];
    const bool right = first.id == fault.cause && (fault.key.empty() || first.key == fault.key);
    if (!right) fmt::print("misnamed: {}: {}\n", fault.name, first.text);
    ++tried;
    named += right ? 1 : 0;
  }
  fmt::print("{} faults, {} with the right cause first\n", tried, named);
  EXPECT_GE(named * 10, tried * 9);
}

}  // namespace
}  // namespace spotlit::test
