#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "shading/parameters.hpp"
#include "spotlit/scene.hpp"

// Where a draw lands on screen. Every backend starts from these vertices.
namespace spotlit {

struct Vertex {
  Vec2 position;  ///< Pixels, not snapped.
  Vec2 uv;        ///< 0..1 across the region.
  Color color;    ///< The draw's tint times the vertex's own.
};

using Triangle = std::array<Vertex, 3>;

/// A rectangle's top left, top right, bottom right and bottom left corners, before rotation.
using Quad = std::array<Vertex, 4>;

/// Pixels from (left, top) up to but excluding (right, bottom).
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] int width() const { return right - left; }
  [[nodiscard]] int height() const { return bottom - top; }
  [[nodiscard]] bool empty() const { return left >= right || top >= bottom; }
};

inline bool contains(const Box& box, int x, int y) {
  return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

inline Box grown(const Box& box, int margin) {
  return {box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

inline Box intersection(const Box& a, const Box& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

/// The smallest box that holds both. The first may be empty.
inline Box enclosing(const Box& a, const Box& b) {
  if (a.empty()) return b;
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

/// The cosine and sine of an angle in degrees, exact at right angles.
Vec2 unit_circle(double degrees);

/// The texels of `map` that the draw uses.
Region region_of(const Draw& draw, const Texture& map);

/// A rectangle's size, with its default filled in.
Vec2 size_on_screen(const Scene& scene, const Draw& draw);

/// `turn` is unit_circle(draw.rotation).
Quad quad_of(const Scene& scene, const Draw& draw, Vec2 turn);
inline Quad quad_of(const Scene& scene, const Draw& draw) {
  return quad_of(scene, draw, unit_circle(draw.rotation));
}

/// `turn` is unit_circle(draw.rotation).
Triangle mesh_triangle(const Draw& draw, Vec2 turn, std::size_t index);

inline std::array<Triangle, 2> halves(const Quad& q) {
  return {{{q[0], q[1], q[2]}, {q[0], q[2], q[3]}}};
}

template <class Visit>
void for_each_triangle(const Scene& scene, const Draw& draw, const Visit& visit) {
  if (!draw.mesh) {
    for (const Triangle& half : halves(quad_of(scene, draw))) visit(half);
    return;
  }
  const Vec2 turn = unit_circle(draw.rotation);
  for (std::size_t i = 0; i < draw.mesh->triangles.size(); ++i) visit(mesh_triangle(draw, turn, i));
}

inline constexpr int subpixels = 256;

/// Holds a product of two differences of snapped coordinates.
__extension__ using Int128 = __int128;

/// A position in 1/256 pixel.
struct Snapped {
  std::int64_t x;
  std::int64_t y;
};

/// Rounds to nearest, ties to even, after clamping to limits::coordinate.
Snapped snap(Vec2 position);

/// The frame's pixels whose centres lie in the bounding box of the snapped corners.
Box pixel_bounds(std::span<const Vertex> corners, const Scene& scene);

/// A value that varies linearly over the screen.
struct Gradient {
  Vec2 origin;
  double value;  ///< At the origin.
  double per_x;
  double per_y;

  [[nodiscard]] double at(double x, double y) const {
    return value + per_x * (x - origin.x) + per_y * (y - origin.y);
  }
};

/// Interpolates a, b and c from the unsnapped corners. Constant where they enclose no area.
Gradient gradient(const Triangle& triangle, double a, double b, double c);

/// Where a normal map's red and green point on this triangle, in an effect's space.
shading::Tangents<double> tangents_of(const Triangle& triangle, NormalY normal_y, Space space);

}  // namespace spotlit
