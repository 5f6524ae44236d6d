#include "validate/fitting/fit.hpp"

#include <deque>

#include "spotlit/error.hpp"
#include "spotlit/renderer.hpp"
#include "validate/fitting/fitter.hpp"
#include "validate/fitting/point_picker.hpp"

namespace spotlit::validation {
namespace {

constexpr int rough_points = 600;
constexpr int fine_points = 4000;

void check_observations(const std::vector<Observation>& observations) {
  if (observations.empty()) throw Error(ErrorKind::bad_input, "there is no picture to fit");
  for (const auto& [scene, picture] : observations) {
    check(scene);
    if (picture.width != scene.width || picture.height != scene.height) {
      throw Error(ErrorKind::bad_input, "a picture to fit is not of its scene's size");
    }
  }
}

Scene fitted_scene(const Scene& given, const Fit& fit) {
  Hypothesis hypothesis{with_every_default(given)};
  for (const FittedValue& fitted : fit.values) {
    find_parameter(hypothesis.scene, fitted.key).set(hypothesis, fitted.value);
  }
  return std::move(hypothesis.scene);
}

/// Samples of every picture, drawn to where the hypotheses are still wrong.
class Samples {
 public:
  Samples(const std::vector<Observation>& observations, const Fit& so_far, int points) {
    const int each = std::max(points / static_cast<int>(observations.size()), 96);
    for (const auto& [given, picture] : observations) {
      const Scene scene = fitted_scene(given, so_far);
      const Survey surveyed =
          survey(scene, Renderer().render(scene),
                 {picture, bounds::allowances_of(Profile::desktop), available_threads()});
      PointPicker picker(surveyed);
      evidence_.emplace_back(scene, picture, picker.pick({each / 8, each * 3 / 8, each / 2}));
      trials.push_back({{with_every_default(given)}, &evidence_.back()});
      outside += surveyed.measurements.outside;
      if (trials.size() > 1) continue;
      failing = picker.failing();
      failing_box = picker.failing_box();
    }
  }

  /// The typical residual, in steps, that gives this cost.
  [[nodiscard]] double misfit(double cost) const {
    double count = 0;
    for (const Evidence& each : evidence_) count += 3 * static_cast<double>(each.points().size());
    return residual_for(cost / count);
  }

  std::vector<Fitter::Trial> trials;
  std::int64_t outside = 0;
  std::vector<Point> failing;  ///< In the first picture.
  Box failing_box;

 private:
  std::deque<Evidence> evidence_;
};

Values joined(const Fit& fit) {
  Values all;
  for (const FittedValue& each : fit.values)
    all.insert(all.end(), each.value.begin(), each.value.end());
  return all;
}

void record(const Fitter& fitter, Fit& fit) {
  for (std::size_t i = 0; i < fit.values.size(); ++i) fit.values[i].value = fitter.values_of(i);
}

}  // namespace

Fit fit_parameters(const std::vector<Observation>& observations,
                   const std::vector<std::string>& keys) {
  check_observations(observations);
  const Hypothesis first{with_every_default(observations[0].scene)};
  std::vector<Parameter> parameters;
  Fit fit;
  for (const std::string& key : keys) {
    parameters.push_back(find_parameter(first.scene, key));
    fit.values.push_back({key, parameters.back().get(first)});
  }

  constexpr int rounds = 3;
  for (int round = 0; round < rounds; ++round) {
    const Samples samples(observations, fit, rough_points);
    if (samples.outside == 0) break;
    Fitter fitter(samples.trials, parameters);
    fitter.start_from(joined(fit));
    fitter.descend(12);
    constexpr double close_enough = 0.6;
    for (std::size_t i = 0; i < keys.size() && samples.misfit(fitter.cost()) > close_enough; ++i) {
      Hypothesis now = first;
      parameters[i].set(now, fitter.values_of(i));
      fitter.explore(i, starting_points(parameters[i], now, samples.failing, samples.failing_box));
    }
    fitter.probe();
    record(fitter, fit);
  }

  const Samples samples(observations, fit, fine_points);
  Fitter fitter(samples.trials, parameters);
  fitter.start_from(joined(fit));
  fitter.descend(8);
  fitter.simplify();
  record(fitter, fit);
  fit.misfit = samples.misfit(fitter.cost());
  return fit;
}

double misfit(const std::vector<Observation>& observations) {
  check_observations(observations);
  // Every variant of a scene is tried on the same lattice of points, so that they can be ranked.
  constexpr int side = 48;
  double cost = 0;
  for (const auto& [scene, picture] : observations) {
    std::vector<Point> points;
    for (int j = 0; j < side; ++j) {
      for (int i = 0; i < side; ++i) {
        points.push_back({(i * side + j) * picture.width / (side * side),
                          (j * side + i) * picture.height / (side * side)});
      }
    }
    cost += Evidence(scene, picture, std::move(points)).cost({scene});
  }
  return residual_for(cost / (3.0 * side * side * static_cast<double>(observations.size())));
}

}  // namespace spotlit::validation
