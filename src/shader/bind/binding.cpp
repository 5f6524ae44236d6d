#include "shader/bind/binding.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shader/bind/recognize.hpp"
#include "spotlit/spelling.hpp"

namespace spotlit::shader {
namespace {

std::string choose_effect(const Shader& shader, const Scene& scene) {
  const std::string& asked = shader.options.effect;
  std::vector<std::string_view> used;
  for (const auto& [name, effect] : scene.effects) {
    if (std::ranges::find(scene.draws, name, &Draw::effect) != scene.draws.end()) {
      used.emplace_back(name);
    }
  }
  if (!asked.empty()) {
    if (std::ranges::count(used, asked) > 0) return asked;
    throw Error(ErrorKind::bad_input, fmt::format("--effect: no draw of the scene has an effect "
                                                  "named '{}'{}",
                                                  asked, suggestion(asked, used)));
  }
  if (used.size() < 2) return used.empty() ? "" : std::string(used[0]);
  throw Error(ErrorKind::bad_input,
              fmt::format("the scene has several effects, such as '{}' and '{}'; say with --effect "
                          "which one the shader stands in for",
                          used[0], used[1]));
}

void note_written_keys(const Shader& shader, Binding& binding,
                       const std::vector<Carrier>& carriers) {
  const Effect& effect = *binding.effect;
  Effect fresh = Spotlight{};
  if (const auto* lighting = std::get_if<Lighting>(&effect)) {
    fresh = Lighting{.lights = std::vector<Light>(lighting->lights.size())};
  }
  std::vector<std::string_view> keys = keys_of(effect);
  for (const Carrier& carrier : carriers) keys.emplace_back(carrier.key);
  for (const std::string_view key : keys) {
    Origin origin = value_of(effect, key) == value_of(fresh, key) ? Origin::unset : Origin::file;
    if (shader.options.origin) {
      origin = shader.options.origin(fmt::format("effects.{}.{}", binding.name, key));
    }
    if (origin == Origin::unset) continue;
    binding.sources.emplace(key, Source{origin == Origin::file ? "the scene" : "--set"});
  }
}

bool has_light_ambient(const Effect& effect) {
  const std::vector<Light>& lights = std::get<Lighting>(effect).lights;
  return !lights.empty() && !is_black(lights[0].ambient);
}

/// Gives the keys that are still unset the inputs' own values; the command line's replace any.
void fill_from_inputs(Binding& binding, const std::vector<Carrier>& carriers,
                      const Canvas& canvas) {
  for (const Carrier& carrier : carriers) {
    const Input& input = *carrier.input;
    // A scene that gives the light an ambient has chosen the tinted form.
    const bool tinted = carrier.conversion == Carrier::Conversion::ambient &&
                        binding.is_set("lights.0.ambient") && has_light_ambient(*binding.effect);
    if (tinted && !binding.is_set("ambient")) set_value(*binding.effect, "ambient", {0});
    const Carrier target = tinted ? Carrier{&input, "lights.0.ambient", {}} : carrier;
    if (input.value.empty() || (binding.is_set(target.key) && !input.from_command_line)) continue;
    const bool directional =
        leaf_of(carrier.key) == "position" && value_of(*binding.effect, carrier.key).empty();
    if (directional) continue;
    adopt_value(target, *binding.effect, canvas);
    binding.sources[target.key] = {input.source};
    if (carrier.conversion == Carrier::Conversion::light_color && input.from_command_line)
      binding.sources["lights.0.intensity"] = {input.source};
  }
}

}  // namespace

Binding bind_fresh(const Shader& shader, Effect effect, const Canvas& canvas) {
  const std::vector<Carrier> carriers = carriers_of(shader, effect);
  add_missing_lights(effect, carriers, canvas, 1);
  if (auto* lighting = std::get_if<Lighting>(&effect); lighting && lighting->lights.empty()) {
    lighting->lights.push_back(stand_in_light(lighting->space, canvas));
  }
  Binding binding{.effect = std::move(effect)};
  fill_from_inputs(binding, carriers, canvas);
  return binding;
}

Binding bind(const Shader& shader, const Scene& scene) {
  const Canvas canvas = canvas_of(shader, scene);
  Binding binding{choose_effect(shader, scene)};
  if (binding.name.empty()) {
    const Recognition guess = recognize(shader);
    return guess.named ? bind_fresh(shader, guess.candidates.front(), canvas) : binding;
  }
  binding.effect = scene.effects.at(binding.name);
  const std::vector<Carrier> carriers = carriers_of(shader, *binding.effect);
  note_written_keys(shader, binding, carriers);
  const auto* lighting = std::get_if<Lighting>(&*binding.effect);
  const bool lights_unset =
      lighting != nullptr && lighting->lights.empty() && shader.options.origin &&
      shader.options.origin("effects." + binding.name + ".lights") == Origin::unset;
  if (lights_unset) add_missing_lights(*binding.effect, carriers, canvas, 1);
  fill_from_inputs(binding, carriers, canvas);
  return binding;
}

std::string bound_name(const Binding& binding) {
  return binding.name.empty() && binding.effect ? stand_in_name : binding.name;
}

Scene bound_scene(const Shader& shader, Scene scene, const Binding& binding) {
  const std::string name = bound_name(binding);
  if (binding.effect) scene.effects.insert_or_assign(name, *binding.effect);
  for (Draw& draw : scene.draws) {
    if (draw.effect != binding.name) continue;
    draw.effect = name;
    if (draw.alpha_test == 0) draw.alpha_test = shader.alpha_test;
  }
  return scene;
}

}  // namespace spotlit::shader
