// A road's shape and members.
#include "sim/road/road.hpp"

#include "tests/support/circuits.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::HasSubstr;

std::string whyNoRoad(RoadDefinition definition) {
  const auto road = Road::build(std::move(definition));
  return road ? "built" : road.error().message;
}

TEST(Road, ALoopKnowsItsLengthTangentAndCurvature) {
  const Road road = roadFrom({circleTrack(100)});
  EXPECT_TRUE(road.closed());
  EXPECT_NEAR(road.length(), tau * 100, 0.01);
  const RoadPoint top = road.at(road.length() / 4);
  EXPECT_NEAR(length(top.position - Vec2{0, 100}), 0, 0.01);
  EXPECT_NEAR(top.tangent.x, -1, 1e-4);
  EXPECT_NEAR(top.curvature, 0.01, 2e-4);
  EXPECT_NEAR(roadFrom({mirrored(circleTrack(100))}).at(50).curvature, -0.01, 2e-4);
}

TEST(Road, AtWrapsOnALoopAndClampsOnAnOpenRoad) {
  const Road loop = roadFrom({circleTrack(100)});
  EXPECT_NEAR(length(loop.at(30 + 2 * loop.length()).position - loop.at(30).position), 0, 1e-9);
  EXPECT_NEAR(length(loop.at(-30).position - loop.at(loop.length() - 30).position), 0, 1e-9);
  const Road open = roadFrom({straightTrack(500)});
  EXPECT_FALSE(open.closed());
  EXPECT_EQ(open.at(-30).position.x, 0);
  EXPECT_NEAR(open.at(900).position.x, 500, 1e-9);
}

TEST(Road, WidthsAndHeightsChangeEvenlyBetweenPoints) {
  const Road road = roadFrom({{{{0, 0}, 2, 4, 0}, {{100, 0}, 4, 8, 10}}});
  EXPECT_NEAR(road.at(50).right, 3, 1e-9);
  EXPECT_NEAR(road.at(50).left, 6, 1e-9);
  EXPECT_NEAR(road.at(50).z, 5, 1e-9);
}

TEST(Road, TheWallStandsAtHalfWidthPlusKerbPlusOffset) {
  const Road road = roadFrom(
      {.points = {{{0, 0}, 3, 5}, {{100, 0}, 3, 5}}, .kerbWidth = 1, .kerbHeight = 0.1, .barrier = Barrier{2.5}});
  EXPECT_EQ(road.kerbHeight(), 0.1);
  EXPECT_EQ(road.barrier()->offsetM, 2.5);
  EXPECT_EQ(road.at(20).left, 5);
  const auto [left, right] = road.edge(20);
  EXPECT_EQ(left.kerbBegins, 5);
  EXPECT_EQ(left.kerbEnds, 6);
  EXPECT_EQ(left.wall, 8.5);
  EXPECT_EQ(right.wall, 6.5);
}

TEST(Road, HasNoKerbOrWallUnlessAsked) {
  const Road road = roadFrom({.points = straightTrack(100), .kerbHeight = 0.1});
  EXPECT_EQ(road.kerbWidth(), 0);
  EXPECT_EQ(road.kerbHeight(), 0);
  EXPECT_FALSE(road.barrier());
  EXPECT_FALSE(road.edge(20).left.wall);
}

TEST(Road, OffsetIsPositiveToTheLeft) {
  const Road road = roadFrom({straightTrack(100)});
  EXPECT_NEAR(road.closest({40, 3}).s, 40, 1e-9);
  EXPECT_NEAR(road.closest({40, 3}).offset, 3, 1e-9);
  EXPECT_NEAR(road.closest({40, -3}).offset, -3, 1e-9);
  EXPECT_NEAR(road.closest({40, -3}).distance, 3, 1e-9);
  EXPECT_NEAR(road.closest({104, 3}).distance, 5, 1e-9);
  EXPECT_EQ(road.closest({104, 3}).s, road.length());
}

TEST(Road, AHintKeepsToItsOwnStretchAtACrossing) {
  const Road road = roadFrom({eightTrack(200)});
  for (const double crossing : {road.length() / 4, road.length() * 3 / 4}) {
    EXPECT_NEAR(road.closest({1, 1}, crossing - 30).s, crossing, 2);
    EXPECT_NEAR(road.closest({1, -1}, crossing + 30).s, crossing, 2);
  }
}

TEST(Road, TheWindowIsFortyMetresAndReachesAcrossTheStartLine) {
  const Road road = roadFrom({circleTrack(100)});
  EXPECT_NEAR(road.closest(road.at(10).position, road.length() - 10).s, 10, 0.01);
  EXPECT_NEAR(road.closest(road.at(-10).position, 10).s, road.length() - 10, 0.01);
  EXPECT_NEAR(road.closest(road.at(170).position, 100).s, 140, 1e-9);
  EXPECT_NEAR(road.closest(road.at(170).position, 100).distance, 30, 0.2);
  EXPECT_NEAR(road.closest(road.at(170).position, 100, 80).s, 170, 0.01);
}

TEST(Road, ClosestAgreesWithTryingEveryPoint) {
  checkProperty(25, [](std::uint64_t seed) {
    Random random(seed);
    const Road road = roadFrom({.points = generatedCircuit(seed), .closed = seed % 3 != 0});
    const double s = random.between(0, road.length());
    const Vec2 position = road.at(s).beside(random.between(-60, 60));
    const double hint = road.wrapped(s + random.between(-60, 60));
    double anywhere = 1e9;
    double inWindow = 1e9;
    for (int step = 0; step <= 8000; ++step) {
      const double tried = road.length() * step / 8000;
      const double distance = length(road.at(tried).position - position);
      anywhere = std::min(anywhere, distance);
      if (std::abs(road.ahead(hint, tried)) <= 40) inWindow = std::min(inWindow, distance);
    }
    RC_ASSERT(std::abs(road.closest(position).distance - anywhere) < 0.25);
    RC_ASSERT(std::abs(road.closest(position, hint).distance - inWindow) < 0.5);
  });
}

TEST(Road, ThePolylineHasTheRoadsOwnStepUnlessGivenOne) {
  const Road loop = roadFrom({circleTrack(100)});
  EXPECT_NEAR(length(loop.polyline()[1] - loop.polyline()[0]), loop.step(), 1e-3);
  EXPECT_EQ(loop.polyline(10).size(), 63);
  const auto open = roadFrom({straightTrack(100)}).polyline(30);
  ASSERT_EQ(open.size(), 5);
  EXPECT_NEAR(open.back().x, 100, 1e-9);
}

TEST(Road, GatesAreEntitiesInTheWorldFoundByTheirIds) {
  const Road road = roadFrom({.points = straightTrack(100),
                              .gates = {{"start", 10}, {"finish", 90}},
                              .transform = {.shift = {1000, 0}, .z = 7, .xAxis = unitVector(pi / 2)}});
  EXPECT_EQ(road.startLine(), 10);
  EXPECT_NEAR(road.at(90).position.x, 90, 1e-9);
  World world;
  spawnGates(road, world);
  const Entity* finish = world.find(world.named("finish"));
  ASSERT_NE(finish, nullptr);
  EXPECT_NEAR(length(finish->position - Vec2{1000, 90}), 0, 1e-9);
  EXPECT_NEAR(finish->heading, pi / 2, 1e-9);
  EXPECT_EQ(finish->z, 7);
  EXPECT_NEAR(road.inWorld().closest(finish->position).s, 90, 1e-9);
}

TEST(Road, EndsThatNearlyMeetMakeALoopUnlessToldOtherwise) {
  const Circuit square{{{0, 0}}, {{100, 0}}, {{100, 100}}, {{0, 100}}};
  EXPECT_TRUE(roadFrom({square}).closed());
  EXPECT_FALSE(roadFrom({square, false}).closed());
  Circuit arc = circleTrack(100);
  arc.resize(90);
  EXPECT_FALSE(roadFrom({arc}).closed());
  EXPECT_TRUE(roadFrom({arc, true}).closed());
  EXPECT_FALSE(roadFrom({{{{0, 0}}, {{100, 0}}, {{100, 100}}}}).closed());
}

TEST(Road, ALoopMayRepeatItsFirstPointOrRunOnPastIt) {
  const double once = roadFrom({circleTrack(200)}).length();
  Circuit lap = circleTrack(200);
  lap.push_back(lap[0]);
  EXPECT_EQ(roadFrom({lap}).length(), once);
  lap.push_back(lap[1]);
  EXPECT_EQ(roadFrom({lap}).length(), once);
}

TEST(Road, SparsePointsAreJoinedByASmoothCurveThroughThem) {
  const Circuit corners{{{0, 0}}, {{200, 0}}, {{200, 200}}, {{0, 200}}};
  const Road road = roadFrom({corners});
  for (const ControlPoint& corner : corners) EXPECT_LT(road.closest(corner.position).distance, 0.05);
  for (const RoadPoint& point : road.samples()) ASSERT_LT(std::abs(point.curvature), 1.0 / 30);
}

TEST(Road, WhatCannotBeARoadIsRefusedWithTheCause) {
  EXPECT_THAT(whyNoRoad({{{{1, 1}}, {{1, 1}}}}), HasSubstr("fewer than 2"));
  EXPECT_THAT(whyNoRoad({straightTrack(100), true}), HasSubstr("fewer than 3"));
  EXPECT_THAT(whyNoRoad({straightTrack(0.5)}), HasSubstr("give points in metres"));
  EXPECT_THAT(whyNoRoad({straightTrack(100'001)}), HasSubstr("100 km"));
  EXPECT_THAT(whyNoRoad({{{{0, 0}}, {{100, 0}}, {{50, 0}}}, false}), HasSubstr("turns back on itself near"));
  EXPECT_THAT(whyNoRoad({.points = straightTrack(100), .gates = {{"a", 101}}}), HasSubstr("gates[0] is at 101 m"));
  EXPECT_THAT(whyNoRoad({.points = straightTrack(100), .gates = {{"a", 50}, {"b", 20}}}), HasSubstr("driving order"));
  EXPECT_THAT(whyNoRoad({.points = straightTrack(100), .gates = {{"a", 0}, {"a", 20}}}), HasSubstr("again"));
}

}  // namespace
}  // namespace gamekeeper::testing
