#include "sim/rail/railway.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "sim/rail/starts.hpp"
#include "tests/sim/rail/yard.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

// clang-format off
TrackRows crossroads() {
  return {"###.###",
          "###.###",
          ".......",
          "###.###",
          "###...."};
}

TrackRows tee() {
  return {"###.##",
          "###.##",
          "....##",
          "###.##",
          "###..."};
}
// clang-format on

TrackRows straightOf(std::size_t tiles) { return {std::string(tiles, '.')}; }

std::string firstNewsAfterChoosing(const TrackRows& rows, std::optional<Turn> choice) {
  Yard yard(rows, {5, 4});
  yard.add({0, 2}, Direction::right).choice = choice;
  return yard.runToNews();
}

}  // namespace

TEST(Track, EveryTrackTileHasOneWaypointAtItsCentreAndAllElseIsAnObstacle) {
  const Track track = trackFrom({"#..", "~.#"});
  ASSERT_EQ(track.size(), 3);
  for (const Cell cell : {Cell{1, 0}, Cell{2, 0}, Cell{1, 1}})
    EXPECT_EQ(track.waypointOf(track.tileAt(cell)), centreOf(cell));
  for (const Cell cell : {Cell{0, 0}, Cell{0, 1}, Cell{2, 1}, Cell{3, 0}, Cell{1, -1}})
    EXPECT_EQ(track.tileAt(cell), noTile);
}

TEST(Track, OneInPiecesOrOfNoUsableSizeIsRefused) {
  EXPECT_THAT(Track::make(readMapRows(TrackRows{"...#", "###."})->grid).error().message,
              ::testing::HasSubstr("disconnected: row 2, column 4"));
  EXPECT_EQ(Track::make(Grid(2, 1)).error().message, "the track has 2 tiles; draw from 3 to 65536");
  EXPECT_EQ(Track::make(Grid(257, 256)).error().code, "bad_track");
}

TEST(Railway, ACarriageAcceleratesByItselfToItsTopSpeed) {
  Yard yard(straightOf(40), {39, 0}, {.topSpeed = 4, .acceleration = 2});
  yard.add({0, 0}, Direction::right);
  yard.run(20);
  EXPECT_NEAR(yard[0].speed, 2, 1e-9);
  EXPECT_NEAR(yard.positionOf(0).x, 1, 1e-9);
  yard.run(60);
  EXPECT_EQ(yard[0].speed, 4);
  EXPECT_NEAR(yard.positionOf(0).x, 12, 1e-9);
}

TEST(Railway, ACarriageFollowsBendsAndKeepsItsChoiceForAJunction) {
  Yard yard({"..###", "#.#.#", "#....", "###.#"}, {3, 3});
  yard.add({0, 0}, Direction::right).choice = Turn::left;
  EXPECT_EQ(yard.runToNews(), "0 hit deadEnd at 3,1");
  EXPECT_EQ(yard.visits[0], (std::vector<Cell>{{1, 0}, {1, 1}, {1, 2}, {2, 2}, {3, 2}, {3, 1}}));
}

TEST(Railway, LeftAndRightAreTheDriversAndNoChoiceGoesStraight) {
  EXPECT_EQ(firstNewsAfterChoosing(crossroads(), Turn::left), "0 hit deadEnd at 3,0");
  EXPECT_EQ(firstNewsAfterChoosing(crossroads(), Turn::right), "0 collected");
  EXPECT_EQ(firstNewsAfterChoosing(crossroads(), Turn::straight), "0 hit deadEnd at 6,2");
  EXPECT_EQ(firstNewsAfterChoosing(crossroads(), std::nullopt), "0 hit deadEnd at 6,2");
}

TEST(Railway, AChoiceIsSpentAtTheNextJunctionEvenWhereItIsNotOpen) {
  Yard yard({"###.##", "......", "#.####"}, {1, 2});
  yard.add({0, 1}, Direction::right).choice = Turn::left;
  EXPECT_EQ(yard.runToNews(), "0 hit deadEnd at 5,1");
}

TEST(Railway, ATJunctionWithNoChoiceIsACrash) {
  EXPECT_EQ(firstNewsAfterChoosing(tee(), std::nullopt), "0 hit junction at 3,2");
  EXPECT_EQ(firstNewsAfterChoosing(tee(), Turn::straight), "0 hit junction at 3,2");
  EXPECT_EQ(firstNewsAfterChoosing(tee(), Turn::left), "0 hit deadEnd at 3,0");
}

TEST(Railway, ACrashStopsItAndTurnsItBack) {
  Yard yard(straightOf(6), {0, 0});
  yard.add({2, 0}, Direction::right);
  EXPECT_EQ(yard.runToNews(), "0 hit deadEnd at 5,0");
  EXPECT_EQ(yard[0].speed, 0);
  EXPECT_EQ(yard.positionOf(0), (Vec2{5, 0}));
  EXPECT_EQ(yard[0].to, (Approach{4, Direction::left}));
  EXPECT_EQ(yard.runToNews(), "0 collected");
}

TEST(Railway, HeadOnBothStopWhereTheyTouchAndTurnBack) {
  Yard yard(straightOf(12), {0, 0});
  yard.add({1, 0}, Direction::right);
  yard.add({10, 0}, Direction::left);
  yard.runToNews();
  EXPECT_THAT(yard.news, ::testing::ElementsAre("0 hit carriage at 5,0", "1 hit carriage at 6,0"));
  EXPECT_NEAR(yard.positionOf(1).x - yard.positionOf(0).x, carriageLength, 1e-9);
  EXPECT_EQ(yard[0].to.heading, Direction::left);
  EXPECT_EQ(yard[1].to.heading, Direction::right);
  EXPECT_EQ(yard[0].speed + yard[1].speed, 0);
}

TEST(Railway, OneThatIsHitFromBehindCarriesOn) {
  Yard yard(straightOf(20), {19, 0});
  yard.add({0, 0}, Direction::right);
  yard.add({4, 0}, Direction::right).pace = 0.25;
  EXPECT_THAT(yard.runToNews(), ::testing::StartsWith("0 hit carriage"));
  EXPECT_EQ(yard.news.size(), 1);
  EXPECT_EQ(yard[1].to.heading, Direction::right);
}

TEST(Railway, CarriagesMeetAtAJunctionButNotOnTracksSideBySide) {
  Yard crossing(crossroads(), {6, 4});
  crossing.add({1, 2}, Direction::right);
  crossing.add({3, 0}, Direction::down);
  EXPECT_EQ(crossing.runToNews(), "0 hit carriage at 3,2");
  EXPECT_EQ(crossing.news.size(), 2);

  Yard twin({"......", "......"}, {5, 0});
  twin.add({0, 0}, Direction::right);
  twin.add({5, 1}, Direction::left);
  EXPECT_EQ(twin.runToNews(), "0 collected");
}

TEST(Railway, TwoThatMeetAtTheOnlyWayOutOfALoopGetOutInTheEnd) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Yard yard({".....", ".###.", ".....", "##.##", "##.##"}, {2, 4}, {}, seed);
    yard.add({0, 0}, Direction::down, Difficulty::normal);
    yard.add({4, 0}, Direction::down, Difficulty::normal);
    EXPECT_EQ(yard.runToNews(), "0 hit carriage at 2,2");
    EXPECT_GE(yard.runToToken(), 0);
  }
}

TEST(Railway, TheShownHeadingTurnsAtALimitedRateWhileThePositionIsExact) {
  Yard yard({"..", "#.", "#.", "#.", "#.", "#."}, {1, 5}, {.topSpeed = 2, .acceleration = 1000, .turnRate = 2});
  yard.add({0, 0}, Direction::right);
  while (yard.visits[0].empty()) yard.run(1);
  for (int tick = 1; tick <= 20; ++tick) {
    EXPECT_NEAR(yard[0].shownHeading, std::min(0.1 * tick, pi / 2), 1e-9);
    EXPECT_EQ(yard.positionOf(0).x, 1);
    yard.run(1);
  }
}

TEST(Railway, TheTokenGoesToWhoeverIsFirstAndBetweenEqualsByLot) {
  std::set<int> takers;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Yard level(straightOf(9), {4, 0}, {}, seed);
    level.add({0, 0}, Direction::right);
    level.add({8, 0}, Direction::left);
    takers.insert(level.runToToken());

    Yard unequal(straightOf(9), {4, 0}, {}, seed);
    unequal.add({0, 0}, Direction::right);
    unequal.add({8, 0}, Direction::left).progress = 0.01;
    EXPECT_EQ(unequal.runToToken(), 1);
  }
  EXPECT_EQ(takers, (std::set{0, 1}));
}

TEST(Railway, TheFirstToFiveWinsAndThenAllStandsStill) {
  Yard yard(straightOf(6), {3, 0});
  yard.add({0, 0}, Direction::right);
  for (int tokens = 0; tokens < 5; ++tokens) {
    EXPECT_FALSE(yard.railway.winner());
    yard.runToToken();
  }
  EXPECT_EQ(yard.railway.winner(), yard[0].entity);
  const std::string won = save(yard.railway);
  yard.run(10);
  EXPECT_EQ(save(yard.railway), won);
}

TEST(Railway, OnAFullTrackAtAnyStepNobodyPassesOrLeavesTheLineAndTheTokenIsUnoccupied) {
  checkProperty(40, [](std::uint64_t seed) {
    Random random(seed);
    Yard yard({".........", "########.", "........."}, {0, 0}, {.topSpeed = random.between(1, 50)}, seed);
    const auto along = [](Vec2 at) { return at.y < 2 ? at.x + at.y : 18 - at.x; };
    for (std::size_t count = 1 + random.below(capacityOf(yard.track)); count > 0; --count) {
      const Tile tile = yard.railway.anyFreeTile(random);
      yard.add(yard.track.cellOf(tile), startHeading(yard.track, tile));
    }
    std::vector<std::uint32_t> order;
    for (const Carriage& carriage : yard.railway.carriages()) order.push_back(carriage.entity.slot);
    const auto placeOf = [&](std::uint32_t number) { return along(yard.positionOf(number)); };
    std::ranges::sort(order, {}, placeOf);
    for (int step = 0; step < 30; ++step) {
      yard.railway.step(random.between(0, 0.5), random, yard);
      RC_ASSERT(std::ranges::is_sorted(order, {}, placeOf));
      for (const Carriage& carriage : yard.railway.carriages()) {
        const Vec2 at = carriage.position(yard.track);
        RC_ASSERT(at.x >= 0 && at.x <= 8 && (at.y == 0 || at.y == 2 || at.x == 8));
        RC_ASSERT(yard.track.leaving(carriage.from, carriage.to.heading) == carriage.to);
        RC_ASSERT(carriage.tile() != yard.railway.token().tile);
      }
    }
  });
}

TEST(Railway, ASaveFromAnotherTrackIsRefused) {
  Yard original(straightOf(9), {1, 0});
  original.add({5, 0}, Direction::right);
  Yard other(tee(), {3, 0});
  EXPECT_FALSE(restore(other.railway, save(original.railway)));
}

}  // namespace gamekeeper::testing
