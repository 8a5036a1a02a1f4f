#include "tests/sim/rules/sandbox/sandbox_room.hpp"

namespace gamekeeper::testing {
namespace {

const Rows npcYard{"P.......", "...#....", "........", "########", "........"};

std::string npcRefusal(const std::string& npc) { return refusalOf(sandboxFile(npcYard, R"({"npcs": [)" + npc + "]}")); }
std::string strategyRefusal(const std::string& strategy) { return npcRefusal(R"({"strategy": )" + strategy + "}"); }

// The example in the manual.
struct Orbiting {
  double angle = 0;

  void describe(Archive& archive) { archive(angle); }
};

class Orbit final : public StrategyWith<Orbiting> {
 public:
  Orbit(Vec2 centre, double radius) : centre_(centre), radius_(radius) {}

 private:
  Vec2 decide(Actor& actor, Orbiting& memory) const override {
    memory.angle += actor.stride() / radius_;
    return actor.toward(centre_ + unitVector(memory.angle) * radius_);
  }

  Vec2 centre_;
  double radius_;
};

StrategyPtr readOrbit(const StrategyFields& fields) {
  const Vec2 centre = fields.place(fields["centre"]);
  return std::make_shared<Orbit>(centre, fields["radius"].number(above(0, 100, "cells"), 2));
}

}  // namespace

TEST(NpcFile, TakesTheUsualSpellingsOfAStrategy) {
  for (const std::string strategy :
       {R"("idle")", R"("randomWalk")", R"("random_walk")", R"("chase")", R"("guard")",
        R"({"type": "randomWalk", "changeProb": 0.5})", R"({"name": "flee", "target": "player", "range": 4})",
        R"({"chase": {"kind": "wolf"}})", R"({"type": "patrol", "waypoints": [[0, 0], [1, 2]], "loop": false})",
        R"({"type": "guard", "patrol": [[0, 0]], "sight": {"range": 4, "angle": 90}})",
        R"({"type": "divided", "a": "idle", "b": {"type": "chase", "kind": "player"}, "abProb": 1, "baProb": 0})",
        R"({"type": "markov", "strategies": ["idle", {"type": "markov", "states": ["flee"], "matrix": [[1]]}],
               "matrix": [[0.9, 0.1], [0.3, 0.7]]})"}) {
    EXPECT_EQ(strategyRefusal(strategy), "loaded");
  }
  EXPECT_EQ(npcRefusal(R"({"kind": "cat", "strategy": "patrol", "points": [[0, 0], [4, 0]], "props": {"a": [1]}})"),
            "loaded");
}

TEST(NpcFile, RefusesBadInputWithItsPlaceInTheFile) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"type": "randomWalk", "changeProb": 1.5})", "npcs[0].strategy.changeProb is 1.5; use a number from 0 to 1"},
      {R"({"type": "divided", "a": "idle", "b": "idle", "abProb": 0, "baProb": -1})", "strategy.baProb is -1"},
      {R"({"type": "divided", "a": "idle", "abProb": 0, "baProb": 0})", "strategy.b is missing"},
      {R"({"type": "divided", "a": "idle", "b": "idle", "baProb": 0})", "abProb is missing; use a number"},
      {R"({"type": "markov", "strategies": ["idle", "idle"], "matrix": [[1, 0], [0.5, 0.4]]})",
       "strategy.matrix[1]: the row sums to 0.9"},
      {R"({"type": "markov", "strategies": ["idle", "idle"], "matrix": [[1, 0], [2, -1]]})", "matrix[1][0] is 2"},
      {R"({"type": "markov", "strategies": ["idle", "idle"], "matrix": [[1, 0]]})", "matrix: use 2 rows of 2"},
      {R"({"type": "markov", "strategies": ["idle", "idle"], "matrix": [[1], [1]]})", "matrix[0] is [1]; use 2"},
      {R"({"type": "patrol", "points": [[0, 0], [3, 1]]})",
       "strategy.points[1] is [3,1]; use a [column, row] on floor"},
      {R"("patrol")", "npcs[0].points is missing"},
      {R"("chaze")", R"(did you mean "chase"?)"},
      {R"({"type": "chase", "kind": "players"})", R"(did you mean "player"?)"},
      {R"({"type": "flee", "rnage": 3})", R"(did you mean "range"?)"},
      {R"({"abProb": 3})", "strategy.type is missing"},
      {"7", "npcs[0].strategy is 7; use idle, randomWalk"}};
  for (const auto& [strategy, message] : cases) EXPECT_THAT(strategyRefusal(strategy), HasSubstr(message));

  EXPECT_THAT(npcRefusal(R"({"at": [3, 1]})"), HasSubstr("npcs[0].at is [3,1]; use a [column, row] on floor"));
  EXPECT_THAT(npcRefusal(R"({"at": [[0, 0], [9, 9]]})"), HasSubstr("npcs[0].at[1] is [9,9]"));
  EXPECT_THAT(npcRefusal(R"({"id": "a"}, {"id": "a"})"), HasSubstr("npcs[1].id"));
  EXPECT_THAT(npcRefusal(R"({"count": 6000}, {"count": 6000})"), HasSubstr("npcs[1].count: a game may have at most"));
  EXPECT_THAT(npcRefusal(R"({"touch": {"mode": "dazed"}})"), HasSubstr("npcs[0].touch.mode"));
  EXPECT_THAT(refusalOf(R"({"rules": "race", "map": [[0, 0], [90, 0], [180, 0]], "npcs": [{}]})"_json),
              HasSubstr("grid"));
}

TEST(NpcFile, NestingHasALimit) {
  Json strategy = "idle";
  for (int depth = 1; depth <= deepestStrategy; ++depth) {
    EXPECT_EQ(strategyRefusal(strategy.dump()), "loaded");
    strategy = {{"type", "divided"}, {"a", strategy}, {"b", "idle"}, {"abProb", 0}, {"baProb", 0}};
  }
  EXPECT_THAT(strategyRefusal(strategy.dump()), HasSubstr("nest at most 12 deep"));
}

TEST(Npcs, AProgramAddsAStrategyWithStateOfItsOwnForGameFilesToName) {
  std::vector<StrategyEntry> strategies = builtInStrategies();
  strategies.push_back({"orbit", readOrbit});
  const Json file = sandboxFile(Rows(9, "........."), R"({"npcs": [{"id": "moon", "at": [7, 4], "strategy":
    {"type": "divided", "a": "idle", "b": {"type": "orbit", "centre": [4, 4], "radius": 3}, "abProb": 1, "baProb": 0}}]})");
  const GamePtr game =
      loadGame("g.json", filesInMemory({{"g.json", file.dump()}}), builtInRuleSets(), strategies).value();
  const SandboxRoom room(game);
  room.run(64);
  EXPECT_NEAR(length(room.named("moon").position - Vec2{1, 4}), 0, 0.2);
  expectRestoringChangesNothing(game, 1, 60, 7, [](Match& match) { std::ignore = match.start(); });
}

TEST(Npcs, StartAsTheFileSaysAndAfreshInEachRound) {
  const SandboxRoom room(npcYard, R"({"roundSeconds": 1, "resultsSeconds": 0, "npcs": [
    {"kind": "cat", "id": "tom", "at": [5, 0], "facing": "down", "strategy": "randomWalk"},
    {"kind": "hen", "id": "hen", "at": [[1, 2], [6, 2]]}, {"kind": "ant", "count": 30}, {"kind": "bee", "count": 0}]})");
  EXPECT_EQ(room.named("hen-2").position, (Vec2{6, 2}));
  EXPECT_THAT(room.shown("bee"), IsEmpty());
  EXPECT_THAT(room.shown("ant"), SizeIs(30));
  for (const Json& ant : room.shown("ant")) EXPECT_LE(ant["y"], 2) << "players cannot get there";
  EXPECT_THAT(room.state()["standings"], SizeIs(1));
  stepUntil(*room.match, Phase::finished);
  EXPECT_NE(room.named("tom").position, (Vec2{5, 0}));
  stepUntil(*room.match, Phase::lobby);
  EXPECT_EQ(Json(room.shown("cat")),
            R"([{"kind": "cat", "name": "tom", "x": 5, "y": 0, "heading": 1.571, "speed": 0}])"_json);
}

TEST(Npcs, OneWithNoStrategyKeepsItsCourseAndSlidesAlongWalls) {
  const SandboxRoom room(Rows{"P.......", "........"}, R"({"npcs": [{"id": "a", "at": [1, 0], "course": [1, 1]}]})");
  room.run(100);
  EXPECT_NEAR(length(room.named("a").position - Vec2{7.2, 1.2}), 0, 0.01);
}

TEST(Npcs, ObeyTheEffectsOfModesThatNameTheirKind) {
  const SandboxRoom room(Rows(5, "...................."), R"({
    "modes": [{"id": "alarm", "at": 0, "effects": {"kind": "guard", "speed": 2, "sight": 0.5}}],
    "npcs": [{"kind": "guard", "speed": 1, "strategy": {"type": "guard", "points": [[0, 0], [19, 0]], "sight": 2}},
             {"kind": "cat", "speed": 1, "at": [0, 4], "course": [1, 0]}]})");
  room.run(3);
  EXPECT_EQ(room.shown("guard")[0]["speed"], 2);
  EXPECT_EQ(room.shown("guard")[0]["sight"], R"({"range": 1, "angle": 120})"_json);
  EXPECT_EQ(room.shown("cat")[0]["speed"], 1);
}

TEST(Npcs, TheHostsDifficultyReachesThemDuringPlay) {
  const auto luredTicks = [](Difficulty level) {
    const SandboxRoom room(Rows{"P.........", "#########.", ".........."},
                           R"({"npcs": [{"at": [9, 0], "strategy": {"type": "guard", "sight": 0}}]})");
    EXPECT_TRUE(room.match->setDifficulty(level, {}));
    room.act("lure");
    int ticks = 0;
    for (room.run(20); ticks < 500 && room.shown("npc")[0]["alert"] != "calm"; ++ticks) room.run(1);
    return ticks;
  };
  EXPECT_GT(luredTicks(Difficulty::dumb), luredTicks(Difficulty::smart) + 30);
}

TEST(Npcs, AnUnreachableTargetIsReportedOnce) {
  const SandboxRoom room(npcYard, R"({"npcs": [{"at": [0, 4], "strategy": "chase"},
    {"at": [7, 0], "strategy": {"type": "patrol", "points": [[7, 4]]}}]})");
  const auto events = withTopic(room.run(400), "npc.unreachable");
  ASSERT_THAT(events, SizeIs(2));
  EXPECT_EQ(events[0]["target"], room.state()["you"]["entity"]);
  EXPECT_FALSE(events[0].contains("x"));
  EXPECT_EQ(events[1]["y"], 4);
}

TEST(Npcs, ATouchIsOnlyAnEventUnlessTheFileSaysMoreAndRepeatsAfterItsCooldown) {
  const SandboxRoom room(npcYard, R"({"npcs": [{"kind": "cat", "at": [1, 0], "strategy": "chase"}]})");
  const auto events = withTopic(room.run(50), "npc.touched");
  ASSERT_THAT(events, SizeIs(3));
  EXPECT_EQ(events[1]["tick"].get<int>() - events[0]["tick"].get<int>(), 20);
  EXPECT_EQ(events[0]["kind"], "cat");
  EXPECT_EQ(room.me().score, 0);
}

TEST(Npcs, ATouchCountsThoughTheyPassWithinATickButNotThroughAWall) {
  const SandboxRoom room(Rows{"P.........", "##########", ".........."}, R"({"tickRate": 1, "speed": 9, "npcs": [
    {"kind": "cat", "at": [5, 0]}, {"kind": "giant", "at": [5, 2], "radius": 3}]})");
  const auto events = withTopic(room.walk({1, 0}, 1), "npc.touched");
  ASSERT_THAT(events, SizeIs(1));
  EXPECT_EQ(events[0]["kind"], "cat");
}

TEST(Npcs, ATouchCanGivePointsStartAModeAndSendTheNpcAwayForAWhile) {
  const SandboxRoom room(npcYard, R"({"modes": [{"id": "glad", "scope": "entity"}], "npcs": [
    {"kind": "hare", "id": "hare", "at": [2, 0], "touch": {"points": 5, "mode": "glad", "vanish": 2}}]})");
  room.walk({1, 0}, 25);
  EXPECT_EQ(room.me().score, 5);
  EXPECT_EQ(room.shown("player")[0]["modes"]["glad"]["status"], "running");
  EXPECT_THAT(room.shown("hare"), IsEmpty());
  room.run(25);
  EXPECT_EQ(room.named("hare").position, (Vec2{2, 0}));
}

TEST(Npcs, ComeAndGoDuringPlayAndRunErrands) {
  const SandboxRoom room(npcYard, R"({"npcs": [{"count": 0, "strategy": {"type": "patrol", "points": [[7, 2]]}}]})");
  Npcs& npcs = *room.match->npcs();
  EXPECT_EQ(npcs.spawn(0, Vec2{3, 1}).error().code, "bad_place");
  const EntityId bred = npcs.spawn(0).value();
  const EntityId madeUp = npcs.spawn({.kind = "dog"}, {2, 1}).value();
  EXPECT_FALSE(npcs.goTo(madeUp, {0, 4}));
  EXPECT_THAT(withTopic(room.run(5), "npc.unreachable"), SizeIs(1));
  EXPECT_TRUE(npcs.goTo(madeUp, {4, 1}));
  EXPECT_TRUE(npcs.goTo(bred, {1, 2}));
  for (int tick = 0; tick < 100 && !npcs.arrived(bred); ++tick) room.run(1);
  EXPECT_EQ(room.world()[bred].position, (Vec2{1, 2}));

  room.run(60);
  EXPECT_TRUE(npcs.arrived(madeUp));
  EXPECT_EQ(room.world()[bred].position, (Vec2{7, 2})) << "its strategy takes over again";
  npcs.scene().world().despawn(bred);
  EXPECT_EQ(npcs.find(bred), nullptr);
  EXPECT_TRUE(restore(*matchOf(room.game), save(*room.match)));
}

TEST(NpcsInHunt, AGuardCatchesHidersLeavesSeekersAndIsHiddenByTheFog) {
  const SandboxRoom room(Rows{"H.....S.......", "##############", "S............."}, R"({"rules": "hunt",
    "hiders": {"seats": 1, "sight": 4}, "seekers": {"bots": 1, "speed": 0}, "npcs": [
    {"kind": "hound", "at": [12, 0], "facing": "left", "strategy": {"type": "guard", "sight": 20}, "touch": {"catch": true}}]})");
  room.run(1);
  EXPECT_THAT(room.shown("hound"), IsEmpty());
  const auto events = stepUntil(*room.match, Phase::finished, 100);
  ASSERT_THAT(withTopic(events, "hunt.caught"), SizeIs(1));
  EXPECT_THAT(room.shown("hider"), SizeIs(1));
  EXPECT_EQ(room.state()["winner"], "seekers");
}

TEST(NpcsInRail, WalkTheTrackAndCostPointsButCatchNobody) {
  const Rows line{"S........."};
  const SandboxRoom room(
      line,
      R"({"rules": "rail", "seats": 1, "bots": 0, "npcs": [{"at": [9, 0], "strategy": "chase", "touch": {"points": -50}}]})");
  room.run(60);
  EXPECT_LT(room.me().score, -40);
  EXPECT_THAT(refusalOf(sandboxFile(line, R"({"rules": "rail", "npcs": [{"touch": {"catch": true}}]})")),
              HasSubstr("nobody is caught"));
}

}  // namespace gamekeeper::testing
