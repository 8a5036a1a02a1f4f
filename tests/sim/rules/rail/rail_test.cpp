#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

/// With no bots, on two loops whose first start faces right from [0, 0], unless the members say otherwise.
Json railFile(const std::string& members = "") {
  Json file = Json::parse(R"({"rules": "rail", "bots": 0, "seats": 2,
    "map": ["S........", ".###.###.", ".###.###.", ".###.###.", "........S"]})");
  file.update(Json::parse("{" + members + "}"));
  return file;
}

struct RailRoom {
  explicit RailRoom(const std::string& members = "", std::uint64_t seed = 1)
      : match(matchOf(gameFrom(railFile(members)), seed)), player(match->join({}).value()) {
    EXPECT_TRUE(match->start());
    stepUntil(*match, Phase::playing);
  }

  Json state() const { return stateFor(*match, player); }
  Json own() const {
    const Json all = state();
    return all["entities"][all["you"]["entity"].get<std::string>()];
  }

  std::unique_ptr<Match> match;
  PlayerId player;
};

void driveAtRandom(Match& match) {
  Random random(static_cast<std::uint64_t>(match.stage().tick));
  if (random.chance(0.02)) std::ignore = match.join({});
  if (match.players().empty()) return;
  const PlayerId somebody = match.players()[random.below(match.players().size())].id;
  if (random.chance(0.2)) match.steer(somebody, {.turn = static_cast<Turn>(random.below(3))});
  if (random.chance(0.02)) match.setConnected(somebody, random.chance(0.5));
  if (random.chance(0.01)) match.leave(somebody);
}

}  // namespace

using ::testing::HasSubstr;

TEST(Rail, APlayersTurnShowsInTheHudUntilTheNextJunctionSpendsIt) {
  const RailRoom room;
  EXPECT_EQ(room.own(), Json::parse(R"({"kind": "carriage", "x": 0, "y": 0, "heading": 0, "speed": 0, "player": "1",
                                        "tokens": 0, "from": [0, 0], "to": [1, 0]})"));
  room.match->steer(room.player, {.turn = Turn::right});
  stepTimes(*room.match, 25);
  EXPECT_EQ(room.state()["you"]["hud"]["turn"], "right");
  stepTimes(*room.match, 7);
  EXPECT_FALSE(room.state()["you"]["hud"].contains("turn"));
  EXPECT_EQ(room.own()["to"], Json({4, 1}));
  EXPECT_EQ(withTopic(stepTimes(*room.match, 30), "rail.crashed").at(0)["cause"], "junction");
}

TEST(Rail, ATurnDoesNotCarryOverIntoTheNextRound) {
  const RailRoom room(R"("roundSeconds": 0.1)");
  room.match->steer(room.player, {.turn = Turn::left});
  stepUntil(*room.match, Phase::lobby);
  EXPECT_FALSE(room.state()["you"]["hud"].contains("turn"));
}

TEST(Rail, TheFirstToTheTokensWinsAndOneTokenIsAlwaysShown) {
  const RailRoom room(R"("bots": 2, "tokensToWin": 3)");
  std::vector<Json> collected;
  while (room.match->stage().phase == Phase::playing) {
    ASSERT_EQ(std::ranges::count(room.match->stage().world.slots(), "token", &Entity::kind), 1);
    std::ranges::copy(withTopic(stepTimes(*room.match, 1), "rail.collected"), std::back_inserter(collected));
  }
  const Json state = room.state();
  EXPECT_EQ(collected.back()["tokens"], 3);
  EXPECT_EQ(collected.back()["tick"], room.match->stage().tick);
  EXPECT_EQ(state["winner"], collected.back()["entity"]);
  EXPECT_EQ(state["standings"][0], Json({{"entity", state["winner"]}, {"place", 1}, {"tokens", 3}}));
  EXPECT_EQ(state["results"][0]["score"], 3);
  EXPECT_LT(state["results"][1]["tokens"], 3);
  EXPECT_EQ(state["entities"][state["token"].get<std::string>()]["kind"], "token");
}

TEST(Rail, ARoundEndsOnTimeAndEqualsShareAPlaceWithNoWinner) {
  const RailRoom room(R"("bots": 1, "roundSeconds": 0.2)");
  stepTimes(*room.match, 4);
  const Json state = room.state();
  EXPECT_EQ(state["phase"], "finished");
  EXPECT_EQ(state["standings"][1]["place"], 1);
  EXPECT_FALSE(state.contains("winner"));
}

TEST(Rail, ARoundThatEverybodyLeftStillEnds) {
  const RailRoom room;
  room.match->leave(room.player);
  EXPECT_EQ(withTopic(stepUntil(*room.match, Phase::finished, 12000), "round.finished").at(0)["results"],
            Json::array());
}

TEST(Rail, ABotWinsForAPlayerWhoIsAway) {
  const RailRoom room;
  room.match->setConnected(room.player, false);
  EXPECT_TRUE(withTopic(stepUntil(*room.match, Phase::finished, 1000), "rail.crashed").empty());
  EXPECT_EQ(room.state()["results"][0]["tokens"], 5);
}

TEST(Rail, ALateJoinerStartsClearOfTheOthersAndOfTheTokenEvenOnAFullTrack) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const RailRoom room(R"("map": ["S........S"], "seats": 4, "tokensToWin": 99)", seed);
    for (int late = 0; late < 3; ++late) {
      stepTimes(*room.match, 17);
      const World& world = room.match->stage().world;
      const Json token = room.state()["token"];
      const EntityId joiner = room.match->findPlayer(room.match->join({}).value())->entity;
      EXPECT_EQ(room.state()["token"], token);
      for (const Entity& other : world.slots()) {
        EXPECT_TRUE(!other.id || other.id == joiner || length(other.position - world[joiner].position) >= 1);
      }
    }
    EXPECT_EQ(room.state()["standings"].size(), 4);
  }
}

TEST(Rail, EffectsChangeSpeedAccelerationAndScoreButNotTheCountOfTokens) {
  const RailRoom room(
      R"("tokensToWin": 2, "modes": [{"id": "a", "at": 0, "effects": {"speed": 1.5, "grip": 2, "score": 10}}])");
  stepTimes(*room.match, 5);
  EXPECT_EQ(room.own()["speed"], 3);
  stepTimes(*room.match, 10);
  EXPECT_EQ(room.own()["speed"], 6);
  room.match->setConnected(room.player, false);
  stepUntil(*room.match, Phase::finished);
  EXPECT_EQ(room.own()["tokens"], 2);
  EXPECT_EQ(room.own()["score"], 20);
}

TEST(Rail, BotsPlayOnAfterAModeHeldThemStill) {
  const RailRoom room(R"("bots": 2, "difficulty": "smart", "modes": [
    {"id": "halt", "every": 2, "duration": 0.5, "effects": {"speed": 0}}])");
  stepUntil(*room.match, Phase::finished);
  EXPECT_EQ(room.state()["results"][0]["tokens"], 5);
}

TEST(Rail, TheHostsDifficultyTakesHoldDuringPlay) {
  const auto ticksToWin = [](Difficulty later) {
    const RailRoom room(R"("difficulty": "dumb", "tokensToWin": 50)");
    room.match->setConnected(room.player, false);
    stepTimes(*room.match, 100);
    EXPECT_TRUE(room.match->setDifficulty(later, std::nullopt));
    stepUntil(*room.match, Phase::finished);
    return room.match->stage().tick;
  };
  EXPECT_LT(ticksToWin(Difficulty::normal), ticksToWin(Difficulty::dumb) * 9 / 10);
}

TEST(Rail, PickupsAreTouchedAlongTheTrackEvenWhenATickTurnsCorners) {
  // The second tick goes from [2, 0] round two bends to [2, 2], and the straight line between them misses both.
  const RailRoom room(R"("tickRate": 1, "tokensToWin": 99, "map": ["S...", "###.", "...."],
    "pickups": [{"at": [[3, 0], [3, 2]]}, {"kind": "further", "at": [0, 2]}])");
  EXPECT_EQ(withTopic(stepTimes(*room.match, 2), "pickup.taken").size(), 2);
}

TEST(Rail, BotsFinishARoundAtAnyTickRate) {
  for (const int rate : {1, 3, 240}) {
    const RailRoom room(
        fmt::format(R"("tickRate": {}, "bots": [{{"difficulty": "smart"}}, {{}}], "tokensToWin": 2)", rate));
    stepUntil(*room.match, Phase::finished);
    EXPECT_EQ(room.state()["results"][0]["tokens"], 2);
  }
}

TEST(Rail, AFileWithOnlyRulesAndMapPlaysOnATrackOfAnySize) {
  for (const Json& map : {Json({"..."}), Json({"#####", "#...#", "#.#.#", "#...#", "#####"}), railFile()["map"],
                          Json(std::vector(12, std::string(12, '.')))}) {
    const auto match = matchOf(gameFrom({{"rules", "rail"}, {"map", map}}));
    match->startWithBots();
    stepUntil(*match, Phase::finished);
    EXPECT_EQ(stateFor(*match)["results"][0]["tokens"], 5);
  }
}

TEST(Rail, ABadTrackOrSettingIsRefusedWithItsPlace) {
  const auto refusal = [](const std::string& members) {
    return refusalOf(railFile(members), {{"track.txt", "....\n###.\n.#..\n"}});
  };
  EXPECT_THAT(refusal(R"("map": "track.txt")"),
              HasSubstr("test.json: map: track.txt: the track is disconnected: row 3, column 1"));
  EXPECT_THAT(refusal(R"("map": [".....", ".###.", ".#.#.", ".###.", "....."])"),
              HasSubstr(". is track, and # is not"));
  EXPECT_THAT(refusal(R"("map": ["....", ".  .", "...."])"), HasSubstr("row 2, column 2 is a space"));
  EXPECT_THAT(refusal(R"("map": ["+--+"])"), HasSubstr(R"(row 1, column 1 is "+")"));
  EXPECT_THAT(refusal(R"("map": ["..D..."])"), HasSubstr("a track has no doors"));
  EXPECT_EQ(refusal(R"("map": ["#######", "#     #", "#######"])"), "loaded");
  EXPECT_THAT(refusal(R"("bots": 12)"), HasSubstr("bots: 2 seats and 12 bots are too many for a track of 27 tiles"));
  EXPECT_THAT(refusal(R"("seats": 0)"), HasSubstr("seats is 0"));
  EXPECT_THAT(refusal(R"("tokensToWin": 0)"), HasSubstr("tokensToWin is 0"));
  EXPECT_THAT(refusal(R"("carriage": {"topSpede": 3})"), HasSubstr(R"(did you mean "topSpeed"?)"));
  EXPECT_THAT(refusal(R"("pickups": [{"at": [1, 1]}])"), HasSubstr("pickups[0].at is [1,1]"));
}

TEST(Rail, RestoringAtAnyTickChangesNothing) {
  const GamePtr game = gameFrom(railFile(R"("bots": [{"difficulty": "dumb"}, {"difficulty": "smart"}, {}], "seats": 3,
    "lobbySeconds": 1, "countdownSeconds": 0, "resultsSeconds": 1, "tokensToWin": 3,
    "modes": [{"id": "steam", "scope": "entity", "duration": 1, "effects": {"speed": 2}}],
    "pickups": [{"at": [4, 2], "mode": "steam", "respawn": 2}])"));
  expectRestoringChangesNothing(game, 5, 700, 1, driveAtRandom);
}

TEST(Rail, ASeedGivesTheSameRoundOnEveryCompiler) {
  const auto match = matchOf(gameFrom(railFile(R"("bots": [{"difficulty": "dumb"}, {"difficulty": "smart"}, {}])")), 7);
  match->startWithBots();
  std::vector<double> trails;
  while (match->stage().phase != Phase::finished) {
    match->step();
    for (const Entity& each : match->stage().world.slots())
      trails.insert(trails.end(), {each.position.x, each.position.y, each.heading});
  }
  EXPECT_EQ(hashOf(trails), 6506949850758042792U);
}

}  // namespace gamekeeper::testing
