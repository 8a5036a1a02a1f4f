#include "sim/grid/board.hpp"

#include "sim/core/archive.hpp"
#include "sim/grid/dead_ends.hpp"
#include "sim/grid/nearby.hpp"
#include "sim/grid/route.hpp"
#include "tests/support/grids.hpp"
#include "tests/support/plain_seeker.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

TEST(Grid, OnlyFloorIsWalkableUnlessTheRuleSaysOtherwise) {
  const Grid grid = gridFrom({".~#"});
  constexpr auto swimmer = Walkability::allExcept({Terrain::wall});
  EXPECT_TRUE(grid.isOpen({0, 0}));
  EXPECT_FALSE(grid.isOpen({1, 0}));
  EXPECT_TRUE(grid.isOpen({1, 0}, swimmer));
  EXPECT_FALSE(grid.isOpen({2, 0}, swimmer));
  EXPECT_FALSE(grid.isOpen({3, 0}, Walkability::allExcept({})));
}

TEST(Regions, CellsThatTouchOnlyAtACornerAreApart) {
  const Regions regions(gridFrom({".#..", "#..."}));
  EXPECT_FALSE(regions.connected({0, 0}, {1, 1}));
  EXPECT_TRUE(regions.connected({3, 0}, {1, 1}));
  EXPECT_FALSE(regions.connected({1, 0}, {1, 0}));
  EXPECT_EQ(regions.cellsOf(regions.largest()).size(), 5U);
}

TEST(Regions, TheyAreNumberedByFirstCellAndHoldWhatAFloodReaches) {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const Grid grid = strewnGrid(23, 17, 0.015 * static_cast<double>(seed), seed);
    const Board board(grid);
    Flood flood;
    Regions::Id count = 0;
    for (std::size_t index = 0; index < grid.size(); ++index) {
      const Cell cell = grid.cellOf(index);
      ASSERT_EQ(board.isOpen(cell), grid.isOpen(cell));
      if (board.regions().of(cell) <= count) continue;
      ASSERT_EQ(board.regions().of(cell), ++count);
      EXPECT_EQ(board.regions().firstOf(count), cell);
      const std::vector<Cell> cells = nearestFirst(board, std::span(&cell, 1));
      EXPECT_TRUE(std::ranges::equal(cells, flood.from(board, cell).fill(), {}, {}, &Flood::Reached::cell));
      EXPECT_TRUE(std::ranges::is_permutation(cells, board.regions().cellsOf(count)));
      EXPECT_LE(cells.size(), board.regions().sizeOf(board.regions().largest()));
    }
  }
}

TEST(Board, FloodsAndDistancesAgreeWithAPlainSearch) {
  checkProperty(60, [](std::uint64_t seed) {
    const Grid grid = strewnGrid(15, 12, 0.3, seed);
    const Board board(grid);
    Random random(seed);
    const Cell from = anyCell(grid, random);
    PlainSearch plain(grid, {}, from);
    Flood flood;
    flood.from(board, from).fill();
    for (std::size_t index = 0; index < grid.size(); ++index) {
      const Cell to = grid.cellOf(index);
      if (to == from) continue;
      const int steps = plain.stepsTo(to).value_or(unreached);
      RC_ASSERT(flood.stepsTo(to) == steps);
      RC_ASSERT(board.reaches(from, to) == (steps != unreached));
      RC_ASSERT(stepsBetween(board, from, to) == steps);
      RC_ASSERT(stepsBetween(board, from, to, 9) == (steps <= 9 ? steps : unreached));
      if (grid.isOpen(from)) RC_ASSERT(board.leastSteps(from, to) <= steps);
    }
  });
}

TEST(Route, AKeptPathNeverChangesTheAnswer) {
  checkProperty(40, [](std::uint64_t seed) {
    const Grid grid = generatedGrid(21, 17, seed);
    const Board board(grid);
    Random random(seed);
    Cell at = anyFloor(grid, random);
    Cell goal = at;
    Route route;
    for (int step = 0; step < 80; ++step) {
      if (at == goal || random.chance(0.05)) goal = anyFloor(grid, random);
      Directions legal = board.exits(at);
      if (random.chance(0.3)) legal.remove(allDirections[random.below(4)]);
      const auto way = route.step(board, at, goal, legal);
      RC_ASSERT(way == plainStep(grid, {}, at, goal, legal));
      if (way) at = neighbour(at, *way);
    }
  });
}

TEST(Route, AWalkLongerThanLandmarksCanCountIsStillShortest) {
  Grid grid(400, 171);
  for (int row = 1; row < grid.height(); row += 2) {
    for (int column = 0; column < grid.width() - 1; ++column) grid.set({column + row / 2 % 2, row}, Terrain::wall);
  }
  const Board board(grid);
  const Cell goal{0, 170};
  const int steps = *PlainSearch(grid, {}, {0, 0}).stepsTo(goal);
  ASSERT_GT(steps, 32767);
  Route route;
  Cell at{0, 0};
  for (int taken = 0; taken < 600; ++taken) {
    ASSERT_EQ(route.length(board, at, goal), steps - taken);
    at = neighbour(at, *route.step(board, at, goal, board.exits(at)));
  }
}

TEST(Route, APathIsNotCarriedToAnotherBoard) {
  const Directions any{Direction::up, Direction::down, Direction::left, Direction::right};
  Route route;
  EXPECT_EQ(route.step(Board(gridFrom({"...", "..."})), {0, 0}, {2, 0}, any), Direction::right);
  EXPECT_EQ(route.step(Board(gridFrom({".#.", "..."})), {0, 0}, {2, 0}, any), Direction::down);
}

TEST(DeadEnds, AlleysAndRoomsWithOneDoorAreAsDeepAsTheWalkOut) {
  const DeadEnds deadEnds(Board(gridFrom({
      "...........",
      "###.#####.#",
      "..#.#####.#",
      "....#####.#",
      "..#.......#",
  })));
  EXPECT_EQ(deadEnds.depthAt({0, 0}), 3);
  EXPECT_EQ(deadEnds.depthAt({10, 0}), 1);
  EXPECT_EQ(deadEnds.depthAt({0, 2}), 4);
  EXPECT_EQ(deadEnds.depthAt({3, 0}), 0);
  EXPECT_EQ(deadEnds.depthAt({6, 4}), 0);
}

TEST(DeadEnds, ACellIsInOneWhenAnotherCutsItOffFromMostOfItsRegion) {
  checkProperty(25, [](std::uint64_t seed) {
    const Grid grid = strewnGrid(9, 8, 0.25, seed);
    const Regions regions(grid);
    const DeadEnds deadEnds{Board(grid)};
    const std::vector<Cell> cells = regions.cellsOf(regions.largest());
    std::set<std::size_t> sealed;
    for (const Cell plug : cells) {
      Grid plugged = grid;
      plugged.set(plug, Terrain::wall);
      const Regions parts(plugged);
      std::map<Regions::Id, std::size_t> sizes;
      for (const Cell cell : cells) ++sizes[parts.of(cell)];
      for (const Cell cell : cells) {
        // An even split has no main part.
        RC_PRE(sizes[parts.of(cell)] != cells.size() / 2);
        if (cell != plug && sizes[parts.of(cell)] < cells.size() / 2) sealed.insert(grid.indexOf(cell));
      }
    }
    for (const Cell cell : cells) RC_ASSERT((deadEnds.depthAt(cell) > 0) == sealed.contains(grid.indexOf(cell)));
  });
}

TEST(CellSet, ErasingABoxLeavesTheRestAndSurvivesARestore) {
  CellSet set;
  set.fit(150, 3);
  const Grid grid(150, 3);
  for (std::size_t index = 0; index < grid.size(); ++index) set.insert(grid.cellOf(index));
  const CellBox box{{3, 1}, {140, 2}};
  set.erase(box);
  CellSet restored;
  ASSERT_TRUE(restore(restored, save(set)));
  for (std::size_t index = 0; index < grid.size(); ++index) {
    ASSERT_EQ(restored.contains(grid.cellOf(index)), !box.contains(grid.cellOf(index))) << grid.cellOf(index);
  }
}

TEST(Nearby, ItVisitsEachItemInRangeOnce) {
  checkProperty(60, [](std::uint64_t seed) {
    struct Numbered {
      Cell cell;
      std::size_t number = 0;
    };
    Random random(seed);
    const Grid grid(200, 90);
    const Cell centre = anyCell(grid, random);
    const auto radius = static_cast<int>(random.below(70));
    const std::size_t count = random.below(120);
    Nearby<Numbered> nearby;
    nearby.reset(count);
    std::multiset<std::size_t> expected;
    for (std::size_t number = 0; number < count; ++number) {
      nearby.add({anyCell(grid, random), number});
      if (chebyshev(nearby.all().back().cell, centre) <= radius) expected.insert(number);
    }
    std::multiset<std::size_t> found;
    nearby.each(centre, radius, [&](const Numbered& item) { found.insert(item.number); });
    RC_ASSERT(found == expected);
  });
}

}  // namespace
}  // namespace gamekeeper::testing
