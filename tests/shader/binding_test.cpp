#include "cocos/refusal.hpp"
#include "shader/fixtures.hpp"
#include "support/command.hpp"
#include "support/pictures.hpp"

namespace spotlit::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

TEST(Binding, TakesEachValueFromTheFirstSourceThatHasIt) {
  const Folder folder;
  folder.write("fx/beam.effect",
               fixture_text("searchlight.effect", {{"wh_ratio: { value: 1.5 }", ""}}));
  folder.write("fx/beam.effect.meta", R"({"uuid": "beam"})");
  const auto material = folder.write("materials/beam.mtl", R"({"_effectAsset": {"__uuid__": "beam"},
      "_techniqueData": {"0": {"props": {"light_radius": 0.9, "light_strength": 0.9,
      "light_color": {"r": 255, "g": 51, "b": 102, "a": 255}}}}})");
  const SceneFile file = SceneFile::parse(R"({size: [80, 40], draws: [{effect: fx}],
      effects: {fx: {type: spotlight, radius: 12, strength: 1, ambient: 0.3}}})");
  const auto shader = load_shader(material, {.uniforms = {{"ambient_strength", "0.25"}},
                                             .origin = [&](auto key) { return file.origin(key); }});
  const Result result = check_shader(*shader, {{"s", file.scene()}});
  EXPECT_TRUE(result.passed()) << result;
  EXPECT_EQ(parameter_in(result, "ambient"), "0.25 (--uniform, carried by ambient_strength)");
  EXPECT_EQ(parameter_in(result, "radius"), "12 (the scene, carried by light_radius)");
  EXPECT_THAT(parameter_in(result, "strength"), StartsWith("1 (the scene"));
  EXPECT_EQ(parameter_in(result, "color"),
            "[1, 0.2, 0.4] (" + material.string() + ":3, carried by light_color)");
  EXPECT_THAT(parameter_in(result, "center"), StartsWith("[50, 22] ("));
  EXPECT_THAT(parameter_in(result, "center"), HasSubstr("beam.effect:12"));
  EXPECT_EQ(parameter_in(result, "aspect"), "1 (spotlit's default, carried by wh_ratio)");
}

TEST(Binding, DetectsOnlyTheVariantsThatTheSceneLeavesOpen) {
  const auto verdict = [](const std::string& keys) {
    const SceneFile file = SceneFile::parse(
        "{size: [60, 40], draws: [{effect: fx, color: [1, 1, 1, 0.5]}], effects: {fx: {type: "
        "spotlight" +
        keys + "}}}");
    const auto shader =
        fixture("searchlight.effect", {}, {.origin = [&](auto key) { return file.origin(key); }});
    return validate_shader(*shader, {{"s", file.scene()}}, {test_device(), {.diagnose = false}});
  };
  EXPECT_EQ(parameter_in(verdict(""), "opaque"), "true (detected)");
  EXPECT_TRUE(verdict(", opaque: true").passed());
  EXPECT_EQ(verdict(", opaque: false").verdict(), Verdict::fail);
}

TEST(Binding, ProbesForVariantsThatTheSceneDoesNotShow) {
  const std::vector<NamedScene> solid{{"s", scene_with(Spotlight{.space = Space::ndc})}};
  const Result copied = check_shader(*fixture("searchlight.effect"), solid);
  EXPECT_EQ(parameter_in(copied, "opaque"), "true (detected)");
  EXPECT_EQ(parameter_in(copied, "ambient_inside"), "false (detected)");
  const Result mended =
      check_shader(*fixture("searchlight.effect",
                            {{"level, 1.0)", "level, paint.a)"}, {"if (gap > light_radius)", ""}}),
                   solid);
  EXPECT_EQ(parameter_in(mended, "opaque"), "false (detected)");
  EXPECT_EQ(parameter_in(mended, "ambient_inside"), "true (detected)");
}

TEST(Binding, NamesTheUniformThatReplacesAnIntensity) {
  const Scene scene = scene_with(
      Lighting{.space = Space::ndc, .lights = {{.position = Vec3{0, 0, 1}, .intensity = 0.5}}});
  Remarks remarks;
  with_shader_values(*fixture("lit_sprite.effect", {}, {.uniforms = {{"lightColor", "0.3"}}}),
                     scene, &remarks);
  EXPECT_THAT(parameter_in(remarks, "lights.0.intensity"), StartsWith("1 (--uniform"));
}

TEST(Binding, WarnsOfUniformsAndMacrosThatDoNothing) {
  const auto warnings = [](const std::shared_ptr<const Shader>& shader) {
    Remarks remarks;
    with_shader_values(*shader, scene_with(Spotlight{}), &remarks);
    return warnings_in(remarks);
  };
  EXPECT_THAT(warnings(parse_shader("uniform highp float u_time;\n"
                                    "void main() { gl_FragColor = vec4(1); }",
                                    "idle.frag")),
              ElementsAre("unused_uniform:1"));
  EXPECT_THAT(warnings(fixture("searchlight.effect", {},
                               {.defines = {{"USE_TEX", "1"}, {"USE_ALPHA_TEST", "1"}}})),
              ElementsAre("unused_define:0"));
}

TEST(Binding, FeedsInputsWhateverTheirLocations) {
  const auto shader = parse_shader(R"(#version 450
      layout(location = 3) in vec4 v_color; layout(location = 0) out vec4 color;
      void main() { color = v_color; })",
                                   "placed.frag");
  EXPECT_EQ(pixel_at(draw_with(shader, scene_with(Spotlight{})), 0, 0),
            (Pixel{204, 153, 102, 255}));
}

TEST(Binding, PutsALightAboveTheProjectedSprite) {
  const Scene scene = scene_with(Lighting{
      .space = Space::ndc,
      .ambient = grey(0.2),
      .lights = {{.position = Vec3{0.2, 0.1, 0.5}, .color = {1, 0.5, 0.2}, .intensity = 0.5}}});
  const Edits tinted{{"ambientLight.rgb", "ambientLight.rgb * lightColor.rgb"}};
  const Result result = check_shader(*fixture("lit_sprite.effect", tinted), {{"s", scene}});
  EXPECT_TRUE(result.passed()) << result;
  EXPECT_THAT(parameter_in(result, "eye"), HasSubstr("detected"));
  EXPECT_THAT(parameter_in(result, "lights.0.ambient"), StartsWith("0.2 (detected"));
  EXPECT_THAT(parameter_in(result, "lights.0.ambient"), HasSubstr("the scene, carried by"));
  EXPECT_EQ(parameter_in(result, "ambient"), "0 (detected: moved to the light)");
}

TEST(Binding, FeedsABlackAmbientWhereThereIsNoLight) {
  const auto shader = parse_shader(
      "uniform highp vec4 ambientLight; void main() { gl_FragColor = ambientLight; }", "dark.frag");
  Scene scene = scene_with(Lighting{.ambient = grey(0)});
  scene.background = grey(1);
  EXPECT_EQ(pixel_at(draw_with(shader, scene), 0, 0), (Pixel{0, 0, 0, 255}));
}

TEST(Binding, JudgesAKeyWithNoUniformAsAConstant) {
  const Scene scene = scene_with(Spotlight{.space = Space::ndc, .radius = 0.3, .feather = 0.4});
  const Result result = check_shader(*fixture("searchlight.effect"), {{"s", scene}});
  EXPECT_EQ(result.verdict(), Verdict::fail);
  EXPECT_THAT(first_cause(result), HasSubstr("feather is 0.1, not 0.4"));
  EXPECT_THAT(result.cases[0].notes.at(0), HasSubstr("constant in the shader: feather 0.4"));
}

TEST(Binding, NeedsAValueForEveryUniformOfAPlainShader) {
  const Scene scene = scene_with(Spotlight{.radius = 10});
  const auto outcome = [&](const ShaderOptions& options) {
    return refusal_of([&] {
      const auto shader = fixture("spotlight.frag", {{"u_radius", "reach"}}, options);
      EXPECT_TRUE(check_shader(*shader, {{"s", scene}}).passed());
    });
  };
  EXPECT_THAT(outcome({}), StartsWith("spotlight.frag:8: the uniform reach has no value"));

  EXPECT_EQ(outcome({.bindings = {{"reach", "radius"}}}), "accepted");
  EXPECT_EQ(outcome({.uniforms = {{"reach", "10"}}}), "accepted");
  EXPECT_THAT(outcome({.bindings = {{"reach", "radios"}}}), HasSubstr("did you mean 'radius'"));
  EXPECT_THAT(outcome({.uniforms = {{"raech", "1"}}}), HasSubstr("did you mean 'reach'"));
  EXPECT_THAT(outcome({.uniforms = {{"reach", "1, 2"}}}), HasSubstr("takes 1 number"));
  EXPECT_THAT(outcome({.uniforms = {{"reach", "far"}}}), HasSubstr("'far' is not a number"));
}

TEST(Binding, GivesAnEffectZeroWithAWarning) {
  const auto shader = parse_shader(
      effect_around(
          "uniform P { vec4 params; float lost; };\n"
          "void main() { gl_FragColor = params + lost; }",
          "{u_strength: {value: 1, target: params.y}, blue: {value: 0.2, target: params.z}}"),
      "e.effect");
  const Scene scene = scene_with(Spotlight{.strength = 0.6});
  EXPECT_EQ(pixel_at(draw_with(shader, scene), 1, 1), (Pixel{0, 153, 51, 255}));
  Remarks remarks;
  with_shader_values(*shader, scene, &remarks);
  EXPECT_THAT(warnings_in(remarks), ElementsAre("no_value:10"));
}

TEST(Binding, FeedsArraysStructsAndBlocks) {
  const auto shader = parse_shader(R"(#version 330
      struct Lamp { float power; }; uniform Lamp lamp; uniform int steps[2];
      layout(std140) uniform Block { vec3 tone; } block; uniform float kept = 0.5; out vec4 color;
      void main() { color = vec4(lamp.power, float(steps[1]) / 5.0, block.tone.b * kept, 1); })",
                                   "s.frag",
                                   {.bindings = {{"lamp.power", "strength"}},
                                    .uniforms = {{"steps", "[0, 2]"}, {"tone", "#000066"}}});
  EXPECT_EQ(pixel_at(draw_with(shader, scene_with(Spotlight{.strength = 0.6})), 0, 0),
            (Pixel{153, 102, 51, 255}));
}

TEST(Binding, AsksWhichOfSeveralEffects) {
  Scene scene = scene_with(Spotlight{});
  scene.effects["other"] = Lighting{};
  scene.draws.push_back({.size = Vec2{9, 9}, .effect = "other"});
  EXPECT_THAT(refusal_of([&] { draw_with(fixture("spotlight.frag"), scene); }),
              HasSubstr("--effect"));
  EXPECT_TRUE(
      check_shader(*fixture("spotlight.frag", {}, {.effect = "fx"}), {{"s", scene}}).passed());
}

}  // namespace
}  // namespace spotlit::test
