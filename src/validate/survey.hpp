#pragma once

#include <cstdint>
#include <vector>

#include "bounds/byte_bounds.hpp"
#include "spotlit/result.hpp"

// Passes over a whole frame.
namespace spotlit::validation {

struct Point {
  int x;
  int y;
};

enum Mark : std::uint8_t {
  mark_drawn = 1,
  mark_outside = 2,
  /// Opaque, off every edge, and with bounds that filtering has widened.
  mark_filtered = 4,
};

/// A picture held to its bounds, pixel by pixel.
struct Survey {
  Measurements measurements;
  Pictures pictures;
  std::vector<std::uint8_t> marks;  ///< A set of Mark for each pixel, row by row.
};

/// A picture, and how it is to be judged.
struct Subject {
  ImageView picture;
  bounds::Allowances allowances;
  int threads;
};

/// `expected` is the `cpu` backend's picture of the scene.
Survey survey(const Scene& scene, Image expected, const Subject& subject);

bool is_outside(bounds::Evaluator& evaluator, ImageView picture, Point p);

/// The pixels that lie outside a model's bounds. The search stops once it has more than `enough`.
/// Where `expected` has pixels, those that equal them are taken to be inside, which is quicker.
std::vector<Point> find_outside(const bounds::Model& model, ImageView expected,
                                const Subject& subject, std::int64_t enough);

/// Whether every pixel is inside a model's bounds. The worst of another survey is tried first.
bool all_inside(const bounds::Model& model, const Survey& other, const Subject& subject);

}  // namespace spotlit::validation
