#include "validate/filtering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "spotlit/renderer.hpp"
#include "validate/words.hpp"

namespace spotlit::validation {
namespace {

/// The scene as the `cpu` backend draws it with each kind.
struct BothKinds {
  ImageView straight;
  ImageView premultiplied;

  /// Calls visit(x, y, straight, premultiplied) for each pixel on which the kinds differ.
  template <class Visit>
  void each_difference(const Visit& visit) const {
    for (int y = 0; y < straight.height; ++y) {
      for (int x = 0; x < straight.width; ++x) {
        if (std::memcmp(straight.at(x, y), premultiplied.at(x, y), bytes_per_pixel) == 0) continue;
        visit(x, y, straight.at(x, y), premultiplied.at(x, y));
      }
    }
  }
};

bool looks_straight(const BothKinds& kinds, ImageView picture) {
  std::int64_t votes = 0;
  kinds.each_difference([&](int x, int y, const std::uint8_t* straight, const std::uint8_t* other) {
    const auto vote = [pixel = picture.at(x, y)](const std::uint8_t* kind) {
      return std::equal(kind, kind + 3, pixel, [](int a, int b) { return std::abs(a - b) <= 1; })
                 ? 1
                 : 0;
    };
    votes += vote(straight) - vote(other);
  });
  return votes > 0;
}

std::optional<Warning> fringe_warning(const BothKinds& kinds) {
  constexpr int visible = 4;
  std::int64_t count = 0;
  int darkest = 0;
  kinds.each_difference([&](int, int, const std::uint8_t* is, const std::uint8_t* could_be) {
    const int darker =
        std::max({could_be[0] - is[0], could_be[1] - is[1], could_be[2] - is[2]}) * is[3] / 255;
    const bool lighter = could_be[0] + could_be[1] + could_be[2] < is[0] + is[1] + is[2];
    if (darker < visible || lighter) return;
    ++count;
    darkest = std::max(darkest, darker);
  });
  if (count == 0) return std::nullopt;
  return Warning{
      "dark_fringes",
      fmt::format("straight filtering makes dark fringes: {} up to {} steps darker than with "
                  "premultiplied alpha",
                  pixel_count(count), darkest)};
}

}  // namespace

bool filtering_is_open(const Scene& scene) {
  return !scene.filtering &&
         std::ranges::any_of(scene.draws, [](const Draw& d) { return !d.texture.opaque(); });
}

FilteringChoice choose_filtering(const Scene& scene, const Subject& subject) {
  Renderer renderer({.threads = subject.threads});
  Image expected = renderer.render(scene);
  if (!filtering_is_open(scene)) return {{}, survey(scene, std::move(expected), subject)};

  Scene straight = scene;
  straight.filtering = Filtering::straight;
  Image other = renderer.render(straight);
  const BothKinds kinds{other.view(), expected.view()};
  std::optional<Warning> fringes = fringe_warning(kinds);

  // A survey is slow, so the likelier kind goes first. The other is mostly refuted in a few pixels.
  bool is_straight = looks_straight(kinds, subject.picture);
  if (is_straight) std::swap(expected, other);
  Survey surveyed = survey(is_straight ? straight : scene, std::move(expected), subject);
  const Scene& second = is_straight ? scene : straight;
  if ((is_straight || surveyed.measurements.outside > 0) &&
      all_inside(bounds::Model(second, subject.allowances), surveyed, subject)) {
    surveyed = survey(second, std::move(other), subject);
    is_straight = !is_straight;
  }
  if (!is_straight) return {{}, std::move(surveyed)};
  if (surveyed.measurements.outside > 0) fringes.reset();
  return {std::move(straight), std::move(surveyed), std::move(fringes)};
}

}  // namespace spotlit::validation
