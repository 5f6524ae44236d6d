#include "validate/survey.hpp"

#include <atomic>
#include <cstring>

#include "scene/parallel.hpp"
#include "validate/tally.hpp"

namespace spotlit::validation {
namespace {

constexpr int tile_side = bounds::BoxIndex::tile_side;

int band_count(ImageView picture) { return (picture.height + tile_side - 1) / tile_side; }

/// Calls visit(x, y) for each pixel of one row of tiles, tile by tile.
template <class Visit>
void scan_band(ImageView picture, std::size_t band, const Visit& visit) {
  const int top = static_cast<int>(band) * tile_side;
  const int bottom = std::min(top + tile_side, picture.height);
  for (int left = 0; left < picture.width; left += tile_side) {
    const int right = std::min(left + tile_side, picture.width);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) visit(x, y);
    }
  }
}

std::uint8_t marks_of(const bounds::Outcomes& outcomes, const bounds::ByteBounds& allowed) {
  const bool filtered =
      outcomes.drawn && !outcomes.blended && !allowed.on_edge && allowed.width > 1;
  return static_cast<std::uint8_t>((outcomes.drawn ? mark_drawn : 0) |
                                   (allowed.excess > 0 ? mark_outside : 0) |
                                   (filtered ? mark_filtered : 0));
}

}  // namespace

Survey survey(const Scene& scene, Image expected, const Subject& subject) {
  const ImageView picture = subject.picture;
  const int width = picture.width;
  const int height = picture.height;
  Survey result{{},
                {std::move(expected), Image(picture), Image(width, height), Image(width, height)},
                std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height)};
  const ImageView exact = result.pictures.expected.view();
  const MutableImageView actual = result.pictures.actual.mutable_view();
  const MutableImageView low = result.pictures.low.mutable_view();
  const MutableImageView high = result.pictures.high.mutable_view();

  const bounds::Model model(scene, subject.allowances);
  std::vector<Tally> tallies(subject.threads, Tally(true));
  parallel_for(band_count(picture), subject.threads, [&](std::size_t band, int worker) {
    bounds::Evaluator evaluator(model);
    scan_band(picture, band, [&](int x, int y) {
      const bounds::Outcomes& outcomes = evaluator.at(x, y);
      std::uint8_t* pixel = actual.at(x, y);
      if (model.channels() == 3) pixel[3] = 255;
      if (pixel[3] == 0) std::memset(pixel, 0, bytes_per_pixel);
      const bounds::ByteBounds allowed = nearest_bounds(model, outcomes, pixel);
      std::memcpy(low.at(x, y), allowed.low.data(), bytes_per_pixel);
      std::memcpy(high.at(x, y), allowed.high.data(), bytes_per_pixel);
      result.marks[static_cast<std::size_t>(y) * width + x] = marks_of(outcomes, allowed);
      tallies[worker].add(x, y, exact.at(x, y), pixel, allowed, outcomes.drawn);
    });
  });
  Tally total;
  for (const Tally& tally : tallies) total.merge(tally);
  result.measurements = total.measurements(width, height, model.channels());
  return result;
}

bool is_outside(bounds::Evaluator& evaluator, ImageView picture, Point p) {
  return nearest_bounds(evaluator.model(), evaluator.at(p.x, p.y), picture.at(p.x, p.y)).excess > 0;
}

std::vector<Point> find_outside(const bounds::Model& model, ImageView expected,
                                const Subject& subject, std::int64_t enough) {
  const ImageView picture = subject.picture;
  const auto as_expected = [&](int x, int y) {
    return expected.pixels != nullptr &&
           std::memcmp(picture.at(x, y), expected.at(x, y), bytes_per_pixel) == 0;
  };
  std::vector<std::vector<Point>> bands(band_count(picture));
  std::atomic<std::int64_t> count = 0;
  parallel_for(bands.size(), subject.threads, [&](std::size_t band, int) {
    if (count > enough) return;
    bounds::Evaluator evaluator(model);
    scan_band(picture, band, [&](int x, int y) {
      if (!as_expected(x, y) && is_outside(evaluator, picture, {x, y}))
        bands[band].push_back({x, y});
    });
    count += std::ssize(bands[band]);
  });
  std::vector<Point> points;
  for (const auto& band : bands) points.insert(points.end(), band.begin(), band.end());
  return points;
}

bool all_inside(const bounds::Model& model, const Survey& other, const Subject& subject) {
  bounds::Evaluator evaluator(model);
  const WorstPixel& worst = other.measurements.worst;
  return !is_outside(evaluator, subject.picture, {worst.x, worst.y}) &&
         find_outside(model, {}, subject, 0).empty();
}

}  // namespace spotlit::validation
