#include "validate/diagnosis/drift.hpp"

#include <algorithm>
#include <numeric>

#include "scene/parallel.hpp"
#include "validate/diagnosis/candidate.hpp"
#include "validate/fitting/least_squares.hpp"

namespace spotlit::validation {
namespace {

constexpr int regions_across = 20;
constexpr int least_side = 12;
constexpr std::size_t least_pixels = 64;
constexpr std::size_t least_regions = 100;
constexpr std::size_t points_per_region = 48;
/// The mean error, in steps, that some region must have beyond what bias accounts for.
constexpr double least_error = 0.15;
/// The share of that error's energy that the move must explain.
constexpr double least_share = 0.7;
constexpr double least_pixels_moved = 0.3;

struct Regions {
  Column errors;              ///< The mean of actual minus expected.
  std::vector<Point> points;  ///< `points_per_region` from each.
};

/// Where a texture is smooth, its filter's rounding errors form patterns as broad as a light's.
bool has_grain(ImageView picture, int x, int y) {
  constexpr int least_contrast = 4;
  if (x < 1 || y < 1 || x + 1 >= picture.width || y + 1 >= picture.height) return false;
  const auto bend = [&](int dx, int dy) {
    return std::abs(picture.at(x - dx, y - dy)[1] - 2 * picture.at(x, y)[1] +
                    picture.at(x + dx, y + dy)[1]);
  };
  return std::max(bend(1, 0), bend(0, 1)) >= least_contrast;
}

Regions regions_of(const Survey& survey) {
  const ImageView expected = survey.pictures.expected.view();
  const ImageView actual = survey.pictures.actual.view();
  const int side = std::max(
      least_side, static_cast<int>(std::sqrt(1.0 * actual.width * actual.height) / regions_across));
  Regions regions;
  std::vector<Point> usable;
  for (int top = 0; top < actual.height; top += side) {
    for (int left = 0; left < actual.width; left += side) {
      usable.clear();
      int sum = 0;
      for (int y = top; y < std::min(top + side, actual.height); ++y) {
        for (int x = left; x < std::min(left + side, actual.width); ++x) {
          if ((survey.marks[std::size_t{1} * y * actual.width + x] & mark_filtered) == 0) continue;
          if (!has_grain(expected, x, y)) continue;
          usable.push_back({x, y});
          for (int c = 0; c < 3; ++c) sum += actual.at(x, y)[c] - expected.at(x, y)[c];
        }
      }
      if (usable.size() < std::max<std::size_t>(least_pixels, side * side / 8)) continue;
      regions.errors.push_back(sum / (3.0 * static_cast<double>(usable.size())));
      for (std::size_t i = 0; i < points_per_region; ++i) {
        // Steps of the golden ratio do not fall into columns.
        const double place = std::fmod(static_cast<double>(i) * 0.6180339887, 1);
        regions.points.push_back(
            usable[static_cast<std::size_t>(place * static_cast<double>(usable.size()))]);
      }
    }
  }
  return regions;
}

/// What is left of `target` once the best sum of the columns is taken away.
struct Regression {
  Regression(const std::vector<Column>& columns, const Column& target)
      : weights(LeastSquares(columns, target).solve(0)), rest(target) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      for (std::size_t k = 0; k < rest.size(); ++k) rest[k] -= weights[i] * columns[i][k];
    }
  }

  [[nodiscard]] double energy() const {
    return std::inner_product(rest.begin(), rest.end(), rest.begin(), 0.0);
  }

  [[nodiscard]] double peak() const {
    const auto [low, high] = std::ranges::minmax(rest);
    return std::max(-low, high);
  }

  Values weights;
  Column rest;
};

/// Measures how each region's mean moves with a change to the scene.
class Response {
 public:
  Response(const Hypothesis& given, ImageView picture, std::vector<Point> points)
      : evidence_(given.scene, picture, std::move(points)), before_(means(given)) {}

  [[nodiscard]] Column to(const Hypothesis& changed) const {
    Column change = means(changed);
    for (std::size_t i = 0; i < change.size(); ++i) change[i] = before_[i] - change[i];
    return change;
  }

 private:
  [[nodiscard]] Column means(const Hypothesis& hypothesis) const {
    Column residuals;
    evidence_.cost(hypothesis, {}, no_limit, &residuals);
    Column result(evidence_.points().size() / points_per_region);
    for (std::size_t i = 0; i < residuals.size(); ++i) {
      result[i / (4 * points_per_region)] += residuals[i] / (3 * points_per_region);
    }
    return result;
  }

  Evidence evidence_;
  Column before_;
};

/// A draw's filter has a bias of its own, which depends on its scale.
std::vector<Column> bias_columns(const Hypothesis& given, const Response& response) {
  std::vector<Column> columns;
  for (double bounds::Quirks::*bias : {&bounds::Quirks::texel_bias, &bounds::Quirks::normal_bias}) {
    Hypothesis biased = given;
    biased.quirks.*bias = 0.5;
    columns.push_back(response.to(biased));
  }
  columns.emplace_back(columns[0].size(), 1.0);
  return columns;
}

std::vector<Parameter> movable_lights(const Scene& scene, const std::vector<Point>& points) {
  Scope scope = scope_of(scene, points);
  scope.draws.clear();
  std::vector<Parameter> places = numbers_in(scene, scope);
  std::erase_if(places,
                [](const Parameter& p) { return p.sort != Sort::place || p.label == "eye"; });
  return places;
}

}  // namespace

std::optional<Cause> find_drift(const Scene& scene, const Survey& survey, int threads) {
  Regions regions = regions_of(survey);
  if (regions.errors.size() < least_regions) return std::nullopt;
  if (Regression({Column(regions.errors.size(), 1.0)}, regions.errors).peak() < least_error) {
    return std::nullopt;
  }
  const Hypothesis given{with_every_default(scene)};
  const std::vector<Parameter> places = movable_lights(given.scene, regions.points);
  if (places.empty()) return std::nullopt;
  const Response response(given, survey.pictures.actual.view(), std::move(regions.points));
  const std::vector<Column> biases = bias_columns(given, response);
  const Regression unbiased(biases, regions.errors);
  if (unbiased.peak() < least_error) return std::nullopt;

  std::vector<Candidate> moves(places.size());
  parallel_for(places.size(), threads, [&](std::size_t index, int) {
    const Parameter& place = places[index];
    const Values original = place.get(given);
    std::vector<Column> columns;
    for (std::size_t axis = 0; axis < original.size(); ++axis) {
      Hypothesis moved = given;
      Values values = original;
      values[axis] += place.unit;
      place.set(moved, values);
      columns.push_back(response.to(moved));
    }
    columns.insert(columns.end(), biases.begin(), biases.end());
    const Regression with_move(columns, regions.errors);
    Values values = original;
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
      const double pixels = with_move.weights[axis];
      if (std::abs(pixels) >= least_pixels_moved)
        values[axis] += std::round(2 * pixels) / 2 * place.unit;
    }
    moves[index] = {.refits = {{place, original, values}},
                    .cost = values == original ? 1 : with_move.energy() / unbiased.energy()};
  });
  const Candidate& best = *std::ranges::min_element(moves, {}, &Candidate::cost);
  if (!(best.cost <= 1 - least_share)) return std::nullopt;
  return best.cause(0);
}

}  // namespace spotlit::validation
