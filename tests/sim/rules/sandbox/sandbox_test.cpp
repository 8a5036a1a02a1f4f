#include "tests/sim/rules/sandbox/sandbox_room.hpp"

namespace gamekeeper::testing {
namespace {

const Rows twoRooms{"P.D...", "..#..."};

/// A person joins, runs about, works doors and throws lures, drops and returns, and a second comes and goes.
void meddleWith(Match& match) {
  const Tick tick = match.stage().tick;
  Random random(static_cast<std::uint64_t>(tick));
  if (tick == 0 || tick % 300 == 100) std::ignore = match.join({});
  if (tick % 300 == 250 && match.players().size() > 1) match.leave(match.players().back().id);
  std::ignore = match.start();
  const PlayerId player = match.players().front().id;
  if (tick % 200 == 50) match.setConnected(player, tick % 400 != 50);
  const Input input{.move = allDirections[random.below(4)], .course = unitVector(static_cast<double>(tick) / 30)};
  if (tick % 10 == 0) match.steer(player, input);
  if (tick % 20 == 0) std::ignore = match.act(player, tick % 40 == 0 ? "lure" : "door");
}

GamePtr huntWithNpcs() {
  return gameFrom(
      sandboxFile(rowsOf(generatedGrid(Landscape::rooms, 31, 25, 3)), R"({"rules": "hunt", "roundSeconds": 30,
    "resultsSeconds": 1, "hiders": {"bots": 3}, "npcs": [{"count": 3, "strategy": "guard", "touch": {"catch": true}},
    {"count": 3, "touch": {"points": 1, "vanish": 2}, "strategy": {"type": "markov",
     "strategies": ["randomWalk", "chase", "flee"], "matrix": [[0.9, 0.05, 0.05], [0.01, 0.99, 0], [0.02, 0, 0.98]]}}]})"));
}

std::uint64_t hashAfterMeddling(const GamePtr& game) {
  const auto match = matchOf(game, 5);
  for (int tick = 0; tick < 500; ++tick) {
    meddleWith(*match);
    match->step();
  }
  return hashOf(*match);
}

}  // namespace

TEST(Sandbox, APlayerMovesByItsCourseAtTheSameSpeedAtAnyTickRate) {
  for (const int rate : {1, 20, 240}) {
    const SandboxRoom room(Rows{"P.......", "........", "........", "........"}, Json{{"tickRate", rate}}.dump());
    room.walk({0.8, 0.6}, rate);
    EXPECT_NEAR(length(room.me().position - Vec2{3.2, 2.4}), 0, 1e-6) << rate;
    room.walk({0.5, 0}, rate);
    EXPECT_NEAR(room.me().position.x, 5.2, 1e-6) << rate;
  }
}

TEST(Sandbox, APlayerSlidesAlongWallsAndWaterAndNeverTunnels) {
  const SandboxRoom room(Rows{"P.....#.", "~~~###..", "........"}, R"({"speed": 100})");
  room.walk({0.8, 0.6}, 10);
  EXPECT_NEAR(length(room.me().position - Vec2{5.2, 0.2}), 0, 0.01);
}

TEST(Sandbox, ATapThatIsReleasedBeforeTheTickActsOnce) {
  const SandboxRoom room(Rows{"P......."});
  room.walk({1, 0}, 0);
  room.run(5);
  EXPECT_NEAR(room.me().position.x, 0.2, 1e-9);
}

TEST(Sandbox, PlayersTakeTheMarksInTurnOrStartInTheMiddle) {
  const SandboxRoom marked(Rows{".P..", "...s"}, R"({"bots": 1})");
  EXPECT_EQ(marked.me().position, (Vec2{3, 1}));
  EXPECT_EQ(SandboxRoom(Rows{"..#....", "..#....", "..#...."}).me().position, (Vec2{3, 1}));
}

TEST(Sandbox, TheRoundEndsOnTimeWithStandingsByScoreAndLateJoinersInIt) {
  const SandboxRoom room(Rows{"P......."}, R"({"roundSeconds": 3, "pickups": [{"at": [2, 0], "points": 4}]})");
  const Tick began = room.match->stage().tick;
  const PlayerId late = room.match->join({}).value();
  room.match->steer(late, {.course = {1, 0}});
  stepUntil(*room.match, Phase::finished);
  EXPECT_EQ(room.match->stage().tick - began, 60);
  const Json state = stateFor(*room.match, late);
  EXPECT_EQ(state["winner"], state["you"]["entity"]);
  EXPECT_EQ(state["results"][0]["score"], 4);
  EXPECT_EQ(state["results"][1]["place"], 2);
}

TEST(Sandbox, ACaughtPlayerPaysIsSentBackAndIsSafeForAWhile) {
  const SandboxRoom room(Rows{"P......."}, R"({"safeSeconds": 3, "npcs": [
    {"kind": "guard", "at": [5, 0], "facing": "left", "strategy": {"type": "guard", "sight": {"angle": 360}},
     "touch": {"catch": true, "points": -5}}]})");
  const auto events = room.walk({1, 0}, 14);
  EXPECT_THAT(withTopic(events, "npc.spotted"), SizeIs(1));
  ASSERT_THAT(withTopic(events, "sandbox.caught"), SizeIs(1));
  EXPECT_EQ(room.me().score, -5);
  EXPECT_LT(room.me().position.x, 0.5);
  EXPECT_EQ(room.shown("player")[0]["safeUntil"], withTopic(events, "sandbox.caught")[0]["tick"].get<int>() + 60);
  EXPECT_THAT(withTopic(room.run(55), "npc.*"), IsEmpty());
  room.run(45);
  EXPECT_EQ(room.state()["you"]["hud"]["caught"], 2);
}

TEST(Sandbox, ALureLandsAheadShortOfAWallEndsAndHasACooldown) {
  const SandboxRoom room(Rows{"P..#...."}, R"({"lure": {"duration": 1, "cooldown": 2}})");
  EXPECT_EQ(room.act("lure"), "ok");
  EXPECT_EQ(room.shown("lure")[0]["x"], 2.2);
  room.run(20);
  EXPECT_THAT(room.shown("lure"), IsEmpty());
  EXPECT_EQ(room.act("lure"), "cooling_down");
  room.run(20);
  EXPECT_EQ(room.act("lure"), "ok");
}

TEST(SandboxDoors, APlayerBesideOneOpensAndClosesItInThatRoomOnly) {
  const SandboxRoom room(twoRooms);
  const SandboxRoom other(room.game);
  EXPECT_EQ(room.act("door"), "no_door");
  room.walk({1, 0}, 20);
  EXPECT_NEAR(room.me().position.x, 1.2, 1e-3);
  EXPECT_EQ(room.act("door"), "ok");
  EXPECT_THAT(withTopic(room.walk({1, 0}, 4), "door.opened"), SizeIs(1));
  EXPECT_EQ(room.shown("door")[0]["open"], true);
  EXPECT_EQ(other.shown("door")[0]["open"], false);
  EXPECT_EQ(room.act("door"), "door_blocked");
  room.walk({1, 0}, 5);
  EXPECT_EQ(room.act("door"), "ok");
  EXPECT_EQ(room.shown("door")[0]["open"], false);
}

TEST(SandboxDoors, OneThatIsTiedToAModeIsLockedAndOpenWhileThatIsActive) {
  const SandboxRoom room(
      twoRooms, R"({"modes": [{"id": "visit", "duration": 1}], "doors": [{"at": [2, 0], "openWhile": "visit"}]})");
  room.walk({1, 0}, 10);
  EXPECT_EQ(room.act("door"), "door_locked");
  ASSERT_TRUE(room.match->commandMode(ModeAction::start, "visit"));
  const auto events = withTopic(room.run(30), "door.*");
  ASSERT_THAT(events, SizeIs(2));
  EXPECT_EQ(events[1]["tick"].get<int>() - events[0]["tick"].get<int>(), 20);
}

TEST(SandboxDoors, AnAutomaticOneOpensForAPlayerAndClosesBehind) {
  const SandboxRoom room(twoRooms, R"({"doors": [{"at": [2, 0], "auto": true}]})");
  EXPECT_THAT(withTopic(room.walk({1, 0}, 60), "door.*"), SizeIs(2));
  EXPECT_GT(room.me().position.x, 5);
}

TEST(SandboxDoors, AreAsDrawnAgainInTheNextRound) {
  const SandboxRoom room(Rows{"PD."}, R"({"roundSeconds": 1, "resultsSeconds": 0})");
  EXPECT_EQ(room.act("door"), "ok");
  stepUntil(*room.match, Phase::lobby);
  EXPECT_EQ(room.shown("door")[0]["open"], false);
}

TEST(SandboxDoors, BadRulesAreRefusedWithTheirPlace) {
  const auto refusal = [](const std::string& doors) {
    return refusalOf(sandboxFile(twoRooms, R"({"doors": )" + doors + "}"));
  };
  EXPECT_THAT(refusal(R"([{"at": [1, 0]}])"), HasSubstr("doors[0].at is [1,0]; use the [column, row] of a door"));
  EXPECT_THAT(refusal(R"([{"at": [2, 0]}, {"at": [2, 0]}])"), HasSubstr("doors[1].at"));
  EXPECT_THAT(refusal(R"([{"at": [2, 0], "openWhile": "x"}])"), HasSubstr("doors[0].openWhile"));
  EXPECT_THAT(refusal(R"([{"at": [2, 0], "auto": true, "locked": true}])"), HasSubstr("doors[0].auto"));
}

TEST(SandboxFog, EachPlayerIsSentOnlyWhatItSeesAndASpectatorNothing) {
  const SandboxRoom room(Rows{"PD....P", "..#####", ".......", "......."}, R"({"fog": true, "sight": 4,
    "npcs": [{"kind": "cat", "at": [3, 0]}, {"kind": "hen", "at": [0, 3]}, {"kind": "owl", "at": [6, 3]}]})");
  const PlayerId other = room.match->join({}).value();
  room.run(1);
  EXPECT_THAT(room.shown("door"), SizeIs(1));
  EXPECT_THAT(room.shown("hen"), SizeIs(1));
  EXPECT_THAT(room.state()["entities"], SizeIs(3));
  EXPECT_THAT(shownTo(*room.match, other, "cat"), SizeIs(1));
  EXPECT_THAT(stateFor(*room.match, other)["entities"], SizeIs(2));
  EXPECT_THAT(stateFor(*room.match)["entities"], IsEmpty());

  room.act("door");
  room.run(1);
  EXPECT_THAT(room.shown("cat"), SizeIs(1));
  const Event& opened = room.match->events().front();
  EXPECT_TRUE(room.match->sees(room.match->viewOf(room.player), opened));
  EXPECT_FALSE(room.match->sees(room.match->viewOf(other), opened));
}

TEST(Sandbox, RestoringChangesNothing) {
  expectRestoringChangesNothing(bundledGame("sandbox"), 2, 2800, 23, meddleWith);
  expectRestoringChangesNothing(huntWithNpcs(), 3, 900, 7, meddleWith);
}

TEST(Sandbox, ADamagedSaveIsRefusedOrPlaysOn) {
  const GamePtr game = bundledGame("sandbox");
  const auto match = matchOf(game);
  match->startWithBots();
  stepTimes(*match, 400);
  const std::string bytes = save(*match);
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::string damaged = bytes;
    const std::size_t place = random.below(bytes.size());
    damaged[place] = static_cast<char>(random.bits());
    const auto restored = matchOf(game);
    const bool sound = restore(*restored, damaged).has_value();
    refused += sound ? 0 : 1;
    for (int tick = 0; sound && tick < 10; ++tick) restored->step();
  }
  EXPECT_GT(refused, 50);
}

TEST(Sandbox, TheSameSeedAndInputsGiveTheSameBitsOnEveryCompiler) {
  EXPECT_EQ(hashAfterMeddling(bundledGame("sandbox")), 10442724486210676929U);
  EXPECT_EQ(hashAfterMeddling(huntWithNpcs()), 16013296318913016799U);
}

}  // namespace gamekeeper::testing
