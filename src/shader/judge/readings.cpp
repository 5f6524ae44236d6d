#include "shader/judge/readings.hpp"

#include <array>

#include "validate/fitting/fit.hpp"

namespace spotlit::shader {
namespace {

/// Doubles the readings for a switch that neither the scene nor a uniform settles.
void add_switch(std::vector<Reading>& readings, const Shader& shader, const char* key) {
  const Binding& first = readings.front().binding;
  if (!first.effect || !is_key_of(*first.effect, key) || first.is_set(key) ||
      carrier_of(carriers_of(shader, *first.effect), key) != nullptr) {
    return;
  }
  for (Reading& reading : readings) reading.binding.sources[key] = switch_source(true);
  for (Reading other : std::vector(readings)) {
    reverse_switch(*other.binding.effect, key);
    readings.push_back(std::move(other));
  }
}

std::vector<Reading> readings_of(const Shader& shader, const Scene& scene, const Binding& binding) {
  std::vector<Reading> readings;
  for (const Variant& variant : variants_of(shader, binding)) {
    Binding& added = readings.emplace_back(Reading{binding, variant}).binding;
    if (added.effect) added.effect = variant.applied_to(*added.effect, canvas_of(shader, scene));
    note_variant(added, variant);
  }
  for (const char* key : switch_keys) add_switch(readings, shader, key);
  readings.front().usual = true;
  for (Reading& reading : readings) reading.scene = bound_scene(shader, scene, reading.binding);
  return readings;
}

/// The binding with values under which the variants differ, as far as uniforms can bring that
/// about: a weak light in view, or a coloured one.
Binding revealing(const Shader& shader, Binding binding, const Canvas& canvas) {
  Effect& effect = *binding.effect;
  const std::vector<Carrier> carriers = carriers_of(shader, effect);
  const auto set = [&](const char* key, const Numbers& value) {
    if (carrier_of(carriers, key) != nullptr) set_value(effect, key, value);
  };
  if (std::holds_alternative<Lighting>(effect)) {
    set("ambient", {0.3});
    set("lights.0.color", {0.2, 0.3, 0.5});
    return binding;
  }
  const Effect usual =
      with_frame_defaults(Spotlight{.space = space_of(effect)}, canvas.width, canvas.height);
  set("center", value_of(usual, "center"));
  set("radius", {3 * value_of(usual, "radius").at(0)});
  set("color", {1});
  set("strength", {0});
  set("ambient", {value_of(effect, "strength").at(0) + 0.5});
  return binding;
}

/// A translucent sheet over a frame of the scene's size, for which a constant may have been
/// written.
Scene sheet_for(const Shader& shader, const Scene& scene, const Binding& binding) {
  constexpr std::array<std::uint8_t, 4> texel{110, 90, 70, 128};
  Draw sheet{.size = Vec2{1.0 * scene.width, 1.0 * scene.height}, .effect = binding.name};
  if (shader.uses("texture")) {
    sheet.texture = Texture(ImageView{texel.data(), 1, 1});
  } else if (shader.takes_tint) {
    sheet.color = {0.4, 0.35, 0.3, 0.5};
  }
  return {.width = scene.width,
          .height = scene.height,
          .background = {0.2, 0.4, 0.9, 1},
          .effects = scene.effects,
          .draws = {sheet}};
}

double misfit_of(const Scene& scene, ImageView picture) {
  return validation::misfit({{with_likely_filtering(scene), picture}});
}

/// Constants may keep the light above the ambient even in the revealing picture.
void note_unseen_switch(std::vector<Reading>& readings, const Effect& revealed) {
  const auto* spot = std::get_if<Spotlight>(&revealed);
  if (spot == nullptr || spot->strength < spot->ambient) return;
  for (Reading& reading : readings) {
    const auto inside = reading.binding.sources.find("ambient_inside");
    if (inside != reading.binding.sources.end() && inside->second.from_pictures) {
      inside->second = switch_source(false);
    }
  }
}

}  // namespace

Scene with_likely_filtering(Scene scene) {
  scene.filtering = scene.filtering.value_or(Filtering::straight);
  return scene;
}

std::vector<Reading> ranked_readings(Examiner& examiner, const Scene& scene, const Binding& binding,
                                     ImageView picture) {
  const Shader& shader = examiner.shader();
  std::vector<Reading> readings = readings_of(shader, scene, binding);
  if (readings.size() == 1) return readings;

  // The scene's own picture may not show a variant, so a second is drawn that does.
  const Binding revealed = revealing(shader, binding, canvas_of(shader, scene));
  const Scene sheet = sheet_for(shader, scene, binding);
  const Image sheet_picture = examiner.paint(sheet, revealed);
  const std::vector<Reading> of_sheet = readings_of(shader, sheet, revealed);
  note_unseen_switch(readings, *revealed.effect);

  // A reading passes a likelier one only if the pictures clearly favour it.
  constexpr double handicap_a_place = 0.05;
  std::multimap<double, Reading> ranked;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const double misfit =
        misfit_of(readings[i].scene, picture) + misfit_of(of_sheet[i].scene, sheet_picture.view());
    ranked.emplace(misfit * (1 + handicap_a_place * static_cast<double>(i)),
                   std::move(readings[i]));
  }
  readings.clear();
  for (auto& [score, reading] : ranked) readings.push_back(std::move(reading));
  return readings;
}

}  // namespace spotlit::shader
