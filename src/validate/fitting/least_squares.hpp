#pragma once

#include <vector>

namespace spotlit::validation {

using Column = std::vector<double>;

/// The normal equations for the x that makes the sum of x[i] * columns[i] nearest to a target.
class LeastSquares {
 public:
  /// Rows count equally where `weights` is empty.
  LeastSquares(const std::vector<Column>& columns, const Column& target,
               const Column& weights = {});

  /// `damping` shortens the step, as in Levenberg and Marquardt's method. A column of zeros gets 0.
  [[nodiscard]] std::vector<double> solve(double damping) const;
  /// By how much `x` lowers the weighted sum of squares.
  [[nodiscard]] double gain(const std::vector<double>& x) const;

 private:
  std::vector<std::vector<double>> rows_;  ///< Each ends with its right-hand side.
};

}  // namespace spotlit::validation
