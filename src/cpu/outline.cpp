#include "cpu/outline.hpp"

#include <algorithm>
#include <cstdlib>

namespace spotlit::cpu {
namespace {

using Limits = std::array<double, tile_height>;

/// An edge that is not horizontal. Pixel i of the area's row j is on its inner side where
/// room + j dx >= i dy.
template <class Int>
struct Edge {
  Edge(Snapped from, Snapped to, const Box& area) : dx(to.x - from.x), dy(to.y - from.y) {
    static_assert(subpixels == 1 << 8);
    const Int centre = subpixels / 2;
    const Int tie = on_left() ? 0 : 1;
    room = (dx * (area.top * subpixels + centre - from.y) - dy * (centre - from.x) - tie) >> 8;
  }

  [[nodiscard]] bool on_left() const { return dy < 0; }

  Int dx, dy, room;
};

/// Narrows each row to one side of limit_at(row), whose whole part is the first pixel past the
/// edge.
template <class LimitAt>
void narrow(bool on_left, int rows, Limits& lefts, Limits& rights, const LimitAt& limit_at) {
  if (on_left) {
    for (int j = 0; j < rows; ++j) lefts[j] = shading::maximum(lefts[j], limit_at(j));
  } else {
    for (int j = 0; j < rows; ++j) rights[j] = shading::minimum(rights[j], limit_at(j));
  }
}

/// The half keeps each quotient 1 / (2 dy) from a whole number, which is more than doubles lose.
void cut_rows(const Edge<std::int64_t>& edge, int rows, Limits& lefts, Limits& rights) {
  const double per_dy = 1 / static_cast<double>(edge.dy);
  const double first = (static_cast<double>(edge.room) + 0.5) * per_dy + 1;
  const double slope = static_cast<double>(edge.dx) * per_dy;
  narrow(edge.on_left(), rows, lefts, rights, [&](int j) { return first + j * slope; });
}

/// The same quotients in whole numbers. Only a negative one, off the frame, rounds the wrong way.
void cut_rows(const Edge<Int128>& edge, int rows, Limits& lefts, Limits& rights) {
  narrow(edge.on_left(), rows, lefts, rights, [&](int j) {
    const Int128 limit = (2 * (edge.room + j * edge.dx + edge.dy) + 1) / (2 * edge.dy);
    return static_cast<double>(limit);
  });
}

}  // namespace

Outline::Outline(std::span<const Vertex> corners) : count_(static_cast<int>(corners.size())) {
  for (int i = 0; i < count_; ++i) {
    corners_[i] = snap(corners[i].position);
    huge_ = huge_ || std::max(std::abs(corners_[i].x), std::abs(corners_[i].y)) >= 1 << 29;
  }
  int clockwise = 0;
  int anticlockwise = 0;
  Snapped a = corners_[count_ - 2];
  Snapped b = corners_[count_ - 1];
  for (const Snapped c : std::span(corners_).first(count_)) {
    const Int128 turn = Int128{b.x - a.x} * (c.y - b.y) - Int128{b.y - a.y} * (c.x - b.x);
    clockwise += turn > 0 ? 1 : 0;
    anticlockwise += turn < 0 ? 1 : 0;
    a = b;
    b = c;
  }
  convex_ = clockwise == count_ || anticlockwise == count_;
  if (anticlockwise == count_) std::swap(corners_[0], corners_[2]);
}

void Outline::cover(const Box& area, Row* rows) const {
  const int count = area.height();
  if (count_ == 0 || !convex_) {
    std::fill_n(rows, count, Row{area.left, convex_ ? area.right : area.left});
    return;
  }
  Limits lefts;
  Limits rights;
  lefts.fill(area.left);
  rights.fill(area.right);
  Snapped from = corners_[count_ - 1];
  for (const Snapped to : std::span(corners_).first(count_)) {
    // The pixel bounds already keep to a horizontal edge.
    if (from.y != to.y) {
      huge_ ? cut_rows(Edge<Int128>(from, to, area), count, lefts, rights)
            : cut_rows(Edge<std::int64_t>(from, to, area), count, lefts, rights);
    }
    from = to;
  }
  for (int j = 0; j < count; ++j) {
    rows[j] = {static_cast<int>(shading::minimum(lefts[j], area.right)),
               static_cast<int>(shading::maximum(rights[j], area.left))};
  }
}

}  // namespace spotlit::cpu
