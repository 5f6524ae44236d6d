#include "shader/bind/parameters.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "validate/words.hpp"

namespace spotlit::shader {
namespace {

void describe_keys(Remarks& remarks, const Binding& binding, std::vector<Carrier> carriers,
                   const Canvas& canvas) {
  const Effect effect = with_frame_defaults(*binding.effect, canvas.width, canvas.height);
  std::vector<std::string_view> keys = keys_of(effect);
  for (Carrier& carrier : carriers) {
    const bool tinted = carrier.conversion == Carrier::Conversion::ambient &&
                        binding.is_set("lights.0.ambient") &&
                        is_black(std::get<Lighting>(effect).ambient);
    if (tinted) carrier.key = "lights.0.ambient";
    if (light_of(carrier.key) > 0U) keys.emplace_back(carrier.key);
  }
  for (const std::string_view key : keys) {
    if (!is_relevant(binding, carriers, effect, key)) continue;
    Source source =
        binding.is_set(key) ? binding.sources.find(key)->second : Source{"spotlit's default"};
    if (const Carrier* carrier = carrier_of(carriers, key)) {
      source.text += ", carried by " + carrier->input->name;
    } else if (!source.from_pictures) {
      source.text += constant_remark;
    }
    remarks.parameters.push_back({std::string(key), format_value(effect, key), source.text});
  }
}

void describe_foreign(Remarks& remarks, const Input& input) {
  if (!input.source.empty()) {
    remarks.parameters.push_back(
        {input.name, input.is_sampler ? "an image" : validation::values_text(input.value),
         input.source});
  } else if (!input.initialized) {
    add_warning(remarks, {"no_value",
                          fmt::format("the uniform {} has no value, so it is {}; give it one with "
                                      "--uniform",
                                      input.name, input.is_sampler ? "white" : "zero"),
                          input.file, input.line});
  }
}

void warn_of_unused(Remarks& remarks, const Input& input) {
  add_warning(remarks, {"unused_uniform",
                        fmt::format("{} is declared but never used, so changing it does nothing",
                                    input.name),
                        input.file, input.line});
}

}  // namespace

void add_note(Remarks& remarks, std::string note) {
  if (std::ranges::count(remarks.notes, note) == 0) remarks.notes.push_back(std::move(note));
}

void add_warning(Remarks& remarks, const Warning& warning) {
  if (std::ranges::none_of(remarks.warnings, [&](const Warning& other) {
        return other.text == warning.text && other.line == warning.line;
      })) {
    remarks.warnings.push_back(warning);
  }
}

bool is_relevant(const Binding& binding, const std::vector<Carrier>& carriers, const Effect& effect,
                 std::string_view key) {
  if (value_of(effect, key).empty()) return false;
  const std::string_view leaf = leaf_of(key);
  const bool usually_idle =
      light_of(key) && leaf != "position" && leaf != "direction" && leaf != "color";
  return !usually_idle || binding.is_set(key) || carrier_of(carriers, key) != nullptr;
}

void describe_parameters(Remarks& remarks, const Shader& shader, const Binding& binding,
                         const Canvas& canvas) {
  const auto carriers =
      binding.effect ? carriers_of(shader, *binding.effect) : std::vector<Carrier>{};
  if (binding.effect) describe_keys(remarks, binding, carriers, canvas);
  for (const Carrier& carrier : carriers) {
    if (!carrier.input->used) warn_of_unused(remarks, *carrier.input);
  }
  for (const Input& input : shader.inputs) {
    if (!is_foreign(input, carriers)) continue;
    if (input.used) {
      describe_foreign(remarks, input);
    } else if (!shader.cocos && input.source.empty() && !input.initialized) {
      warn_of_unused(remarks, input);
    }
  }
  if (shader.alpha_test > 0) {
    remarks.parameters.push_back(
        {"alpha_test", validation::values_text({shader.alpha_test}),
         shader.input_for("alpha_test")->source + ", for draws with none"});
  }
}

}  // namespace spotlit::shader

namespace spotlit {

Scene with_shader_values(const Shader& shader, Scene scene, Remarks* remarks) {
  const shader::Binding binding = shader::bind(shader, scene);
  if (remarks != nullptr) {
    *remarks = shader.remarks;
    describe_parameters(*remarks, shader, binding, shader::canvas_of(shader, scene));
  }
  return bound_scene(shader, std::move(scene), binding);
}

}  // namespace spotlit
