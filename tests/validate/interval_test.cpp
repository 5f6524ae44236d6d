#include <gtest/gtest.h>

#include "bounds/box_index.hpp"
#include "bounds/primitives.hpp"
#include "support/random.hpp"

namespace spotlit::test {
namespace {

using bounds::Box3;
using bounds::Interval;
using Point3 = shading::Vector<double>;

bool holds(Interval range, double value) {
  return value >= range.low - 1e-12 && value <= range.high + 1e-12;
}

Box3 random_box(Random& random) {
  const double size = random.pick({0.0, 1e-4, 0.01, 0.1, 0.4});
  const auto side = [&] { return bounds::around(random.real(-1, 1), random.real(0, 1) * size); };
  return {side(), side(), side()};
}

/// Extremes lie at corners more often than not.
Point3 point_in(Random& random, const Box3& box) {
  const auto in = [&](Interval x) {
    return random.pick({x.low, x.high, random.real(x.low, x.high)});
  };
  return {in(box.x), in(box.y), in(box.z)};
}

bounds::Exponent exponent_of(double value) { return {value, 0, 0, 0}; }

TEST(Interval, DirectionsHoldEveryPointOfTheirBoxes) {
  Random random(1);
  for (int trial = 0; trial < 4000; ++trial) {
    const Box3 a = random_box(random);
    const Box3 b = random_box(random);
    const double shininess = random.pick({0.0, 0.5, 1.0, 32.0, 1000.0});
    const Box3 unit = normalize(a);
    const Interval cosine = dot(unit, normalize(b));
    const Interval blinn = cosine_power(unit, b, exponent_of(shininess));
    const Interval phong =
        cosine_power(unit, shading::mirror(unit, normalize(b)), exponent_of(shininess));
    for (int sample = 0; sample < 8; ++sample) {
      const Point3 p = shading::normalize(point_in(random, a));
      const Point3 q = shading::normalize(point_in(random, b));
      ASSERT_TRUE(holds(unit.x, p.x) && holds(unit.y, p.y) && holds(unit.z, p.z)) << trial;
      ASSERT_TRUE(holds(cosine, shading::dot(p, q))) << trial;
      ASSERT_TRUE(holds(blinn, shading::cosine_power(p, q, shininess))) << trial;
      ASSERT_TRUE(holds(phong, shading::cosine_power(p, shading::mirror(p, q), shininess)))
          << trial;
    }
  }
}

TEST(Interval, AHighlightsPeakStaysTightUnderAnUncertainNormal) {
  // A step of doubt in each channel of a normal map. Plain interval arithmetic gives 0.2 to 4.9.
  const Box3 normal = normalize(Box3{bounds::around(0, 2.0 / 255), bounds::around(0, 2.0 / 255),
                                     bounds::around(1, 2.0 / 255)});
  const Interval highlight =
      cosine_power(normal, {Interval(0), Interval(0), Interval(1)}, exponent_of(100));
  EXPECT_GT(highlight.low, 0.98);
  EXPECT_LT(highlight.high, 1.001);
}

TEST(BoxIndex, VisitsEveryBoxThatMeetsATileOnceAndInOrder) {
  Random random(5);
  for (const int side : {1, 16, 100, 2049, 16'384}) {
    const auto place = [&] { return random.integer(-side / 4 - 1, side + side / 4); };
    std::vector<Box> boxes(150);
    for (Box& box : boxes) box = {place(), place(), place(), place()};
    const bounds::BoxIndex index(boxes, side, side);
    for (int trial = 0; trial < 50; ++trial) {
      const int x = random.integer(0, side - 1);
      const int y = random.integer(0, side - 1);
      const Box tile =
          intersection({x & ~15, y & ~15, (x | 15) + 1, (y | 15) + 1}, {0, 0, side, side});
      std::vector<std::size_t> visited;
      index.each_near(x, y, [&](std::size_t i) { visited.push_back(i); });
      ASSERT_EQ(std::ranges::adjacent_find(visited, std::greater_equal{}), visited.end());
      for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (intersection(boxes[i], tile).empty()) continue;
        ASSERT_TRUE(std::ranges::binary_search(visited, i)) << side;
      }
    }
  }
}

TEST(Choices, WalkEveryCombinationAndKeepEachKeyConsistent) {
  bounds::Choices choices;
  std::vector<int> seen;
  do {
    const bounds::Side first = bounds::Choices::choose(7);
    const bounds::Side second = bounds::Choices::choose(9);
    EXPECT_EQ(bounds::Choices::choose(7), first);
    seen.push_back(2 * static_cast<int>(first) + static_cast<int>(second));
  } while (choices.next());
  EXPECT_EQ(seen, (std::vector{0, 1, 2, 3}));
}

}  // namespace
}  // namespace spotlit::test
