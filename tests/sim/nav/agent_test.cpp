// One nav agent on its own.
#include <gtest/gtest.h>

#include "sim/nav/sliding.hpp"
#include "tests/sim/nav/scenes.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

/// How far it walks until it arrives, or a long way if it does not.
double walkUntilArrived(Scene& scene, EntityId entity) {
  double walked = 0;
  for (int tick = 0; tick < 200 * scene.tickRate; ++tick) {
    if (scene.crowd.arrived(entity)) return walked;
    scene.crowd.step();
    walked += scene.world[entity].speed / scene.tickRate;
  }
  return 1e9;
}

NavStatus statusOf(const Scene& scene, EntityId entity) { return scene.crowd.find(entity)->agent.status(); }

Rows nearAndFarDoors(char near) {
  Rows rows{".....?.....", ".#########.", ".#########.", ".....d....."};
  rows[0][5] = near;
  return rows;
}

}  // namespace

TEST(NavAgent, OneGoToIsEnoughAndArrivedTurnsTrueAtTheEnd) {
  Scene scene({".#...", ".#.#.", "...#."});
  const EntityId walker = scene.send({0, 0}, {4.1, 1.9});
  scene.run(1);
  EXPECT_EQ(statusOf(scene, walker), NavStatus::moving);
  scene.run(2);
  EXPECT_TRUE(scene.crowd.arrived(walker));
  EXPECT_LT(length(scene.placeOf(walker) - Vec2{4.1, 1.9}), 1e-6);
  EXPECT_EQ(scene.world[walker].speed, 0);
}

TEST(NavAgent, WorksWithNoCrowdOrWorld) {
  const NavMap map = navMapOf({".#.", "..."});
  const Ground ground(map);
  Disc body{{0, 0}, 0.3};
  NavAgent agent;
  ASSERT_TRUE(agent.goTo(ground, body, {2, 0}));
  for (int tick = 0; tick < 21; ++tick) body.centre = slide(ground, body, agent.course(ground, body, 0.2) * 0.2);
  EXPECT_TRUE(agent.arrived());
}

TEST(NavAgent, GoesStraightWhereItCanSeeTheTarget) {
  Scene scene(openRows(60, 30));
  EXPECT_NEAR(walkUntilArrived(scene, scene.send({0, 0}, {48, 20})), 52, 1e-6);
}

TEST(NavAgent, WalksNoFurtherThanTheOptimalPathAtAnySizeSpeedAndTickRate) {
  checkProperty(100, [](std::uint64_t seed) {
    Random random(seed);
    constexpr std::array tickRates{1, 7, 20, 240};
    Scene scene(noisyRows(random, 16, 16, 0.25, 0.03), tickRates[seed % tickRates.size()]);
    const Cell from = anyOpenCell(random, scene.ground);
    const Cell to = anyOpenCell(random, scene.ground);
    const EntityId walker = scene.add(centreOf(from), random.between(2, 40));
    scene.world[walker].radius = random.between(0, 0.6);
    Path path;
    const bool reachable = scene.ground.findPath(from, to, path);
    RC_ASSERT(scene.crowd.goTo(walker, centreOf(to)) == reachable);
    if (reachable) RC_ASSERT(walkUntilArrived(scene, walker) <= path.length() + 1e-6);
  });
}

TEST(NavAgent, LeavesRoomForItsBodyAndSoKeepsItsSpeedRoundCorners) {
  Scene scene({".#.....", ".#.###.", "...#..."});
  const EntityId walker = scene.send({0, 0}, {4, 2}, 1);
  for (scene.crowd.step(); !scene.crowd.arrived(walker); scene.crowd.step())
    ASSERT_NEAR(scene.world[walker].speed, 1, 1e-4);
}

TEST(NavAgent, StopsAsNearAsItFitsToATargetAgainstAWall) {
  Scene scene({"...#"});
  EXPECT_NEAR(walkUntilArrived(scene, scene.send({0, 0}, {2.45, 0})), 2.2, 1e-6);
}

TEST(NavAgent, ReportsAnUnreachableTargetAtOnceAndStandsStill) {
  Scene scene({"..#."});
  const EntityId walker = scene.add({0, 0});
  for (const Vec2 target : {Vec2{2, 0}, Vec2{3, 0}, Vec2{-5, 0}, Vec2{1e300, 0}, Vec2{std::nan(""), 0}}) {
    EXPECT_FALSE(scene.crowd.goTo(walker, target));
    EXPECT_EQ(statusOf(scene, walker), NavStatus::unreachable);
    scene.run(0.2);
    EXPECT_EQ(scene.placeOf(walker), Vec2{});
    EXPECT_TRUE(restore(scene, save(scene)));
  }
}

TEST(NavAgent, TakesAnotherWayWhenADoorCloses) {
  Scene scene(nearAndFarDoors('d'));
  const EntityId walker = scene.send({0, 0}, {10, 0});
  scene.run(0.5);
  scene.ground.setDoor(0, false);
  EXPECT_NEAR(walkUntilArrived(scene, walker), 17, 1);
}

TEST(NavAgent, TakesTheShortCutWhenADoorOpens) {
  Scene scene(nearAndFarDoors('D'));
  const EntityId walker = scene.send({0, 0}, {10, 0});
  scene.run(0.25);
  scene.ground.setDoor(0, true);
  EXPECT_LE(walkUntilArrived(scene, walker), 11);
}

TEST(NavAgent, WaitsWhileItIsShutOutAndGoesOnWhenTheDoorOpens) {
  Scene scene({"....d.."});
  const EntityId walker = scene.send({0, 0}, {6, 0});
  scene.run(0.25);
  scene.ground.setDoor(0, false);
  scene.run(1);
  EXPECT_EQ(statusOf(scene, walker), NavStatus::unreachable);
  scene.ground.setDoor(0, true);
  EXPECT_NEAR(walkUntilArrived(scene, walker), 5, 1e-6);
}

TEST(NavAgent, GoesOnWhenADoorClosesOnItsHeels) {
  Scene scene({".d.."});
  const EntityId walker = scene.send({1.2, 0}, {3, 0});
  scene.ground.setDoor(0, false);
  EXPECT_LT(walkUntilArrived(scene, walker), 2);
}

TEST(NavAgent, PlansAgainWhenItIsPushedOffItsPath) {
  for (const Vec2 place : {Vec2{2, 2}, Vec2{7, 4}}) {
    Scene scene({"..........", ".#########", "..........", "#########.", ".........."});
    const EntityId walker = scene.send({0, 0}, {9, 0});
    scene.run(0.5);
    scene.world[walker].placeAt(place);
    Path path;
    scene.ground.findPath(cellAt(place), {9, 0}, path);
    EXPECT_LE(walkUntilArrived(scene, walker), path.length() + 1);
  }
}

TEST(NavAgent, GivesACallerThatSteersACourseTowardAMovingTarget) {
  Scene scene({"............", ".##########.", "............"});
  const EntityId chaser = scene.add({0, 0}, 4);
  const EntityId quarry = scene.add({3, 2}, 1, Manner::holds);
  scene.crowd.find(chaser)->touches = quarry;
  scene.crowd.steer(quarry, {1, 0});
  for (int tick = 0; tick < 60; ++tick) {
    scene.crowd.steer(chaser, scene.crowd.courseToward(chaser, scene.placeOf(quarry)));
    scene.crowd.step();
  }
  EXPECT_LT(length(scene.placeOf(chaser) - scene.placeOf(quarry)), 0.1);
}

TEST(NavAgent, ItsSearchWaitsWhileTheBudgetIsSpent) {
  Scene scene({".#.", "..."});
  const Disc body{{0, 0}, 0.3};
  NavAgent agent;
  agent.goTo(scene.ground, body, {2, 0});
  std::int64_t budget = 0;
  EXPECT_EQ(agent.course(scene.ground, body, 0.2, budget), Vec2{});
  budget = 1;
  EXPECT_EQ(agent.course(scene.ground, body, 0.2, budget), (Vec2{0, 1}));
  EXPECT_LT(budget, 0);
}

}  // namespace gamekeeper::testing
