#include <algorithm>

#include "shader/examiner.hpp"
#include "shader/recognize.hpp"
#include "shader/remarks.hpp"
#include "validate/fitting/fit.hpp"

namespace spotlit::shader {
namespace {

/// One way in which the shader may be right.
struct Reading {
  Binding binding;
  Variant variant;
  Scene scene{};
  double misfit = 0;
  bool likeliest = false;
};

/// Doubles the readings for a switch that neither the scene nor a uniform settles.
void add_switch(std::vector<Reading>& readings, const Shader& shader, const char* key) {
  const Binding& first = readings.front().binding;
  if (!first.effect || !is_key_of(*first.effect, key) || first.is_set(key) ||
      carrier_of(carriers_of(shader, *first.effect), key) != nullptr) {
    return;
  }
  for (Reading& reading : readings) reading.binding.sources[key] = "detected";
  for (Reading other : std::vector(readings)) {
    set_value(*other.binding.effect, key, {1 - value_of(*other.binding.effect, key).at(0)});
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
  add_switch(readings, shader, "opaque");
  add_switch(readings, shader, "ambient_inside");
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

double misfit_of(Scene scene, ImageView picture) {
  scene.filtering = scene.filtering.value_or(Filtering::straight);
  return validation::misfit({{std::move(scene), picture}});
}

/// Puts a reading ahead of the likeliest one only where pictures clearly favour it. The scene's own
/// may not show a variant, so a second is drawn that does.
void rank(std::vector<Reading>& readings, Examiner& examiner, const Scene& scene,
          const Binding& binding, ImageView picture) {
  if (readings.size() == 1) return;
  const Shader& shader = examiner.shader();
  const Binding probed = revealing(shader, binding, canvas_of(shader, scene));
  const Scene sheet = sheet_for(shader, scene, binding);
  const Image probe = examiner.paint(sheet, probed);
  const std::vector<Reading> expected = readings_of(shader, sheet, probed);
  const auto* spot = std::get_if<Spotlight>(&*probed.effect);
  double handicap = 1;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    Reading& reading = readings[i];
    reading.misfit =
        handicap * (misfit_of(reading.scene, picture) + misfit_of(expected[i].scene, probe.view()));
    handicap += 0.05;
    const auto inside = reading.binding.sources.find("ambient_inside");
    if (spot != nullptr && spot->strength >= spot->ambient &&
        inside != reading.binding.sources.end() && inside->second == "detected") {
      inside->second = unseen_source;
    }
  }
  std::ranges::stable_sort(readings, {}, &Reading::misfit);
}

struct Match {
  Reading reading;
  Case judged;
};

std::int64_t unexplained(const Case& judged) {
  if (!judged.causes.empty()) return judged.causes[0].unexplained;
  return judged.measurements ? judged.measurements->outside : 0;
}

Match match(Examiner& examiner, const Scene& scene, const Binding& binding, bool diagnose) {
  std::vector<Reading> readings = readings_of(examiner.shader(), scene, binding);
  readings.front().likeliest = true;
  const Image picture = examiner.paint(scene, binding);
  rank(readings, examiner, scene, binding, picture.view());
  for (const Reading& reading : readings) {
    Case judged = examiner.judge(reading.scene, picture.view(), false);
    if (judged.verdict != Verdict::fail) return {reading, std::move(judged)};
  }
  // A variant can hide part of a fault by chance, so it must explain more than the usual reading.
  const Reading& likeliest = *std::ranges::find(readings, true, &Reading::likeliest);
  Match best{likeliest, examiner.judge(likeliest.scene, picture.view(), diagnose)};
  if (unexplained(best.judged) > 0 && !readings[0].likeliest) {
    Case other = examiner.judge(readings[0].scene, picture.view(), diagnose);
    if (unexplained(other) < unexplained(best.judged) / 2) return {readings[0], std::move(other)};
  }
  // The switches were not confirmed, and stand at their defaults.
  std::erase_if(best.reading.binding.sources,
                [](const auto& source) { return source.second == "detected"; });
  return best;
}

}  // namespace

void judge_scene(Examiner& examiner, const NamedScene& named) {
  const Shader& shader = examiner.shader();
  const Scene& scene = named.scene;
  Result& result = examiner.result();
  check(scene);
  const Binding binding = bind(shader, scene);
  const std::int64_t drawn = examiner.examine(scene, binding, named.name);
  const auto describe = [&](const Binding& chosen) {
    if (result.cases.empty()) describe_parameters(result, shader, chosen, canvas_of(shader, scene));
  };
  if (examiner.undefined_only()) {
    describe(binding);
    return examiner.add_unjudged(named.name, drawn, {});
  }

  const bool has_effect = !binding.name.empty();
  auto [reading, judged] = match(examiner, scene, binding, has_effect);
  describe(reading.binding);
  if (!has_effect && judged.verdict == Verdict::fail) {
    return examiner.add_unjudged(named.name, drawn, "the scene has no effect to judge it against");
  }
  judged.name = named.name;
  examiner.check_precision(judged, scene, binding, reading.scene);
  describe_failure(judged, shader, reading.scene, reading.binding);
  if (reading.binding.effect) describe_variant(result, *reading.binding.effect, reading.variant);
  // The other draws of a scene may be right while the shader draws nothing at all.
  if (drawn == 0 && judged.passed()) {
    judged.verdict = Verdict::inconclusive;
    judged.summary = "the shader drew no pixel";
  }
  result.cases.push_back(std::move(judged));
}

}  // namespace spotlit::shader

namespace spotlit {

std::optional<Scene> matching_scene(const Shader& shader, const Scene& scene, const GlOptions& gl) {
  check(scene);
  shader::Examiner examiner(shader, {.gl = gl});
  std::vector<shader::Binding> bindings{shader::bind(shader, scene)};
  if (bindings[0].name.empty() && bindings[0].effect) {
    // The scene has no effect, so the space is open too.
    bindings.push_back(bind_fresh(shader, shader::recognize(shader).candidates.back(),
                                  shader::canvas_of(shader, scene)));
  }
  for (const shader::Binding& binding : bindings) {
    auto [reading, judged] = shader::match(examiner, scene, binding, false);
    if (judged.verdict != Verdict::fail) return std::move(reading.scene);
  }
  return std::nullopt;
}

}  // namespace spotlit
