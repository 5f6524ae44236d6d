#include "shader/sweep/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shader/bind/parameters.hpp"
#include "shader/bind/recognize.hpp"
#include "shader/judge/notes.hpp"

namespace spotlit::shader {
namespace {

std::string kind_name(const Effect& effect) {
  const auto* lighting = std::get_if<Lighting>(&effect);
  return fmt::format("{} in {}",
                     lighting == nullptr                       ? "spotlight"
                     : lighting->highlight == Highlight::phong ? "phong"
                                                               : "blinn_phong",
                     space_of(effect) == Space::ndc ? "ndc" : "pixels");
}

/// What the shader was recognised as and, since a pass holds only if they were meant, its
/// constants.
std::vector<std::string> leading_notes(const Model& model, const Effect& effect) {
  std::vector<std::string> notes{fmt::format("Recognised as {}.", kind_name(effect))};
  std::string list;
  for (const std::string& fitted : model.fitted) {
    const std::string key = model.applied_key(fitted);
    list += fmt::format("{}{} {}", list.empty() ? "" : ", ", key, format_value(effect, key));
  }
  if (list.empty()) return notes;
  notes.push_back(
      fmt::format("Check that you meant these constants: {}. No uniform carries them, so they were "
                  "fitted to the shader's own pictures; a scene would test them.",
                  list));
  return notes;
}

void note_switches(Binding& binding, const Shader& shader, const Model& model,
                   const std::vector<Trial>& trials) {
  const bool weak_light_seen = std::ranges::any_of(trials, [&](const Trial& trial) {
    const auto tried = std::get<Spotlight>(*bind_trial(shader, trial, model).binding.effect);
    return tried.strength < tried.ambient;
  });
  const std::vector<Carrier> carriers = carriers_of(shader, model.constants);
  for (const std::string_view key : switch_keys) {
    if (carrier_of(carriers, key) != nullptr) continue;
    binding.sources.emplace(key, switch_source(key == "opaque" || weak_light_seen));
  }
}

void describe_aspect(Remarks& remarks, const Spotlight& spot) {
  add_note(remarks,
           fmt::format("The aspect is the constant {:g}, so the light is {}.", *spot.aspect,
                       spot.space == Space::ndc ? "round only on a screen of that shape"
                                                : "an ellipse on every screen"));
}

void describe_normals(Remarks& remarks, const Shader& shader, Space space) {
  const char* text = space == Space::ndc
                         ? "reads normal maps for y up, which is right in ndc. In pixels, their "
                           "green would be flipped"
                         : "reads normal maps for y down, which is right in pixels. In ndc, their "
                           "green would be flipped";
  if (shader.cocos || space == space_of(recognize(shader).candidates.front())) {
    return add_note(remarks, fmt::format("It {}.", text));
  }
  add_warning(remarks, {"other_space",
                        fmt::format("it {}, and that is the space that its uniforms suggest; give "
                                    "a scene to say which is meant",
                                    text),
                        shader.name});
}

}  // namespace

void describe_model(Remarks& remarks, const Shader& shader, const Model& model,
                    const std::vector<Trial>& trials) {
  const Trial own_values{"", trials.at(0).scene, std::nullopt};
  Binding binding = bind_trial(shader, own_values, model).binding;
  const Effect& effect = *binding.effect;
  const std::vector<std::string> leading = leading_notes(model, effect);
  remarks.notes.insert(remarks.notes.begin(), leading.begin(), leading.end());
  describe_variant(remarks, effect, model.variant);

  for (const std::string& key : model.fitted) {
    binding.sources[key] = {fmt::format("fitted{}", constant_remark), true};
  }
  note_variant(binding, model.variant);
  if (const auto* spot = std::get_if<Spotlight>(&effect)) {
    note_switches(binding, shader, model, trials);
    if (model.is_fitted("aspect")) describe_aspect(remarks, *spot);
  }
  if (shader.input_for("texture") == nullptr) add_note(remarks, "It takes no texture.");
  if (shader.uses("normal_map")) describe_normals(remarks, shader, space_of(effect));
  if (!shader.takes_tint) add_note(remarks, "It takes no tint, so none was tried.");
  describe_parameters(remarks, shader, binding, canvas_of(shader, own_values.scene));
}

}  // namespace spotlit::shader
