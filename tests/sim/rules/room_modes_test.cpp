#include "sim/rules/room_modes.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/rules/stroll_room.hpp"

namespace gamekeeper::testing {
namespace {

/// Such as "12 started boss", with the ticks counted from `since`.
std::vector<std::string> modeStory(const std::vector<Json>& events, Tick since) {
  std::vector<std::string> lines;
  for (const Json& event : withTopic(events, "mode.*")) {
    lines.push_back(fmt::format("{} {} {}", event["tick"].get<Tick>() - since,
                                event["topic"].get<std::string>().substr(5), event["mode"]["id"].get<std::string>()));
  }
  return lines;
}

std::vector<std::string> storyOfNext(const StrollRoom& room, Tick ticks) {
  const Tick since = room.tick();
  return modeStory(room.step(ticks), since);
}

}  // namespace

using ::testing::ElementsAre;

TEST(RoomModes, TheStateAlwaysHasModes) {
  EXPECT_EQ(StrollRoom("").state()["modes"], Json::object());
  const StrollRoom room(R"("modes": [{"id": "boss"}, {"id": "buff", "scope": "entity"}])");
  EXPECT_EQ(room.state()["modes"], Json::parse(R"({"boss": {"status": "idle"}})"));
  EXPECT_THAT(room.match->game().modeIds(), ElementsAre("boss", "buff"));
}

TEST(RoomModes, TimersAreExactTicksThatDoNotChangeAtAnyTickRate) {
  for (const int rate : {1, 7, 20, 60, 239}) {
    const StrollRoom room(
        fmt::format(R"("tickRate": {}, "modes": [{{"id": "a", "duration": 1.1, "cooldown": 0.3}}])", rate));
    room.start("a");
    for (const auto& [timer, topic] : {std::pair("endsAt", "mode.completed"), std::pair("readyAt", "mode.ready")}) {
      const Json shown = room.state()["modes"]["a"];
      while (room.step(1, topic).empty()) ASSERT_EQ(room.state()["modes"]["a"], shown);
      EXPECT_EQ(shown[timer], room.tick());
    }
    EXPECT_EQ(room.tick(), (11 * rate + 9) / 10 + (3 * rate + 9) / 10);
    EXPECT_EQ(room.state()["modes"]["a"], Json({{"status", "completed"}}));
  }
}

TEST(RoomModes, APausedModeShowsItsRemainingTicksAndKeepsItsEffects) {
  const StrollRoom room(R"("modes": [{"id": "a", "duration": 2, "effects": {"speed": 2}}])");
  room.start("a");
  room.step(5);
  room.tryTo(ModeAction::pause, "a");
  room.step(40);
  EXPECT_EQ(room.state()["modes"]["a"], Json({{"status", "paused"}, {"remaining", 15}}));
  EXPECT_EQ(room.walker().effects.speed, 2);
  room.tryTo(ModeAction::resume, "a");
  EXPECT_THAT(storyOfNext(room, 20), ElementsAre("1 resumed a", "15 completed a"));
}

TEST(RoomModes, AnEventCarriesItsModeAndSaysIfItWasPreempted) {
  const StrollRoom room(R"("modes": [{"id": "boss", "group": "main", "priority": 1, "duration": 60},
                                     {"id": "final-boss", "group": "main", "priority": 10, "duration": 90}])");
  room.start("boss");
  room.step(1);
  room.start("final-boss");
  EXPECT_EQ(Json(room.step(1)), Json::parse(R"([
    {"topic": "mode.cancelled", "tick": 2, "preempted": true, "mode": {"id": "boss", "status": "idle", "elapsed": 0}},
    {"topic": "mode.started", "tick": 2, "mode": {"id": "final-boss", "status": "running", "endsAt": 901, "elapsed": 0}}
  ])"));
  EXPECT_EQ(room.match->events()[0].mode, "boss");
  room.tryTo(ModeAction::pause, "final-boss");
  EXPECT_EQ(room.start("boss"), "mode_blocked");
}

TEST(RoomModes, TheHostCommandsThemWhereTheGameAllowsUntilTheRoundIsFinished) {
  const StrollRoom room(R"("roundSeconds": 1, "modes": [{"id": "open"}, {"id": "closed", "host": false},
    {"id": "buff", "scope": "entity"}, {"id": "gift", "scope": "entity", "host": true}])",
                        2);
  EXPECT_EQ(room.start("opne"), "unknown_mode");
  EXPECT_EQ(room.start("closed"), "forbidden");
  EXPECT_EQ(room.start("buff"), "forbidden");
  EXPECT_EQ(room.start("open"), "ok");
  EXPECT_EQ(room.start("gift"), "ok");
  EXPECT_EQ(room.start("gift"), "mode_active");
  EXPECT_EQ(withTopic(room.play(), "mode.started").size(), 3);
  EXPECT_EQ(room.start("open"), "mode_active");
  stepUntil(*room.match, Phase::finished);
  EXPECT_EQ(room.start("open"), "wrong_phase");
}

TEST(RoomModes, TimedTriggersCountFromTheStartOfPlayAndDoNotDrift) {
  const StrollRoom room(R"("modes": [{"id": "once", "at": 0.5}, {"id": "often", "every": 0.25, "duration": 0.1},
    {"id": "late", "at": 0.1, "every": 0.8, "duration": 0.1}, {"id": "first", "at": 0}])");
  const auto opening = room.play();
  EXPECT_THAT(modeStory(opening, room.tick()), ElementsAre("0 started first"));
  const Tick since = room.tick();
  EXPECT_THAT(modeStory(room.step(10, "mode.started"), since),
              ElementsAre("1 started late", "3 started often", "5 started once", "5 started often", "8 started often",
                          "9 started late", "10 started often"));
}

TEST(RoomModes, ATriggerThatIsRefusedIsSkipped) {
  const StrollRoom room(R"("modes": [{"id": "a", "every": 1, "duration": 0.5, "cooldown": 1}])");
  room.play();
  EXPECT_THAT(storyOfNext(room, 30), ElementsAre("10 started a", "15 completed a", "25 ready a", "30 started a"));
}

TEST(RoomModes, AnEventStartsAModeOnItsOwnTickAndCanBeNarrowedToOneMode) {
  const StrollRoom room(R"("modes": [{"id": "other", "on": "round.started", "duration": 0.1},
    {"id": "a", "on": ["stroll.waved", "game.goal"], "duration": 0.3},
    {"id": "b", "on": {"topic": "mode.completed", "mode": "a"}}])");
  const auto opening = room.play();
  EXPECT_THAT(modeStory(opening, room.tick()), ElementsAre("0 started other"));
  ASSERT_TRUE(room.match->act(playerNumbered(1), "wave"));
  EXPECT_THAT(storyOfNext(room, 9), ElementsAre("1 completed other", "1 started a", "4 completed a", "4 started b"));
}

TEST(RoomModes, AChainOfTriggersStartsEachModeAtMostOnceATick) {
  const StrollRoom room(R"("modes": [{"id": "a", "group": "g", "at": 0.1, "on": "mode.*"},
                                     {"id": "b", "group": "g", "on": "mode.*"}])");
  room.play();
  EXPECT_THAT(storyOfNext(room, 5), ElementsAre("1 started a", "1 cancelled a", "1 started b"));
}

TEST(RoomModes, AnEffectActsForExactlyItsDuration) {
  const StrollRoom room(R"("modes": [{"id": "double-score", "duration": 2, "every": 6, "effects": {"score": 2}}])");
  room.play();
  room.step(100);
  EXPECT_EQ(room.walker().score, 120);
}

TEST(RoomModes, EffectsStackAndEndCleanlyInAnyOrder) {
  const std::map<std::string, double> speeds{{"a", 1.1}, {"b", 0.3}, {"c", 3}};
  std::vector<std::string> order{"a", "b", "c"};
  do {
    const StrollRoom room(R"("modes": [{"id": "a", "effects": {"speed": 1.1, "grip": 0.5}},
      {"id": "b", "effects": {"speed": 0.3, "sight": 2}}, {"id": "c", "effects": {"speed": 3, "difficulty": "smart"}}])");
    for (const std::string& id : order) room.start(id);
    double expected = 1.1 * 0.3 * 3;
    for (const std::string& id : order) {
      EXPECT_NEAR(room.walker().effects.speed, expected, 1e-12);
      room.tryTo(ModeAction::complete, id);
      expected /= speeds.at(id);
    }
    EXPECT_EQ(save(room.walker().effects), save(Effects{}));
  } while (std::ranges::next_permutation(order).found);
}

TEST(RoomModes, StackedEffectsStopAtTheirLimitAndTheHighestPrioritySetsTheDifficulty) {
  const StrollRoom room(R"("modes": [{"id": "a", "priority": 1, "effects": {"speed": 8, "difficulty": "smart"}},
                                     {"id": "b", "effects": {"speed": 8, "difficulty": "dumb"}}])");
  room.start("a");
  room.start("b");
  EXPECT_EQ(room.walker().effects.speed, speedFactors.most);
  EXPECT_EQ(room.walker().effects.difficulty, Difficulty::smart);
}

TEST(RoomModes, EffectsReachTheirTeamAndThoseWhoComeLater) {
  const StrollRoom room(
      R"("teams": true, "modes": [{"id": "a", "effects": [{"score": 2}, {"team": "blue", "score": 5}]}])");
  room.play();
  room.start("a");
  room.join();
  room.step(1);
  EXPECT_EQ(room.walker(1).score, 2);
  EXPECT_EQ(room.walker(2).score, 10);
}

TEST(RoomModes, TheEndOfARoundCancelsThemAndTheNextStartsAfresh) {
  const StrollRoom room(R"("roundSeconds": 1, "modes": [{"id": "long", "at": 0, "effects": {"speed": 2}},
    {"id": "buff", "scope": "entity", "at": 0}, {"id": "cooling", "at": 0, "duration": 0.1, "cooldown": 900},
    {"id": "too-late", "at": 1}])");
  room.play();
  EXPECT_THAT(storyOfNext(room, 10), ElementsAre("1 completed cooling", "10 cancelled long", "10 cancelled buff"));
  EXPECT_EQ(room.match->events().back().topic, "round.finished");
  EXPECT_EQ(room.walker().effects.speed, 1);
  stepUntil(*room.match, Phase::lobby);
  EXPECT_EQ(room.state()["modes"]["cooling"], Json({{"status", "idle"}}));
  EXPECT_EQ(withTopic(room.play(), "mode.started").size(), 3);
}

TEST(Buffs, EachEntityHasItsOwnTimerCooldownAndEffects) {
  const StrollRoom room(R"("modes": [{"id": "dash", "scope": "entity", "on": "stroll.waved", "duration": 1,
                                      "cooldown": 1, "effects": {"speed": 2}}])",
                        2);
  room.play();
  const Tick since = room.tick();
  const auto wave = [&](int seat, Tick ticks) {
    EXPECT_TRUE(room.match->act(playerNumbered(seat), "wave"));
    return room.step(ticks, "mode.started");
  };
  EXPECT_EQ(wave(1, 12).at(0)["entity"], room.idOf(1));
  EXPECT_TRUE(wave(1, 1).empty());
  EXPECT_EQ(wave(2, 1).at(0)["entity"], room.idOf(2));
  EXPECT_EQ(room.walker(1).effects.speed, 1);
  EXPECT_EQ(room.walker(2).effects.speed, 2);
  const Json entities = room.state()["entities"];
  EXPECT_EQ(entities[room.idOf(1)]["modes"]["dash"], Json({{"status", "completed"}, {"readyAt", since + 21}}));
  EXPECT_EQ(entities[room.idOf(2)]["modes"]["dash"], Json({{"status", "running"}, {"endsAt", since + 24}}));
  room.step(20);
  EXPECT_FALSE(room.state()["entities"][room.idOf(2)].contains("modes"));
}

TEST(Buffs, EachEntityHasItsOwnGroups) {
  const StrollRoom room(R"("modes": [{"id": "slow", "scope": "entity", "group": "pace", "at": 0},
                                     {"id": "fast", "scope": "entity", "group": "pace", "on": "stroll.waved"}])",
                        2);
  room.play();
  ASSERT_TRUE(room.match->act(playerNumbered(1), "wave"));
  EXPECT_THAT(storyOfNext(room, 1), ElementsAre("1 cancelled slow", "1 started fast"));
  EXPECT_EQ(room.state()["entities"][room.idOf(2)]["modes"], Json::parse(R"({"slow": {"status": "running"}})"));
}

TEST(Buffs, TheirEventsReachOnlyThoseWhoSeeTheEntity) {
  const StrollRoom room(R"("sight": 1, "modes": [{"id": "dash", "scope": "entity", "on": "stroll.waved"}])", 2);
  room.play();
  room.walk(1, {1, 0});
  room.step(20);
  ASSERT_TRUE(room.match->act(playerNumbered(1), "wave"));
  room.step(1);
  const Event& started = room.match->events().back();
  ASSERT_EQ(started.topic, "mode.started");
  EXPECT_TRUE(room.match->sees(room.match->viewOf(playerNumbered(1)), started));
  EXPECT_FALSE(room.match->sees(room.match->viewOf(playerNumbered(2)), started));
}

TEST(Buffs, ALeaversAreCancelledAndDoNotPassToTheNextInTheSlot) {
  const StrollRoom room(R"("modes": [{"id": "dash", "scope": "entity", "at": 0, "effects": {"speed": 2}}])", 2);
  room.play();
  room.match->leave(playerNumbered(1));
  room.join();
  EXPECT_THAT(storyOfNext(room, 2), ElementsAre("1 cancelled dash"));
  EXPECT_EQ(room.walker(2).effects.speed, 2);
  EXPECT_EQ(room.walker(3).effects.speed, 1);
}

}  // namespace gamekeeper::testing
