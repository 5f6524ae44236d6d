#include "shader/identify/constant_search.hpp"

#include <algorithm>
#include <cmath>

#include "shader/identify/forms.hpp"
#include "shader/identify/plausible.hpp"
#include "shader/identify/spelled_light.hpp"

namespace spotlit::shader {
namespace {

/// In steps. Rounding alone gives about half of it.
constexpr double good_misfit = 0.6;

}  // namespace

ConstantSearch::ConstantSearch(Examiner& examiner, const Effect& kind)
    : examiner_(examiner),
      shader_(examiner.shader()),
      literals_(shader_),
      canvas_(probe_canvas(shader_, kind)),
      blank_(*bind_fresh(shader_, kind, canvas_).effect),
      probes_(examiner, {blank_}, literals_),
      forms_(ranked_forms(shader_, blank_, probes_, literals_)) {}

Keys ConstantSearch::usual_constants() const {
  Keys keys = main_constants(shader_, blank_);
  // The ambient hides the whole feather of a light that is darker than it.
  if (is_spotlight() && probes_.gain().is_dark_inside()) std::erase(keys, "feather");
  return keys;
}

// The sizes that a key's components are likely to have, given the numbers in the source.
Numbers ConstantSearch::likely_sizes(const std::string& key, const Effect& defaults) const {
  Numbers sizes = literals_.sizes;
  for (const double number : value_of(defaults, key)) sizes.push_back(std::abs(number));
  const double depth = sprite_depth(space_of(defaults), canvas_);
  if (key == "eye" || leaf_of(key) == "position") {
    for (const double number : literals_.sizes) sizes.push_back(std::abs(number - depth));
  }
  if (key == "aspect") {
    std::ranges::copy(literals_.ratios, std::back_inserter(sizes));
    std::erase(sizes, 0);
  }
  return sizes;
}

// Gives the model a measured value, tidied by up to `share`, unless that makes it the default.
void ConstantSearch::adopt(Model& model, const std::string& key, const Numbers& value,
                           double share) const {
  const Effect defaults = with_frame_defaults(model.constants, canvas_.width, canvas_.height);
  Effect found = defaults;
  set_value(found, key, tidied(value, likely_sizes(key, defaults), share));
  if (value_of(found, key) != value_of(defaults, key)) model.set_fitted(key, value_of(found, key));
}

// A spotlight can be measured directly, and a hard edge leaves a fit nothing to follow.
std::vector<Model> ConstantSearch::measured_spotlights() const {
  if (!is_spotlight() || !looks_like_its_kind()) return {};
  const Effect measured =
      probes_.gain().estimate(*bind_trial(shader_, probes_.first(), nearest()).binding.effect);
  std::vector<Model> models;
  const auto add = [&](const Keys& keys, double share) {
    Model& model = models.emplace_back(nearest());
    for (const std::string& key : keys) adopt(model, key, value_of(measured, key), share);
  };
  const Keys all = usual_constants();
  constexpr double loosely = 0.25;
  constexpr double closely = 0.03;
  if (nearest().rough) {  // Too little of its feather shows above the ambient to be measured.
    Keys others = all;
    std::erase(others, "feather");
    add(others, loosely);
  }
  add(all, loosely);
  add(all, closely);
  return models;
}

// Fits the `free` keys, and keeps the values of those that are also `kept`. The models that it
// gives go from the tidiest numbers to the fit's own; there are none if the fit is poor.
std::vector<Model> ConstantSearch::fitted(const Model& form, const Keys& free,
                                          const Keys& kept) const {
  auto seen = probes_.observations(form);
  // A light's probes differ in a key that may now be free.
  if (free != kept && !is_spotlight()) seen.resize(1);
  const Effect estimate = probes_.gain().estimate(seen[0].scene.effects.at(stand_in_name));
  Keys paths;
  for (const std::string& key : free) {
    paths.push_back(std::string("effects.") + stand_in_name + '.' + form.applied_key(key));
    const bool estimated =
        is_spotlight() || (leaf_of(key) == "position" && is_constant(shader_, blank_, key));
    if (!estimated) continue;
    for (auto& one : seen)
      set_value(one.scene.effects.at(stand_in_name), key, value_of(estimate, key));
  }
  const validation::Fit fit = validation::fit_parameters(seen, paths);
  if (!(fit.misfit < good_misfit)) return {};

  std::vector<Model> models;
  for (const double share : {0.05, 0.01, 0.002, 0.0}) {
    Model& model = models.emplace_back(form);
    for (std::size_t i = 0; i < free.size(); ++i) {
      if (std::ranges::count(kept, free[i]) > 0) adopt(model, free[i], fit.values[i].value, share);
    }
  }
  return models;
}

std::optional<Model> ConstantSearch::first_passing(const std::vector<Model>& models) const {
  const auto found =
      std::ranges::find_if(models, [&](const Model& model) { return probes_.pass_with(model); });
  return found == models.end() ? std::nullopt : std::optional(*found);
}

// The first model that passes is the truth, so a search ends there even if this refuses it.
std::optional<Model> ConstantSearch::if_plausible(std::optional<Model> model) const {
  return model && is_plausible(shader_, *model) ? std::move(model) : std::nullopt;
}

std::optional<Model> ConstantSearch::fitted_in_some_form(const Keys& keys) const {
  int attempts = 4;
  for (const Model& form : forms_) {
    const bool has_eye = form.variant.cocos_eye || form.is_fitted("eye");
    if (keys.back() == "eye" && has_eye) continue;
    if (attempts-- == 0) break;
    if (auto model = first_passing(fitted(form, keys, keys))) return if_plausible(std::move(model));
  }
  return std::nullopt;
}

bool ConstantSearch::looks_like_its_kind() const {
  return shows_light() && probes_.gain().has_plateau() == is_spotlight();
}

std::optional<Model> ConstantSearch::with_defaults() const {
  return if_plausible(first_passing({nearest()}));
}

std::optional<Model> ConstantSearch::with_spelled_light() const {
  const Keys keys = usual_constants();
  if (is_spotlight() || !shows_light() || keys.empty() || keys == Keys{"specular"}) return {};
  return if_plausible(first_passing(spelled_lights(examiner_, forms_, keys, literals_)));
}

std::optional<Model> ConstantSearch::with_usual_constants() const {
  const Keys keys = usual_constants();
  if (keys.empty()) return std::nullopt;
  std::optional<Model> measured = first_passing(measured_spotlights());
  return measured ? if_plausible(std::move(measured)) : fitted_in_some_form(keys);
}

std::optional<Model> ConstantSearch::with_rare_constants() const {
  for (const char* rare : {"color", "eye", "lights.0.intensity", "lights.0.falloff"}) {
    if (!is_key_of(blank_, rare) || !is_constant(shader_, blank_, rare)) continue;
    Keys keys = usual_constants();
    keys.emplace_back(rare);
    if (auto model = fitted_in_some_form(keys)) return model;
  }
  return std::nullopt;
}

// Letting the uniforms' values vary too keeps the fault from bending the constants.
std::optional<Model> ConstantSearch::with_a_wrong_value() const {
  Keys kept = usual_constants();
  // Fitting these two would excuse a missing correction or a lost highlight.
  std::erase_if(kept, [](const std::string& key) { return key == "aspect" || key == "specular"; });
  for (std::size_t i = 0; i < std::min<std::size_t>(forms_.size(), 2); ++i) {
    const std::vector<Model> models = fitted(forms_[i], main_keys(blank_), kept);
    if (!models.empty()) return models[1];  // No probe can confirm the tidiest.
  }
  return std::nullopt;
}

}  // namespace spotlit::shader
