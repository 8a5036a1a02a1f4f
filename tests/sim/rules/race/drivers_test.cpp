// How well bots race. With GAMEKEEPER_LONG set, each test plays its full count and prints its figures.
#include "tests/sim/rules/race/race_day.hpp"

namespace gamekeeper::testing {
namespace {

std::uint64_t runs(std::uint64_t brief, std::uint64_t full) { return runsLong() ? full : brief; }

void report(const std::string& figures) {
  if (runsLong()) fmt::print("{}\n", figures);
}

Json botGroup(std::string_view difficulty, int count) { return {{"difficulty", difficulty}, {"count", count}}; }

Json aloneOn(const Circuit& circuit, Json keys = Json::object()) {
  keys.update({{"bots", 1}, {"difficulty", "smart"}});
  return resultsOfBots(gameFrom(raceFile(circuit, keys)))[0];
}

/// The sum of one member of every row.
int totalOf(const Json& results, const std::string& member) {
  int sum = 0;
  for (const Json& row : results) sum += row[member].get<int>();
  return sum;
}

TEST(Drivers, ASmartBotMatchesThePublishedLineAndStaysOnEveryPublicCircuit) {
  if (!testData("")) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
  for (const auto& [name, lengthM, published] : publicCircuits) {
    const Json row = aloneOn(publicCircuit(name));
    EXPECT_EQ(row["laps"], 3) << name;
    EXPECT_EQ(row["offRoadTicks"], 0) << name;
    if (!published) continue;
    EXPECT_LT(row["bestLap"].get<double>(), 1.01 * *published) << name;
    report(fmt::format("{}: {:.1f} s against {:.1f}", name, row["bestLap"].get<double>(), *published));
  }
}

TEST(Drivers, ABotStaysOnCircuitsDrivenBackwardOrMirrored) {
  if (!testData("")) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
  for (const PublicCircuit& each : publicCircuits) {
    if (!runsLong() && each.name != "Norisring") continue;
    const Circuit circuit = publicCircuit(each.name);
    EXPECT_EQ(aloneOn(reversed(circuit))["offRoadTicks"], 0) << each.name;
    EXPECT_EQ(aloneOn(mirrored(circuit))["offRoadTicks"], 0) << each.name;
  }
}

TEST(Drivers, EveryCarFinishesAndASmartBotClimbsFromLastToTheTopThree) {
  if (!testData("")) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
  const Json keys{{"laps", 5}, {"bots", {botGroup("normal", 15), botGroup("smart", 1)}}};
  const std::uint64_t races = runs(3, 100);
  std::uint64_t podiums = 0;
  int offRoadTicks = 0;
  for (std::uint64_t seed = 0; seed < races; ++seed) {
    const auto name = publicCircuits[(seed + 1) % publicCircuits.size()].name;
    const Json results = resultsOfBots(gameFrom(raceFile(publicCircuit(name), keys)), seed);
    EXPECT_EQ(totalOf(results, "laps"), 16 * 5) << name;
    EXPECT_EQ(totalOf(results, "putBacks"), 0) << name;
    offRoadTicks += totalOf(results, "offRoadTicks");
    for (const Json& row : results) podiums += row["grid"] == 16 && row["place"] <= 3 ? 1 : 0;
  }
  EXPECT_GT(2 * podiums, races);
  report(fmt::format("top three in {} of {}, with {} ticks off the road in all", podiums, races, offRoadTicks));
}

TEST(Drivers, EachDifficultyBeatsTheOneBelowFromEitherPlaceOnTheGrid) {
  for (const auto& [better, worse] : {std::pair{"smart", "normal"}, std::pair{"normal", "dumb"}}) {
    const std::uint64_t races = runs(4, 200);
    std::uint64_t wins = 0;
    for (std::uint64_t seed = 0; seed < races; ++seed) {
      Json bots{botGroup(better, 1), botGroup(worse, 1)};
      if (seed % 2 == 0) std::swap(bots[0], bots[1]);
      Json file = raceFile(generatedCircuit(seed / 2), {{"bots", bots}});
      if (seed % 8 < 2) file["map"] = std::filesystem::absolute("server/games/race/heron-park.csv").string();
      wins += resultsOfBots(gameFrom(file), seed)[0]["difficulty"] == better ? 1 : 0;
    }
    EXPECT_GE(4 * wins, 3 * races) << better;
    report(fmt::format("{} beat {} in {} of {}", better, worse, wins, races));
  }
}

TEST(Drivers, OnGeneratedCircuitsNoBotIsStuckOrLeavesTheRoad) {
  const Json keys{{"laps", 2}, {"bots", {botGroup("dumb", 2), botGroup("normal", 2), botGroup("smart", 2)}}};
  for (std::uint64_t seed = 0; seed < runs(6, 1000); ++seed) {
    const Json results = resultsOfBots(gameFrom(raceFile(generatedCircuit(seed), keys)), seed);
    EXPECT_EQ(totalOf(results, "laps"), 6 * 2) << "seed " << seed;
    EXPECT_EQ(totalOf(results, "putBacks"), 0) << "seed " << seed;
    EXPECT_EQ(totalOf(results, "offRoadTicks"), 0) << "seed " << seed;
  }
}

TEST(Drivers, AnyCarIsDrivenWithinTheRoad) {
  for (std::uint64_t seed = 0; seed < runs(4, 300); ++seed) {
    Random random(seed);
    Json car;
    for (const char* force : {"grip", "acceleration", "braking"}) car[force] = random.between(3, 40);
    car["topSpeed"] = random.between(10, 120);
    const Json row = aloneOn(generatedCircuit(seed), {{"car", car}, {"laps", 2}});
    EXPECT_EQ(row["laps"], 2) << "seed " << seed;
    EXPECT_EQ(row["offRoadTicks"], 0) << "seed " << seed;
  }
}

TEST(Drivers, ABotRecoversFromASpinByItself) {
  for (std::uint64_t seed = 0; seed < runs(6, 200); ++seed) {
    Random random(seed);
    RaceDay day(generatedCircuit(seed), {{"laps", 1}, {"barrier", seed % 4 != 0}});
    day.match->setConnected(day.person, false);
    day.run(100 + static_cast<Tick>(random.below(100)));
    day.car().heading = wrapAngle(day.car().heading + random.between(1, tau - 1));
    day.finish();
    EXPECT_EQ(day.heard("race.finished").size(), 1) << "seed " << seed;
    for (const Json& putBack : day.heard("race.putBack")) EXPECT_NE(putBack["reason"], "stuck") << "seed " << seed;
  }
}

TEST(Drivers, ABotGoesRoundAParkedCarWithoutTouchingItAndACrowdGetsPast) {
  for (std::uint64_t seed = 0; seed < runs(6, 200); ++seed) {
    Random random(seed);
    const int bots = seed % 2 == 0 ? 1 : 6;
    RaceDay day(generatedCircuit(seed), {{"bots", bots}, {"laps", 2}, {"difficulty", "smart"}});
    const RoadPoint point = day.road.at(random.between(-70, -2));
    const Vec2 parked = point.beside(random.between(-2, 2));
    day.run(200);
    day.car().placeAt(parked);
    day.car().heading = angleOf(point.tangent);
    day.finish();
    EXPECT_EQ(day.heard("race.finished").size(), bots) << "seed " << seed;
    EXPECT_TRUE(day.heard("race.putBack").empty()) << "seed " << seed;
    if (bots > 1) continue;
    EXPECT_LT(length(day.car().position - parked), 0.01) << "seed " << seed;
  }
}

TEST(Drivers, ABotAdaptsToGripSpeedAndDifficultyAtAnyTick) {
  const auto lapUnder = [](const Effects& effects) {
    RaceDay day(stadiumTrack(400, 30), {{"laps", 2}});
    day.match->setConnected(day.person, false);
    day.run(60);
    day.car().effects = effects;
    day.finish();
    EXPECT_TRUE(day.heard("race.offRoad").empty());
    return day.shown()["lastLap"].get<double>();
  };
  const double usual = lapUnder({});
  EXPECT_GT(lapUnder({.grip = 0.4}), 1.25 * usual);
  EXPECT_LT(lapUnder({.grip = 2}), 0.9 * usual);
  EXPECT_LT(lapUnder({.speed = 2}), 0.95 * usual);
  EXPECT_LT(lapUnder({.difficulty = Difficulty::smart}), 0.95 * usual);
  EXPECT_GT(lapUnder({.difficulty = Difficulty::dumb}), 1.05 * usual);
}

}  // namespace
}  // namespace gamekeeper::testing
