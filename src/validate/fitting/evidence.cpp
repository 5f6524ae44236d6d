#include "validate/fitting/evidence.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace spotlit::validation {
namespace {

using Residual = std::array<double, 4>;

double total_loss(const Residual& r) { return loss(r[0]) + loss(r[1]) + loss(r[2]) + loss(r[3]); }

/// From the nearest outcome. A range has some width only past the limit of choices.
Residual residual_of(const bounds::Outcomes& outcomes, const std::uint8_t* pixel, int channels,
                     double forgiven) {
  const double alpha = channels == 3 ? 1 : pixel[3] / 255.0;
  Residual best{};
  for (const bounds::Channels& range : outcomes.ranges) {
    Residual r{};
    for (int c = 0; c < channels; ++c) {
      const double value = c == 3 ? pixel[c] : pixel[c] * alpha;
      r[c] = value - std::max(range[c].low - forgiven, std::min(range[c].high + forgiven, value));
    }
    if (&range == outcomes.ranges.data() || total_loss(r) < total_loss(best)) best = r;
  }
  return best;
}

}  // namespace

Box box_of(const Scene& scene, const Draw& draw) {
  Box all;
  for_each_triangle(scene, draw, [&](const Triangle& triangle) {
    const Box box = pixel_bounds(triangle, scene);
    if (!box.empty()) all = enclosing(all, box);
  });
  return all;
}

Evidence::Evidence(const Scene& scene, ImageView picture, std::vector<Point> points)
    : picture_(picture), points_(std::move(points)), draws_(scene.draws.size()) {
  std::iota(draws_.begin(), draws_.end(), 0);
  drop_distant_draws(scene);
}

void Evidence::drop_distant_draws(const Scene& scene) {
  constexpr std::size_t few_draws = 16;
  if (scene.draws.size() <= few_draws) return;
  std::vector<Box> boxes;
  boxes.reserve(draws_.size());
  for (const std::size_t draw : draws_) {
    boxes.push_back(grown(box_of(scene, scene.draws[draw]), shift_margin));
  }
  const bounds::BoxIndex index(boxes, scene.width, scene.height);
  std::set<std::size_t> near;
  for (const Point p : points_) {
    index.each_near(p.x, p.y, [&](std::size_t i) {
      if (contains(boxes[i], p.x, p.y)) near.insert(draws_[i]);
    });
  }
  draws_.assign(near.begin(), near.end());
}

double Evidence::cost(const Hypothesis& hypothesis, std::optional<std::size_t> moved, double limit,
                      std::vector<double>* residuals) const {
  std::vector<std::size_t> draws = draws_;
  if (moved && !std::ranges::binary_search(draws, *moved)) {
    draws.insert(std::ranges::lower_bound(draws, *moved), *moved);
  }
  const bool flipped = hypothesis.quirks.frame_flip_x || hypothesis.quirks.frame_flip_y;
  const bounds::Model model(hypothesis.scene, {}, hypothesis.quirks, flipped ? nullptr : &draws);
  bounds::Evaluator evaluator(model);
  double sum = 0;
  for (const Point p : points_) {
    const Residual r =
        residual_of(evaluator.at(p.x, p.y), picture_.at(p.x, p.y), model.channels(), forgiven_);
    if (residuals != nullptr) residuals->insert(residuals->end(), r.begin(), r.end());
    sum += total_loss(r);
    if (sum > limit) break;
  }
  return sum;
}

Evidence Evidence::first(std::size_t count, const Scene& scene) const {
  Evidence fewer = *this;
  fewer.points_.resize(std::min(count, points_.size()));
  fewer.drop_distant_draws(scene);
  return fewer;
}

Evidence Evidence::forgiving_rounding() const {
  Evidence same = *this;
  same.forgiven_ = 0.5;
  return same;
}

std::vector<Point> Evidence::outside(const Hypothesis& hypothesis,
                                     const bounds::Allowances& allowances,
                                     std::size_t enough) const {
  const bounds::Model model(hypothesis.scene, allowances, hypothesis.quirks);
  bounds::Evaluator evaluator(model);
  std::vector<Point> found;
  for (const Point p : points_) {
    if (is_outside(evaluator, picture_, p)) found.push_back(p);
    if (found.size() > enough) break;
  }
  return found;
}

}  // namespace spotlit::validation
