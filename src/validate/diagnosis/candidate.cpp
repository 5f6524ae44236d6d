#include "validate/diagnosis/candidate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "spotlit/limits.hpp"
#include "validate/words.hpp"

namespace spotlit::validation {
namespace {

std::string clause_of(const Refit& refit) {
  Values now = refit.values;
  Values was = refit.original;
  // A colour that keeps an alpha of 1 is written without it.
  if (refit.parameter.sort == Sort::amount && now.size() == 4 && now[3] == 1 && was[3] == 1) {
    now.pop_back();
    was.pop_back();
  }
  return fmt::format("{} is {}, not {}", refit.parameter.label, values_text(now),
                     was[0] == limits::coordinate ? "unlimited" : values_text(was));
}

/// Among changes that fit equally well, handicaps put first the one that a person would name. Each
/// is a fraction of the cost, and the tests in ranking_test.cpp hold them in order.
double handicap(const Suspect& suspect) {
  if (suspect.rarity == Rarity::commonest) return 0;
  const double base = 0.01 * static_cast<int>(suspect.rarity);
  if (suspect.id == "parameter" || suspect.id.starts_with("missing")) return base + 0.01;
  return suspect.id == "half_pixel_shift" ? base + 0.005 : base;
}

/// Without the zeros at either end.
double digits_in(double value) {
  std::string text = values_text({value});
  std::erase(text, '.');
  const std::size_t first = text.find_first_not_of("-0");
  if (first == std::string::npos) return 0;
  return static_cast<double>(text.find_last_not_of('0') + 1 - first);
}

bool changes_alpha(const Refit& refit) {
  const std::string& key = refit.parameter.key;
  return key.ends_with("color.3") || (key.ends_with("color") && refit.values.size() == 4 &&
                                      refit.values[3] != refit.original[3]);
}

double handicap(const Refit& refit) {
  const Parameter& parameter = refit.parameter;
  double sum = 0.04;
  if (parameter.key.empty()) sum += 0.05;
  if (parameter.sort == Sort::anchor) sum += 0.015;
  const bool is_color = parameter.key.ends_with("color");
  if (is_color || parameter.key.ends_with("falloff")) sum += 0.012;
  // Over black, less alpha looks like less colour, which is the likelier slip.
  if (changes_alpha(refit)) sum += 0.035;
  // A wrong amount of something is likelier than something that the scene does not use.
  const auto zero = [](double value) { return value == 0; };
  if (parameter.sort == Sort::amount && std::ranges::all_of(refit.original, zero)) sum += 0.02;
  if (parameter.key.ends_with("falloff") && refit.original == Values{1, 0, 0}) sum += 0.02;
  if (parameter.draw || parameter.tied) sum += 0.002;
  if (parameter.draw || parameter.key.find(".lights.") != std::string::npos) sum += 0.012;
  for (std::size_t i = 0; i < refit.values.size(); ++i) {
    if (refit.values[i] == refit.original[i]) continue;
    // People type short numbers, and seldom take a colour past white.
    sum += 0.015 + 0.012 * digits_in(refit.values[i]);
    if (is_color && refit.values[i] > 1 && refit.original[i] <= 1) sum += 0.02;
  }
  return sum;
}

}  // namespace

Hypothesis Candidate::applied_to(Hypothesis hypothesis) const {
  for (const Refit& refit : refits) refit.parameter.set(hypothesis, refit.values);
  for (const Suspect& suspect : suspects) suspect.apply(hypothesis);
  if (other_filtering) {
    auto& filtering = hypothesis.scene.filtering;
    filtering = filtering == Filtering::straight ? Filtering::premultiplied : Filtering::straight;
  }
  return hypothesis;
}

std::optional<std::size_t> Candidate::moved_draw() const {
  return refits.empty() ? std::nullopt : refits.back().parameter.draw;
}

bool Candidate::half_precision() const {
  return std::ranges::any_of(suspects, &Suspect::half_precision);
}

double Candidate::score() const {
  double sum = 0;
  for (const Suspect& suspect : suspects) sum += handicap(suspect);
  for (const Refit& refit : refits) sum += handicap(refit);
  // On flat colours a fitted number can cancel the rounding to bytes and cost nothing.
  constexpr double rounding_cost = 200;
  return cost + std::max(cost, rounding_cost) * sum;
}

Cause Candidate::cause(std::int64_t unexplained) const {
  Cause result{.id = "parameter", .unexplained = unexplained};
  std::string clauses;
  const auto add = [&](const std::string& clause) {
    clauses += clauses.empty() ? clause : "; and if " + clause;
  };
  for (const Suspect& suspect : suspects) add(suspect.clause);
  for (const Refit& refit : refits) add(clause_of(refit));
  if (suspects.empty()) {
    result.key = refits[0].parameter.key;
    result.value = refits[0].values;
  } else {
    result.id = suspects[0].id;
    result.key = suspects[0].key;
  }
  result.text = unexplained == 0 ? "matches if " + clauses
                                 : fmt::format("nearly matches if {}, which leaves {} outside",
                                               clauses, pixel_count(unexplained));
  return result;
}

}  // namespace spotlit::validation
