#include "tests/sim/strategies/playground.hpp"

namespace gamekeeper::testing {
namespace {

Alert alertOf(const Playground& ground, EntityId npc) { return ground.demeanourOf(npc).alert.value(); }

/// The first alert of a guard at (1, 1), facing right, with a player at a place.
Alert alertAt(const std::vector<std::string>& rows, Vec2 place, double sightEffect = 1) {
  Playground ground(rows);
  const EntityId npc = ground.add("guard", {1, 1}, guard({.sight = {5, 90}}));
  ground.world[npc].effects.sight = sightEffect;
  ground.add("player", place);
  ground.run();
  return alertOf(ground, npc);
}

int ticksWhile(Playground& ground, EntityId npc, Alert alert) {
  return ground.runUntil([&] { return alertOf(ground, npc) != alert; });
}

}  // namespace

TEST(Guard, PatrolsCalmlyWhileNothingHappens) {
  Playground ground(12, 3);
  const EntityId npc = ground.add("guard", {0, 1}, guard({.patrol = {{{0, 1}, {11, 1}}}}));
  EXPECT_TRUE(ground.comesTo(npc, {11, 1}));
  EXPECT_TRUE(ground.comesTo(npc, {0, 1}));
  EXPECT_EQ(alertOf(ground, npc), Alert::calm);
}

TEST(Guard, SeesWithinItsRangeAndAngleOverWaterButNotThroughWallsOrClosedDoors) {
  const std::vector<std::string> open(3, ".........");
  EXPECT_EQ(alertAt(open, {6, 1}), Alert::chasing);
  EXPECT_EQ(alertAt(open, {6.1, 1}), Alert::calm);
  EXPECT_EQ(alertAt(open, {8, 1}, 1.5), Alert::chasing);
  EXPECT_EQ(alertAt(open, {0, 1}), Alert::calm);
  EXPECT_EQ(alertAt({".........", "...~.....", "........."}, {5, 1}), Alert::chasing);
  EXPECT_EQ(alertAt({".........", "...#.....", "........."}, {5, 1}), Alert::calm);
  EXPECT_EQ(alertAt({".........", "...D.....", "........."}, {5, 1}), Alert::calm);
}

TEST(Guard, ChasesThenSearchesWhereItLastSawThenReturns) {
  Playground ground({"............", "............", "............", "############", "............"});
  const EntityId npc = ground.add("guard", {0, 1}, guard({}));
  const EntityId player = ground.add("player", {6, 1});
  ground.run(5);
  EXPECT_EQ(alertOf(ground, npc), Alert::chasing);
  EXPECT_EQ(ground.demeanourOf(npc).quarry, player);

  ground.world[player].placeAt({6, 4});
  EXPECT_TRUE(ground.comesTo(npc, {5.7, 1}, 40));
  EXPECT_EQ(alertOf(ground, npc), Alert::searching);
  EXPECT_LT(ticksWhile(ground, npc, Alert::searching), 100);
  ground.run(100);
  EXPECT_EQ(alertOf(ground, npc), Alert::calm);
  EXPECT_EQ(ground.at(npc), (Vec2{0, 1}));
  EXPECT_EQ(ground.world[npc].heading, 0);
}

TEST(Guard, ABetterOneSearchesForLonger) {
  std::vector<int> ticks;
  for (const Difficulty level : {Difficulty::dumb, Difficulty::normal, Difficulty::smart}) {
    std::vector<std::string> rows(9, "............");
    rows[7] = "############";
    Playground ground(rows);
    ground.difficulty = level;
    const EntityId npc = ground.add("guard", {0, 3}, guard({}));
    const EntityId player = ground.add("player", {6, 3});
    ground.run();
    ground.world[player].placeAt({6, 8});
    ground.run();
    ticks.push_back(ticksWhile(ground, npc, Alert::searching));
  }
  EXPECT_LT(ticks[0], ticks[1]);
  EXPECT_LT(ticks[1], ticks[2]);
}

TEST(Guard, ForgetsAQuarryThatIsGone) {
  Playground ground(12, 3);
  const EntityId npc = ground.add("guard", {0, 1}, guard({}));
  const EntityId player = ground.add("player", {6, 1});
  ground.run(3);
  ground.world.despawn(player);
  ground.run();
  EXPECT_EQ(alertOf(ground, npc), Alert::calm);
}

TEST(Guard, TouchesAQuarryAnywhereInItsCellAndLeavesItUntilItMoves) {
  Playground ground(12, 5);
  const EntityId npc = ground.add("guard", {0, 0}, guard({.sight = {12, 360}}));
  const EntityId player = ground.add("player", {5.45, 2.45});
  EXPECT_LT(ground.runUntil([&] { return ground.apart(npc, player) <= 0.601; }), 40);
  ground.run(200);
  EXPECT_EQ(ground.at(npc), Vec2{});
  ground.world[player].placeAt({7, 2});
  ground.run();
  EXPECT_EQ(alertOf(ground, npc), Alert::chasing);
}

TEST(Guard, ReachesAQuarryThatAnotherNpcStandsOn) {
  Playground ground(9, 5);
  const EntityId player = ground.add("player", {6, 2});
  ground.add("goose", {6, 2}, chase("player"));
  const EntityId npc = ground.add("guard", {0, 2}, guard({}));
  EXPECT_LT(ground.runUntil([&] { return ground.apart(npc, player) <= 0.6; }), 100);
}

TEST(Guard, GoesOnceToALureThatItHearsAndADumbOneLingers) {
  std::vector<int> ticks;
  for (const Difficulty level : {Difficulty::dumb, Difficulty::smart}) {
    Playground ground({".#.......", ".#.......", "........."});
    ground.difficulty = level;
    const EntityId npc = ground.add("guard", {0, 0}, guard({.hearing = 8}));
    const EntityId far = ground.add("lure", {5, 0});
    ground.run(30);
    EXPECT_EQ(alertOf(ground, npc), Alert::calm);
    ground.world[far].placeAt({3, 0});
    EXPECT_TRUE(ground.comesTo(npc, {2.7, 0.3}));
    ticks.push_back(ticksWhile(ground, npc, Alert::searching));
    ground.run(100);
    EXPECT_EQ(ticksWhile(ground, npc, Alert::calm), 2000);
    EXPECT_EQ(ground.at(npc), Vec2{});
  }
  EXPECT_NEAR(ticks[0] - ticks[1], 40, 2);
}

TEST(Guard, AQuarryInSightComesBeforeALure) {
  Playground ground(12, 1);
  const EntityId npc = ground.add("guard", {5, 0}, guard({}));
  ground.add("lure", {3, 0});
  ground.add("player", {11, 0});
  ground.run(5);
  EXPECT_GT(ground.at(npc).x, 5.9);
}

TEST(Guard, GivesUpAtADoorThatClosesInItsFace) {
  Playground ground({".....d..."});
  const EntityId npc = ground.add("guard", {0, 0}, guard({}));
  ground.add("player", {7, 0});
  ground.run(2);
  ground.scene.ground().setDoor(0, false);
  EXPECT_TRUE(ground.comesTo(npc, {3.9, 0}));
  EXPECT_TRUE(ground.comesTo(npc, {0, 0}));
  EXPECT_EQ(alertOf(ground, npc), Alert::calm);
}

TEST(Guard, ReportsAQuarryAcrossWaterAndKeepsToItsPatrol) {
  Playground ground({"...~..."});
  const EntityId npc = ground.add("guard", {0, 0}, guard({.patrol = {{{2, 0}}}}));
  ground.add("player", {5, 0});
  EXPECT_TRUE(ground.comesTo(npc, {2, 0}));
  EXPECT_EQ(ground.demeanourOf(npc).unreachable, (Vec2{5, 0}));
}

}  // namespace gamekeeper::testing
