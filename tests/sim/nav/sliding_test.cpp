// Round bodies against walls.
#include "sim/nav/sliding.hpp"

#include <gtest/gtest.h>

#include "tests/sim/nav/scenes.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

/// From a place to the nearest cell that is not open, up to 1.
double clearanceAt(const Ground& ground, Vec2 place) {
  double least = ground.isOpen(cellAt(place)) ? 1 : 0;
  for (const Cell step : kingSteps) {
    if (ground.isOpen(cellAt(place) + step)) continue;
    const Vec2 offset = place - centreOf(cellAt(place) + step);
    least = std::min(least, length({std::max(0.0, std::abs(offset.x) - 0.5), std::max(0.0, std::abs(offset.y) - 0.5)}));
  }
  return least;
}

}  // namespace

TEST(Sliding, ABodyKeepsThePartOfItsMotionThatIsAlongTheWall) {
  Scene scene(openRows(9, 1));
  const Vec2 end = slide(scene.ground, {{1, 0}, 0.3}, {3, 4});
  EXPECT_NEAR(end.x, 4, 1e-9);
  EXPECT_NEAR(end.y, 0.2, 1e-9);
}

TEST(Sliding, ABodyRollsRoundACornerThatItClips) {
  Scene scene({"......", "..#..."});
  EXPECT_GT(slide(scene.ground, {{0, 0.35}, 0.3}, {5, 0}).x, 4.5);
}

TEST(Sliding, NoBodyTunnelsOrOverlapsAWallAtAnySpeed) {
  checkProperty(60, [](std::uint64_t seed) {
    Random random(seed);
    const NavMap map = navMapOf(noisyRows(random, 12, 12, 0.35, 0.05), NavMap::Preparation::light);
    const Ground ground(map);
    const Cell start = anyOpenCell(random, ground);
    Disc body{centreOf(start), random.chance(0.2) ? 0 : random.between(0, 0.7)};
    for (const double stride : {0.004, 0.2, 0.9, 1.0, 7.0, 300.0}) {
      for (int move = 0; move < 15; ++move) {
        body.centre =
            slide(ground, body, unitVector(random.chance(0.5) ? tau * random.unit() : move * pi / 4) * stride);
        RC_ASSERT(ground.connected(start, cellAt(body.centre)));
        RC_ASSERT(clearanceAt(ground, body.centre) > std::min(body.radius, widestRadius) - 1e-9);
      }
    }
  });
}

TEST(Sliding, AWildMotionStaysOnTheMap) {
  Scene scene({"..#."});
  EXPECT_NEAR(slide(scene.ground, {{0, 0}, 0.3}, {1e100, 0}).x, 1.2, 1e-9);
  EXPECT_EQ(slide(scene.ground, {{0, 0}, 0.3}, {std::nan(""), 0}), Vec2{});
}

TEST(Sliding, ADoorThatClosesOnABodyPutsItOnTheNearerSide) {
  Scene scene({".D."});
  EXPECT_NEAR(slide(scene.ground, {{1.1, 0}, 0.3}, {}).x, 1.8, 1e-9);
  EXPECT_NEAR(slide(scene.ground, {{0.9, 0}, 0.3}, {1, 0}).x, 0.2, 1e-9);
}

TEST(Sliding, ABodyFitsStraightExactlyWhenTheWholeWayHasClearance) {
  checkProperty(150, [](std::uint64_t seed) {
    Random random(seed);
    const NavMap map = navMapOf(noisyRows(random, 7, 7, 0.1, 0), NavMap::Preparation::light);
    const Ground ground(map);
    const double radius = random.between(0.05, widestRadius);
    const auto anyPlace = [&] {
      const Vec2 centre = centreOf(anyOpenCell(random, ground));
      return clearOfWalls(ground, {centre + unitVector(tau * random.unit()) * 0.45, radius});
    };
    const Vec2 from = anyPlace();
    const Vec2 to = anyPlace();
    double least = 1;
    for (int sample = 0; sample <= 400; ++sample)
      least = std::min(least, clearanceAt(ground, mix(from, to, sample / 400.0)));
    const bool agrees = fitsStraight(ground, {from, radius}, to) ? least > radius - 1e-5 : least < radius + 0.01;
    RC_ASSERT(agrees);
  });
}

}  // namespace gamekeeper::testing
