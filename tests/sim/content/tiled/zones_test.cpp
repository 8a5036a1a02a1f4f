// Shapes, and the events of those who pass through zones.
#include "tests/sim/content/tiled/reading.hpp"

namespace gamekeeper::testing {
namespace {

/// A corridor with a pool in columns 3 to 5, a hall in 6 and 7, and a wire across column 9.
GamePtr corridorGame(const std::string& keys = "{}") {
  Json file = Json::parse(R"({"rules": "sandbox", "map": "m.tmx", "bots": 0, "countdownSeconds": 0})");
  file.update(Json::parse(keys));
  return gameFrom(file, {{"m.tmx", tmxWallsAndObjects({"#...........#"}, R"(<object id="1" name="spawn" x="15" y="5"/>
      <object id="2" name="pool" type="water" x="30" width="30" height="10">)" +
                                                                             tmxProperty("depth", "int", "2") + R"(
      </object><object id="3" type="hall" x="60" width="20" height="10"/><object id="4" x="93" width="1" height="10"/>)")}});
}

void walkEast(Match& match) {
  if (!match.players().empty()) return;
  Input input;
  input.course = Vec2{1, 0};
  match.steer(match.join({}).value(), input);
  ASSERT_TRUE(match.start());
}

Rows zoneEventsOfWalk(const GamePtr& game) {
  const auto match = matchOf(game);
  walkEast(*match);
  Rows seen;
  for (const Json& event : withTopic(stepTimes(*match, Tick{8} * game->tickRate), "zone.*")) {
    seen.push_back(fmt::format("{} {}", event["topic"].get<std::string>().substr(5), event["zone"].get<std::string>()));
  }
  return seen;
}

Shape anyShape(Random& random) {
  const auto anyPlace = [&] {
    const double x = random.unit() * 14 - 2;
    return Vec2{x, random.unit() * 14 - 2};
  };
  Shape shape{static_cast<Shape::Form>(random.below(4)), {anyPlace()}};
  while (shape.form != Shape::Form::point && shape.points.size() < 4) shape.points.push_back(anyPlace());
  if (shape.form == Shape::Form::ellipse) shape.points[2] = shape.points[1] + shape.points[3] - shape.points[0];
  return shape;
}

TEST(Shapes, RunsBoundsAndCrossingsAgreeWithWhatAShapeHolds) {
  Random random(3);
  for (int trial = 0; trial < 300; ++trial) {
    const Shape shape = anyShape(random);
    Grid covered(10, 10);
    for (const auto& [row, first, last] : shape.runsOn(covered)) {
      for (int column = first; column <= last; ++column) covered.set({column, row}, Terrain::wall);
    }
    for (std::size_t index = 0; index < covered.size(); ++index) {
      const Vec2 place = centreOf(covered.cellOf(index));
      ASSERT_EQ(!covered.isOpen(covered.cellOf(index)), shape.hasArea() && shape.holds(place)) << trial;
      ASSERT_TRUE(!shape.holds(place) || length(place - shape.bounds().centre) <= shape.bounds().radius) << trial;
    }
    const Vec2 from = anyShape(random).points[0];
    const Vec2 to = anyShape(random).points[0];
    if (shape.holds(from) || shape.holds(to)) continue;
    bool met = false;
    for (int step = 1; step < 4000 && !met; ++step) met = shape.holds(mix(from, to, step / 4000.0));
    EXPECT_EQ(shape.liesBetween(from, to), met) << trial;
  }
}

TEST(Zones, AWalkerEntersAndLeavesEachOnceAtAnyTickRate) {
  const auto expected = ElementsAre("entered 2", "left 2", "entered 3", "left 3", "entered 4", "left 4");
  for (const int rate : {4, 20, 240}) {
    EXPECT_THAT(zoneEventsOfWalk(corridorGame(Json{{"tickRate", rate}}.dump())), expected) << rate;
  }
  EXPECT_THAT(zoneEventsOfWalk(corridorGame(R"({"tickRate": 1})")),
              ::testing::UnorderedElementsAreArray(zoneEventsOfWalk(corridorGame())));
}

TEST(Zones, TheyAreFoundByNameAndSentOnceInTheWorld) {
  const GamePtr game = corridorGame();
  const auto match = matchOf(game);
  const EntityId pool = match->stage().world.named("pool");
  EXPECT_EQ(match->stage().world[pool].position, (Vec2{4, 0}));
  EXPECT_EQ(match->zones().zoneOf(pool)->props.text("depth"), "2");
  EXPECT_TRUE(match->stage().world.named("hall"));
  EXPECT_THAT(stateFor(*match).dump(), ::testing::Not(HasSubstr("pool")));
  Facts facts;
  game->showWorld(facts);
  EXPECT_EQ(jsonOf(facts)["zones"]["2"], Json::parse(R"({"name": "pool", "class": "water", "shape": "polygon", "x": 4,
    "y": 0, "props": {"depth": 2}, "points": [[2.5, -0.5], [5.5, -0.5], [5.5, 0.5], [2.5, 0.5]]})"));
}

TEST(Zones, AModeStartsOnlyForTheZoneThatItsTriggerNames) {
  const auto match = matchOf(corridorGame(
      R"({"modes": [{"id": "echo", "scope": "entity", "duration": 0.05, "on": {"topic": "zone.entered", "zone": "hall"}}]})"));
  walkEast(*match);
  const auto events = stepTimes(*match, 160);
  const auto started = withTopic(events, "mode.started");
  ASSERT_EQ(started.size(), 1);
  EXPECT_EQ(started[0]["tick"], withTopic(events, "zone.entered").at(1)["tick"]);
  EXPECT_THAT([] { corridorGame(R"({"modes": [{"id": "a", "on": {"topic": "zone.left", "zone": "pol"}}]})"); },
              ::testing::ThrowsMessage<std::exception>(HasSubstr("did you mean \"pool\"?")));
}

TEST(Zones, AnEventReachesOnlyThoseWhoSeeWhoeverEntered) {
  const auto match = matchOf(corridorGame(R"({"fog": true, "sight": 3, "npcs": [{"at": [7, 0]}, {"at": [3, 0]}]})"));
  const PlayerId player = match->join({}).value();
  ASSERT_TRUE(match->start());
  std::map<std::uint32_t, bool> seen;
  for (int tick = 0; tick < 5; ++tick) {
    match->step();
    for (const Event& event : match->events()) {
      if (event.zone) seen[*event.zone] = match->sees(match->viewOf(player), event);
    }
  }
  EXPECT_EQ(seen, (std::map<std::uint32_t, bool>{{0, true}, {1, false}}));
}

TEST(Zones, TheyAndTheGatesOfFarRoadsWorkUnderEveryGridRuleSet) {
  const Beside beside{{"m.tmx", tmxWallsAndObjects({".......", ".##.##.", "......."}, R"(
    <object name="west" width="30" height="30"/><object name="away" x="-90000" y="90000"/>)")}};
  Json file = Json::parse(R"({"map": "m.tmx", "seats": 1, "bots": 1, "countdownSeconds": 0, "npcs": [{"at": [0, 0]}],
    "roads": [{"id": "far", "points": [[-9e6, 9e6], [-9e6, 8.99e6]], "gates": [{"id": "post", "s": 5}]}]})");
  for (const std::string rules : {"hunt", "rail", "sandbox"}) {
    file["rules"] = rules;
    const GamePtr game = gameFrom(file, beside);
    expectRestoringChangesNothing(game, 1, 30, 3, walkEast);
    const auto match = matchOf(game);
    walkEast(*match);
    EXPECT_FALSE(withTopic(stepTimes(*match, 5), "zone.entered").empty()) << rules;
  }
}

TEST(Zones, RestoringARoomRepeatsNoEntry) { expectRestoringChangesNothing(corridorGame(), 1, 70, 1, walkEast); }

}  // namespace
}  // namespace gamekeeper::testing
