// What an admin is shown of the AI's thinking.
#include "sim/rules/minds.hpp"

#include <set>

#include "sim/ai/mind.hpp"
#include "tests/sim/rules/sandbox/sandbox_room.hpp"

namespace gamekeeper::testing {
namespace {

Json mindsOf(const Match& match) {
  Facts facts;
  showMinds(match, facts);
  return jsonOf(facts).at("entities");
}

Json guidesOf(const Match& match) {
  Facts facts;
  showGuides(match, facts);
  return jsonOf(facts).at("guides");
}

Json mindOfNamed(const SandboxRoom& room, std::string_view name) {
  return mindsOf(*room.match).at(std::to_string(room.named(name).id.generation));
}

Vec2 placeIn(const Json& pair) { return {pair[0].get<double>(), pair[1].get<double>()}; }

std::unique_ptr<Match> botsPlaying(const std::string& game, std::uint64_t seed = 1) {
  auto match = matchOf(bundledGame(game), seed);
  match->startWithBots();
  stepUntil(*match, Phase::playing);
  return match;
}

/// Calls `visit` with each mind and its entity after each tick, for as long as the round lasts.
void watchMinds(Match& match, Tick ticks, const std::function<void(const Entity&, const Json&)>& visit) {
  for (Tick tick = 0; tick < ticks && match.stage().phase == Phase::playing; ++tick) {
    match.step();
    const Json minds = mindsOf(match);
    for (const Entity& entity : match.stage().world.slots()) {
      const auto mind = minds.find(std::to_string(entity.id.generation));
      if (entity.id && mind != minds.end()) visit(entity, *mind);
    }
  }
}

const Rows mindYard{"############", "#P...#.....#", "#....#.....#", "#..........#", "############"};

}  // namespace

TEST(Minds, LookingChangesNothingInAnyPhaseOfAnyGame) {
  for (const std::string game : {"hunt", "race", "rail", "sandbox", "flags"}) {
    const auto watched = matchOf(bundledGame(game), 5);
    const auto unwatched = matchOf(bundledGame(game), 5);
    for (Tick tick = 0; tick < 600; ++tick) {
      Facts facts;
      showMinds(*watched, facts);
      for (Match* match : {watched.get(), unwatched.get()}) {
        if (tick == 2) match->startWithBots();
        if (tick == 300) match->setDifficulty(Difficulty::smart, std::nullopt).value();
        match->step();
      }
      ASSERT_EQ(hashOf(*watched), hashOf(*unwatched)) << game << " at tick " << tick;
    }
    EXPECT_THAT(mindsOf(*watched), ::testing::Not(IsEmpty())) << game;
    EXPECT_EQ(mindsOf(*watched), mindsOf(*unwatched)) << game;
  }
}

TEST(Minds, EveryWordThatIsShownIsDocumented) {
  std::set<std::string> shown;
  for (const std::string game : {"hunt", "race", "rail", "sandbox"}) {
    watchMinds(*botsPlaying(game), 400, [&](const Entity& /*entity*/, const Json& mind) {
      shown.insert({mind.at("brain").get<std::string>(), mind.at("state").get<std::string>()});
      for (const auto& member : mind.items()) shown.insert(member.key());
    });
  }
  EXPECT_THAT(shown, ::testing::IsSupersetOf({"seeker", "hider", "driver", "carriage", "forager", "guard", "flee"}));
  const std::string page = readFromDisk("docs/minds.md").value();
  for (const std::string& word : shown) EXPECT_TRUE(page.contains(fmt::format("`{}`", word))) << word;
}

TEST(Minds, APersonHasOneOnlyWhileABotPlaysForThem) {
  const SandboxRoom room(mindYard);
  EXPECT_THAT(mindsOf(*room.match), IsEmpty());
  room.match->setConnected(room.player, false);
  room.run(2);
  EXPECT_EQ(mindsOf(*room.match).at(room.state()["you"]["entity"].get<std::string>())["brain"], "forager");
}

TEST(Minds, APathKeepsOnlyItsCornersAndIsBounded) {
  Mind mind;
  for (const Vec2 place : {Vec2{1, 0}, {2, 0}, {3, 0}, {3, 0}, {3, 1}, {3, 2}, {3, 1}}) mind.passThrough(place);
  EXPECT_EQ(mind.path, (std::vector<Vec2>{{1, 0}, {3, 0}, {3, 2}, {3, 1}}));
  for (int step = 0; step < 500; ++step) mind.passThrough({10.0 + step, step % 2 * 1.0});
  EXPECT_THAT(mind.path, SizeIs(Mind::longestPath));
}

TEST(Minds, AHuntBotsPathIsMostlyTheWayThatItGoes) {
  std::map<std::uint32_t, Vec2> foretold;
  std::map<std::string, std::pair<int, int>> keptAndAll;
  std::map<std::uint32_t, std::string> states;
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    foretold.clear();
    watchMinds(*botsPlaying("hunt", seed), 1800, [&](const Entity& entity, const Json& mind) {
      const std::uint32_t id = entity.id.generation;
      if (foretold.contains(id) && entity.position != entity.previous) {
        keptAndAll[states[id]].first += foretold[id] == entity.position ? 1 : 0;
        ++keptAndAll[states[id]].second;
      }
      foretold.erase(id);
      if (!mind.contains("path")) return;
      foretold[id] = placeIn(mind["path"][0]);
      states[id] = mind["state"];
    });
  }
  for (const std::string state : {"sweep", "quarry", "lastSeen", "moving"}) {
    const auto [kept, all] = keptAndAll[state];
    EXPECT_GT(kept, 0.8 * all) << state;
  }
}

TEST(Minds, AGuardShowsItsSightItsQuarryAndThenWhereItLostThem) {
  const SandboxRoom room(mindYard,
                         R"({"safeSeconds": 0, "npcs": [{"id": "g", "at": [4, 1], "facing": "left", "speed": 0.2,
    "strategy": {"type": "guard", "sight": {"range": 4, "angle": 90}}}]})");
  room.run(3);
  const Json chasing = mindOfNamed(room, "g");
  EXPECT_EQ(chasing["state"], "quarry");
  EXPECT_EQ(chasing["sight"], R"({"range": 4, "angle": 90})"_json);
  EXPECT_EQ(chasing["target"], room.state()["you"]["entity"]);
  EXPECT_EQ(chasing["lastSeen"], Json({1, 1}));

  room.walk({0, 1}, 12);
  room.walk({1, 0}, 40);
  const Json searching = mindOfNamed(room, "g");
  EXPECT_EQ(searching["state"], "lastSeen");
  EXPECT_LT(searching["lastSeen"][0], 5);
}

TEST(Minds, AnNpcsPathLeadsRoundWallsToItsGoalAndItsPostsAreAGuide) {
  const SandboxRoom room(mindYard, R"({"npcs": [{"id": "p", "at": [3, 1], "strategy": {"type": "markov",
    "strategies": ["idle", {"type": "patrol", "points": [[8, 1], [2, 1]]}], "matrix": [[0, 1], [0, 1]]}}]})");
  room.run(3);
  const Json mind = mindOfNamed(room, "p");
  EXPECT_EQ(mind["brain"], "patrol");
  EXPECT_EQ(mind["details"]["choice"], 2);
  EXPECT_EQ(mind["goal"], Json({8, 1}));
  EXPECT_EQ(mind["path"].back(), mind["goal"]);
  EXPECT_EQ(mind["path"][0][1], 3);
  EXPECT_EQ(guidesOf(*room.match), R"({"1": {"kind": "patrol", "points": [[8, 1], [2, 1]]}})"_json);
}

TEST(Minds, AnNpcWithNoWayToItsGoalSaysSo) {
  const SandboxRoom room({"P....", "##D##", "....."}, R"({
    "npcs": [{"id": "p", "at": [0, 2], "strategy": {"type": "patrol", "points": [[4, 0]]}}]})");
  room.run(3);
  const Json mind = mindOfNamed(room, "p");
  EXPECT_EQ(mind["details"]["unreachable"], true);
  EXPECT_FALSE(mind.contains("path"));
}

TEST(Minds, AScriptsBehaviourAndStrategyAreNamed) {
  const SandboxRoom room(gameFrom(sandboxFile(mindYard, R"({"script": "rules.lua", "npcs": [
    {"id": "a", "at": [3, 1], "behaviour": "courier"}, {"id": "b", "at": [9, 2], "strategy": "sulk"}]})"),
                                  {{"rules.lua", R"(
    function game.behaviours.courier(ctx) ctx.nav.goTo({x = 8, y = 1}) end
    function game.strategies.sulk(ctx) return 0, 0 end)"}}));
  room.run(3);
  const Json courier = mindOfNamed(room, "a");
  EXPECT_EQ(courier["behaviour"], "courier");
  EXPECT_EQ(courier["state"], "errand");
  EXPECT_EQ(courier["goal"], Json({8, 1}));
  EXPECT_EQ(mindOfNamed(room, "b")["brain"], "sulk");
}

TEST(Minds, ACarriagesPathRunsAlongTheTrackToTheToken) {
  const auto match = botsPlaying("rail");
  int seen = 0;
  watchMinds(*match, 200, [&](const Entity& /*entity*/, const Json& mind) {
    const Json token = stateFor(*match)["entities"].at(mind["target"].get<std::string>());
    const Json& path = mind["path"];
    ASSERT_EQ(path.back(), Json({token["x"], token["y"]}));
    for (std::size_t leg = 1; leg < path.size(); ++leg) {
      ASSERT_TRUE(path[leg][0] == path[leg - 1][0] || path[leg][1] == path[leg - 1][1]) << path;
    }
    ++seen;
  });
  EXPECT_GT(seen, 200);
}

TEST(Minds, ADriverAimsAheadOnTheRoadAndKeepsToItsWantedSpeed) {
  const auto match = botsPlaying("race");
  const Road& road = *match->game().ruleSet->road();
  int all = 0;
  int within = 0;
  watchMinds(*match, 400, [&](const Entity& car, const Json& mind) {
    const Vec2 aim = placeIn(mind.at("goal"));
    ASSERT_LT(road.closest(aim).pastEdge(), 0);
    ASSERT_GT(dot(aim - car.position, unitVector(car.heading)), 0);
    within += car.speed < mind["wantedSpeed"].get<double>() + 2 ? 1 : 0;
    ++all;
  });
  EXPECT_GT(within, 0.9 * all);
}

TEST(Minds, TheRacingLineLiesOnTheRoadAndIsSlowerInBends) {
  const auto match = botsPlaying("race");
  const Road& road = *match->game().ruleSet->road();
  const Json line = guidesOf(*match).at("fastest");
  EXPECT_EQ(line["closed"], true);
  std::map<double, double> bendBySpeed;
  for (const Json& point : line["points"]) {
    const Nearest nearest = road.closest(placeIn(point));
    ASSERT_LT(nearest.pastEdge(), 0);
    bendBySpeed[point[2].get<double>()] = std::abs(road.at(nearest.s).curvature);
  }
  EXPECT_GT(bendBySpeed.begin()->second, 2 * bendBySpeed.rbegin()->second);
}

TEST(FogNotes, APickupThatWouldGiveItsTakerAwayIsNotedOnceWithTheRemedy) {
  const auto notesOf = [](bool fog, const Json& pickup) {
    Json file = sandboxFile(mindYard, R"({"modes": [{"id": "alarm"}, {"id": "swift", "scope": "entity"}]})");
    file["fog"] = fog;
    file["pickups"] = Json::array({pickup, pickup});
    return gameFrom(file)->notes;
  };
  const Json coin = R"({"kind": "coin", "at": [3, 2]})"_json;
  EXPECT_THAT(notesOf(true, coin), ::testing::ElementsAre(::testing::AllOf(HasSubstr(R"("coin" changes a score)"),
                                                                           HasSubstr(R"("scope": "entity")"))));
  EXPECT_THAT(notesOf(true, R"({"at": [3, 2], "mode": "alarm"})"_json), ::testing::ElementsAre(HasSubstr("room mode")));
  EXPECT_THAT(notesOf(true, R"({"at": [3, 2], "mode": "swift"})"_json), IsEmpty());
  EXPECT_THAT(notesOf(false, coin), IsEmpty());
}

}  // namespace gamekeeper::testing
