// Laps, places and times.
#include "sim/road/progress.hpp"

#include "tests/support/circuits.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

/// Entities that are walked along a road at 10 metres a second.
struct Walkers {
  explicit Walkers(RoadDefinition definition = {circleTrack(1000 / tau)}) : road(roadFrom(std::move(definition))) {}

  Vec2 place(double s, double offset) const { return road.transform().toWorld(road.at(s).beside(offset)); }
  EntityId add(double s) {
    const EntityId entity = world.spawn("walker", place(s, 0)).id;
    tracker.progress(entity);
    return entity;
  }
  void put(EntityId entity, double s, double offset = 0) { world[entity].position = place(s, offset); }
  void jump(EntityId entity, double s, double offset = 0) {
    put(entity, s, offset);
    tracker.step(1);
  }
  void walk(EntityId entity, int from, int to, double offset = 0) {
    for (int s = from; s != to;) jump(entity, s += to > from ? 10 : -10, offset);
  }
  const Progress& operator[](EntityId entity) { return *tracker.progress(entity); }

  Road road;
  World world;
  ProgressTracker tracker{road, world};
};

TEST(Progress, TheFirstCallStartsTrackingWhereTheEntityIs) {
  Walkers on;
  Entity& entity = on.world.spawn("walker", on.place(405, 2));
  entity.name = "ada";
  EXPECT_TRUE(on.tracker.standings().empty());
  const Progress* progress = on.tracker.progress("ada");
  ASSERT_EQ(progress, on.tracker.progress(entity.id));
  EXPECT_EQ(progress->laps, 0);
  EXPECT_NEAR(progress->s, 405, 0.01);
  EXPECT_NEAR(progress->distance, 405, 0.01);
  EXPECT_EQ(progress->nextCheckpoint, 2);
  EXPECT_EQ(progress->place, 1);
}

TEST(Progress, ADespawnedEntityHasNoneAndLeavesTheStandings) {
  Walkers on;
  const EntityId leader = on.add(105);
  const EntityId second = on.add(55);
  on.world.despawn(leader);
  EXPECT_EQ(on.tracker.progress(leader), nullptr);
  EXPECT_EQ(on.tracker.progress("nobody"), nullptr);
  ASSERT_EQ(on.tracker.standings().size(), 1);
  EXPECT_EQ(on[second].place, 1);
}

TEST(Progress, ChangesOnlyAtTheStepAndWithoutBeingAsked) {
  Walkers on;
  const EntityId slow = on.add(105);
  const EntityId fast = on.add(55);
  on.put(fast, 65);
  EXPECT_NEAR(on[fast].s, 55, 0.01);
  on.walk(fast, 65, 205);
  EXPECT_EQ(on.tracker.standings()[0]->entity, fast);
  EXPECT_EQ(on[slow].place, 2);
}

TEST(Progress, FromTheLastQuarterCrossingTheLineStartsTheFirstLap) {
  Walkers on;
  const EntityId grid = on.add(755);
  const EntityId running = on.add(745);
  EXPECT_NEAR(on[grid].distance, -245, 0.1);
  on.walk(grid, 755, 1005);
  on.walk(running, 745, 1005);
  EXPECT_EQ(on[grid].laps, 0);
  EXPECT_EQ(on[running].laps, 1);
  EXPECT_FALSE(on[running].bestLap);
  on.walk(grid, 1005, 2005);
  EXPECT_EQ(on[grid].laps, 1);
}

TEST(Progress, GatesAreTheCheckpointsAndTheFirstIsTheLine) {
  Walkers on({.points = circleTrack(1000 / tau), .gates = {{"line", 600}, {"a", 900}, {"b", 100}}});
  const EntityId entity = on.add(595);
  on.walk(entity, 595, 895);
  EXPECT_EQ(on[entity].nextCheckpoint, 1);
  on.walk(entity, 895, 1595);
  EXPECT_EQ(on[entity].nextCheckpoint, 0);
  EXPECT_EQ(on[entity].laps, 0);
  on.jump(entity, 605);
  EXPECT_EQ(on[entity].laps, 1);
}

TEST(Progress, ACheckpointIsCrossedOnlyBetweenTheWallsOrWithinTenMetresOfTheEdge) {
  const auto crosses = [](std::optional<Barrier> barrier, double offset) {
    Walkers on({.points = circleTrack(1000 / tau), .barrier = barrier});
    const EntityId entity = on.add(205);
    on.walk(entity, 205, 295, offset);
    return on[entity].nextCheckpoint == 2;
  };
  EXPECT_TRUE(crosses(Barrier{2}, 7.9));
  EXPECT_FALSE(crosses(Barrier{2}, -8.1));
  EXPECT_TRUE(crosses(std::nullopt, -15.9));
  EXPECT_FALSE(crosses(std::nullopt, 16.1));
}

TEST(Progress, ReversingOverACheckpointTakesItBack) {
  Walkers on;
  const EntityId entity = on.add(205);
  on.walk(entity, 205, 265);
  on.walk(entity, 265, 235);
  EXPECT_EQ(on[entity].nextCheckpoint, 1);
}

TEST(Progress, ReversingOverTheLineTakesTheLapBackAndSetsNoTime) {
  Walkers on;
  const EntityId entity = on.add(-5);
  on.walk(entity, -5, 1005);
  on.walk(entity, 1005, 985);
  EXPECT_EQ(on[entity].laps, 0);
  on.walk(entity, 985, 1005);
  EXPECT_EQ(on[entity].laps, 1);
  EXPECT_NEAR(*on[entity].bestLap, 100, 0.01);
}

TEST(Progress, ASkippedCheckpointMustBeCrossedBeforeAnyLaterOneCounts) {
  Walkers on;
  const EntityId cheat = on.add(55);
  const EntityId honest = on.add(105);
  on.jump(cheat, 405);
  EXPECT_TRUE(on[cheat].missedCheckpoint);
  for (int s = 405; s < 1095; s += 10) {
    on.jump(cheat, s);
    ASSERT_EQ(on[honest].place, 1);
    ASSERT_EQ(on[cheat].nextCheckpoint, 1);
  }
  EXPECT_EQ(on[cheat].laps, 0);
  on.walk(cheat, 1095, 2005);
  EXPECT_EQ(on[cheat].laps, 1);
}

TEST(Progress, CuttingAcrossTheInfieldGainsNeitherALapNorAPlace) {
  Walkers on;
  const EntityId cheat = on.add(105);
  const EntityId honest = on.add(155);
  for (int step = 1; step <= 100; ++step) {
    on.world[cheat].position = mix(on.place(105, 0), on.place(555, 0), step / 100.0);
    on.tracker.step(1);
    ASSERT_EQ(on[honest].place, 1);
  }
  on.walk(cheat, 555, 1005);
  EXPECT_EQ(on[cheat].laps, 0);
}

TEST(Progress, NoMixOfWalkingAndJumpingGainsALapWithoutWalkingThroughEveryQuarter) {
  checkProperty(40, [](std::uint64_t seed) {
    Walkers on;
    Random random(seed);
    const EntityId entity = on.add(5);
    int s = 5;
    for (int move = 0; move < 300; ++move) {
      // It never walks over the third quarter's checkpoint, and its jumps are too long to pass for walking.
      const int next = random.chance(0.1) ? s + 100 + 10 * static_cast<int>(random.below(80)) : s + 30;
      s = (s <= 750 && next > 750 && next < s + 100 ? s + 100 : next) % 1000;
      on.jump(entity, s);
      RC_ASSERT(on[entity].laps == 0);
      RC_ASSERT(on[entity].distance < 750.1);
    }
  });
}

TEST(Progress, FinishersInOneTickAreOrderedByWhenTheyCrossed) {
  Walkers on({straightTrack(100)});
  on.tracker.restart(1);
  const EntityId late = on.add(80);
  const EntityId early = on.add(98);
  on.world[late].position = {110, 0};
  on.world[early].position = {102, 0};
  on.tracker.step(1);
  EXPECT_EQ(on[early].place, 1);
  EXPECT_NEAR(*on[early].finishedAt, 0.5, 1e-9);
  EXPECT_NEAR(*on[late].finishedAt, 2.0 / 3, 1e-9);
}

TEST(Progress, AFinishersPlaceIsFinal) {
  Walkers on;
  on.tracker.restart(1);
  const std::array entities{on.add(705), on.add(705), on.add(705)};
  on.walk(entities[0], 705, 1005);
  on.walk(entities[1], 705, 1205);
  on.walk(entities[0], 1005, 505);
  EXPECT_EQ(on[entities[0]].place, 1);
  EXPECT_EQ(on[entities[0]].laps, 1);
  on.world.despawn(entities[0]);
  on.tracker.step(1);
  EXPECT_EQ(on[entities[1]].place, 2);
  EXPECT_EQ(on[entities[2]].place, 3);
}

TEST(Progress, StandingsHaveGapsLastLapAndBestLap) {
  Walkers on;
  const EntityId leader = on.add(-5);
  const EntityId chaser = on.add(-35);
  for (int s = 5; s <= 1095; s += 10) {
    on.put(chaser, s - 30);
    on.jump(leader, s);
  }
  EXPECT_EQ(on[leader].gap, 0);
  EXPECT_NEAR(*on[chaser].gap, 3, 0.01);
  for (int wait = 0; wait < 7; ++wait) on.tracker.step(1);
  on.walk(leader, 1095, 2255);
  EXPECT_NEAR(*on[leader].lastLap, 107, 0.01);
  EXPECT_NEAR(*on[leader].bestLap, 100, 0.01);
  on.walk(chaser, 1065, 1255);
  EXPECT_EQ(on[chaser].lapsDown, 1);
}

TEST(Progress, ARoomMayHoldSeveralRoadsEachInItsOwnFrame) {
  Walkers on({.points = circleTrack(1000 / tau), .transform = {.shift = {5000, 0}, .xAxis = unitVector(1)}});
  const Road other = roadFrom({straightTrack(8000)});
  ProgressTracker onOther(other, on.world);
  const EntityId entity = on.add(-5);
  onOther.progress(entity);
  on.walk(entity, -5, 1005);
  onOther.step(1);
  EXPECT_EQ(on[entity].laps, 1);
  EXPECT_EQ(onOther.progress(entity)->laps, 0);
}

TEST(Progress, OnSuzukaNothingJumpsStretchAtTheCrossing) {
  if (!testData("")) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
  Walkers on({publicCircuit("Suzuka")});
  for (const double offset : {-5, 0, 5}) {
    const EntityId entity = on.add(1);
    for (int s = 1; s < on.road.length() + 5; s += 2) {
      on.jump(entity, s, offset);
      ASSERT_NEAR(on[entity].distance, s, 0.5);
    }
    EXPECT_EQ(on[entity].laps, 1);
  }
}

}  // namespace
}  // namespace gamekeeper::testing
