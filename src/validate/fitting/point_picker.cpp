#include "validate/fitting/point_picker.hpp"

#include <algorithm>

namespace spotlit::validation {
namespace {

/// Keeps each of `total` things with the same chance, and about `wanted` of them in all.
class Thinner {
 public:
  Thinner(std::int64_t total, double wanted)
      : share_(std::min(1.0, wanted / static_cast<double>(std::max<std::int64_t>(total, 1)))) {}

  /// Multiples of the golden ratio spread evenly and follow no pattern that a picture has.
  bool keep() {
    phase_ += 0x9e3779b9;
    return phase_ * 0x1p-32 < share_;
  }

 private:
  double share_;
  std::uint32_t phase_ = 0;
};

}  // namespace

PointPicker::PointPicker(const Survey& survey)
    : width_(survey.measurements.width), height_(survey.measurements.height) {
  constexpr double kept = 16'384;
  Thinner failing(survey.measurements.outside, kept);
  Thinner drawn(survey.measurements.drawn, kept);
  const std::uint8_t* mark = survey.marks.data();
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x, ++mark) {
      if ((*mark & mark_drawn) != 0 && drawn.keep()) drawn_.push_back({x, y});
      if ((*mark & mark_outside) == 0) continue;
      if (failing.keep()) failing_.push_back({x, y});
      failing_box_ = enclosing(failing_box_, {x, y, x + 1, y + 1});
    }
  }
}

std::vector<Point> PointPicker::pick(const Mix& mix) {
  std::vector<Point> points;
  const auto take = [&](const std::vector<Point>& from, int count, int scatter) {
    for (int i = 0; i < count; ++i) {
      const Point p =
          from.empty() ? Point{below(width_), below(height_)} : from[below(from.size())];
      const Point step{below(2 * scatter + 1) - scatter, below(2 * scatter + 1) - scatter};
      points.push_back(
          {std::clamp(p.x + step.x, 0, width_ - 1), std::clamp(p.y + step.y, 0, height_ - 1)});
    }
  };
  take(failing_, mix.failing, 0);
  take(failing_, mix.nearby, 3);
  take(drawn_, mix.drawn - mix.drawn / 8, 0);
  take({}, mix.drawn / 8, 0);
  for (std::size_t i = points.size(); i > 1; --i) std::swap(points[i - 1], points[below(i)]);
  return points;
}

}  // namespace spotlit::validation
