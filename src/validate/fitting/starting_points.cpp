#include <algorithm>
#include <cmath>

#include "scene/resolve.hpp"
#include "validate/fitting/fitter.hpp"

namespace spotlit::validation {
namespace {

/// Builds variations on a parameter's present value.
class Starts {
 public:
  explicit Starts(Values now) : now_(std::move(now)) {}

  [[nodiscard]] const Values& now() const { return now_; }
  std::vector<Values> take() { return std::move(list_); }
  void add(Values values) { list_.push_back(std::move(values)); }

  /// Replaces the first two components.
  void add_pair(double x, double y) {
    Values& values = list_.emplace_back(now_);
    values[0] = x;
    values[1] = y;
  }

  /// Changes each component alone.
  template <class Change>
  void each_axis(const Change& change) {
    for (std::size_t i = 0; i < now_.size(); ++i) list_.emplace_back(now_)[i] = change(now_[i]);
  }

  void offsets(double step, int count) {
    for (int k = -count; k <= count; ++k) each_axis([&](double v) { return v + k * step; });
  }

  void grid(Vec2 centre, Vec2 step, int count) {
    for (int j = -count; j <= count; ++j) {
      for (int i = -count; i <= count; ++i) add_pair(centre.x + i * step.x, centre.y + j * step.y);
    }
  }

  /// Multiplies each component alone, and all together, by `count` powers of `ratio` either way.
  void factors(double ratio, int count) {
    for (int k = -count; k <= count; ++k) {
      const double factor = std::pow(ratio, k);
      each_axis([&](double v) { return v * factor; });
      if (now_.size() == 1) continue;
      for (double& value : list_.emplace_back(now_)) value *= factor;
    }
  }

 private:
  Values now_;
  std::vector<Values> list_;
};

constexpr std::size_t most_hints = 48;

void add_places(Starts& starts, const Parameter& parameter, const Scene& scene,
                const std::vector<Point>& failing) {
  const SpaceMap to_space = space_map(parameter.space, scene.width, scene.height);
  const Vec2 middle = to_space(scene.width / 2.0, scene.height / 2.0);
  const Values now = starts.now();
  starts.grid(middle, {to_space.scale.x * scene.width / 6, to_space.scale.y * scene.height / 6}, 4);
  starts.add_pair(2 * middle.x - now[0], now[1]);
  starts.add_pair(now[0], 2 * middle.y - now[1]);
  starts.add_pair(now[1], now[0]);
  for (const double pixels : {1, 4, 16}) starts.offsets(pixels * parameter.unit, 2);
  starts.factors(3, 3);
  starts.each_axis([](double v) { return -v; });
  const std::size_t stride = failing.size() / most_hints + 1;
  for (std::size_t i = 0; i < failing.size(); i += stride) {
    const Vec2 p = to_space(failing[i].x, failing[i].y);
    starts.add_pair(p.x, p.y);
  }
}

/// The failing pixels span both where a moved sprite is and where it should be.
void add_positions(Starts& starts, const Box& own, const Box& failing) {
  const Vec2 now{starts.now()[0], starts.now()[1]};
  starts.offsets(1, 128);
  starts.grid(now, {1, 1}, 24);
  starts.grid(now, {0.5, 0.5}, 1);
  for (const int dx : {0, failing.left - own.left, failing.right - own.right}) {
    for (const int dy : {0, failing.top - own.top, failing.bottom - own.bottom}) {
      starts.grid({now.x + dx, now.y + dy}, {1, 1}, 2);
    }
  }
  constexpr int count = 12;
  const Vec2 shift{(failing.left + failing.right - own.left - own.right) / 2.0,
                   (failing.top + failing.bottom - own.top - own.bottom) / 2.0};
  starts.grid({now.x + 2 * shift.x, now.y + 2 * shift.y}, {1, 1}, 6);
  starts.grid({now.x + shift.x, now.y + shift.y},
              {failing.width() / (2.0 * count), failing.height() / (2.0 * count)}, count);
}

void add_sizes(Starts& starts) {
  const Values now = starts.now();
  starts.offsets(1, 48);
  starts.grid({now[0], now[1]}, {1, 1}, 8);
  starts.grid({now[0], now[1]}, {now[0] / 16, now[1] / 16}, 10);
  starts.factors(std::pow(2, 1.0 / 48), 100);
  starts.add_pair(now[1], now[0]);
}

void add_regions(Starts& starts) {
  const Values now = starts.now();
  starts.offsets(1, 64);
  starts.grid({now[0], now[1]}, {1, 1}, 8);
  starts.grid({now[0], now[1]}, {now[2], now[3]}, 8);
  starts.grid({now[0], now[1]}, {now[2] / 4, now[3] / 4}, 8);
  for (const double inset : {-2, -1, 1, 2}) {
    starts.add({now[0] + inset, now[1] + inset, now[2] - 2 * inset, now[3] - 2 * inset});
    starts.add({now[0], now[1], now[2] + inset, now[3] + inset});
  }
  starts.add({0, 0, 1e6, 1e6});
}

void add_directions(Starts& starts) {
  starts.each_axis([](double v) { return -v; });
  const Values now = starts.now();
  starts.add({-now[0], -now[1], -now[2]});
  for (int j = -3; j <= 3; ++j) {
    for (int i = -3; i <= 3; ++i) starts.add({i * 0.5, j * 0.5, -1});
  }
}

}  // namespace

std::vector<Values> starting_points(const Parameter& parameter, const Hypothesis& hypothesis,
                                    const std::vector<Point>& failing, const Box& failing_box) {
  const Scene& scene = hypothesis.scene;
  Starts starts(parameter.get(hypothesis));
  switch (parameter.sort) {
    case Sort::amount:
      starts.factors(2, 5);
      for (int tenths = 0; tenths <= 10; ++tenths) {
        starts.each_axis([&](double) { return tenths / 10.0; });
      }
      break;
    case Sort::length:
      starts.offsets(parameter.unit, 6);
      starts.factors(1.1, 6);
      starts.add({0});
      for (int k = 0; k < 40; ++k) {
        starts.add({parameter.unit * 2 * std::max(scene.width, scene.height) * std::pow(0.85, k)});
      }
      break;
    case Sort::angle:
      starts.offsets(0.25, 8);
      starts.offsets(parameter.draw ? 1 : 4, parameter.draw ? 180 : 30);
      starts.each_axis([](double v) { return -v; });
      break;
    case Sort::direction:
      add_directions(starts);
      break;
    case Sort::place:
      add_places(starts, parameter, scene, failing);
      break;
    case Sort::position:
      add_positions(starts, box_of(scene, scene.draws[*parameter.draw]), failing_box);
      break;
    case Sort::size:
      add_sizes(starts);
      break;
    case Sort::anchor:
      starts.grid({0.5, 0.5}, {0.25, 0.25}, 2);
      starts.grid({0.5, 0.5}, {0.1, 0.1}, 5);
      starts.offsets(0.05, 20);
      break;
    case Sort::region:
      add_regions(starts);
      break;
  }
  return starts.take();
}

}  // namespace spotlit::validation
