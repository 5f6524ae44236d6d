#include "shader/judge/in_scene.hpp"

#include <algorithm>

#include "shader/bind/parameters.hpp"
#include "shader/bind/recognize.hpp"
#include "shader/judge/notes.hpp"
#include "shader/judge/readings.hpp"

namespace spotlit::shader {
namespace {

struct Match {
  Reading reading;
  Case judged;

  [[nodiscard]] bool failed() const { return judged.verdict == Verdict::fail; }
};

std::int64_t unexplained(const Case& judged) {
  if (!judged.causes.empty()) return judged.causes[0].unexplained;
  return judged.measurements ? judged.measurements->outside : 0;
}

/// Where the first reading fails, only one that comes nearer to the picture could pass.
std::vector<Reading> nearer_than_first(Examiner& examiner, std::vector<Reading> readings,
                                       ImageView picture) {
  std::vector<Reading> nearer;
  std::optional<double> least;
  for (Reading& reading : readings) {
    const double error = examiner.error_of(with_likely_filtering(reading.scene), picture);
    if (least && error < *least) nearer.push_back(std::move(reading));
    least = std::min(least.value_or(error), error);
  }
  return nearer;
}

/// The reading with which the picture passes or, failing that, is best explained.
Match match(Examiner& examiner, const Scene& scene, const Binding& binding, ImageView picture,
            bool diagnose) {
  const std::vector<Reading> readings = ranked_readings(examiner, scene, binding, picture);
  const auto judged = [&](const Reading& reading, bool with_causes) {
    return Match{reading, examiner.judge(reading.scene, picture, with_causes)};
  };
  const std::vector<Reading> rivals = nearer_than_first(examiner, readings, picture);
  const bool alone = readings[0].usual && rivals.empty();
  Match best = judged(readings[0], diagnose && alone);
  for (std::size_t i = 0; i < rivals.size() && best.failed(); ++i) best = judged(rivals[i], false);
  if (!best.failed()) return best;

  if (!alone) best = judged(*std::ranges::find(readings, true, &Reading::usual), diagnose);
  // A variant can hide part of a fault by chance, so it must explain more than the usual reading.
  if (unexplained(best.judged) > 0 && !readings[0].usual) {
    Match other = judged(readings[0], diagnose);
    if (unexplained(other.judged) < unexplained(best.judged) / 2) return other;
  }
  // The switches were not confirmed, and stand at their defaults.
  auto& sources = best.reading.binding.sources;
  for (const char* key : switch_keys) {
    if (sources.contains(key) && sources[key].from_pictures) sources.erase(key);
  }
  return best;
}

}  // namespace

void judge_in_scene(Examiner& examiner, const NamedScene& named) {
  const Shader& shader = examiner.shader();
  const Scene& scene = named.scene;
  Result& result = examiner.result();
  check(scene);
  const Binding binding = bind(shader, scene);
  const auto describe = [&](const Binding& chosen) {
    if (result.cases.empty()) describe_parameters(result, shader, chosen, canvas_of(shader, scene));
  };
  if (examiner.undefined_only()) {
    examiner.examine(scene, binding, named.name);
    describe(binding);
    return examiner.add_examined(named.name, examiner.pixels_drawn(scene, binding));
  }

  const bool has_effect = !binding.name.empty();
  const Image picture = examiner.examine_and_paint(scene, binding, named.name);
  auto [reading, judged] = match(examiner, scene, binding, picture.view(), has_effect);
  describe(reading.binding);
  if (!has_effect && judged.verdict == Verdict::fail) {
    return examiner.add_unjudged(named.name, "the scene has no effect to judge it against");
  }
  judged.name = named.name;
  examiner.check_precision(judged, scene, binding, reading.scene);
  describe_failure(judged, shader, reading.scene, reading.binding);
  if (reading.binding.effect) describe_variant(result, *reading.binding.effect, reading.variant);
  // The other draws of a scene may be right while the shader draws nothing at all.
  if (judged.passed() && !examiner.draws_anything(scene, binding)) {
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
    const Image picture = examiner.paint(scene, binding);
    shader::Match found = shader::match(examiner, scene, binding, picture.view(), false);
    if (!found.failed()) return std::move(found.reading.scene);
  }
  return std::nullopt;
}

}  // namespace spotlit
