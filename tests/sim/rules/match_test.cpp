#include "sim/rules/match.hpp"

#include <gtest/gtest.h>

#include "tests/sim/rules/stroll_room.hpp"

namespace gamekeeper::testing {

TEST(Match, ARoundGoesFromLobbyToResultsAndOnToTheNext) {
  const StrollRoom room(R"("lobbySeconds": 2, "countdownSeconds": 1, "roundSeconds": 3, "resultsSeconds": 4)");
  Json seen;
  for (const Json& event : room.step(120, "round.*")) seen.push_back({event["topic"], event["tick"], event["round"]});
  EXPECT_EQ(seen, Json::parse(R"([["round.lobby", 1, 1], ["round.countdown", 20, 1], ["round.started", 30, 1],
    ["round.finished", 60, 1], ["round.lobby", 100, 2], ["round.countdown", 120, 2]])"));
  EXPECT_EQ(room.walker().score, 0);
}

TEST(Match, TheLobbyCountsFromTheFirstJoinAndStopsWhenEverybodyLeaves) {
  const StrollRoom room(R"("lobbySeconds": 2)", 0);
  room.step(50);
  EXPECT_FALSE(room.state().contains("phaseEndsAt"));
  const PlayerId first = room.join();
  room.step(5);
  const PlayerId second = room.join();
  EXPECT_EQ(room.state()["phaseEndsAt"], 70);
  room.match->leave(first);
  room.match->leave(second);
  room.step(50);
  EXPECT_EQ(room.state()["phase"], "lobby");
}

TEST(Match, AFullRoomSkipsTheLobbyAndRefusesMore) {
  const StrollRoom room(R"("seats": 2)", 2);
  EXPECT_EQ(codeOf(room.match->join({})), "room_full");
  room.step(1);
  EXPECT_EQ(room.state()["phase"], "countdown");
  EXPECT_EQ(codeOf(room.match->start()), "wrong_phase");
  room.match->leave(playerNumbered(1));
  EXPECT_EQ(room.join(), playerNumbered(3));
}

TEST(Match, EveryPhaseIsSeenEvenWhenItTakesNoTime) {
  const StrollRoom room(R"("lobbySeconds": 0, "countdownSeconds": 0, "roundSeconds": 0.01, "resultsSeconds": 0)");
  for (const char* phase : {"countdown", "playing", "finished", "lobby", "countdown"}) {
    room.step(1);
    EXPECT_EQ(room.state()["phase"], phase);
  }
}

TEST(Match, NobodyMovesUntilPlayButAnEarlyInputHolds) {
  const StrollRoom room("");
  room.walk(1, {0, 1});
  room.play();
  EXPECT_EQ(room.walker().position, Vec2{});
  room.step(10);
  EXPECT_NEAR(room.walker().position.y, 1, 1e-9);
  EXPECT_NEAR(room.walker().previous.y, 0.9, 1e-9);
}

TEST(Match, TheResultsNamePeopleAndBots) {
  const StrollRoom room(R"("bots": 1, "roundSeconds": 1)", 0);
  ASSERT_TRUE(room.match->join({.name = "Ada"}));
  const Json results = withTopic(stepUntil(*room.match, Phase::finished), "round.finished").at(0)["results"];
  EXPECT_EQ(results, Json::parse(R"([{"entity": "1", "place": 1, "bot": true, "score": 10},
    {"entity": "2", "place": 2, "player": "1", "name": "Ada", "score": 10}])"));
  EXPECT_EQ(room.state()["results"], results);
}

TEST(Match, ALateJoinerPlaysAtOnceOrWaitsAsTheGameSays) {
  for (const bool lateJoin : {true, false}) {
    const StrollRoom room(fmt::format(R"("roundSeconds": 1, "lateJoin": {})", lateJoin));
    room.play();
    const PlayerId late = room.join();
    EXPECT_EQ(room.state()["players"]["2"].contains("entity"), lateJoin);
    EXPECT_EQ(codeOf(room.match->act(late, "wave")), lateJoin ? "ok" : "not_in_play");
    stepUntil(*room.match, Phase::lobby);
    EXPECT_TRUE(room.state()["players"]["2"].contains("entity"));
  }
}

TEST(Match, TheHostPassesToTheLongestSeatedWhoIsConnected) {
  const StrollRoom room("", 3);
  room.match->setConnected(playerNumbered(2), false);
  for (const auto& [leaver, next] : {std::pair(1, 3), std::pair(3, 2), std::pair(2, 0)}) {
    EXPECT_EQ(room.match->host(), playerNumbered(leaver));
    room.match->leave(playerNumbered(leaver));
    EXPECT_EQ(room.match->host(), playerNumbered(next));
  }
  EXPECT_TRUE(room.state()["entities"].empty());
}

TEST(Match, ABotPlaysTheSeatOfAPlayerWhoIsAway) {
  const StrollRoom room("");
  room.play();
  room.match->setConnected(playerNumbered(1), false);
  room.match->setConnected(playerNumbered(1), false);
  EXPECT_EQ(room.step(5, "player.dropped").size(), 1);
  const double driven = room.walker().position.x;
  EXPECT_GT(driven, 0);
  room.match->setConnected(playerNumbered(1), true);
  EXPECT_EQ(room.step(5, "player.resumed").size(), 1);
  EXPECT_EQ(room.walker().position.x, driven);
}

TEST(Match, AJoinerTakesTheEmptiestTeamUnlessTheyChoose) {
  const StrollRoom room(R"("teams": true, "seats": 4)", 2);
  EXPECT_EQ(room.state()["players"]["1"]["team"], "red");
  EXPECT_EQ(room.state()["players"]["2"]["team"], "blue");
  EXPECT_EQ(codeOf(room.match->join({.team = 1})), "ok");
  EXPECT_EQ(codeOf(room.match->join({.team = 1})), "team_full");
  EXPECT_EQ(codeOf(room.match->join({.team = 2})), "unknown_team");
}

TEST(Match, AnActionMustBeKnownAndComeDuringPlay) {
  const StrollRoom room("");
  EXPECT_EQ(codeOf(room.match->act(playerNumbered(1), "wave")), "wrong_phase");
  room.play();
  EXPECT_EQ(room.match->act(playerNumbered(1), "wav").error().message,
            R"("wav" is not an action; did you mean "wave"?)");
  ASSERT_TRUE(room.match->act(playerNumbered(1), "wave"));
  EXPECT_EQ(room.step(2, "stroll.waved").size(), 1);
}

TEST(Match, ARoundOfBotsFillsTheSeatsOfASideThatHasNone) {
  for (const auto& [bots, walkers] : {std::pair(0, 3), std::pair(2, 2)}) {
    const StrollRoom room(fmt::format(R"("seats": 3, "bots": {})", bots), 0);
    room.match->startWithBots();
    stepUntil(*room.match, Phase::playing);
    EXPECT_EQ(room.state()["standings"].size(), walkers);
  }
}

TEST(Match, TheHostsDifficultyOverridesTheFilesAndLastsButAModeStillWins) {
  const StrollRoom room(
      R"("teams": true, "roundSeconds": 1, "modes": [{"id": "lull", "effects": {"difficulty": "dumb"}}])", 2);
  const Stage& stage = room.match->stage();
  const Entity ownLevel{.team = 0, .difficulty = Difficulty::dumb};
  EXPECT_EQ(stage.difficultyOf(ownLevel), Difficulty::dumb);
  ASSERT_TRUE(room.match->setDifficulty(Difficulty::smart, 0));
  room.play();
  stepUntil(*room.match, Phase::lobby);
  EXPECT_EQ(stage.difficultyOf(ownLevel), Difficulty::smart);
  EXPECT_EQ(stage.difficultyOf(room.walker(2)), Difficulty::normal);
  EXPECT_EQ(room.state()["teamDifficulty"], Json({{"red", "smart"}}));

  ASSERT_TRUE(room.match->setDifficulty(Difficulty::normal, std::nullopt));
  EXPECT_EQ(stage.difficultyOf(ownLevel), Difficulty::normal);
  EXPECT_FALSE(room.state().contains("teamDifficulty"));
  room.start("lull");
  EXPECT_EQ(stage.difficultyOf(room.walker(1)), Difficulty::dumb);
  EXPECT_EQ(codeOf(room.match->setDifficulty(Difficulty::dumb, 2)), "unknown_team");
}

namespace {

GamePtr busyGame() {
  return gameFrom(strollFile(R"("teams": true, "bots": 2, "lobbySeconds": 1, "countdownSeconds": 0.5,
    "roundSeconds": 6, "resultsSeconds": 1,
    "modes": [{"id": "rush", "every": 2, "duration": 1, "cooldown": 0.5, "effects": {"speed": 2, "team": "red"}},
              {"id": "boost", "scope": "entity", "duration": 0.7, "cooldown": 0.4, "effects": {"score": 3}}],
    "pickups": [{"at": [[1, 0], [2, 0], [3, 0]], "mode": "boost", "points": 2, "respawn": 0.6}])"));
}

/// Something different on most ticks, which depends only on the match's state.
void meddleWith(Match& match) {
  Random random(static_cast<std::uint64_t>(match.stage().tick));
  if (random.chance(0.1)) std::ignore = match.join({});
  if (random.chance(0.3)) std::ignore = match.commandMode(static_cast<ModeAction>(random.below(6)), "rush");
  if (random.chance(0.02)) std::ignore = match.setDifficulty(Difficulty::smart, 1);
  if (match.players().empty()) return;
  const PlayerId somebody = match.players()[random.below(match.players().size())].id;
  match.steer(somebody, {.course = {random.between(-0.5, 1), 0}});
  if (random.chance(0.05)) match.setConnected(somebody, random.chance(0.5));
  if (random.chance(0.05)) match.leave(somebody);
}

}  // namespace

TEST(Match, RestoringAtAnyTickChangesNothing) { expectRestoringChangesNothing(busyGame(), 1, 250, 1, meddleWith); }

TEST(Match, ASaveOfAnotherGameIsRefused) {
  const auto other = matchOf(gameFrom(strollFile("")));
  EXPECT_EQ(codeOf(restore(*other, save(*matchOf(busyGame())))), "damaged");
}

TEST(Match, ASaveThatWouldBreakItsClientsOrItsArithmeticIsRefused) {
  const GamePtr game = bundledGame("race");
  const auto match = matchOf(game);
  ASSERT_TRUE(match->join({.name = "Ada", .data = R"({"hat":1})"}));
  match->step();
  const std::string sound = save(*match);
  ASSERT_TRUE(restore(*matchOf(game), sound));
  const auto restoresWith = [&](std::size_t at, std::size_t size, const std::string& bytes) {
    return restore(*matchOf(game), std::string(sound).replace(at, size, bytes)).has_value();
  };
  EXPECT_FALSE(restoresWith(sound.find("Ada"), 1, "\xff"));
  EXPECT_FALSE(restoresWith(sound.find(":1}"), 1, ";"));
  // It is saved first by the world, and later by the race.
  const std::string heading = save(match->stage().world[match->players()[0].entity].heading);
  EXPECT_FALSE(restoresWith(sound.find(heading), heading.size(), save(1e30)));
  EXPECT_FALSE(restoresWith(sound.rfind(heading), heading.size(), save(1e30)));
}

TEST(Match, EveryEventsTopicIsListedByItsGame) {
  const GamePtr game = busyGame();
  const auto match = matchOf(game);
  std::set<std::string> seen;
  for (int tick = 0; tick < 1000; ++tick) {
    meddleWith(*match);
    match->step();
    for (const Event& event : match->events()) seen.insert(event.topic);
  }
  seen.insert("stroll.waved");
  const auto topics = game->topics();
  EXPECT_EQ(seen, std::set<std::string>(topics.begin(), topics.end()));
}

}  // namespace gamekeeper::testing
