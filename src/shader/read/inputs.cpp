#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cocos/document.hpp"
#include "glsl/outline.hpp"
#include "glsl/rewrite.hpp"
#include "io/scene/value.hpp"
#include "shader/bind/carriers.hpp"
#include "shader/read/read.hpp"
#include "spotlit/image_file.hpp"
#include "spotlit/spelling.hpp"

namespace spotlit::shader {
namespace {

constexpr std::size_t most_uniforms = 1024;

/// Nothing for a struct, whose members the driver lists.
std::optional<std::size_t> components_of(std::string_view type) {
  if (type == "float" || type == "int" || type == "uint" || type == "bool") return 1;
  if (type.ends_with("vec2") || type.ends_with("vec3") || type.ends_with("vec4")) {
    return type.back() - '0';
  }
  if (type.starts_with("mat") || type.find("sampler") != type.npos) return 0;
  return std::nullopt;
}

struct Uses {
  int declarations = 0;
  int mentions = 0;
  int without_alpha = 0;
};

std::map<std::string, Uses> count_uses(const Stages& stages) {
  std::map<std::string, Uses> uses;
  for (const glsl::Unit* unit : {&stages.vertex, &stages.fragment}) {
    const glsl::Tokens& tokens = unit->tokens;
    for (const auto& uniform : glsl::globals_with(tokens, "uniform"))
      ++uses[uniform.name].declarations;
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
      if (!tokens[i].is_word()) continue;
      Uses& name = uses[tokens[i].text];
      ++name.mentions;
      if (tokens[i + 1].is(".") && tokens[i + 2].text.find_first_of("awq") == std::string::npos) {
        ++name.without_alpha;
      }
    }
  }
  return uses;
}

Input input_of(const glsl::Unit& unit, const glsl::Variable& uniform, const Uses& uses) {
  if (uniform.type != "sampler2D" && uniform.type.find("sampler") != std::string::npos &&
      uses.mentions > uses.declarations) {
    unit.fail(uniform.place, fmt::format("{} is not supported, only sampler2D", uniform.type));
  }
  const bool renamed = uniform.name.starts_with(glsl::renamed_prefix);
  return {.name = uniform.name.substr(renamed ? glsl::renamed_prefix.size() : 0),
          .uniform = uniform.name,
          .size = uniform.declarator.size() > 1 ? 0 : *components_of(uniform.type),
          .file = unit.files.at(uniform.place.file),
          .line = uniform.place.line,
          .is_sampler = uniform.type == "sampler2D",
          .used = uses.mentions > uses.declarations,
          .alpha_read = uses.mentions > uses.declarations + uses.without_alpha,
          .initialized = !uniform.initializer.empty()};
}

Input& input_named(Shader& shader, const std::string& name, const char* option) {
  std::vector<Input>& inputs = shader.inputs;
  if (const auto found = std::ranges::find(inputs, name, &Input::name); found != inputs.end()) {
    return *found;
  }
  // An array's element or a struct's member.
  const std::string whole = name.substr(0, name.find_first_of(".["));
  if (whole != name && glsl::mentions(shader.stages.fragment.tokens, whole)) {
    for (Input& input : inputs) input.initialized = input.initialized || input.name == whole;
    return inputs.emplace_back(Input{.name = name, .uniform = name, .file = shader.name});
  }
  std::vector<std::string_view> known;
  known.reserve(inputs.size());
  for (const Input& input : inputs) known.emplace_back(input.name);
  throw Error(ErrorKind::bad_input, fmt::format("{}: {} has no uniform '{}'{}", option, shader.name,
                                                name, suggestion(name, known)));
}

Numbers parse_numbers(const std::string& text, const std::string& label) {
  const std::optional<Color> color = io::hex_color(text);
  if (!color)
    return cocos::numbers_of(cocos::parse_document("[" + text + "]", label)->root(), label);
  Numbers channels{color->r, color->g, color->b, color->a};
  channels.resize(text.size() / 2);  // The alpha only if it was written.
  return channels;
}

void set_from_command_line(Input& input, const std::string& text) {
  const std::string label = fmt::format("--uniform {}={}", input.name, text);
  input.source = "--uniform";
  input.from_command_line = true;
  if (input.is_sampler) {
    input.image = Texture(read_image(text));
    input.role.clear();
    return;
  }
  Numbers value = parse_numbers(text, label);
  // As in a scene file, one number is a grey, and a colour is opaque.
  if (value.size() == 1 && input.size > 1)
    value.resize(std::min<std::size_t>(input.size, 3), value[0]);
  if (value.size() == 3 && input.size == 4) value.push_back(1);
  if (value.empty() || (input.size > 0 && value.size() != input.size)) {
    throw Error(ErrorKind::bad_input, fmt::format("{}: the uniform takes {} number{}", label,
                                                  input.size, input.size == 1 ? "" : "s"));
  }
  input.value = std::move(value);
}

}  // namespace

void add_declared_inputs(Shader& shader) {
  auto uses = count_uses(shader.stages);
  std::set<std::string> seen;
  for (const Stages* stages : {&shader.stages, &shader.full_stages}) {
    for (const glsl::Unit* unit : {&stages->fragment, &stages->vertex}) {
      for (const glsl::Variable& uniform : glsl::globals_with(unit->tokens, "uniform")) {
        const bool own = uniform.name.starts_with("spotlit_to_");  // See vertex_stage_for().
        if (own || !components_of(uniform.type) || !seen.insert(uniform.name).second) continue;
        if (shader.inputs.size() == most_uniforms) {
          unit->fail(uniform.place,
                     fmt::format("this is past the limit of {} uniforms", most_uniforms));
        }
        shader.inputs.push_back(input_of(*unit, uniform, uses[uniform.name]));
      }
    }
  }
}

void assign_inputs(Shader& shader) {
  for (Input& input : shader.inputs) input.role = role_by_name(input, shader.cocos.has_value());
  for (const auto& [name, key] : shader.options.bindings) {
    Input& input = input_named(shader, name, "--bind");
    input.role = role_by_key(input, key);
  }
  for (const auto& [name, text] : shader.options.uniforms) {
    Input& input = input_named(shader, name, "--uniform");
    set_from_command_line(input, text);
    if (input.is_sampler) shader.images.emplace_back(text);
  }
}

}  // namespace spotlit::shader
