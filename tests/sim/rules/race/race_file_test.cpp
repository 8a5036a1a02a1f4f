// A race's game file, and the world that clients are sent.
#include "tests/sim/rules/race/race_day.hpp"

namespace gamekeeper::testing {
namespace {

const Json squareRace = Json::parse(R"({"rules": "race", "map": [[0, 0], [200, 0], [200, 200], [0, 200]]})");

Json squareRaceWith(const std::string& keys) {
  Json file = squareRace;
  file.update(Json::parse(keys));
  return file;
}

Json raceWorld(const GamePtr& game) {
  Facts facts;
  game->showWorld(facts);
  return jsonOf(facts);
}

TEST(RaceFile, RulesAndMapAreEnough) {
  const GamePtr game = gameFrom(squareRace);
  EXPECT_EQ(game->outline().seats, 8);
  const Json world = raceWorld(game);
  EXPECT_EQ(world["car"]["topSpeed"], 56);
  EXPECT_EQ(world["road"]["closed"], true);
  EXPECT_EQ(world["road"]["barrier"]["offsetM"], 2);
  EXPECT_EQ(world["road"]["points"][0], Json({0, 0, 6, 6}));
  const Json results = resultsOfBots(game);
  ASSERT_EQ(results.size(), 5);
  EXPECT_EQ(results[4]["laps"], 3);
}

TEST(RaceFile, TheBundledRaceIsFinishedByAllItsBots) {
  for (const Json& row : resultsOfBots(bundledGame("race"))) {
    EXPECT_EQ(row["finished"], true);
    EXPECT_LT(row["bestLap"].get<double>(), 65);
  }
}

TEST(RaceFile, PointsMayBeListsObjectsOrAFile) {
  const Json world = raceWorld(gameFrom(squareRaceWith(R"({"width": 9, "closed": false})")));
  EXPECT_EQ(world["road"]["closed"], false);
  for (const std::string keys : {
           R"({"map": {"points": [[0, 0, 9], [200, 0, 4.5, 4.5], {"x": 200, "y": 200, "width": 9}, [0, 200]],
                       "width": 9, "closed": false}})",
           R"({"map": "SQUARE.CSV", "width": 9, "closed": false})",
           R"({"map": {"file": "SQUARE.CSV", "width": 9}, "closed": false})",
       }) {
    const std::string csv = "\xef\xbb\xbfx;y\n0;0\n200;0\n200;200\n0;200";
    EXPECT_EQ(raceWorld(gameFrom(squareRaceWith(keys), {{"SQUARE.CSV", csv}})), world) << keys;
  }
}

TEST(RaceFile, TheTransformPlacesRoadGatesAndCarsInTheWorld) {
  const GamePtr game = gameFrom(squareRaceWith(R"({
    "map": [[0, 0, 5, 7, 1], [500, 0, 5, 7, 1]], "transform": {"x": 1000, "z": 2, "rotation": 1.5707963267949},
    "kerbWidth": 1, "barrier": {"offsetM": 4}, "gates": [{"id": "start", "s": 100}, {"id": "finish", "s": 400}]})"));
  const Json road = raceWorld(game)["road"];
  EXPECT_EQ(road["points"].back(), Json({1000, 500, 5, 7, 3}));
  EXPECT_EQ(road["kerbWidth"], 1);
  EXPECT_EQ(road["finish"], 400);
  const auto match = matchOf(game);
  const World& world = match->stage().world;
  EXPECT_NEAR(world[world.named("finish")].position.y, 400, 1e-6);
  const Entity& pole = world[match->rules().standings()[0].entity];
  EXPECT_NEAR(pole.position.y, 95, 2);
  EXPECT_EQ(pole.z, 3);
}

TEST(RaceFile, APlaceIsAPointOrADistanceAndOffsetOnTheRoad) {
  const GamePtr game = gameFrom(raceFile(straightTrack(500)));
  const auto read = [&](const std::string& at) {
    return Document::parse(R"({"at": )" + at + "}", "", "bad_file")->read([&](const Field& root) {
      return game->ruleSet->readPlace(root["at"]);
    });
  };
  EXPECT_EQ(read("[20, 3]"), (Vec2{20, 3}));
  EXPECT_NEAR(length(*read(R"({"s": 20, "offset": 3})") - Vec2{20, 3}), 0, 1e-9);
  EXPECT_THAT(read("[20, 30]").error().message, ::testing::HasSubstr("24.0 m off the road"));
  EXPECT_FALSE(read(R"({"s": 20, "offset": 9})"));
  EXPECT_FALSE(read(R"({"s": 600})"));
}

TEST(RaceFile, BotsMayHaveTheirOwnDifficultiesInGridOrder) {
  const auto match = matchOf(gameFrom(squareRaceWith(R"({"bots": [{"count": 2, "difficulty": "dumb"}, {}]})")));
  std::vector<Difficulty> grid;
  for (const Standing& row : match->rules().standings()) {
    grid.push_back(match->stage().difficultyOf(match->stage().world[row.entity]));
  }
  EXPECT_EQ(grid, (std::vector{Difficulty::dumb, Difficulty::dumb, Difficulty::normal}));
}

TEST(RaceFile, MistakesAreRefusedWithTheirPlace) {
  for (const auto& [keys, problem] : std::map<std::string, std::string>{
           {R"({"map": 5})", "test.json: map is 5; use the path of a CSV or GeoJSON file"},
           {R"({"map": [[0, 0], [5]]})", "map[1] is [5]; use [x, y]"},
           {R"({"map": [[0, 0], [100, 0, 2]]})",
            "map[1]: the road is 2 m wide at (100.0, 0.0), too narrow for the car"},
           {R"({"map": "narrow.csv"})", "narrow.csv: line 3: the road is 1.5 m wide"},
           {R"({"map": "absent.csv"})", "absent.csv: cannot be read"},
           {R"({"map": [[0, 0], [200000, 0]]})", "100 km"},
           {R"({"closed": false, "laps": 2})", "laps is 2; use 1"},
           {R"({"car": {"topspeed": 3}})", "did you mean \"topSpeed\""},
           {R"({"car": {"grip": 0}})", "car.grip is 0"},
           {R"({"barrier": 2})", "barrier is 2; use true, false or"},
           {R"({"gates": [{"id": "a", "s": 5000}]})", "gates[0] is at 5000 m"},
           {R"({"bots": [{"count": 900}, {"count": 900}]})", "bots[1]: makes 1800 bots; use at most 1000"},
       }) {
    EXPECT_THAT(refusalOf(squareRaceWith(keys), {{"narrow.csv", "x,y,width\n0,0,9\n99,0,1.5"}}),
                ::testing::HasSubstr(problem));
  }
}

}  // namespace
}  // namespace gamekeeper::testing
