#include "shader/fixtures.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace spotlit::test {

std::filesystem::path source_file(const std::string& name) {
  const char* root = std::getenv("SPOTLIT_SOURCE");
  return std::filesystem::path(root != nullptr ? root : SPOTLIT_SOURCE_DIR) / name;
}

std::string fixture_text(const std::string& name, const Edits& edits) {
  std::string text = read_file(source_file("tests/shader/data/" + name), limits::shader_bytes);
  for (const auto& [old, replacement] : edits) {
    EXPECT_THAT(text, HasSubstr(old));
    for (auto at = text.find(old); at != text.npos; at = text.find(old, at + replacement.size())) {
      text.replace(at, old.size(), replacement);
    }
  }
  return text;
}

std::shared_ptr<const Shader> fixture(const std::string& name, const Edits& edits,
                                      const ShaderOptions& options) {
  return parse_shader(fixture_text(name, edits), name, options);
}

Edits as_constants(const Edits& uniforms) {
  Edits edits;
  std::string constants;
  for (const auto& [declaration, value] : uniforms) {
    edits.emplace_back(fmt::format("    {};\n", declaration), "");
    constants += fmt::format("const {} = {};\n", declaration, value);
  }
  edits.emplace_back("  };\n", "  };\n" + constants);
  return edits;
}

std::string effect_around(const std::string& fragment, const std::string& properties) {
  return R"(CCEffect %{
  techniques: [{passes: [{vert: vs, frag: fs, properties: )" +
         properties + R"(}]}]
}%
CCProgram vs %{
  #include <cc-global>
  in vec3 a_position; in vec2 a_uv0; in vec4 a_color; out vec2 at; out vec4 tint;
  void main() { at = a_uv0; tint = a_color; gl_Position = cc_matViewProj * vec4(a_position, 1); }
}%
CCProgram fs %{ precision highp float; in vec2 at; in vec4 tint;
)" + fragment +
         "\n}%\n";
}

GlOptions test_device() {
  const char* device = std::getenv("SPOTLIT_DEVICE");
  return {.device = device != nullptr ? device : ""};
}

Result check_shader(const Shader& shader, const std::vector<NamedScene>& scenes) {
  return validate_shader(shader, scenes, {test_device()});
}

Image draw_with(const std::shared_ptr<const Shader>& shader, const Scene& scene) {
  RendererOptions options{.backend = Backend::gl, .gl = test_device()};
  options.gl.shader = shader;
  return Renderer(options).render(scene);
}

Scene scene_with(const Effect& effect) {
  return {.width = 64,
          .height = 48,
          .effects = {{"fx", effect}},
          .draws = {{.color = {0.8, 0.6, 0.4}, .effect = "fx"}}};
}

std::string parameter_in(const Remarks& remarks, const std::string& name) {
  for (const ParameterSource& parameter : remarks.parameters) {
    if (parameter.name == name) return parameter.value + " (" + parameter.source + ")";
  }
  return "absent";
}

std::vector<std::string> warnings_in(const Remarks& remarks) {
  std::vector<std::string> found;
  found.reserve(remarks.warnings.size());
  for (const Warning& warning : remarks.warnings) {
    found.push_back(warning.id + ':' + std::to_string(warning.line));
  }
  return found;
}

std::string notes_of(const Result& result) { return testing::PrintToString(result.notes); }

std::string first_cause(const Result& result) {
  for (const Case& judged : result.cases) {
    if (!judged.causes.empty()) return judged.causes[0].text;
  }
  return "none";
}

}  // namespace spotlit::test
