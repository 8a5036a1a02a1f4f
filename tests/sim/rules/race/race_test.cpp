// A race from the grid to the results.
#include "tests/sim/rules/race/race_day.hpp"

namespace gamekeeper::testing {
namespace {

const Circuit ring = circleTrack(60);

TEST(Race, CarsWaitOnTheGridUntilTheCountdownEnds) {
  const auto match = matchOf(gameFrom(raceFile(ring, {{"countdownSeconds", 3}, {"seats", 1}})));
  match->steer(*match->join({}), {.throttle = 1});
  const Json grid = stateFor(*match)["entities"];
  EXPECT_EQ(grid.size(), 6);
  stepUntil(*match, Phase::playing);
  EXPECT_EQ(stateFor(*match)["entities"], grid);
  stepTimes(*match, 10);
  for (const Entity& car : match->stage().world.slots()) {
    EXPECT_EQ(car.kind, "car");
    EXPECT_GT(car.speed, 1);
  }
}

TEST(Race, APersonDrivesTheLapsToAResult) {
  RaceDay day(ring, {{"laps", 2}});
  EXPECT_EQ(day.hud()["lap"], 1);
  day.cruise(800);
  EXPECT_EQ(day.hud()["lap"], 2);
  EXPECT_EQ(stateFor(*day.match)["standings"][0]["lap"], 1);
  day.cruise(600);
  ASSERT_EQ(day.match->stage().phase, Phase::finished);
  EXPECT_EQ(day.heard("race.lap").size(), 2);
  EXPECT_EQ(day.heard("race.finished").size(), 1);
  const Json result = stateFor(*day.match)["results"][0];
  EXPECT_EQ(result["laps"], 2);
  EXPECT_EQ(result["finished"], true);
  EXPECT_EQ(result["barrierHits"], 0);
  EXPECT_EQ(result["offRoadTicks"], 0);
  EXPECT_EQ(result["score"], 27);
  EXPECT_NEAR(result["bestLap"].get<double>(), 31, 1);
  EXPECT_NEAR(result["time"].get<double>(), 64, 2);
}

TEST(Race, TimesOnTheEntityChangeOnlyAtCheckpoints) {
  RaceDay day(ring, {{"bots", 1}});
  std::set<double> gaps;
  for (int look = 0; look < 40; ++look) {
    day.cruise(20);
    gaps.insert(day.shown().value("gap", -1.0));
  }
  EXPECT_EQ(gaps.size(), 6);
  EXPECT_EQ(day.shown()["lastLap"], day.shown()["bestLap"]);
}

TEST(Race, TheRoomsCreatorMayChooseTheLaps) {
  const GamePtr game = gameFrom(raceFile(ring, {{"bots", 1}}));
  const auto choices = Document::parse(R"({"laps": 1})", "", "bad_message")->read([&](const Field& options) {
    return game->readChoices(options);
  });
  Match match(game, 1, *choices);
  match.startWithBots();
  EXPECT_EQ(withTopic(stepUntil(match, Phase::finished), "race.lap").size(), 1);
}

TEST(Race, LeavingTheRoadAndHittingTheWallAreRaisedAndCounted) {
  RaceDay day(ring, {{"raceSeconds", 5}});
  day.match->steer(day.person, {.throttle = 1});
  day.finish();
  EXPECT_EQ(day.heard("race.offRoad").size(), 1);
  EXPECT_FALSE(day.heard("race.barrier").empty());
  EXPECT_LT(length(day.car().position), 68);
  const Json result = stateFor(*day.match)["results"][0];
  EXPECT_EQ(result["barrierHits"], day.heard("race.barrier").size());
  EXPECT_EQ(result["offRoadTicks"], day.match->stage().tick - day.heard("race.offRoad")[0]["tick"].get<int>() + 1);
  EXPECT_EQ(result["finished"], false);
}

TEST(Race, DrivingTheWrongWayIsRaisedAndGainsNothing) {
  RaceDay day(ring, {{"laps", 1}});
  day.car().heading += pi;
  day.cruise(1400, -1);
  EXPECT_EQ(day.heard("race.wrongWay").size(), 1);
  EXPECT_EQ(day.hud()["wrongWay"], true);
  day.car().heading += pi;
  day.cruise(1300);
  EXPECT_TRUE(day.heard("race.lap").empty());
  EXPECT_FALSE(day.hud().contains("wrongWay"));
}

TEST(Race, ResetStandsACarOnTheRoadWhereItWas) {
  RaceDay day(ring);
  day.match->steer(day.person, {.throttle = 1});
  day.run(100);
  const double s = day.s();
  ASSERT_TRUE(day.match->act(day.person, "reset"));
  EXPECT_NEAR(length(day.car().position), 60, 0.1);
  EXPECT_NEAR(day.s(), s, 0.2);
  EXPECT_LE(day.s(), s);
  EXPECT_EQ(day.car().speed, 0);
  EXPECT_EQ(day.shown()["ghost"], true);
  EXPECT_EQ(day.match->act(day.person, "reset").error().code, "cooling_down");
}

TEST(Race, WithoutABarrierAShortCutIsPutBackEvenIfItSkipsNoCheckpoint) {
  const Json gates{{{"id", "line"}, {"s", 0}}, {{"id", "far"}, {"s", 700}}};
  RaceDay day(stadiumTrack(300, 25), {{"barrier", false}, {"gates", gates}});
  day.cruise(300);
  const double left = day.s();
  for (int tick = 0; tick < 200 && day.heard("race.putBack").empty(); ++tick) day.headFor({left, 60});
  ASSERT_EQ(day.heard("race.putBack").size(), 1);
  EXPECT_EQ(day.heard("race.putBack")[0]["reason"], "shortCut");
  EXPECT_NEAR(day.s(), left, 12);
}

TEST(Race, AShortCutToTheFinishLineDoesNotFinish) {
  const Json gates{{{"id", "line"}, {"s", 150}}, {{"id", "near"}, {"s", 200}}};
  RaceDay day(stadiumTrack(300, 25), {{"barrier", false}, {"gates", gates}, {"laps", 1}});
  day.cruise(700);
  for (int tick = 0; tick < 400 && day.heard("race.putBack").empty(); ++tick) day.headFor({152, -12});
  EXPECT_EQ(day.heard("race.putBack").size(), 1);
  EXPECT_TRUE(day.heard("race.finished").empty());
}

TEST(Race, RunningWideIsNotPutBackUnlessItMissesACheckpoint) {
  for (const double wide : {10, 25}) {
    RaceDay day(ring, {{"barrier", false}});
    for (int tick = 0; tick < 300; ++tick) day.headFor(day.road.at(day.s() + 10).beside(-wide));
    day.cruise(100);
    EXPECT_EQ(day.heard("race.putBack").size(), wide == 10 ? 0 : 1);
    day.cruise(700);
    EXPECT_EQ(day.heard("race.lap").size(), 1);
  }
}

TEST(Race, ATeleportPastACheckpointIsPutBack) {
  RaceDay day(ring);
  day.cruise(60);
  const double s = day.s();
  day.car().placeAt(day.road.at(s + 150).position);
  day.run(2);
  EXPECT_EQ(day.heard("race.putBack").at(0)["reason"], "missedCheckpoint");
  EXPECT_NEAR(day.s(), s, 1);
}

TEST(Race, AnOpenRoadIsAPointToPointRace) {
  const Json results = resultsOfBots(gameFrom(raceFile(generatedCircuit(3), {{"closed", false}, {"bots", 8}})));
  for (const Json& row : results) {
    EXPECT_EQ(row["laps"], 1);
    EXPECT_EQ(row["finished"], true);
    EXPECT_EQ(row["bestLap"], row["time"]);
  }
}

TEST(Race, AFinisherKeepsItsPlaceWhenTheWinnerLeavesAndBlocksNobody) {
  RaceDay day(ring, {{"laps", 1}});
  const PlayerId second = *day.match->join({});
  const PlayerId third = *day.match->join({});
  day.match->setConnected(day.person, false);
  day.run(100);
  day.match->setConnected(second, false);
  day.runUntil([&] { return day.heard("race.finished").size() == 1; });
  day.match->setConnected(third, false);
  day.runUntil([&] { return day.heard("race.finished").size() == 2; });
  EXPECT_EQ(day.shown()["ghost"], true);
  EXPECT_FALSE(day.car().inPlay);
  day.match->leave(day.hud()["place"] == 1 ? day.person : second);
  day.finish();
  const Json results = stateFor(*day.match)["results"];
  EXPECT_EQ(results[0]["place"], 2);
  EXPECT_EQ(results[1]["place"], 3);
}

TEST(Race, AnIdlePersonDoesNotHoldTheRoom) {
  RaceDay withBots(ring, {{"bots", 3}});
  withBots.finish();
  EXPECT_EQ(withBots.heard("race.finished").size(), 3);
  EXPECT_LT(withBots.match->stage().tick - withBots.heard("race.finished").back()["tick"].get<Tick>(), 20 * 16);
  RaceDay alone(ring);
  alone.finish();
  EXPECT_LT(alone.match->stage().tick, 20 * 300);
}

TEST(Race, TheGraceAfterTheWinnerEndsARaceButWaitsForBots) {
  RaceDay day(ring, {{"bots", 1}, {"laps", 1}});
  day.car().heading += pi;
  day.cruise(1000, -1);
  EXPECT_EQ(day.heard("round.finished").at(0)["tick"], day.heard("race.finished").at(0)["tick"].get<Tick>() + 600);

  RaceDay slow(ring, {{"bots", 1}, {"laps", 1}});
  slow.runUntil([&] { return slow.match->stage().tick == 290; });
  slow.match->setConnected(slow.person, false);
  slow.car().effects.speed = 0.1;
  slow.finish();
  EXPECT_EQ(slow.heard("race.finished").size(), 2);
}

TEST(Race, ALateJoinerStartsFromTheGridAsAGhostInLastPlace) {
  RaceDay day(ring, {{"bots", 2}});
  day.cruise(100);
  day.person = *day.match->join({});
  EXPECT_EQ(day.hud()["place"], 4);
  EXPECT_EQ(day.shown()["ghost"], true);
  day.cruise(800);
  EXPECT_EQ(day.hud()["lap"], 2);
}

TEST(Race, ABotDrivesForAPlayerWhoIsAwayAndHandsBack) {
  RaceDay day(ring);
  day.match->setConnected(day.person, false);
  day.run(100);
  const double speed = day.car().speed;
  EXPECT_GT(speed, 15);
  day.match->setConnected(day.person, true);
  const double heading = day.car().heading;
  day.run(5);
  EXPECT_EQ(day.car().heading, heading);
  EXPECT_LT(day.car().speed, speed);
}

TEST(Race, EffectsMultiplySpeedGripAndScore) {
  RaceDay day(straightTrack(2000));
  day.car().effects = {.score = 2, .speed = 1.5, .grip = 2};
  day.match->steer(day.person, {.throttle = 1});
  day.run(300);
  EXPECT_NEAR(day.car().speed, 84, 1e-6);
  day.match->steer(day.person, {.brake = 1});
  day.run(20);
  EXPECT_NEAR(day.car().speed, 84 - 27, 1e-6);
  day.match->steer(day.person, {.throttle = 1});
  day.finish();
  EXPECT_EQ(day.car().score, 52);
}

TEST(Race, BotsFinishAtAnyTickRateInMuchTheSameTime) {
  const auto lapAt = [](int tickRate) {
    const Json keys{{"tickRate", tickRate}, {"bots", 1}, {"laps", 2}, {"difficulty", "smart"}};
    const Json row = resultsOfBots(gameFrom(raceFile(stadiumTrack(150, 15), keys)))[0];
    EXPECT_EQ(row["offRoadTicks"], 0) << tickRate;
    return row["bestLap"].get<double>();
  };
  const double usual = lapAt(20);
  for (const int tickRate : {1, 7, 30, 240}) EXPECT_NEAR(lapAt(tickRate), usual, 0.01 * usual) << tickRate;
}

TEST(Race, HundredsOfCarsFitOnTheGridOfAnyRoad) {
  for (const Circuit& circuit : {circleTrack(20), circleTrack(150), straightTrack(300), generatedCircuit(5)}) {
    const Road road = roadFrom({circuit});
    const auto match = matchOf(gameFrom(raceFile(circuit, {{"bots", 300}})));
    const Json state = stateFor(*match);
    std::vector<Vec2> solid;
    for (const Entity& car : match->stage().world.slots()) {
      ASSERT_LT(road.closest(car.position).pastEdge(), -0.9);
      if (state["entities"][std::to_string(car.id.generation)].contains("ghost")) continue;
      for (const Vec2 other : solid) ASSERT_GT(length(other - car.position), 2);
      solid.push_back(car.position);
    }
    EXPECT_GE(solid.size(), road.length() > 900 ? 300 : 30);
    EXPECT_EQ(state["standings"].size(), 300);
  }
}

TEST(Race, OnSuzukaNoCarJumpsStretch) {
  if (!testData("")) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
  for (const bool barrier : {true, false}) {
    const Json file{{"rules", "race"}, {"map", publicCircuitPath("Suzuka")}, {"laps", 1}, {"barrier", barrier}};
    for (const Json& row : resultsOfBots(gameFrom(file))) {
      EXPECT_GT(row.value("bestLap", 0.0), 134);
      EXPECT_EQ(row["putBacks"], 0);
    }
  }
}

TEST(Race, RestoringChangesNothing) {
  for (const bool barrier : {true, false}) {
    const Json keys{{"bots", 4},         {"laps", 1},           {"barrier", barrier},
                    {"lobbySeconds", 0}, {"resultsSeconds", 1}, {"graceSeconds", 5}};
    expectRestoringChangesNothing(gameFrom(raceFile(circleTrack(40), keys)), 7, 700, 3, [](Match& match) {
      const Tick tick = match.stage().tick;
      if (tick == 0 || tick == 90) match.steer(*match.join({}), {.throttle = 1, .steer = 0.6});
      if (tick == 150) std::ignore = match.act(PlayerId{1}, "reset");
      if (tick == 200) match.setConnected(PlayerId{2}, false);
      if (tick == 260) match.leave(PlayerId{1});
    });
  }
}

TEST(Race, GivesTheSameBitsOnEveryCompiler) {
  const auto match = matchOf(gameFrom(raceFile(generatedCircuit(1), {{"bots", 8}, {"laps", 1}})), 42);
  match->startWithBots();
  stepUntil(*match, Phase::finished);
  // The cars alone, so that this changes only when the race does.
  std::vector<Vec2> places;
  for (const Entity& car : match->stage().world.slots()) places.push_back(car.position);
  EXPECT_EQ(hashOf(places), 17810771844951692734U);
}

}  // namespace
}  // namespace gamekeeper::testing
