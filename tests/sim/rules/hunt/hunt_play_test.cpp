#include "tests/sim/rules/hunt/hunt_room.hpp"

namespace gamekeeper::testing {
namespace {

using enum Direction;

const Rows meadow{"..........", "H.......~.", "..........", "##########", "S........."};

TEST(HuntMoves, AHeldMoveStepsAtOnceAndThenAtTheSidesSpeedUntilSomethingIsInTheWay) {
  const HuntRoom room(meadow);
  const PlayerId ada = room.hider();
  room.begin();
  room.move(ada, right);
  room.run(1);
  EXPECT_EQ(room.cellOf(ada), (Cell{1, 1}));
  EXPECT_EQ(room.entityOf(ada).speed, 4);
  room.run(19);
  EXPECT_EQ(room.cellOf(ada), (Cell{4, 1}));
  room.run(100);
  EXPECT_EQ(room.cellOf(ada), (Cell{7, 1}));
  EXPECT_EQ(room.entityOf(ada).speed, 0);
}

TEST(HuntMoves, SpeedIsTheSameAtEveryTickRate) {
  for (const int tickRate : {1, 3, 20, 240}) {
    const HuntRoom room({"H" + std::string(40, '.') + "#S"}, {{"tickRate", tickRate}, {"hiders", {{"speed", 6.5}}}});
    const PlayerId ada = room.hider();
    room.move(ada, right);
    stepUntil(*room.match, Phase::playing);
    room.run(Tick{4} * tickRate);
    EXPECT_EQ(room.cellOf(ada).column, 26) << tickRate;
  }
}

TEST(HuntMoves, ATapActsExactlyOnceEvenBetweenSteps) {
  const HuntRoom room(meadow);
  const PlayerId ada = room.hider();
  room.begin();
  room.move(ada, right);
  room.run(1);
  room.move(ada, up);
  room.run(1);
  room.move(ada, std::nullopt);
  room.run(40);
  EXPECT_EQ(room.cellOf(ada), (Cell{1, 0}));
}

TEST(HuntMoves, RepeatingAMoveThatHasActedIsNoTap) {
  const HuntRoom room(meadow);
  const PlayerId ada = room.hider();
  room.begin();
  room.move(ada, right);
  room.run(1);
  room.move(ada, right);
  room.move(ada, std::nullopt);
  room.run(40);
  EXPECT_EQ(room.cellOf(ada), (Cell{1, 1}));
}

TEST(HuntMoves, TheNewestMoveAppliesAndFloodingGainsNothing) {
  const HuntRoom room(meadow);
  const PlayerId ada = room.hider();
  room.begin();
  room.move(ada, up);
  room.move(ada, right);
  room.run(1);
  EXPECT_EQ(room.cellOf(ada), (Cell{1, 1}));
  for (int input = 0; input < 100; ++input) room.move(ada, input % 2 == 0 ? std::optional(right) : std::nullopt);
  room.run(60);
  EXPECT_LE(room.cellOf(ada).column, 2);
}

TEST(HuntMoves, ATapIsPlayedBeforeTheNextHeldMove) {
  const HuntRoom room(meadow);
  const PlayerId ada = room.hider();
  room.begin();
  room.move(ada, up);
  room.move(ada, std::nullopt);
  room.move(ada, right);
  room.run(6);
  EXPECT_EQ(room.cellOf(ada), (Cell{1, 0}));
}

TEST(HuntMoves, ATapBeforeTheRoundIsDropped) {
  const HuntRoom room(meadow);
  const PlayerId ada = room.hider();
  room.move(ada, right);
  room.move(ada, std::nullopt);
  room.begin();
  EXPECT_EQ(room.cellOf(ada), (Cell{0, 1}));
}

TEST(HuntMoves, AMoveIntoAWallTurnsToFaceIt) {
  const HuntRoom room(meadow);
  const PlayerId sam = room.seeker();
  room.begin();
  room.tap(sam, up);
  EXPECT_EQ(room.cellOf(sam), (Cell{0, 4}));
  EXPECT_EQ(room.shown(sam, "seeker")[0]["heading"], -1.571);
}

TEST(HuntMoves, AModesEffectsChangeSpeedAndSight) {
  const HuntRoom room(
      {"H............#S"},
      R"({"modes": [{"id": "rush", "at": 0, "effects": {"speed": 2.5, "sight": 0.5, "score": 3}}]})"_json);
  const PlayerId ada = room.hider();
  room.begin();
  room.move(ada, right);
  room.run(20);
  EXPECT_EQ(room.cellOf(ada).column, 10);
  EXPECT_EQ(room.hud(ada)["sight"]["range"], 5);
  EXPECT_EQ(room.entityOf(ada).score, 3);
}

TEST(HuntCatches, SharingACellIsACatchAndTheLastEndsTheRound) {
  const HuntRoom room({"S.H"});
  const PlayerId ada = room.hider();
  const PlayerId sam = room.seeker();
  room.begin();
  room.move(sam, right);
  const auto caught = withTopic(stepUntil(*room.match, Phase::finished, 6), "hunt.caught");
  ASSERT_EQ(caught.size(), 1U);
  EXPECT_EQ(caught[0]["entity"], room.idOf(ada));
  EXPECT_EQ(caught[0]["by"], room.idOf(sam));

  const Json state = room.state(ada);
  EXPECT_EQ(state["winner"], "seekers");
  EXPECT_EQ(state["hidersLeft"], 0);
  EXPECT_EQ(state["you"]["hud"]["caught"], true);
  const Json& results = state["results"];
  EXPECT_EQ(results[0],
            R"({"entity": "2", "place": 1, "player": "2", "name": "Player 2", "team": "seekers", "score": 30,
                            "won": true, "catches": 1, "lastCatch": 0.55})"_json);
  EXPECT_EQ(results[1]["survived"], 0.55);
  EXPECT_EQ(results[1]["won"], false);
}

TEST(HuntCatches, SwappingCellsIsACatch) {
  const HuntRoom room({".SH."});
  const PlayerId ada = room.hider();
  const PlayerId sam = room.seeker();
  room.begin();
  room.move(sam, right);
  room.move(ada, left);
  EXPECT_EQ(withTopic(room.run(1), "hunt.caught").size(), 1U);
}

TEST(HuntCatches, FollowingOneCellBehindIsNoCatch) {
  const HuntRoom room({"SH......"});
  const PlayerId ada = room.hider();
  const PlayerId sam = room.seeker();
  room.begin();
  room.move(sam, right);
  room.move(ada, right);
  EXPECT_THAT(withTopic(room.run(25), "hunt.caught"), ::testing::IsEmpty());
}

TEST(HuntCatches, NobodyPassesThroughAtALowTickRate) {
  for (const char* gap : {"....", "....."}) {
    const HuntRoom room({std::string("....S") + gap + "H...."}, {{"tickRate", 1}, {"hiders", {{"speed", 7}}}});
    room.move(room.hider(), left);
    room.move(room.seeker(), right);
    stepUntil(*room.match, Phase::playing);
    EXPECT_EQ(withTopic(room.run(1), "hunt.caught").size(), 1U);
  }
}

TEST(HuntCatches, ACaughtHiderStaysPutAndScoresNoMoreWhileTheRestPlayOn) {
  const HuntRoom room({"SH.#H"}, {{"roundSeconds", 5}});
  const PlayerId ada = room.hider();
  const PlayerId bob = room.hider();
  const PlayerId sam = room.seeker();
  room.begin();
  room.tap(sam, right);
  room.move(ada, right);
  EXPECT_EQ(room.match->act(ada, "lure").error().code, "not_in_play");
  EXPECT_THAT(withTopic(stepUntil(*room.match, Phase::finished), "hunt.caught"), ::testing::IsEmpty());
  EXPECT_EQ(room.cellOf(ada), (Cell{1, 0}));
  EXPECT_EQ(room.entityOf(ada).score, 0);
  EXPECT_EQ(room.entityOf(bob).score, 5);
  // The winning side comes first, whatever the scores.
  const Json state = room.state();
  EXPECT_EQ(state["winner"], "hiders");
  EXPECT_EQ(state["standings"][0]["entity"], room.idOf(bob));
  EXPECT_EQ(state["standings"][1]["caught"], true);
  EXPECT_EQ(state["standings"][2]["entity"], room.idOf(sam));
}

TEST(HuntRounds, TheNextRoundStartsAfresh) {
  const HuntRoom room({"S.H"}, {{"seekers", {{"bots", 1}}}, {"resultsSeconds", 0}});
  const PlayerId ada = room.hider();
  stepUntil(*room.match, Phase::finished);
  stepUntil(*room.match, Phase::lobby);
  EXPECT_TRUE(room.entityOf(ada).inPlay);
  EXPECT_FALSE(room.state().contains("winner"));
  EXPECT_EQ(cellsOfKind(*room.match, "seeker"), (std::vector<Cell>{{0, 0}}));
}

TEST(HuntRounds, ARoomsCreatorCanChooseItsLength) {
  const GamePtr game = gameFrom(huntFile(meadow));
  auto options = Document::parse(R"({"roundSeconds": 3})", "", "bad_message");
  Match match(game, 1, options->read([&](const Field& root) { return game->readChoices(root); }).value());
  match.startWithBots();
  stepUntil(match, Phase::finished);
  EXPECT_EQ(stateFor(match)["seconds"], 3);
}

TEST(HuntRounds, ARoundWithAnEmptySideRunsItsTime) {
  for (const bool hiding : {true, false}) {
    const HuntRoom room(meadow, {{"roundSeconds", 2}});
    hiding ? room.hider() : room.seeker();
    stepUntil(*room.match, Phase::finished);
    EXPECT_EQ(room.state()["seconds"], 2);
    EXPECT_EQ(room.state().value("winner", "nobody"), hiding ? "hiders" : "nobody");
  }
}

TEST(HuntRounds, TheLastHiderLeavingEndsTheRoundAndTakesItsLure) {
  const HuntRoom room(meadow);
  const PlayerId ada = room.hider();
  room.seeker();
  room.begin();
  ASSERT_TRUE(room.match->act(ada, "lure"));
  room.match->leave(ada);
  room.run(1);
  EXPECT_EQ(room.state()["winner"], "seekers");
  EXPECT_EQ(room.state()["standings"].size(), 1U);
  EXPECT_THAT(cellsOfKind(*room.match, "lure"), ::testing::IsEmpty());
}

TEST(HuntRounds, ALateJoinerStartsFarFromTheSeekersAndIsTimedFromThen) {
  const HuntRoom room({"HS.......H"}, {{"roundSeconds", 3}});
  room.seeker();
  stepUntil(*room.match, Phase::playing);
  room.run(20);
  const PlayerId ada = room.hider();
  EXPECT_EQ(room.cellOf(ada), (Cell{9, 0}));
  stepUntil(*room.match, Phase::finished);
  EXPECT_EQ(room.state()["results"][0]["survived"], 2);
}

TEST(HuntRounds, ABotPlaysADroppedSeatAndHandsItBackStandingStill) {
  const HuntRoom room({"S......................H"}, {{"seekers", {{"sight", 30}}}});
  room.hider();
  const PlayerId sam = room.seeker();
  room.begin();
  room.match->setConnected(sam, false);
  room.run(20);
  const Cell reached = room.cellOf(sam);
  EXPECT_EQ(reached.column, 4);
  room.match->setConnected(sam, true);
  room.run(20);
  EXPECT_EQ(room.cellOf(sam), reached);
}

TEST(HuntLures, ALureHasACooldownAndALifetime) {
  const HuntRoom room(meadow, {{"lure", {{"cooldown", 2}, {"duration", 1}}}});
  const PlayerId ada = room.hider();
  const PlayerId sam = room.seeker();
  room.begin();
  EXPECT_EQ(room.match->act(sam, "lure").error().code, "wrong_team");
  ASSERT_TRUE(room.match->act(ada, "lure"));
  EXPECT_EQ(room.hud(ada)["lureReadyAt"], room.match->stage().tick + 40);
  room.run(19);
  EXPECT_EQ(room.shown(ada, "lure").size(), 1U);
  room.run(20);
  EXPECT_EQ(room.shown(ada, "lure").size(), 0U);
  EXPECT_EQ(room.match->act(ada, "lure").error().message, "your next lure is ready in 0.05 seconds");
  room.run(1);
  EXPECT_TRUE(room.match->act(ada, "lure"));
}

TEST(HuntLures, ABotGoesToALureThatItHearsAndIsHeldThere) {
  const HuntRoom room({"........S....H........"},
                      R"({"fog": false, "hiders": {"speed": 40}, "seekers": {"bots": 1, "sight": 0}})"_json);
  const PlayerId ada = room.hider();
  stepUntil(*room.match, Phase::playing);
  ASSERT_TRUE(room.match->act(ada, "lure"));
  room.move(ada, right);
  room.run(10);
  EXPECT_EQ(room.shown(ada, "seeker")[0]["alert"], "searching");
  EXPECT_EQ(withTopic(room.run(15), "hunt.lured").size(), 1U);
  EXPECT_THAT(room.shown(ada, "lure"), ::testing::IsEmpty());
  room.run(20);
  EXPECT_EQ(room.shown(ada, "seeker")[0]["x"], 13);
  room.run(10);
  EXPECT_NE(room.shown(ada, "seeker")[0]["x"], 13);
}

TEST(HuntLures, APersonHearsWhichWayALureLiesWithinItsRange) {
  const HuntRoom room({"S#H", ".#.", "..."}, {{"lure", {{"range", 5}}}});
  const PlayerId ada = room.hider();
  const PlayerId sam = room.seeker();
  room.begin();
  ASSERT_TRUE(room.match->act(ada, "lure"));
  room.run(1);
  EXPECT_FALSE(room.hud(sam).contains("noise"));
  room.tap(sam, down);
  EXPECT_EQ(room.hud(sam)["noise"], "down");
  EXPECT_THAT(room.shown(sam, "lure"), ::testing::IsEmpty());
}

TEST(HuntState, RestoringAtAnyTickChangesNothing) {
  const Json changes = R"({"roundSeconds": 8, "resultsSeconds": 0.2, "tickRate": 10, "lure": {"cooldown": 1},
      "seats": {"hiders": 2, "seekers": 1}, "bots": {"hiders": [{}, {"count": 2, "difficulty": "smart"}],
      "seekers": [{}, {"difficulty": "dumb"}, {"count": 2, "difficulty": "smart"}]}})"_json;
  const GamePtr game = gameFrom(huntFile(rowsOf(generatedGrid(Landscape::rooms, 25, 19, 3)), changes));
  expectRestoringChangesNothing(game, 5, 260, 1, [](Match& match) {
    const Tick tick = match.stage().tick;
    if (tick == 0 || tick == 30) std::ignore = match.join({.team = static_cast<Team>(tick / 30)});
    const PlayerId player = match.players()[static_cast<std::size_t>(tick) % match.players().size()].id;
    if (tick % 3 == 0) match.steer(player, {.move = allDirections[static_cast<std::size_t>(tick / 9 % 4)]});
    if (tick % 6 == 0) match.steer(player, {});
    if (tick % 17 == 0) std::ignore = match.act(player, "lure");
    if (tick % 23 == 0) match.setConnected(player, tick % 3 == 0);
  });
}

TEST(HuntState, ASaveFromAnotherMapIsRefused) {
  const auto large = matchOf(gameFrom(huntFile(rowsOf(generatedGrid(31, 21, 1)))));
  EXPECT_FALSE(restore(*matchOf(gameFrom(huntFile(meadow))), save(*large)));
}

TEST(HuntState, AMatchOfBotsHasTheSameHashEverywhere) {
  const Rows map{"###############", "#H....#......H#", "#.##..#..~~~..#", "#.#......~~~..#", "#...###.....#.#",
                 "#.#.....###.#.#", "#.#.#.S.......#", "#H..#....#....#", "###############"};
  const auto match =
      matchOf(gameFrom(huntFile(map, R"({"difficulty": "smart", "bots": {"hiders": 3, "seekers": 2}})"_json)), 7);
  match->startWithBots();
  stepUntil(*match, Phase::finished);
  EXPECT_EQ(hashOf(*match), 16885697797971408365U);
}

}  // namespace
}  // namespace gamekeeper::testing
