#include "validate/diagnosis/search.hpp"

#include <algorithm>

#include "scene/parallel.hpp"

namespace spotlit::validation {
namespace {

constexpr Mix coarse_mix{96, 64, 96};
constexpr Mix fine_mix{60, 800, 640};
constexpr Mix wide_mix{2000, 2000, 4000};
constexpr std::size_t shortlist = 8;
// The shares of the cost that a change may leave.
constexpr double worth_pursuing = 0.9;
constexpr double worth_keeping = 0.99;
constexpr auto most_outside = static_cast<std::size_t>(2 * leftover_share * wide_mix.failing);

void record(const Fitter& fitter, Candidate& candidate) {
  for (std::size_t i = 0; i < candidate.refits.size(); ++i) {
    candidate.refits[i].values = fitter.values_of(i);
  }
  candidate.cost = fitter.cost();
}

}  // namespace

void keep_best(Candidates& candidates, std::size_t count) {
  std::ranges::stable_sort(candidates, {}, &Candidate::score);
  if (candidates.size() > count) candidates.resize(count);
}

Search::Search(const Inquiry& inquiry, const Hypothesis& given, Candidate base, PointPicker& picker)
    : inquiry_(inquiry),
      given_(given),
      base_(std::move(base)),
      start_(base_.applied_to(given)),
      picker_(picker),
      scope_(scope_of(start_.scene, picker.failing())),
      coarse_(start_.scene, inquiry.picture, picker.pick(coarse_mix)),
      fine_(start_.scene, inquiry.picture, picker.pick(fine_mix)),
      wide_(start_.scene, inquiry.picture, picker.pick(wide_mix)),
      start_cost_(fine_.cost(start_)) {}

Candidates Search::nearby() {
  Candidates found = switches();
  for (Candidate& candidate : numbers(scope_, false)) found.push_back(std::move(candidate));
  return found;
}

bool Search::survives(const Candidate& candidate) const {
  // Wider bounds excuse much by themselves, so a fault of half precision has more to prove.
  const double needed = candidate.half_precision() ? 0.5 : worth_keeping;
  return candidate.outside <= most_outside && candidate.cost < needed * start_cost_;
}

bounds::Allowances Search::allowances_for(const Candidate& candidate) const {
  return candidate.half_precision() ? half_precision_allowances(inquiry_.allowances)
                                    : inquiry_.allowances;
}

std::vector<Point> Search::still_outside(const Candidate& candidate) const {
  return wide_.outside(candidate.applied_to(given_), allowances_for(candidate),
                       wide_.points().size());
}

void Search::refine(Candidate& candidate, const std::vector<Point>& more) const {
  std::vector<Point> points = fine_.points();
  constexpr std::size_t weight = 200;
  for (std::size_t i = 0; i < weight; ++i) points.push_back(more[i * more.size() / weight]);
  polish(candidate, Evidence(start_.scene, inquiry_.picture, std::move(points)), true);
}

template <class Work>
void Search::for_each(Candidates& candidates, const Work& work) const {
  parallel_for(candidates.size(), inquiry_.threads, [&](std::size_t i, int) {
    if (std::chrono::steady_clock::now() < inquiry_.deadline) return work(candidates[i]);
    candidates[i].cost = hopeless;
  });
}

/// One that fits the coarse sample far worse than another is not worth the fine one.
void Search::keep_promising(Candidates& candidates) {
  keep_best(candidates, shortlist);
  for (const Candidate& c : candidates) least_coarse_cost_ = std::min(least_coarse_cost_, c.cost);
  std::erase_if(candidates,
                [&](const Candidate& c) { return c.cost > 1.5 * least_coarse_cost_ + 20; });
}

Candidates Search::switches() {
  Candidates candidates;
  for (const auto& list :
       {named_faults(start_.scene, scope_), wrong_switches(start_.scene, scope_)}) {
    for (const Suspect& suspect : list) {
      if (suspect.key == "filtering" && inquiry_.filtering_open) continue;
      candidates.emplace_back(base_).suspects.push_back(suspect);
    }
  }
  const double limit = coarse_.cost(start_);
  for_each(candidates, [&](Candidate& c) { choose_filtering(c, coarse_, limit); });
  std::erase_if(candidates, [&](const Candidate& c) { return !(c.cost < limit); });
  keep_promising(candidates);
  for_each(candidates,
           [&](Candidate& c) { c.refits.empty() ? assess(c) : polish(c, fine_, false); });
  return candidates;
}

Candidates Search::numbers(const Scope& parts, bool far) {
  Candidates candidates;
  for (const Parameter& parameter : numbers_in(start_.scene, parts)) {
    const auto same_number = [&](const Refit& r) {
      return r.parameter.key == parameter.key && r.parameter.label == parameter.label;
    };
    if (std::ranges::any_of(base_.refits, same_number)) continue;
    const Values now = parameter.get(start_);
    candidates.emplace_back(base_).refits.push_back({parameter, now, now});
  }
  const double limit = coarse_.cost(start_);
  for_each(candidates, [&](Candidate& c) {
    Fitter fitter = fitter_for(c, coarse_);
    fitter.descend(1);
    if (fitter.cost() < worth_pursuing * limit) fitter.descend(4);
    if (far) {
      fitter.explore(c.refits.size() - 1,
                     starting_points(c.refits.back().parameter, start_, picker_.failing(),
                                     picker_.failing_box()));
      if (fitter.cost() < worth_pursuing * limit) fitter.probe();
    }
    record(fitter, c);
  });
  std::erase_if(candidates, [&](const Candidate& c) { return !(c.cost < worth_keeping * limit); });
  keep_promising(candidates);
  for_each(candidates, [&](Candidate& c) { polish(c, fine_, far); });
  return candidates;
}

/// The fitter takes the scene's own values as the ones to go back to.
Fitter Search::fitter_for(const Candidate& candidate, const Evidence& evidence) const {
  Candidate unfitted = candidate;
  unfitted.refits.clear();
  std::vector<Parameter> parameters;
  Values values;
  for (const Refit& refit : candidate.refits) {
    parameters.push_back(refit.parameter);
    values.insert(values.end(), refit.values.begin(), refit.values.end());
  }
  Fitter fitter({{unfitted.applied_to(given_), &evidence}}, std::move(parameters));
  if (values != fitter.values()) fitter.start_from(values);
  return fitter;
}

void Search::polish(Candidate& candidate, const Evidence& evidence, bool probe) const {
  choose_filtering(candidate, evidence);
  fit(candidate, evidence, probe);
  const double points = 3.0 * static_cast<double>(fine_.points().size());
  constexpr double mostly_rounding = 0.8;
  if (candidate.outside == 0 || residual_for(candidate.cost / points) > mostly_rounding) return;
  Candidate other = candidate;
  fit(other, evidence.forgiving_rounding(), probe);
  if (other.outside < candidate.outside) candidate = std::move(other);
}

void Search::fit(Candidate& candidate, const Evidence& evidence, bool probe) const {
  Fitter fitter = fitter_for(candidate, evidence);
  fitter.descend(12);
  if (probe) {
    fitter.probe();
    fitter.descend(4);
  }
  record(fitter, candidate);
  assess(candidate);
  if (!survives(candidate)) return;
  // The roundest numbers that do as well against the bounds.
  const Values best = fitter.values();
  const std::size_t outside = candidate.outside;
  const double cost = candidate.cost;
  for (const double latitude : {Fitter::usual_latitude, 0.003, 0.0002}) {
    fitter.start_from(best);
    fitter.simplify(latitude);
    record(fitter, candidate);
    assess(candidate);
    if (survives(candidate) && candidate.outside <= outside + outside / 2) break;
  }
  // Rounding is for the reader, and must not cost a candidate its rank.
  if (survives(candidate)) candidate.cost = cost;
}

/// Sets the cost, with whichever kind of filtering is allowed and fits better.
void Search::choose_filtering(Candidate& c, const Evidence& evidence, double limit) const {
  c.cost = evidence.cost(c.applied_to(given_), c.moved_draw(), limit);
  if (!inquiry_.filtering_open && !std::ranges::any_of(c.suspects, &Suspect::either_filtering)) {
    return;
  }
  c.other_filtering = !c.other_filtering;
  const double other = evidence.cost(c.applied_to(given_), c.moved_draw(), std::min(limit, c.cost));
  if (other >= c.cost) c.other_filtering = !c.other_filtering;
  c.cost = std::min(c.cost, other);
}

void Search::assess(Candidate& c) const {
  choose_filtering(c, fine_);
  const Hypothesis hypothesis = c.applied_to(given_);
  c.outside = wide_.outside(hypothesis, allowances_for(c), most_outside).size();
  if (c.outside == 0) {
    // Changes that leave nothing but rounding fit equally well, however much of it they leave.
    constexpr double weight = 20;
    c.cost = std::min(c.cost, weight * fine_.forgiving_rounding().cost(hypothesis, c.moved_draw()));
  }
  const auto unchanged = [](const Refit& r) { return r.values == r.original; };
  if (std::ranges::any_of(c.refits, unchanged)) c.cost = hopeless;
}

}  // namespace spotlit::validation
