// Several roads in one room.
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

Json raceWithLane(const std::string& keys = "{}") {
  Json file = Json::parse(R"({"rules": "race", "map": [[0, 0], [200, 0], [200, 200], [0, 200]], "bots": 2,
    "countdownSeconds": 0, "gates": [{"id": "line", "s": 0}],
    "roads": [{"id": "lane", "points": [[0, 0], [100, 0]], "width": 4, "kerbWidth": 1,
               "transform": {"x": 10, "y": 20, "rotation": 1.5707963267948966},
               "heights": [{"s": 20, "z": 1}, {"s": 60, "z": 5}], "gates": [{"id": "in", "s": 0}, {"id": "out", "s": 40}]}]})");
  file.update(Json::parse(keys));
  return file;
}

Json worldWithRoads(const Json& file, const std::map<std::string, std::string>& beside = {}) {
  const GamePtr game = gameFrom(file, beside);
  Facts facts;
  game->showWorld(facts);
  return jsonOf(facts);
}

TEST(Roads, EachIsFoundByItsIdAndItsGatesByTheirs) {
  const auto match = matchOf(gameFrom(raceWithLane()));
  EXPECT_TRUE(match->road("main")->road().closed());
  EXPECT_NEAR(match->road("lane")->road().length(), 100, 1e-6);
  EXPECT_EQ(match->road("other"), nullptr);
  const Entity& gate = match->stage().world[match->stage().world.named("out")];
  EXPECT_NEAR(length(gate.position - Vec2{10, 60}), 0, 1e-6);
  EXPECT_NEAR(gate.z, 3, 1e-6);
  EXPECT_NE(matchOf(gameFrom(raceWithLane(R"({"roadId": "ring"})")))->road("ring"), nullptr);
}

TEST(Roads, TheWorldHasThemWhereTheyLieUnderAnyRules) {
  const Json world = worldWithRoads({{"rules", "hunt"}, {"map", {"....."}}, {"roads", raceWithLane()["roads"]}});
  const Json& lane = world["roads"]["lane"];
  EXPECT_EQ(lane["points"].front(), Json({10, 20, 2, 2, 1}));
  EXPECT_EQ(lane["points"].back(), Json({10, 120, 2, 2, 5}));
  EXPECT_FALSE(lane.contains("barrier"));
}

TEST(Roads, HeightsOnALoopSlopeOnOverItsFirstPoint) {
  const GamePtr game = gameFrom(raceWithLane(R"({"heights": [{"s": 100, "z": 8}, {"s": 300, "z": 0}]})"));
  const Road& road = *game->ruleSet->road();
  EXPECT_NEAR(road.at(200).z, 4, 1e-6);
  EXPECT_NEAR(road.at(0).z, 8 * (road.length() - 300) / (road.length() - 200), 1e-6);
}

TEST(Roads, GeoJsonRoadsShareTheFirstOnesOrigin) {
  const auto line = [](double latitude) {
    return Json{{"type", "LineString"}, {"coordinates", {{0, latitude}, {0.01, latitude}}}}.dump();
  };
  const Json world =
      worldWithRoads(Json::parse(R"({"rules": "race", "map": "a.GeoJSON", "roads": [{"id": "b", "file": "b.json"}]})"),
                     {{"a.GeoJSON", line(0)}, {"b.json", line(0.001)}});
  EXPECT_EQ(world["road"]["points"][0], Json({0, 0, 6, 6}));
  EXPECT_EQ(world["roads"]["b"]["points"][0], Json({0, 110.57, 6, 6}));
}

TEST(Roads, WhoeverIsNotInTheRaceIsPlacedAfterItAndChangesNoStanding) {
  const auto match = matchOf(gameFrom(raceWithLane()));
  RoomRoad& main = *match->road("main");
  EXPECT_EQ(main.progress(match->stage().world.named("out")).value_or(Progress{}).place, 3);
  EXPECT_EQ(main.standings().size(), 3);
  EXPECT_EQ(match->rules().standings().size(), 2);
  EXPECT_FALSE(main.progress({}));
}

TEST(Roads, ProgressIsSteppedWithoutBeingAskedAndSurvivesARestore) {
  const GamePtr game =
      gameFrom(raceWithLane(R"({"roads": [{"id": "twin", "points": [[0, 0], [200, 0], [200, 200], [0, 200]]}]})"));
  const auto match = matchOf(game);
  const EntityId car = match->rules().standings().front().entity;
  ASSERT_TRUE(match->road("twin")->progress(car));
  match->startWithBots();
  stepTimes(*match, 200);
  const auto restored = matchOf(game);
  ASSERT_TRUE(restore(*restored, save(*match)));
  const double distance = restored->road("twin")->standings()[0].distance;
  EXPECT_GT(distance, 50);
  EXPECT_NEAR(distance, match->road("main")->progress(car).value_or(Progress{}).distance, 0.5);
}

TEST(Roads, IdsAreUniqueAndHeightsRise) {
  for (const auto& [keys, problem] : std::map<std::string, std::string>{
           {R"({"roadId": "lane"})", "roads[0].id is \"lane\"; give each road an id of its own"},
           {R"({"gates": [{"id": "in", "s": 0}]})", "roads[0].gates: another road has a gate \"in\""},
           {R"({"heights": [{"s": 9, "z": 0}, {"s": 9, "z": 1}]})", "heights[1] is at 9 m"},
           {R"({"roads": [{"id": "lane"}]})", "roads[0].points is missing"},
       }) {
    EXPECT_THAT(refusalOf(raceWithLane(keys)), ::testing::HasSubstr(problem));
  }
}

}  // namespace
}  // namespace gamekeeper::testing
