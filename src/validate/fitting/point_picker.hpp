#pragma once

#include <random>
#include <vector>

#include "validate/survey.hpp"

namespace spotlit::validation {

/// How many points of each sort a sample holds.
struct Mix {
  int failing;
  int nearby;  ///< Beside failing pixels. Unlike those, they are not picked for their own noise.
  int drawn;
};

/// Picks points from a picture, the same ones on every run.
class PointPicker {
 public:
  explicit PointPicker(const Survey& survey);

  /// Pixels outside their bounds: all of them, or an even spread.
  [[nodiscard]] const std::vector<Point>& failing() const { return failing_; }
  void set_failing(std::vector<Point> points) { failing_ = std::move(points); }
  /// Holds every failing pixel of the survey.
  [[nodiscard]] const Box& failing_box() const { return failing_box_; }

  /// In random order.
  std::vector<Point> pick(const Mix& mix);

 private:
  int below(std::size_t count) { return static_cast<int>(random_() % count); }

  int width_;
  int height_;
  std::mt19937 random_{1};
  std::vector<Point> failing_;
  std::vector<Point> drawn_;
  Box failing_box_;
};

}  // namespace spotlit::validation
