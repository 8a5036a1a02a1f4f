// Shortest paths and doors.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <thread>

#include "sim/nav/contraction.hpp"
#include "sim/nav/sliding.hpp"
#include "tests/sim/nav/oracle.hpp"
#include "tests/sim/nav/published.hpp"
#include "tests/sim/nav/scenes.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::ElementsAre;
using enum NavMap::Preparation;

double shortest(const Ground& ground, Cell from, Cell to) {
  Path path;
  return ground.findPath(from, to, path) ? path.length() : noWay;
}

bool isSoundPath(const Ground& ground, const Path& path, Cell from, Cell to, double distance) {
  for (std::size_t leg = 1; leg < path.waypoints.size(); ++leg) {
    const Disc widest{centreOf(path.waypoints[leg - 1]), widestRadius};
    if (!fitsStraight(ground, widest, centreOf(path.waypoints[leg]))) return false;
  }
  return path.waypoints.front() == from && path.waypoints.back() == to && std::abs(path.length() - distance) < 1e-6 &&
         std::abs(walkedLength(ground, path) - distance) < 1e-6;
}

/// Sets the doors at random, and checks the paths from one cell to many.
bool agreesWithDijkstra(const NavMap& map, Random& random) {
  Ground ground(map);
  for (DoorId door = 0; door < map.doors().size(); ++door) ground.setDoor(door, random.chance(0.6));
  const Cell from = anyCell(map.grid(), random);
  const auto distances = distancesFrom(ground, from);
  Path path;
  for (int tried = 0; tried < 30; ++tried) {
    const Cell to = anyCell(map.grid(), random);
    const double distance = distances[map.grid().indexOf(to)];
    if (ground.findPath(from, to, path) != (distance != noWay)) return false;
    if (distance != noWay && !isSoundPath(ground, path, from, to, distance)) return false;
  }
  return true;
}

void checkNoisyMaps(double mostDoors) {
  checkProperty(120, [&](std::uint64_t seed) {
    Random random(seed);
    const int width = 1 + static_cast<int>(random.below(28));
    const int height = 1 + static_cast<int>(random.below(28));
    const double walls = random.between(0, 0.6);
    const double doors = random.between(0, mostDoors);
    const Rows rows = noisyRows(random, width, height, walls * walls, doors);
    RC_ASSERT(agreesWithDijkstra(navMapOf(rows, full), random));
    RC_ASSERT(agreesWithDijkstra(navMapOf(rows, light), random));
  });
}

Rows twoWaysRound() { return {"...D...", ".#####.", "...d..."}; }

}  // namespace

TEST(Paths, AreAsShortAsDijkstrasOnRandomMaps) { checkNoisyMaps(0); }
TEST(Paths, AreAsShortAsDijkstrasWhicheverDoorsAreOpen) { checkNoisyMaps(0.12); }

TEST(Paths, AreOptimalOnMapsWithTooManyCornersForOneTable) {
  Random random(1);
  for (const double doors : {0.0, 0.01}) {
    const NavMap map = navMapOf(noisyRows(random, 70, 60, 0.15, doors));
    for (int start = 0; start < 5; ++start) EXPECT_TRUE(agreesWithDijkstra(map, random));
  }
}

TEST(Paths, AreOptimalAlongHundredsOfOpenCells) {
  Random random(1);
  for (const Cell size : {Cell{700, 4}, Cell{4, 700}}) {
    const NavMap map = navMapOf(noisyRows(random, size.column, size.row, 0.002, 0));
    for (int start = 0; start < 4; ++start) EXPECT_TRUE(agreesWithDijkstra(map, random));
  }
}

TEST(Paths, MatchEveryPublishedLength) {
  for (const PublishedMap& each : publishedMaps) {
    const auto published = loadPublished(each);
    if (!published) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
    const NavMap map(published->grid);
    const Ground ground(map);
    ASSERT_GT(published->trips.size(), 100);
    for (const Trip& trip : published->trips) {
      ASSERT_NEAR(shortest(ground, trip.start, trip.goal), trip.length, 0.01) << each.map << " from " << trip.start;
    }
  }
}

TEST(Paths, CutNoCorner) {
  const NavMap map = navMapOf({".#.", "...", ".#.", "..#"});
  const Ground ground(map);
  Path path;
  ASSERT_TRUE(ground.findPath({0, 0}, {2, 0}, path));
  EXPECT_EQ(path.length(), 4);
  EXPECT_THAT(path.turns(), ElementsAre(Cell{0, 0}, Cell{0, 1}, Cell{2, 1}, Cell{2, 0}));
  EXPECT_EQ(shortest(ground, {1, 3}, {2, 2}), 6);
}

TEST(Paths, FromACellToItselfHaveOneWaypoint) {
  const NavMap map = navMapOf({".d"});
  Path path;
  for (const Cell cell : {Cell{0, 0}, Cell{1, 0}}) {
    ASSERT_TRUE(Ground(map).findPath(cell, cell, path));
    EXPECT_THAT(path.waypoints, ElementsAre(cell));
    EXPECT_EQ(path.length(), 0);
  }
}

TEST(Paths, AnUnreachableGoalTakesNoSearch) {
  const NavMap map = navMapOf({".#..D.#.", "....#.~."});
  Path path;
  for (const Cell goal : {Cell{1, 0}, Cell{4, 0}, Cell{5, 0}, Cell{6, 1}, Cell{7, 0}, Cell{-1, 0}, Cell{0, 9999}}) {
    EXPECT_FALSE(Ground(map).findPath({0, 0}, goal, path)) << goal;
    EXPECT_FALSE(Ground(map).findPath(goal, {0, 0}, path)) << goal;
    EXPECT_EQ(path.work, 0);
    EXPECT_TRUE(path.waypoints.empty());
  }
}

TEST(Paths, CrossWaterIfTheRuleAllowsIt) {
  const NavMap map(gridFrom({".~."}), {}, full, Walkability::allExcept({Terrain::wall}));
  EXPECT_EQ(shortest(Ground(map), {0, 0}, {2, 0}), 2);
}

TEST(Paths, ThreadsShareOneMap) {
  const NavMap map(generatedGrid(40, 40, 1));
  const auto totalLength = [&] {
    Random random(1);
    double total = 0;
    for (int trip = 0; trip < 500; ++trip) {
      const Cell from = anyFloor(map.grid(), random);
      total += shortest(Ground(map), from, anyFloor(map.grid(), random));
    }
    return total;
  };
  double theirs = 0;
  std::thread other([&] { theirs = totalLength(); });
  const double ours = totalLength();
  other.join();
  EXPECT_EQ(ours, theirs);
}

TEST(Contraction, StopsAtItsBudgetAndLeavesPinnedNodes) {
  constexpr routing::Node size = 100;
  routing::Graph ring(size);
  for (routing::Node node = 0; node < size; ++node)
    ring[node] = {{1, (node + 1) % size}, {1, (node + size - 1) % size}};
  std::vector<bool> pinned(size);
  pinned[0] = pinned[30] = true;

  routing::Graph graph = ring;
  const std::size_t taken = routing::contract(graph, pinned, 0, 1000).size();
  EXPECT_GT(taken, 0);
  EXPECT_LT(taken, size - 2);
  EXPECT_EQ(routing::contract(ring, pinned, 0, 1'000'000).size(), size - 2);
  ASSERT_EQ(ring[0].size(), 1);
  EXPECT_EQ(ring[0][0].cost, 30);
}

TEST(Doors, AreDeclaredInTheMapAndTouchingCellsAreOne) {
  const TextMap map = readMapRows(Rows{"dd.d.d", "....D."}).value();
  EXPECT_THAT(map.doors, ElementsAre(Door{{{0, 0}, {1, 0}}, true}, Door{{{3, 0}, {4, 1}, {5, 0}}, false}));
  EXPECT_EQ(map.grid.count(Terrain::floor), 12);
}

TEST(Doors, HaveALimit) {
  EXPECT_THAT(readMapRows(Rows(257, std::string(256, 'D'))).error().message,
              ::testing::HasSubstr("row 257: there are too many door cells"));
}

TEST(Doors, ChangeOneRoomOnlyAndPathsAdapt) {
  const NavMap map = navMapOf(twoWaysRound());
  Ground ours(map);
  const Ground theirs(map);
  EXPECT_EQ(shortest(ours, {0, 0}, {6, 0}), 10);
  ours.setDoor(0, true);
  EXPECT_EQ(shortest(ours, {0, 0}, {6, 0}), 6);
  EXPECT_EQ(shortest(theirs, {0, 0}, {6, 0}), 10);
  ours.setDoor(0, false);
  ours.setDoor(1, false);
  EXPECT_FALSE(ours.connected({0, 0}, {6, 0}));
  EXPECT_TRUE(theirs.connected({0, 0}, {6, 0}));
  ours.resetDoors();
  EXPECT_EQ(shortest(ours, {0, 0}, {6, 0}), 10);
}

TEST(Doors, BlockSightWhileClosed) {
  const NavMap map = navMapOf({".D~."});
  Ground ground(map);
  EXPECT_FALSE(ground.lineOfSight({0, 0}, {3, 0}));
  ground.setDoor(*map.doorAt({1, 0}), true);
  EXPECT_TRUE(ground.lineOfSight({0, 0}, {3, 0}));
}

TEST(Doors, AreSavedAndASaveFromAnotherMapIsRefused) {
  const NavMap map = navMapOf(twoWaysRound());
  Ground ground(map);
  ground.setDoor(1, false);
  Ground restored(map);
  EXPECT_TRUE(restored.connected({0, 0}, {6, 0}));
  ASSERT_TRUE(restore(restored, save(ground)));
  EXPECT_FALSE(restored.connected({0, 0}, {6, 0}));
  const NavMap other = navMapOf({".D."});
  EXPECT_FALSE(restore(restored, save(Ground(other))));
}

}  // namespace gamekeeper::testing
