#include "shader/identify/gain_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scene/resolve.hpp"
#include "validate/fitting/least_squares.hpp"

namespace spotlit::shader {
namespace {

/// A fit keeps what it can of its starting values, so they should be round.
double rounded(double value) { return std::round(value * 100) / 100; }

}  // namespace

GainMap::GainMap(const Scene& scene, ImageView picture, double alpha)
    : width_(scene.width),
      height_(scene.height),
      alpha_(alpha),
      coarseness_(alpha < 1 ? 1.5 / alpha : 1),
      hue_(read_gains(scene.draws.at(0).texture, picture)),
      smooth_(measure_smoothness()) {}

void GainMap::sharpen(ImageView white) {
  read_gains({}, white);
  grain_ = 0.25;
}

Color GainMap::read_gains(const Texture& texture, ImageView picture) {
  gains_.clear();
  clipped_.clear();
  std::array<double, 3> sums{1e-9, 1e-9, 1e-9};
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      std::array<double, 3> gain{};
      bool clipped = false;
      for (int c = 0; c < 3; ++c) {
        const double shaded = picture.at(x, y)[c] / alpha_;
        gain[c] = shaded / (texture ? texture.view().at(x, y)[c] : 255);
        clipped = clipped || shaded > 255 - 1 / alpha_;
      }
      const double brightest = gains_.emplace_back(std::ranges::max(gain));
      // Rounding skews the hue of dim pixels, which may be most of them.
      for (int c = 0; c < 3 && !clipped; ++c) sums[c] += gain[c] * brightest * brightest;
      clipped_.push_back(clipped);
    }
  }
  const double most = std::ranges::max(sums);
  lowest_ = std::ranges::min(gains_);
  highest_ = std::ranges::max(gains_);
  return {rounded(sums[0] / most), rounded(sums[1] / most), rounded(sums[2] / most)};
}

bool GainMap::measure_smoothness() const {
  constexpr std::size_t reach = 5;  // Far enough for the texture to have changed.
  std::size_t rough = 0;
  std::size_t seen = 0;
  for (std::size_t i = reach; i + reach < gains_.size(); ++i) {
    if (clipped_[i - reach] || clipped_[i] || clipped_[i + reach]) continue;
    const double bend = gains_[i - reach] + gains_[i + reach] - 2 * gains_[i];
    rough += std::abs(bend) > 0.04 * coarseness_ ? 1 : 0;
    ++seen;
  }
  return rough < seen / 6;
}

bool GainMap::has_plateau() const {
  const auto level = std::ranges::count_if(
      gains_, [&](double gain) { return gain < lowest_ + noise() || gain > highest_ - noise(); });
  return level > std::ssize(gains_) / 5;
}

double GainMap::hue_distance(const Color& color) const {
  const double most = std::max({color.r, color.g, color.b, 1e-9});
  return std::max({std::abs(color.r / most - hue_.r), std::abs(color.g / most - hue_.g),
                   std::abs(color.b / most - hue_.b)}) /
         (0.03 * coarseness_);
}

double GainMap::level_near(double extreme) const {
  double sum = 0;
  double count = 0;
  for (const double gain : gains_) {
    if (std::abs(gain - extreme) > noise()) continue;
    sum += gain;
    ++count;
  }
  return sum / count;
}

double GainMap::Ellipse::distance(Vec2 point) const {
  return std::hypot((point.x - centre.x) * aspect, point.y - centre.y);
}

std::vector<Vec2> GainMap::contour(double share) const {
  const double level = std::lerp(lowest_, highest_, share);
  const auto above = [&](int x, int y) {
    const int i = y * width_ + x;
    return clipped_[i] || gains_[i] > level;
  };
  std::vector<Vec2> points;
  for (int y = 1; y < height_; ++y) {
    for (int x = 1; x < width_; ++x) {
      if (above(x, y) != above(x - 1, y)) points.push_back({1.0 * x, y + 0.5});
      if (above(x, y) != above(x, y - 1)) points.push_back({x + 0.5, 1.0 * y});
    }
  }
  return points;
}

std::optional<GainMap::Ellipse> GainMap::ellipse() const {
  // y^2 = a x^2 + b x + c y + d.
  std::vector<validation::Column> terms(4);
  validation::Column target;
  for (const auto [x, y] : contour(0.5)) {
    const std::array row{x * x, x, y, 1.0};
    for (std::size_t i = 0; i < row.size(); ++i) terms[i].push_back(row[i]);
    target.push_back(y * y);
  }
  const Numbers k = validation::LeastSquares(terms, target).solve(0);
  if (!(k[0] < -1e-3 && k[0] > -1e3)) return std::nullopt;
  const Vec2 centre{-k[1] / (2 * k[0]), k[2] / 2};
  const double radius = std::sqrt(k[3] + centre.y * centre.y - k[0] * centre.x * centre.x);
  if (!(radius < 10 * width_)) return std::nullopt;
  return Ellipse{centre, std::sqrt(-k[0]), radius};
}

bool GainMap::is_dark_inside() const {
  const std::optional<Ellipse> edge = ellipse();
  if (!edge) return false;
  const int x = std::clamp(static_cast<int>(edge->centre.x), 0, width_ - 1);
  const int y = std::clamp(static_cast<int>(edge->centre.y), 0, height_ - 1);
  return gains_[y * width_ + x] < (lowest_ + highest_) / 2;
}

void GainMap::estimate(Spotlight& spot) const {
  const Ellipse half = ellipse().value_or(Ellipse{{width_ / 2.0, height_ / 2.0}, 1, height_ / 4.0});
  const SpaceMap map = space_map(spot.space, width_, height_);
  const double unit = std::abs(map.scale.y);
  spot.center = map(half.centre.x, half.centre.y);
  spot.aspect = half.aspect * unit / map.scale.x;
  spot.radius = half.radius * unit;
  Color& color = spot.color;
  if (hue_distance(color) > 1) color = {hue_.r, hue_.g, hue_.b, color.a};
  const double brightest = std::max({color.r, color.g, color.b});
  spot.strength = level_near(highest_) / brightest;
  spot.ambient = level_near(lowest_) / brightest;
  if (is_dark_inside()) return std::swap(spot.strength, spot.ambient);

  // For a contour: its radius, and how far through the feather smoothstep gives its gain.
  const auto ring = [&](double share) {
    const std::vector<Vec2> points = contour(share);
    double sum = half.radius * 1e-9;
    for (const Vec2 point : points) sum += half.distance(point);
    const double fade = std::lerp(lowest_, highest_, share) / std::max(highest_, 1e-9);
    return std::pair(sum * unit / (static_cast<double>(points.size()) + 1e-9),
                     0.5 + std::sin(std::asin(1 - 2 * fade) / 3));
  };
  const auto [inner, early] = ring(0.7);
  const auto [outer, late] = ring(0.2);
  spot.feather = std::max(unit / 2, (outer - inner) / std::max(late - early, 0.01));
  spot.radius = std::max(unit, inner - early * *spot.feather);
}

Effect GainMap::estimate(Effect kind) const {
  if (auto* spot = std::get_if<Spotlight>(&kind)) {
    estimate(*spot);
    return kind;
  }
  // The light hangs over the brightest spot.
  Vec2 sum;
  double count = 0;
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      if (gains_[y * width_ + x] < std::lerp(lowest_, highest_, 0.95)) continue;
      sum = {sum.x + x, sum.y + y};
      ++count;
    }
  }
  const SpaceMap map = space_map(space_of(kind), width_, height_);
  const Vec2 peak = map(sum.x / count, sum.y / count);
  set_value(kind, "lights.0.position",
            {rounded(peak.x), rounded(peak.y), height_ * std::abs(map.scale.y) / 3});
  return kind;
}

}  // namespace spotlit::shader
