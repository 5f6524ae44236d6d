#include "bounds/outline.hpp"

#include <tuple>
#include <utility>

#include "spotlit/limits.hpp"

namespace spotlit::bounds {
namespace {

/// The farthest that a coordinate, known to within `error`, can end up from itself.
double snap_distance(double coordinate, double error, const Allowances& allowances) {
  if (allowances.exact()) return 0;
  const double cell = allowances.subpixel;
  const Interval reach = around(coordinate, error + allowances.snapping * cell);
  return std::max({error, coordinate - std::ceil(reach.low / cell) * cell,
                   std::floor(reach.high / cell) * cell - coordinate});
}

Vec2 within_limit(Vec2 p) {
  const auto limited = [](double x) {
    return std::min(limits::coordinate, std::max(-limits::coordinate, x));
  };
  return {limited(p.x), limited(p.y)};
}

/// The first and one past the last of `count` pixels whose centres lie in the range.
std::pair<int, int> centres_in(Interval range, int count) {
  const Interval centres = clamp(range - Interval(0.5), -1, count);
  return {std::max(0, round_up(centres.low)), std::min(count, round_down(centres.high) + 1)};
}

}  // namespace

Box pixels_in(Interval xs, Interval ys, const Scene& scene) {
  const auto [left, right] = centres_in(xs, scene.width);
  const auto [top, bottom] = centres_in(ys, scene.height);
  return {left, top, right, bottom};
}

Box rough_box(std::span<const Vertex> corners, const Scene& scene) {
  // In pixels. Under either profile, no corner near the frame moves half as far.
  constexpr double margin = 0.25;
  Interval xs(limits::coordinate, -limits::coordinate);
  Interval ys = xs;
  for (const Vertex& corner : corners) {
    const Vec2 p = within_limit(corner.position);
    xs = hull(xs, around(p.x, margin));
    ys = hull(ys, around(p.y, margin));
  }
  return pixels_in(xs, ys, scene);
}

Outline::Outline(std::span<const Vertex> corners, const Scene& scene,
                 const Allowances& allowances) {
  const auto float_error = [&](Vec2 p) {
    return Vec2{allowances.interpolation * std::max<double>(std::abs(p.x), scene.width),
                allowances.interpolation * std::max<double>(std::abs(p.y), scene.height)};
  };
  const std::size_t count = corners.size();
  std::array<Vec2, 4> points{};
  bool clipped = false;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 p = points[i] = within_limit(corners[i].position);
    const Vec2 error = float_error(p);
    drift_ = {std::max(drift_.x, snap_distance(p.x, error.x, allowances)),
              std::max(drift_.y, snap_distance(p.y, error.y, allowances))};
    clipped = clipped || p.x < 0 || p.y < 0 || p.x > scene.width || p.y > scene.height;
  }
  // Clipping makes new vertices, which snap in their turn.
  const double clipping = clipped ? allowances.snapping * allowances.subpixel : 0;
  drift_ = {drift_.x + clipping, drift_.y + clipping};
  // Never less than spotlit's own snapping, so that the reference's picture is always inside.
  const double snapping = std::max(allowances.subpixel, 0.5 / subpixels) + clipping;

  const double area = (points[1].x - points[0].x) * (points[2].y - points[0].y) -
                      (points[1].y - points[0].y) * (points[2].x - points[0].x);
  Interval xs(points[0].x);
  Interval ys(points[0].y);
  for (std::size_t i = 0; i < count; ++i) {
    Vec2 from = points[i];
    Vec2 to = points[(i + 1) % count];
    xs = hull(xs, around(from.x, snapping + float_error(from).x));
    ys = hull(ys, around(from.y, snapping + float_error(from).y));
    if (area < 0) std::swap(from, to);
    const double length = shading::planar_length(to.x - from.x, to.y - from.y);
    if (length == 0) return;  // Two corners coincide, so the box stays empty.

    Edge& edge = edges_[edge_count_++];
    edge.inward = {(from.y - to.y) / length, (to.x - from.x) / length};
    edge.offset = -(edge.inward.x * from.x + edge.inward.y * from.y);
    const Vec2 error = float_error(
        {std::max(std::abs(from.x), std::abs(to.x)), std::max(std::abs(from.y), std::abs(to.y))});
    edge.slack = std::abs(edge.inward.x) * (snapping + error.x) +
                 std::abs(edge.inward.y) * (snapping + error.y);
    edge.reversed = std::tie(to.x, to.y) < std::tie(from.x, from.y);
    if (edge.reversed) std::swap(from, to);
    edge.key = choice_key({from.x, from.y, to.x, to.y});
  }
  box_ = pixels_in(xs, ys, scene);
}

Side Outline::side(int x, int y) const {
  if (!contains(box_, x, y)) return Side::below;
  const std::span edges(edges_.data(), edge_count_);
  for (const Edge& edge : edges) {
    if (edge.depth(x, y) < -edge.slack) return Side::below;
  }
  Side result = Side::above;
  for (const Edge& edge : edges) {
    if (edge.depth(x, y) > edge.slack) continue;
    const Side chosen = Choices::choose(edge.key);
    if (chosen == Side::either) {
      result = Side::either;
    } else if ((chosen == Side::above) == edge.reversed) {
      return Side::below;
    }
  }
  return result;
}

}  // namespace spotlit::bounds
