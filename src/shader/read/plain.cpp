#include <fmt/core.h>

#include <algorithm>

#include "glsl/outline.hpp"
#include "glsl/preprocess.hpp"
#include "glsl/rewrite.hpp"
#include "shader/read/read.hpp"

namespace spotlit::shader {
namespace {

/// A shader with no #version is GLSL ES 1.00, as in WebGL.
void read_version(glsl::Unit& unit, glsl::TokenSpan tokens) {
  unit.version = 100;
  const auto mark = std::ranges::adjacent_find(
      tokens, [](const auto& a, const auto& b) { return a.is("#") && b.is("version"); });
  if (mark == tokens.end()) return;
  const glsl::TokenSpan rest(mark + 2, tokens.end());
  const std::string version = glsl::spelling(rest.first(glsl::find_outer(rest, 0, {""})));
  unit.version = static_cast<int>(std::strtol(version.substr(0, 4).c_str(), nullptr, 10));
  unit.es = unit.version == 100 || version.ends_with(" es");
  if (unit.es ? unit.version != 100 && unit.version < 300 : unit.version < 330) {
    unit.fail(mark->used, fmt::format("#version {} is not supported; use 100, 300 es, or 330 or "
                                      "later",
                                      version));
  }
}

glsl::Unit vertex_stage_for(const glsl::Unit& fragment) {
  glsl::Unit unit{{fragment.files[0]}, fragment.version, fragment.es};
  const bool old = unit.version == 100;
  unit.tokens = glsl::code(fmt::format(R"(
      {0} vec2 a_position, a_uv0;
      {0} vec4 a_color;
      {1} vec2 v_uv;
      {1} vec4 v_color;
      {1} vec3 v_position, spotlit_uv_alpha;
      uniform vec2 spotlit_to_clip;
      uniform vec4 spotlit_to_space;
      void main() {{
        gl_Position = vec4(a_position * spotlit_to_clip - 1.0, 0.0, 1.0);
        v_uv = a_uv0;
        v_color = a_color;
        v_position = vec3(a_position * spotlit_to_space.xy + spotlit_to_space.zw, 0.0);
        spotlit_uv_alpha = vec3(a_uv0, a_color.a);
      }})",
                                       old ? "attribute" : "in", old ? "varying" : "out"));
  return unit;
}

void check_interface(const glsl::Unit& unit) {
  for (const glsl::Variable& input : glsl::used_inputs(unit.tokens)) {
    const std::string declared = input.type + " " + input.name;
    if (declared != "vec2 v_uv" && declared != "vec4 v_color" && declared != "vec3 v_position") {
      unit.fail(input.place,
                fmt::format("nothing supplies the input '{}'; a plain shader gets vec2 "
                            "v_uv, vec4 v_color and vec3 v_position",
                            declared));
    }
  }
  const auto outputs = glsl::globals_with(unit.tokens, "out");
  if (outputs.size() > 1) unit.fail(outputs[1].place, "a second output is not supported");
  if (!outputs.empty() && (outputs[0].type != "vec4" || outputs[0].declarator.size() > 1)) {
    unit.fail(outputs[0].place, "the output must be one vec4");
  }
}

/// The alpha test and `multiply` belong to a draw, so the user's shader need not know of them.
void add_draw_features(glsl::Unit& unit) {
  const auto outputs = glsl::globals_with(unit.tokens, "out");
  if (outputs.empty()) return;
  const glsl::Tokens after = glsl::code(fmt::format(R"(
      if (spotlit_alpha < spotlit_alpha_test) discard;
      if (spotlit_multiply) {{
        {0} = clamp({0}, 0.0, 1.0);
        {0}.rgb = mix(vec3(1.0), {0}.rgb, {0}.a);
      }})",
                                                    outputs[0].name));
  glsl::append(unit.tokens, glsl::code(R"(
      in highp vec3 spotlit_uv_alpha;
      uniform highp sampler2D spotlit_texture;
      uniform highp float spotlit_alpha_test;
      uniform bool spotlit_multiply;)"));
  glsl::wrap_main(unit, glsl::code(R"(
      highp float spotlit_alpha =
          texture(spotlit_texture, spotlit_uv_alpha.xy).a * spotlit_uv_alpha.z;)"),
                  after);
}

}  // namespace

void read_plain(Shader& shader, std::string_view text) {
  const glsl::Tokens tokens = glsl::lex(text, {0, 1});
  glsl::Unit unit{{shader.name}};
  read_version(unit, tokens);
  warn_of_idle_defines(shader, text);
  glsl::preprocess(unit, tokens, shader.options.defines);
  if (!glsl::mentions(unit.tokens, "main")) unit.fail({}, "the shader has no function 'main'");
  if (glsl::mentions(unit.tokens, "gl_Position")) {
    unit.fail({}, "this is a vertex shader; give the fragment shader");
  }
  shader.original = {vertex_stage_for(unit), unit};
  // Where an input may have a location, that refers to the user's vertex stage and not to ours.
  if (unit.version >= (unit.es ? 310 : 410) || !unit.extensions.empty())
    shader.original->fragment.tokens = glsl::without_layouts(unit.tokens);

  glsl::flatten_interface(unit);
  glsl::drop_unused_functions(unit);
  // Some desktop drivers still take the old names in later versions.
  if (unit.version == 100 || glsl::mentions(unit.tokens, "gl_FragColor") ||
      glsl::mentions(unit.tokens, "varying")) {
    glsl::modernize(unit, glsl::Stage::fragment);
  }
  check_interface(unit);
  shader.takes_tint = glsl::mentions(unit.tokens, "v_color");
  shader.full_stages = shader.stages = {vertex_stage_for(unit), unit};
  add_declared_inputs(shader);
  add_draw_features(shader.full_stages.fragment);
  assign_inputs(shader);
}

}  // namespace spotlit::shader
