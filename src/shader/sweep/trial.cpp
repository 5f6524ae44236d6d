#include "shader/sweep/trial.hpp"

#include <algorithm>

namespace spotlit::shader {
namespace {

const Values& middling_values(const Effect& kind) {
  static const Values spotlight{
      {"center", {0.13, -0.08}}, {"radius", {0.4}},   {"feather", {0.3}},
      {"aspect", {1}},           {"strength", {0.9}}, {"ambient", {0.2}},
      {"color", {1, 1, 1, 1}},   {"opaque", {0}},     {"ambient_inside", {1}}};
  static const Values lighting{{"ambient", {0.2, 0.22, 0.25}},
                               {"shininess", {24}},
                               {"specular", {0.6}},
                               {"eye", {0.1, -0.2, 1.5}},
                               {"light.position", {0.3, 0.2, 0.6}},
                               {"light.direction", {-0.4, -0.3, -1}},
                               {"light.color", {0.8, 0.7, 0.55}},
                               {"light.intensity", {0.85}},
                               {"light.ambient", {0.08, 0.06, 0.1}},
                               {"light.radius", {0.7}},
                               {"light.feather", {0.5}},
                               {"light.falloff", {1.1, 0.3, 0.5}},
                               {"light.cone.direction", {-0.2, -0.1, -1}},
                               {"light.cone.inner", {30}},
                               {"light.cone.outer", {55}}};
  return std::holds_alternative<Spotlight>(kind) ? spotlight : lighting;
}

/// A shader that declares an aspect and ignores it is wrong on nearly every screen.
bool is_swept(const Carrier& carrier) {
  return (carrier.input->used || carrier.key == "aspect") && !carrier.input->from_command_line;
}

/// From ndc, as Values have it.
Numbers in_space(Numbers value, std::string_view key, Space space, const Canvas& canvas) {
  const std::string_view leaf = leaf_of(key);
  if (leaf == "position") {
    // Further lights stand apart from the first.
    const auto index = static_cast<double>(*light_of(key));
    value[0] -= 0.45 * index;
    value[1] -= 0.3 * index;
  }
  if (space == Space::ndc) {
    if (leaf == "aspect") value[0] *= 1.0 * canvas.width / canvas.height;
    return value;
  }
  const double unit = canvas.height / 2.0;
  if (leaf == "center" || leaf == "position" || leaf == "eye") {
    value[0] = (value[0] + 1) * canvas.width / 2;
    value[1] = (1 - value[1]) * unit;
    if (value.size() == 3) value[2] *= unit;
  }
  if (leaf.ends_with("direction")) value[1] = -value[1];
  if (leaf == "radius" || leaf == "feather") value[0] *= unit;
  if (leaf == "falloff") value = {value[0], value[1] / unit, value[2] / (unit * unit)};
  return value;
}

void set_swept_values(const Shader& shader, Effect& effect, const Values& changes,
                      const Canvas& canvas) {
  for (const Carrier& carrier : swept_carriers(shader, effect)) {
    const std::string_view leaf = leaf_of(carrier.key);
    const bool other_kind_of_light =
        (leaf == "position" || leaf == "direction") && value_of(effect, carrier.key).empty();
    for (const Values* values : {&middling_values(effect), &changes}) {
      const auto found = std::ranges::find(*values, trial_key(carrier), &Values::value_type::first);
      if (found == values->end() || other_kind_of_light) continue;
      Numbers value = in_space(found->second, carrier.key, space_of(effect), canvas);
      value.resize(std::min(value.size(), carrier.components()));
      set_value(effect, carrier.key, value);
    }
  }
}

}  // namespace

std::vector<Carrier> swept_carriers(const Shader& shader, const Effect& kind) {
  std::vector<Carrier> carriers = carriers_of(shader, kind);
  for (const Carrier& carrier : std::vector(carriers)) {
    if (carrier.conversion != Carrier::Conversion::light_color) continue;
    carriers.push_back({carrier.input, "lights.0.intensity", {}});
  }
  std::erase_if(carriers, [](const Carrier& carrier) { return !is_swept(carrier); });
  return carriers;
}

std::string trial_key(const Carrier& carrier) {
  return (light_of(carrier.key) ? "light." : "") + std::string(leaf_of(carrier.key));
}

BoundTrial bind_trial(const Shader& shader, const Trial& trial, const Model& model) {
  const Canvas canvas = canvas_of(shader, trial.scene);
  Binding binding = bind_fresh(shader, model.constants, canvas);
  binding.name = stand_in_name;
  for (const std::string& key : model.fitted) {
    if (!model.depth_at_fitting || (key != "eye" && leaf_of(key) != "position")) continue;
    Numbers point = value_of(*binding.effect, key);
    point[2] += *model.depth_at_fitting - sprite_depth(space_of(*binding.effect), canvas);
    set_value(*binding.effect, key, point);
  }
  if (trial.values) set_swept_values(shader, *binding.effect, *trial.values, canvas);
  binding.effect = model.variant.applied_to(*binding.effect, canvas);
  Scene scene = bound_scene(shader, trial.scene, binding);
  scene.filtering = model.filtering;
  return {std::move(scene), std::move(binding)};
}

}  // namespace spotlit::shader
