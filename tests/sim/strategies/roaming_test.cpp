// Patrol, chase and flee.
#include "tests/sim/strategies/playground.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::ElementsAre;

/// The indexes of the points that a patrol comes to in twenty seconds, up to six.
std::vector<int> visitsOf(const Patrol& route, Vec2 start) {
  Playground ground({"...#...", "...#...", ".......", "#######", "......."});
  const EntityId npc = ground.add("npc", start, patrol(route));
  std::vector<int> visits;
  for (int tick = 0; tick < 400 && visits.size() < 6; ++tick) {
    for (int index = 0; const Vec2 point : route.points) {
      if (length(point - ground.at(npc)) < 0.3 && (visits.empty() || visits.back() != index)) visits.push_back(index);
      ++index;
    }
    ground.run();
  }
  return visits;
}

const std::vector<Vec2> threePoints{{0, 0}, {6, 0}, {6, 2}};

/// The ticks that a slower chaser takes to touch a runner, summed over generated maps. Each run stops at thirty
/// seconds.
int ticksToCatch(Difficulty runnerLevel) {
  int ticks = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Playground ground(TextMap{generatedGrid(31, 31, seed)}, 10);
    const Regions& regions = ground.arena.board.regions();
    const std::vector<Cell> cells = regions.cellsOf(regions.largest());
    const EntityId runner = ground.add("hare", centreOf(cells[cells.size() / 2]), flee("fox"));
    const EntityId chaser = ground.add("fox", centreOf(cells[cells.size() / 8]), chase("hare"), 3);
    ground.world[runner].difficulty = runnerLevel;
    ticks += ground.runUntil(
        [&] {
          EXPECT_LE(ground.world[chaser].speed, 3.01);
          EXPECT_LE(ground.world[runner].speed, 4.01);
          return ground.apart(chaser, runner) < 0.6;
        },
        300);
  }
  return ticks;
}

}  // namespace

TEST(Patrol, WalksItsPointsInOrderRoundWalls) {
  EXPECT_THAT(visitsOf({threePoints}, {1, 2}), ElementsAre(0, 1, 2, 0, 1, 2));
  EXPECT_THAT(visitsOf({threePoints, PatrolEnd::reverse}, {1, 2}), ElementsAre(0, 1, 2, 1, 0, 1));
  EXPECT_THAT(visitsOf({threePoints, PatrolEnd::stop}, {1, 2}), ElementsAre(0, 1, 2));
}

TEST(Patrol, StartsFromThePointThatItStandsOn) {
  EXPECT_THAT(visitsOf({threePoints}, {6, 0}), ElementsAre(1, 2, 0, 1, 2, 0));
}

TEST(Patrol, WaitsAtEachPoint) {
  Playground ground(9, 1);
  const EntityId npc = ground.add("npc", {0, 0}, patrol({.points = {{0, 0}, {8, 0}}, .waitSeconds = 1.5}));
  EXPECT_EQ(ground.runUntil([&] { return ground.at(npc).x > 0; }), 31);
}

TEST(Patrol, SkipsAPointThatItHasNoWayTo) {
  EXPECT_THAT(visitsOf({{{0, 0}, {3, 4}, {6, 0}}}, {1, 2}), ElementsAre(0, 2, 0, 2, 0, 2));
}

TEST(Patrol, SaysWhenADoorShutsItInAndGoesOnWhenThatOpens) {
  Playground ground({"..D.."});
  const EntityId npc = ground.add("npc", {0, 0}, patrol({{{4, 0}}}));
  ground.run(5);
  EXPECT_EQ(ground.demeanourOf(npc).unreachable, (Vec2{4, 0}));
  ground.scene.ground().setDoor(0, true);
  EXPECT_TRUE(ground.comesTo(npc, {4, 0}));
  EXPECT_FALSE(ground.demeanourOf(npc).unreachable);
}

TEST(Scene, FindsTheNearestAsAPlainScanDoes) {
  Playground ground(200, 150);
  for (int count = 0; count < 300; ++count) {
    const double x = ground.random.between(0, 199);
    ground.add(count % 3 == 0 ? "hare" : "fox", {x, ground.random.between(0, 149)});
  }
  for (const Entity& from : ground.world.slots()) {
    std::vector<std::pair<double, EntityId>> all;
    for (const Entity& other : ground.world.slots()) {
      const double apart = ground.apart(from.id, other.id);
      if (other.kind == "hare" && other.id != from.id && apart <= 20) all.emplace_back(apart, other.id);
    }
    std::ranges::sort(all);
    all.resize(std::min<std::size_t>(all.size(), 3));
    ASSERT_TRUE(std::ranges::equal(ground.scene.nearest("hare", from, 3, 20), all, {}, &Whereabouts::id,
                                   &std::pair<double, EntityId>::second));
  }
}

TEST(Chase, GoesRoundWallsToTheNearestOfItsKindByTheWalk) {
  Playground ground({".#.......", ".#.#####.", ".#.#.....", "...#....."});
  const EntityId fox = ground.add("fox", {2, 2}, chase("hare"));
  ground.add("hen", {2, 1});
  ground.add("hare", {4, 2});
  const EntityId nearer = ground.add("hare", {0, 0});
  EXPECT_TRUE(ground.comesTo(fox, {0, 0}, 40));
  EXPECT_EQ(ground.demeanourOf(fox).quarry, nearer);
  ground.world.despawn(nearer);
  EXPECT_TRUE(ground.comesTo(fox, {4, 2}, 120));
}

TEST(Chase, StandsWhileNobodyIsInRange) {
  Playground ground(20, 1);
  const EntityId fox = ground.add("fox", {0, 0}, chase("hare", 6));
  const EntityId hare = ground.add("hare", {7, 0});
  ground.run(40);
  EXPECT_EQ(ground.at(fox), Vec2{});
  ground.world[hare].placeAt({5, 0});
  EXPECT_TRUE(ground.comesTo(fox, {5, 0}));
}

TEST(Chase, ReportsAQuarryThatItHasNoWayToAndPrefersAnyThatItHas) {
  Playground ground({"................", "################", "................"});
  const EntityId fox = ground.add("fox", {0, 0}, chase("hare"));
  for (int column = 0; column < 6; ++column) ground.add("hare", centreOf({column, 2}));
  ground.run();
  EXPECT_EQ(ground.demeanourOf(fox).unreachable, (Vec2{0, 2}));
  ground.add("hare", {15, 0});
  EXPECT_TRUE(ground.comesTo(fox, {15, 0}));
}

TEST(Chase, ABetterChaserCatchesACrossingQuarrySooner) {
  std::vector<int> ticks;
  for (const Difficulty level : {Difficulty::dumb, Difficulty::normal, Difficulty::smart}) {
    Playground ground(80, 20);
    ground.difficulty = level;
    const EntityId fox = ground.add("fox", {8, 12}, chase("hare"));
    const EntityId hare = ground.add("hare", {2, 2}, nullptr, 3.2);
    ground.scene.crowd().steer(hare, {1, 0});
    ticks.push_back(ground.runUntil([&] { return ground.apart(fox, hare) < 0.6; }));
  }
  EXPECT_GT(ticks[0], ticks[1]);
  EXPECT_GT(ticks[1], ticks[2]);
}

TEST(Flee, GoesRoundWallsAwayFromTheNearestOfItsKind) {
  Playground ground({"......#.........", "#####.#.########", "#####...########"});
  const EntityId hare = ground.add("hare", {3, 0}, flee("fox"));
  ground.add("fox", {0, 0});
  ground.add("hen", {15, 0});
  EXPECT_TRUE(ground.comesTo(hare, {14, 0}, 200));
}

TEST(Flee, StandsWhileNobodyIsInRange) {
  Playground ground(30, 9);
  const EntityId hare = ground.add("hare", {9, 4}, flee("fox", 5));
  ground.add("fox", {2, 4});
  ground.run(40);
  EXPECT_EQ(ground.at(hare), (Vec2{9, 4}));
}

TEST(Flee, LeavesACornerBeforeItIsShutIn) {
  for (const Difficulty level : {Difficulty::normal, Difficulty::smart}) {
    Playground ground(16, 16);
    const EntityId hare = ground.add("hare", {0, 0}, flee("fox"));
    const EntityId fox = ground.add("fox", {8, 8}, chase("hare"), 2.5);
    ground.world[hare].difficulty = level;
    EXPECT_EQ(ground.runUntil([&] { return ground.apart(fox, hare) < 0.6; }, 1200), 1200) << nameOf(level);
  }
}

TEST(Flee, MakesADashPastAThreatThatHasShutItIn) {
  Playground ground(20, 1);
  const EntityId hare = ground.add("hare", {0, 0}, flee("fox"));
  ground.add("fox", {2, 0});
  EXPECT_LT(ground.runUntil([&] { return ground.at(hare).x > 10; }), 100);
}

TEST(Flee, ComesToRestWhenTheThreatDoes) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Playground ground(TextMap{generatedGrid(25, 25, seed)}, 10);
    ground.difficulty = static_cast<Difficulty>(seed % 3);
    const std::vector<Cell> cells = ground.arena.board.regions().cellsOf(1);
    const EntityId hare = ground.add("hare", centreOf(cells[cells.size() / 2]), flee("fox"));
    ground.add("fox", centreOf(cells[cells.size() / 2 + 1]));
    ground.run(600);
    EXPECT_EQ(ground.runUntil([&] { return ground.world[hare].speed > 0; }, 50), 50) << seed;
  }
}

TEST(Flee, ABetterRunnerLastsLongerWithNoMoreSpeed) {
  const int normal = ticksToCatch(Difficulty::normal);
  EXPECT_LT(ticksToCatch(Difficulty::dumb), normal);
  EXPECT_GT(ticksToCatch(Difficulty::smart), normal);
}

}  // namespace gamekeeper::testing
