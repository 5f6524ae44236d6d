#pragma once

#include <vector>

#include "validate/fitting/least_squares.hpp"
#include "validate/fitting/parameters.hpp"

namespace spotlit::validation {

/// Turns some parameters until hypotheses fit their evidence. All their numbers make one list.
class Fitter {
 public:
  /// A GPU's own errors are not quite random, so a fit that is this much worse may be the true one.
  static constexpr double usual_latitude = 0.03;

  struct Trial {
    Hypothesis hypothesis;
    const Evidence* evidence;
  };

  Fitter(std::vector<Trial> trials, std::vector<Parameter> parameters);

  [[nodiscard]] const Values& values() const { return values_; }
  [[nodiscard]] Values values_of(std::size_t parameter) const;
  [[nodiscard]] double cost() const { return cost_; }

  void start_from(const Values& values);
  /// Gauss-Newton steps, which are quick where the picture changes smoothly.
  void descend(int steps);
  /// Probes along each axis with shrinking steps, which also works on hard edges.
  void probe();
  /// Tries each of `starts` for one parameter, and goes on from the most promising.
  void explore(std::size_t parameter, const std::vector<Values>& starts);
  /// Puts back what did not need to change, and drops digits that the evidence does not support.
  /// The cost may rise by the fraction `latitude`.
  void simplify(double latitude = usual_latitude);

 private:
  Values apply(Values values);
  double cost_of(const Values& values, double limit, Column* residuals = nullptr);
  Column residuals_of(const Values& values);
  bool accept_if_below(const Values& values, double limit);
  [[nodiscard]] double step_for(std::size_t index) const;
  LeastSquares linearised();
  bool step_down();
  std::vector<Values> cheapest(const std::vector<Values>& choices, std::size_t count);
  void restore_needless(double tolerated);

  std::vector<Trial> trials_;
  std::vector<Parameter> parameters_;
  std::vector<std::size_t> owner_;  ///< The parameter of each number.
  std::vector<bool> fixed_;
  std::optional<std::size_t> moved_;
  Values original_;  ///< As in the first trial.
  Values values_;
  Column residuals_;  ///< With `values_`, as is the cost.
  double cost_ = 0;
};

/// Values far and near that are worth a look. `failing` are pixels outside their bounds, and
/// `failing_box` holds them all.
std::vector<Values> starting_points(const Parameter& parameter, const Hypothesis& hypothesis,
                                    const std::vector<Point>& failing, const Box& failing_box);

}  // namespace spotlit::validation
