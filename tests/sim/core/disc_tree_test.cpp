#include "sim/core/disc_tree.hpp"

#include <gtest/gtest.h>

#include <set>

#include "sim/core/random.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {

TEST(DiscTree, TheFirstTouchIsWhereTheEdgesMeet) {
  EXPECT_EQ(firstTouch({{0, 0}, 1}, {8, 0}, {{6, 0}, 1}), 0.5);
  EXPECT_EQ(firstTouch({{0, 0}, 1}, {0, 0}, {{2, 0}, 1}), 0);
  EXPECT_EQ(firstTouch({{0, 0}, 1}, {3, 0}, {{6, 0}, 1}), std::nullopt);
  EXPECT_EQ(firstTouch({{0, 0}, 1}, {-8, 0}, {{6, 0}, 1}), std::nullopt);
  EXPECT_EQ(firstTouch({{0, 0}, 1}, {8, 0}, {{6, 3}, 1}), std::nullopt);
}

TEST(DiscTree, ASweepFindsWhatMeasuringEveryDiscFinds) {
  checkProperty(200, [](std::uint64_t seed) {
    Random random(seed);
    const auto anyDisc = [&] { return Disc{{random.between(0, 30), random.between(0, 30)}, random.between(0, 2)}; };
    std::vector<Disc> discs(random.below(80));
    std::ranges::generate(discs, anyDisc);
    const Disc moving = anyDisc();
    const Vec2 to = anyDisc().centre;

    std::multiset<std::size_t> expected;
    for (std::size_t index = 0; index < discs.size(); ++index) {
      const auto [centre, radius] = discs[index];
      const Vec2 nearest = mix(moving.centre, to, nearestFraction(moving.centre, to, centre));
      if (length(nearest - centre) <= radius + moving.radius) expected.insert(index);
    }
    std::multiset<std::size_t> found;
    DiscTree(discs).sweep(moving, to, [&](std::size_t index, double /*fraction*/) { found.insert(index); });
    RC_ASSERT(found == expected);
  });
}

}  // namespace gamekeeper::testing
