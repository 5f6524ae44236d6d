#include "validate/fitting/least_squares.hpp"

#include <numeric>

namespace spotlit::validation {

LeastSquares::LeastSquares(const std::vector<Column>& columns, const Column& target,
                           const Column& weights) {
  const auto product = [&](const Column& a, const Column& b) {
    double sum = 0;
    for (std::size_t k = 0; k < a.size(); ++k) {
      sum += a[k] * b[k] * (weights.empty() ? 1 : weights[k]);
    }
    return sum;
  };
  for (const Column& column : columns) {
    auto& row = rows_.emplace_back();
    for (const Column& other : columns) row.push_back(product(column, other));
    row.push_back(product(column, target));
  }
}

std::vector<double> LeastSquares::solve(double damping) const {
  auto rows = rows_;
  const std::size_t count = rows.size();
  for (std::size_t i = 0; i < count; ++i) {
    rows[i][i] = rows[i][i] > 0 ? rows[i][i] * (1 + damping + 1e-10) : 1;
  }
  // The matrix is positive definite, so elimination needs no pivoting.
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t other = 0; other < count; ++other) {
      if (other == i) continue;
      const double factor = rows[other][i] / rows[i][i];
      for (std::size_t k = i; k <= count; ++k) rows[other][k] -= factor * rows[i][k];
    }
  }
  std::vector<double> solution(count);
  for (std::size_t i = 0; i < count; ++i) solution[i] = rows[i][count] / rows[i][i];
  return solution;
}

double LeastSquares::gain(const std::vector<double>& x) const {
  double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    sum += x[i] *
           (2 * rows_[i].back() - std::inner_product(x.begin(), x.end(), rows_[i].begin(), 0.0));
  }
  return sum;
}

}  // namespace spotlit::validation
