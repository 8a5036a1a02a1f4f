#include "sim/core/math.hpp"

#include <gtest/gtest.h>

#include "sim/core/random.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {

TEST(Math, TrigonometryAgreesWithTheCLibrary) {
  checkProperty(2000, [](std::uint64_t seed) {
    Random random(seed);
    const double angle = random.between(-20, 20);
    RC_ASSERT(length(unitVector(angle) - Vec2{std::cos(angle), std::sin(angle)}) < 1e-14);
    const Vec2 vector{random.between(-100, 100), random.between(-100, 100)};
    RC_ASSERT(std::abs(angleOf(vector) - std::atan2(vector.y, vector.x)) < 1e-14);
  });
}

TEST(Math, AnglesOnTheAxesAreExact) {
  EXPECT_EQ(angleOf({}), 0);
  EXPECT_EQ(angleOf({0, 2}), pi / 2);
  EXPECT_EQ(angleOf({-2, 0}), pi);
  EXPECT_EQ(unitVector(-pi / 2), (Vec2{0, -1}));
  EXPECT_EQ(wrapAngle(-pi), pi);
}

TEST(Math, TheNearestPointOfASegmentStopsAtItsEnds) {
  EXPECT_EQ(nearestFraction({0, 0}, {4, 0}, {1, 9}), 0.25);
  EXPECT_EQ(nearestFraction({0, 0}, {4, 0}, {-1, 0}), 0);
  EXPECT_EQ(nearestFraction({0, 0}, {4, 0}, {5, 0}), 1);
  EXPECT_EQ(nearestFraction({1, 1}, {1, 1}, {5, 0}), 0);
}

}  // namespace gamekeeper::testing
