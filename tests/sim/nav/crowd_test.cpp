// Walkers among each other.
#include <gtest/gtest.h>

#include "tests/sim/nav/scenes.hpp"

namespace gamekeeper::testing {
namespace {

/// `mostSquashed` limits the pairs that overlap, summed over time, as cells of a walker's travel. Crowds that took no
/// notice of each other would come to several hundred.
void expectAllCross(const Crossing& crossing, std::uint64_t seed, double mostCells, double mostSquashed) {
  SCOPED_TRACE(fmt::format("seed {}, {} by {}, speed {}, tick rate {}", seed, crossing.width, crossing.length,
                           crossing.speed, crossing.tickRate));
  const auto outcome = crossing.make(seed)->runUntilAllArrive(mostCells / crossing.speed);
  EXPECT_TRUE(outcome.arrived);
  EXPECT_LE(outcome.overlaps * crossing.speed / crossing.tickRate, mostSquashed);
}

}  // namespace

TEST(Crowd, TwoWalkersMeetingHeadOnPassWithoutTouchingOrDawdling) {
  Scene scene(openRows(13, 2));
  scene.send({0, 0.5}, {12, 0.5});
  scene.send({12, 0.5}, {0, 0.5});
  const auto outcome = scene.runUntilAllArrive(3.3);
  EXPECT_TRUE(outcome.arrived);
  EXPECT_EQ(outcome.overlaps, 0);
}

TEST(Crowd, TwoCrowdsOfFiftyPassInACorridorFourCellsWideAndAllArrive) {
  constexpr std::array speeds{3.0, 4.0, 7.0, 15.0};
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Crossing crossing{.length = 4 + 6 * static_cast<int>(seed),
                            .speed = speeds[seed % 4],
                            .halls = seed % 2 == 0,
                            .oneTarget = seed % 3 == 0};
    expectAllCross(crossing, seed, 250, 10);
  }
}

TEST(Crowd, TwoCrowdsPassAtAnyTickRate) {
  for (const int tickRate : {1, 5, 240})
    expectAllCross({.length = 8, .each = 20, .speed = 10, .tickRate = tickRate}, 1, 400, 10);
}

TEST(Crowd, TwoCrowdsGetThroughNarrowDoorwaysAndPassages) {
  for (const int width : {1, 2}) {
    for (const int length : {1, 8}) expectAllCross({.width = width, .length = length}, 1, 450, 40);
  }
}

TEST(Crowd, EveryoneArrivesOnGeneratedMaps) {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    Scene scene(rowsOf(generatedGrid(25, 21, seed)));
    Random random(seed);
    for (int added = 0; added < 20; ++added) {
      const Cell from = anyOpenCell(random, scene.ground);
      scene.send(centreOf(from), centreOf(anyOpenCell(random, scene.ground)));
    }
    EXPECT_TRUE(scene.runUntilAllArrive(120).arrived) << "seed " << seed;
  }
}

TEST(Crowd, ManySentToOneTargetAllArriveGatherRoundItAndComeToRest) {
  Scene scene(openRows(30, 20));
  const Grid block(6, 10);
  for (std::size_t index = 0; index < block.size(); ++index) scene.send(centreOf(block.cellOf(index)), {20, 10});
  const auto outcome = scene.runUntilAllArrive(15);
  EXPECT_TRUE(outcome.arrived);
  EXPECT_EQ(outcome.overlaps, 0);
  scene.run(2);
  for (const Entity& entity : scene.world.slots()) {
    EXPECT_LT(length(entity.position - Vec2{20, 10}), 6);
    EXPECT_LT(entity.speed, 1e-3);
  }
}

TEST(Crowd, WalkersSpawnedAtOnePlaceSpreadOut) {
  Scene scene(openRows(15, 15));
  for (int added = 0; added < 80; ++added) scene.add({7, 7});
  scene.run(8);
  EXPECT_EQ(scene.overlaps(), 0);
}

TEST(Crowd, AWalkerThatHasArrivedMakesWayAndGoesBack) {
  Scene scene({"#####.#####", "...........", "#####.#####"});
  const EntityId resting = scene.send({5, 1}, {5, 1});
  scene.send({0, 1}, {10, 1});
  EXPECT_EQ(scene.runUntilAllArrive(10).overlaps, 0);
  scene.run(3);
  EXPECT_TRUE(scene.allArrived());
  EXPECT_LT(length(scene.placeOf(resting) - Vec2{5, 1}), 1e-6);
}

TEST(Crowd, OneThatHoldsIsWalkedRoundAndNeverMoved) {
  Scene scene(openRows(9, 3));
  const EntityId sentry = scene.add({4, 1}, 4, Manner::holds);
  scene.send({0, 1}, {8, 1});
  const EntityId visitor = scene.send({8, 0}, {4, 1});
  const auto outcome = scene.runUntilAllArrive(5);
  EXPECT_TRUE(outcome.arrived);
  EXPECT_EQ(outcome.overlaps, 0);
  EXPECT_EQ(scene.placeOf(sentry), (Vec2{4, 1}));
  EXPECT_LT(length(scene.placeOf(visitor) - Vec2{4, 1}), 1.5);
}

TEST(Crowd, AWalkerWithNoRoomToPassWaitsAndThenSqueezesBy) {
  Scene scene(openRows(9, 1));
  scene.add({4, 0}, 4, Manner::holds);
  const EntityId walker = scene.send({0, 0}, {8, 0});
  scene.run(2);
  EXPECT_LT(scene.placeOf(walker).x, 4);
  EXPECT_TRUE(scene.runUntilAllArrive(5).arrived);
}

TEST(Crowd, OneThatPassesIsNoObstacle) {
  Scene scene(openRows(9, 1));
  scene.add({4, 0}, 4, Manner::passes);
  scene.send({0, 0}, {8, 0});
  EXPECT_TRUE(scene.runUntilAllArrive(2).arrived);
}

TEST(Crowd, ACourseHoldsAndTheEntitySuppliesTheSpeed) {
  Scene scene(openRows(2, 20));
  const EntityId walker = scene.send({0, 0}, {1, 0}, 3);
  scene.world[walker].effects.speed = 2;
  scene.crowd.steer(walker, {0, 50});
  scene.run(1);
  EXPECT_NEAR(scene.placeOf(walker).y, 6, 1e-9);
  EXPECT_NEAR(scene.world[walker].speed, 6, 1e-9);
  EXPECT_NEAR(scene.world[walker].heading, pi / 2, 1e-9);
}

TEST(Crowd, ADespawnedEntityLeaves) {
  Scene scene(openRows(3, 3));
  scene.world.despawn(scene.send({0, 0}, {2, 2}));
  scene.crowd.step();
  EXPECT_TRUE(scene.crowd.walkers().empty());
}

TEST(Crowd, ABurstOfSearchesIsSpreadOverTicksAndAllAreServed) {
  Scene scene(rowsOf(generatedGrid(Landscape::maze, 41, 41, 1)), 240);
  Random random(1);
  for (int added = 0; added < 600; ++added) {
    const EntityId walker = scene.add(centreOf(anyOpenCell(random, scene.ground)), 4, Manner::passes);
    scene.crowd.goTo(walker, centreOf(anyOpenCell(random, scene.ground)));
  }
  const auto waiting = [&] {
    return std::ranges::count_if(scene.crowd.walkers(),
                                 [](const Walker& each) { return !each.agent.arrived() && each.course == Vec2{}; });
  };
  scene.crowd.step();
  EXPECT_GT(waiting(), 0);
  scene.run(0.1);
  EXPECT_EQ(waiting(), 0);
}

TEST(Crowd, RestoringChangesNothing) {
  const Crossing crossing{.width = 1, .length = 2, .each = 12};
  const auto kept = crossing.make(1);
  auto replaced = crossing.make(1);
  for (int round = 0; round < 20; ++round) {
    kept->run(0.65);
    replaced->run(0.65);
    const std::string bytes = save(*replaced);
    ASSERT_EQ(hashBytes(bytes), hashOf(*kept));
    replaced = crossing.make(2);
    ASSERT_TRUE(restore(*replaced, bytes));
  }
}

}  // namespace gamekeeper::testing
