#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "bounds/quirks.hpp"
#include "validate/survey.hpp"

namespace spotlit::validation {

/// What may really have been drawn, and how.
struct Hypothesis {
  Scene scene;
  bounds::Quirks quirks{};
};

inline constexpr double no_limit = std::numeric_limits<double>::infinity();

/// A sample of a picture's pixels, on which a hypothesis can be tried quickly.
class Evidence {
 public:
  Evidence(const Scene& scene, ImageView picture, std::vector<Point> points);

  [[nodiscard]] const std::vector<Point>& points() const { return points_; }

  /// The sum of loss() over picture minus exact prediction, in premultiplied steps. It may stop
  /// short once it is past `limit`. `moved` is a draw that may no longer be where the scene has it.
  /// Where `residuals` is given, those differences are appended, four channels for each point.
  double cost(const Hypothesis& hypothesis, std::optional<std::size_t> moved = {},
              double limit = no_limit, std::vector<double>* residuals = nullptr) const;

  /// Evidence from the first `count` of the points.
  [[nodiscard]] Evidence first(std::size_t count, const Scene& scene) const;

  /// The same, but with half a step taken off every residual. On flat colours, rounding to bytes is
  /// not noise that averages out, and it would pull a fit away from values that are within bounds.
  [[nodiscard]] Evidence forgiving_rounding() const;

  /// The points outside the hypothesis's bounds. The search stops once it has more than `enough`.
  [[nodiscard]] std::vector<Point> outside(const Hypothesis& hypothesis,
                                           const bounds::Allowances& allowances,
                                           std::size_t enough) const;

 private:
  void drop_distant_draws(const Scene& scene);

  ImageView picture_;
  std::vector<Point> points_;
  double forgiven_ = 0;
  std::vector<std::size_t> draws_;  ///< Those near the points.
};

/// Quadratic within a step and linear beyond, so that a few wrong edges cannot steer a fit.
inline double loss(double residual) { return std::sqrt(1 + residual * residual) - 1; }
/// The inverse of loss().
inline double residual_for(double cost) { return std::sqrt(cost * (cost + 2)); }

/// In pixels: no named fault moves anything as far.
inline constexpr int shift_margin = 2;

/// Holds the pixels that a draw may cover.
Box box_of(const Scene& scene, const Draw& draw);

}  // namespace spotlit::validation
