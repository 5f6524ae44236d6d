#include "shader/identify/identify.hpp"

#include <algorithm>
#include <cmath>
#include <list>

#include "shader/bind/parameters.hpp"
#include "shader/bind/recognize.hpp"
#include "shader/identify/constant_search.hpp"
#include "shader/sweep/sweep.hpp"

namespace spotlit::shader {
namespace {

/// Runs the undefined-behaviour check alone.
void sweep_unjudged(Examiner& examiner, const Recognition& guess) {
  const Shader& shader = examiner.shader();
  const Model model{guess.candidates.front()};
  std::vector<Trial> trials = suite_for(shader, model.constants).sweep;
  if (!guess.sure) {
    // Where a name matches by chance, a spotlight's values mean nothing to the shader.
    std::erase_if(trials,
                  [](const Trial& trial) { return trial.values && !trial.values->empty(); });
    for (Trial& trial : trials) trial.values.reset();
  }
  std::int64_t drawn = 0;
  for (const Trial& trial : trials) {
    const auto [scene, binding] = bind_trial(shader, trial, model);
    examiner.examine(scene, binding, trial.name);
    if (examiner.undefined_only()) drawn += examiner.pixels_drawn(scene, binding);
  }
  const auto [scene, binding] = bind_trial(shader, trials.front(), model);
  describe_parameters(examiner.result(), shader, binding, canvas_of(shader, scene));
  std::erase_if(examiner.result().parameters, [](const ParameterSource& parameter) {
    return parameter.source.ends_with(constant_remark);
  });
  const std::string name = "undefined behaviour";
  if (examiner.undefined_only()) return examiner.add_examined(name, drawn);
  examiner.add_unjudged(
      name, "this is not a spotlight, Phong or Blinn-Phong effect that spotlit has equations for");
}

bool has_foreign_uniforms(const Shader& shader, const Effect& kind) {
  const std::vector<Carrier> carriers = carriers_of(shader, kind);
  return std::ranges::any_of(shader.inputs, [&](const Input& input) {
    return input.used && !input.initialized && is_foreign(input, carriers);
  });
}

/// A shader that works on v_position alone fits in either space. An aspect, or a feather or a
/// light's height of about a pixel or less, was meant for ndc.
bool seems_meant_for_ndc(const Model& model) {
  if (space_of(model.constants) == Space::ndc) return false;
  if (const auto* spot = std::get_if<Spotlight>(&model.constants)) {
    return spot->feather.value_or(1) < 1 || model.is_fitted("aspect");
  }
  constexpr double least_height_in_pixels = 4;
  return model.is_fitted("lights.0.position") &&
         std::abs(value_of(model.constants, "lights.0.position").at(2)) < least_height_in_pixels;
}

/// One for each kind and space that is still in question, likeliest first.
using Searches = std::list<ConstantSearch>;

/// Tries the defaults and the source's own numbers on each candidate. Those that deserve a slower
/// search stay in `searches`.
std::optional<Model> search_quickly(Examiner& examiner, const Recognition& guess,
                                    Searches& searches) {
  for (const Effect& kind : guess.candidates) {
    const ConstantSearch& search = searches.emplace_back(examiner, kind);
    if (!guess.sure && !search.could_be_light()) {
      searches.pop_back();
      break;
    }
    // A light's defaults may pass the probes only because they do not show the true constants.
    std::optional<Model> model = search.with_spelled_light();
    if (!model) model = search.with_defaults();
    if (model && (!seems_meant_for_ndc(*model) || &kind == &guess.candidates.back())) {
      return model;
    }
    // In the wrong space a light may miss the frame, and then any unseen light would fit.
    const bool hopeless =
        guess.sure ? searches.size() > 1 && !search.shows_light() : !search.looks_like_its_kind();
    if (hopeless) searches.pop_back();
  }
  // The uniforms cannot say which space a lit sprite is in, but the pictures can.
  if (searches.size() == 2 && guess.sure &&
      searches.back().nearest_misfit() < searches.front().nearest_misfit() / 2) {
    searches.reverse();
  }
  return std::nullopt;
}

std::optional<Model> search_by_fitting(const Searches& searches, bool sure) {
  std::optional<Model> found;
  for (const ConstantSearch& search : searches) {
    if (std::optional<Model> model = search.with_usual_constants()) found = std::move(model);
    if (found && !seems_meant_for_ndc(*found)) return found;
  }
  if (found || searches.empty()) return found;
  // The slower searches are kept for the likeliest kind and space.
  const ConstantSearch& search = searches.front();
  // Any smooth shading passes for a light at first sight, while few things pass for a spotlight.
  if (!sure && !search.is_spotlight()) return std::nullopt;
  found = search.with_rare_constants();
  return found ? found : search.with_a_wrong_value();
}

}  // namespace

void judge_without_scene(Examiner& examiner) {
  const Shader& shader = examiner.shader();
  const Recognition guess = recognize(shader);
  const bool lights_nothing = !guess.named && !shader.uses("texture");
  if (examiner.undefined_only() || lights_nothing) return sweep_unjudged(examiner, guess);

  Searches searches;
  std::optional<Model> found = search_quickly(examiner, guess, searches);
  if (!found) found = search_by_fitting(searches, guess.sure);
  if (found) return judge_suite(examiner, *found);
  // Uniforms that spotlit does not know suggest that it does more than spotlit's equations.
  if (!guess.sure || has_foreign_uniforms(shader, guess.candidates.front())) {
    return sweep_unjudged(examiner, guess);
  }
  judge_suite(examiner, searches.front().nearest());
}

}  // namespace spotlit::shader
