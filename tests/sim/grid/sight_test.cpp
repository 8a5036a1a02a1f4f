#include "sim/grid/sight.hpp"

#include "sim/grid/glimpse.hpp"
#include "tests/support/grids.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

TEST(Sight, WallsBlockItAndWaterDoesNot) {
  const Grid grid = gridFrom({".#.", ".~."});
  EXPECT_FALSE(lineOfSight(grid, {0, 0}, {2, 0}));
  EXPECT_TRUE(lineOfSight(grid, {0, 1}, {2, 1}));
}

TEST(Sight, ALineGrazesOneCornerButDoesNotSlipBetweenTwo) {
  EXPECT_TRUE(lineOfSight(gridFrom({".#", ".."}), {0, 0}, {1, 1}));
  EXPECT_FALSE(lineOfSight(gridFrom({".#", "#."}), {0, 0}, {1, 1}));
}

TEST(Sight, ItIsSymmetric) {
  checkProperty(100, [](std::uint64_t seed) {
    const Grid grid = strewnGrid(14, 11, 0.2, seed);
    Random random(seed);
    for (int pair = 0; pair < 50; ++pair) {
      const Cell a = anyCell(grid, random);
      const Cell b = anyCell(grid, random);
      RC_ASSERT(lineOfSight(grid, a, b) == lineOfSight(grid, b, a));
    }
  });
}

TEST(Sight, OneWallBlocksExactlyTheLinesThroughItsInside) {
  const Cell wall{4, 3};
  Grid grid(9, 7);
  grid.set(wall, Terrain::wall);
  for (std::size_t pair = 0; pair < grid.size() * grid.size(); ++pair) {
    const Cell from = grid.cellOf(pair / grid.size());
    const Cell to = grid.cellOf(pair % grid.size());
    if (from == wall || to == wall) continue;
    // The line through the square has corners on both its sides, and the segment must reach that far.
    const Vec2 way = centreOf(to - from);
    const bool splits = 2 * std::abs(cross(way, centreOf(wall - from))) < std::abs(way.x) + std::abs(way.y);
    const bool between = manhattan(from, wall) + manhattan(wall, to) == manhattan(from, to);
    ASSERT_EQ(lineOfSight(grid, from, to), !(splits && between)) << from << " to " << to;
  }
}

TEST(Sight, AConeIncludesItsLimitsAndItsOwnCell) {
  const Cone cone({5, 90});
  const Vec2 right{1, 0};
  EXPECT_TRUE(cone.covers(right, {0, 0}));
  EXPECT_TRUE(cone.covers(right, {4, 3}));
  EXPECT_TRUE(cone.covers(right, {3, -3}));
  EXPECT_FALSE(cone.covers(right, {2, 3}));
  EXPECT_FALSE(cone.covers(right, {5, 1}));
  EXPECT_FALSE(cone.covers(right, {-1, 0}));
}

TEST(Sight, WideConesReachBehind) {
  const Vec2 right{1, 0};
  EXPECT_TRUE(Cone({5, 180}).covers(right, {0, 2}));
  EXPECT_FALSE(Cone({5, 180}).covers(right, {-1, 4}));
  EXPECT_TRUE(Cone({5, 270}).covers(right, {-2, 2}));
  EXPECT_FALSE(Cone({5, 270}).covers(right, {-2, 1}));
  EXPECT_TRUE(Cone({5, 360}).covers(right, {-5, 0}));
}

TEST(Glimpse, ItHoldsExactlyTheNearbyCellsThatCanBeSeen) {
  checkProperty(150, [](std::uint64_t seed) {
    Random random(seed);
    const Grid grid = strewnGrid(19, 17, random.between(0, 0.4), seed);
    const Sight sight{random.between(0, 11), 30.0 * static_cast<double>(1 + random.below(12))};
    const Direction facing = allDirections[random.below(4)];
    const Cell centre = anyFloor(grid, random);
    const Glimpse seen = Glimpse::from(wallsOf(grid), centre) & GlimpseCones(sight.angle).facing(facing, sight.range);
    CellSet set;
    set.fit(grid.width(), grid.height());
    seen.addTo(set, centre);
    for (std::size_t index = 0; index < grid.size(); ++index) {
      const Cell cell = grid.cellOf(index);
      const bool expected = grid.at(cell) != Terrain::wall && chebyshev(cell, centre) <= Glimpse::reach &&
                            canSee(grid, Cone(sight), centre, centreOf(offsetOf(facing)), cell);
      RC_ASSERT(seen.contains(cell - centre) == expected);
      RC_ASSERT(set.contains(cell) == expected);
    }
  });
}

}  // namespace
}  // namespace gamekeeper::testing
