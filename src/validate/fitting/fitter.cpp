#include "validate/fitting/fitter.hpp"

#include <algorithm>
#include <cmath>

namespace spotlit::validation {
namespace {

/// Numbers near `value`, those with the fewest digits first. A change from `original` by a round
/// amount counts as round too.
Values rounder_numbers(double value, double original) {
  Values numbers{0};
  if (value == 0) return numbers;
  const int top = static_cast<int>(std::floor(std::log10(std::abs(value))));
  const auto round_to = [](double x, int exponent, double parts) {
    const double scale = std::pow(10.0, std::abs(exponent));
    return exponent < 0 ? std::round(x * scale * parts) / (scale * parts)
                        : std::round(x / scale * parts) * scale / parts;
  };
  for (int exponent = top + 1; exponent > top - 6; --exponent) {
    for (const double number : {round_to(value, exponent, 1), round_to(value, exponent, 2),
                                original + round_to(value - original, exponent, 1)}) {
      if (std::ranges::find(numbers, number) == numbers.end()) numbers.push_back(number);
    }
  }
  return numbers;
}

}  // namespace

Fitter::Fitter(std::vector<Trial> trials, std::vector<Parameter> parameters)
    : trials_(std::move(trials)), parameters_(std::move(parameters)) {
  for (std::size_t p = 0; p < parameters_.size(); ++p) {
    for (const double value : parameters_[p].get(trials_[0].hypothesis)) {
      original_.push_back(value);
      owner_.push_back(p);
    }
    if (parameters_[p].draw) moved_ = parameters_[p].draw;
  }
  fixed_.resize(original_.size());
  values_ = apply(original_);
  cost_ = cost_of(values_, no_limit, &residuals_);
}

Values Fitter::values_of(std::size_t parameter) const {
  const auto [first, last] = std::equal_range(owner_.begin(), owner_.end(), parameter);
  return {values_.begin() + (first - owner_.begin()), values_.begin() + (last - owner_.begin())};
}

/// Returns the values as the hypotheses now hold them, within their ranges.
Values Fitter::apply(Values values) {
  Values held;
  for (const Parameter& parameter : parameters_) {
    Values own;
    for (std::size_t i = held.size(); i < owner_.size() && &parameters_[owner_[i]] == &parameter;
         ++i) {
      // In this order a NaN becomes the lower limit.
      own.push_back(std::min(parameter.high, std::max(parameter.low, values[i])));
    }
    for (Trial& trial : trials_) parameter.set(trial.hypothesis, own);
    for (const double value : parameter.get(trials_[0].hypothesis)) held.push_back(value);
  }
  return held;
}

double Fitter::cost_of(const Values& values, double limit, Column* residuals) {
  apply(values);
  double sum = 0;
  for (const Trial& trial : trials_) {
    sum += trial.evidence->cost(trial.hypothesis, moved_, limit - sum, residuals);
    if (sum > limit) break;
  }
  return sum;
}

Column Fitter::residuals_of(const Values& values) {
  Column residuals;
  cost_of(values, no_limit, &residuals);
  return residuals;
}

bool Fitter::accept_if_below(const Values& values, double limit) {
  Values held = apply(values);
  if (held == values_) return cost_ < limit;
  Column residuals;
  const double cost = cost_of(held, limit, &residuals);
  if (!(cost < limit)) return false;
  values_ = std::move(held);
  cost_ = cost;
  residuals_ = std::move(residuals);
  return true;
}

void Fitter::start_from(const Values& values) {
  Values held = apply(values);
  if (held == values_) return;
  values_ = std::move(held);
  residuals_.clear();
  cost_ = cost_of(values_, no_limit, &residuals_);
}

double Fitter::step_for(std::size_t index) const {
  const Parameter& parameter = parameters_[owner_[index]];
  const bool relative = parameter.sort == Sort::amount || parameter.sort == Sort::direction;
  return std::max(parameter.unit, relative ? 0.02 * std::abs(values_[index]) : 0);
}

LeastSquares Fitter::linearised() {
  std::vector<Column> slopes(values_.size(), Column(residuals_.size()));
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (fixed_[i]) continue;
    Values nudged = values_;
    const double room = parameters_[owner_[i]].high - values_[i];
    const double nudge = step_for(i) / (room < step_for(i) ? -8 : 8);
    nudged[i] += nudge;
    const Column after = residuals_of(nudged);
    for (std::size_t k = 0; k < after.size(); ++k)
      slopes[i][k] = (residuals_[k] - after[k]) / nudge;
  }
  // With these weights, a square has the slope of loss() at each residual.
  Column weights(residuals_.size());
  std::ranges::transform(residuals_, weights.begin(), [](double r) { return 1 / (loss(r) + 1); });
  return {slopes, residuals_, weights};
}

/// Shortens the step until it gains enough, since a long one can leap right over the best value.
bool Fitter::step_down() {
  constexpr double least_gain = 0.002;
  const LeastSquares system = linearised();
  const Values from = values_;
  const double before = cost_;
  for (const double damping : {1e-4, 0.02, 0.5, 3.0, 20.0}) {
    Values next = system.solve(damping);
    const bool last = system.gain(next) <= least_gain * before;
    for (std::size_t i = 0; i < next.size(); ++i) next[i] += from[i];
    accept_if_below(next, cost_);
    if (cost_ < (1 - least_gain) * before) return true;
    if (last) break;
  }
  return false;
}

void Fitter::descend(int steps) {
  while (steps > 0 && step_down()) --steps;
}

void Fitter::probe() {
  constexpr int most_moves = 6;
  for (int scale = 3; scale >= -4; --scale) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      for (const double sign : {1.0, -1.0}) {
        for (int move = 0; move < most_moves; ++move) {
          Values next = values_;
          next[i] += sign * std::ldexp(step_for(i), scale);
          if (!accept_if_below(next, cost_ * 0.999)) break;
        }
      }
    }
  }
}

std::vector<Values> Fitter::cheapest(const std::vector<Values>& choices, std::size_t count) {
  std::vector<std::pair<double, const Values*>> best;
  for (const Values& values : choices) {
    double limit = no_limit;
    if (best.size() == count) limit = best.back().first;
    const double cost = cost_of(values, limit);
    // A cost that is there already comes from a plateau, which one choice stands for.
    const auto same = [&](const auto& entry) { return entry.first == cost; };
    if (!(cost < limit) || std::ranges::any_of(best, same)) continue;
    best.emplace_back(cost, &values);
    std::ranges::sort(best);
    if (best.size() > count) best.pop_back();
  }
  std::vector<Values> result;
  result.reserve(best.size());
  for (const auto& entry : best) result.push_back(*entry.second);
  return result;
}

void Fitter::explore(std::size_t parameter, const std::vector<Values>& starts) {
  const auto first = std::ranges::lower_bound(owner_, parameter) - owner_.begin();
  std::vector<Values> choices(starts.size(), values_);
  for (std::size_t i = 0; i < starts.size(); ++i) {
    std::ranges::copy(starts[i], choices[i].begin() + first);
  }
  // A glance at a few pixels rules out most of them.
  const Evidence glance = trials_[0].evidence->first(40, trials_[0].hypothesis.scene);
  choices = Fitter({{trials_[0].hypothesis, &glance}}, parameters_).cheapest(choices, 32);

  std::pair winner{cost_, values_};
  for (const Values& values : cheapest(choices, 3)) {
    start_from(values);
    descend(10);
    winner = std::min(winner, {cost_, values_});
  }
  start_from(winner.second);
}

/// From the last, so that a colour's alpha is put back before it can stand in for the rest.
void Fitter::restore_needless(double tolerated) {
  for (std::size_t i = values_.size(); i-- > 0;) {
    const Values before = values_;
    Values restored = values_;
    restored[i] = original_[i];
    const Parameter& parameter = parameters_[owner_[i]];
    if (parameter.sort == Sort::direction && original_[i] * values_[i] > 0) {
      for (std::size_t k = 0; k < values_.size(); ++k) {
        if (k != i && !fixed_[k] && owner_[k] == owner_[i])
          restored[k] *= original_[i] / values_[i];
      }
    }
    fixed_[i] = true;
    start_from(restored);
    if (cost_ > tolerated && std::ranges::count(fixed_, false) > 0) descend(3);
    if (cost_ <= tolerated) continue;
    fixed_[i] = false;
    start_from(before);
  }
}

void Fitter::simplify(double latitude) {
  constexpr double least_cost = 16;  // So that a perfect fit has some latitude too.
  const double tolerated = cost_ + latitude * (cost_ + least_cost);
  restore_needless(tolerated);
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (fixed_[i]) continue;
    fixed_[i] = true;
    for (const double number : rounder_numbers(values_[i], original_[i])) {
      Values next = values_;
      next[i] = number;
      if (accept_if_below(next, tolerated)) break;
      // On flat colours a fit can cancel the rounding to bytes, which the true value does not.
      if (std::abs(number - values_[i]) > step_for(i)) continue;
      const auto is_rounding = [](double r) { return std::abs(r) <= 0.51; };
      if (!std::ranges::all_of(residuals_of(next), is_rounding)) continue;
      start_from(next);
      break;
    }
    if (std::ranges::count(fixed_, false) > 0) descend(2);
  }
  fixed_.assign(fixed_.size(), false);
}

}  // namespace spotlit::validation
