#include "protocol/broadcast.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "protocol/limits.hpp"
#include "tests/protocol/studio.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

GamePtr strollWith(Json file = Json::object()) {
  file.merge_patch({{"rules", "stroll"}, {"countdownSeconds", 0}, {"lobbySeconds", file.value("lobbySeconds", 0)}});
  return gameFrom(file);
}

}  // namespace

class BroadcastOf : public ::testing::TestWithParam<const char*> {};

TEST_P(BroadcastOf, ASnapshotPlusPatchesIsAFreshSnapshotAndEventsComeOnceInOrder) {
  Json file = Json::parse(GetParam());
  file.merge_patch(R"({"tickRate": 10, "lobbySeconds": 0.5, "countdownSeconds": 0.3, "resultsSeconds": 0.5, "modes": [
    {"id": "bright", "duration": 1, "cooldown": 0.5, "every": 2, "effects": {"sight": 2, "score": 1.5}}]})"_json);
  const GamePtr game = gameFrom(file);
  checkProperty(4, [&](std::uint64_t seed) {
    Random random(seed);
    Studio studio(game, seed);
    for (int tick = 0; tick < 150; ++tick) {
      meddle(studio, random);
      studio.tick();
      for (const Listener& listener : studio.listeners) {
        if (listener.away || listener.backedUp) continue;
        RC_ASSERT(Json::diff(listener.state, stateFor(*studio.match, listener.feed.player())).dump() == "[]");
        const bool eventsFollow = listener.last["type"] == "snapshot" && listener.tick == studio.match->stage().tick;
        RC_ASSERT(eventsFollow || listener.topics() == listener.due);
      }
    }
  });
}

INSTANTIATE_TEST_SUITE_P(
    EachRuleSet, BroadcastOf,
    ::testing::Values(
        R"({"rules": "stroll", "bots": 2, "sight": 0.6, "roundSeconds": 4, "pickups": [{"at": [1, 0], "points": 5, "respawn": 1}]})",
        R"({"rules": "hunt", "bots": 2, "roundSeconds": 6, "map": ["H.....#.....", ".##.#...##..", "....#.~.#...", ".##...#....S"]})",
        R"({"rules": "sandbox", "bots": 2, "roundSeconds": 6, "fog": true, "sight": 4, "map": ["PD....#.....", ".##.#...##..", "....#.~.#...", ".##...d....P"],
            "pickups": [{"at": [[3, 0], [9, 2]], "respawn": 1}], "npcs": [{"strategy": "guard", "touch": {"catch": true}}, {"strategy": "flee", "touch": {"vanish": 1}}]})",
        R"({"rules": "race", "seats": 3, "bots": 2, "map": [[0, 0], [60, 0], [120, 0]]})"),
    [](const auto& each) { return Json::parse(each.param)["rules"].template get<std::string>(); });

TEST(Broadcast, ATickWithNothingToSayIsNotSentAndAnAckIsSomething) {
  Studio studio(strollWith({{"lobbySeconds", 100}}));
  Listener& listener = studio.join();
  studio.tick(2);
  const int before = listener.messages;
  studio.tick(20);
  EXPECT_EQ(listener.messages, before);
  listener.feed.acknowledge(5);
  listener.feed.acknowledge(6);
  studio.tick();
  EXPECT_EQ(listener.last, (Json{{"type", "tick"}, {"tick", 23}, {"ack", 6}}));
}

TEST(Broadcast, ACrowdedRoomAndAFloodOfEventsComeInParts) {
  Studio studio(strollWith({{"bots", 2000}}));
  Listener& listener = studio.join();
  studio.tick(4);
  for (int wave = 0; wave < 3000; ++wave) ASSERT_TRUE(studio.match->act(listener.feed.player(), "wave"));
  studio.tick();
  EXPECT_GE(listener.splitMessages, 2);
  EXPECT_EQ(listener.state, stateFor(*studio.match, listener.feed.player()));
  EXPECT_EQ(listener.topics(), listener.due);
}

TEST(CompactMotion, IsStepsInWholeNumbersAndLeavesTheRestToThePatch) {
  Studio studio(strollWith({{"seats", 3}}));
  Listener& plain = studio.join();
  Listener& compact = studio.join(MotionForm::compact);
  Listener& third = studio.join();
  studio.tick(5);
  studio.match->steer(plain.feed.player(), {.course = {1, 0}});
  studio.match->steer(third.feed.player(), {.course = {0, -1}});
  studio.tick();
  EXPECT_EQ(compact.last["motion"], R"([1, 5, 0, 0, 100, 2, 0, -5, 0, 100])"_json);
  EXPECT_THAT(compact.last["patch"]["entities"]["1"].dump(), ::testing::MatchesRegex(R"(\{"score":[0-9]+\})"));
  EXPECT_FALSE(plain.last.contains("motion"));
  EXPECT_EQ(compact.state["entities"], plain.state["entities"]);
}

TEST(CompactMotion, ComesInPartsInACrowd) {
  Studio studio(strollWith({{"bots", 6000}}));
  Listener& listener = studio.join(MotionForm::compact);
  studio.tick(5);
  EXPECT_GT(listener.last["motion"].dump().size(), largestMessageBytes);
  EXPECT_EQ(listener.state, stateFor(*studio.match, listener.feed.player()));
}

TEST(CompactMotion, NumbersTooLargeToAddToExactlyGoInThePatch) {
  Studio studio(strollWith());
  Listener& listener = studio.join(MotionForm::compact);
  studio.tick(5);
  for (const double course : {1e13, 3.7e14, 1.3e15, -1.3e15, -3.7e14, 1.0, 1.0}) {
    studio.match->steer(listener.feed.player(), {.course = {course, 0}});
    studio.tick();
    EXPECT_EQ(listener.state, stateFor(*studio.match, listener.feed.player()));
  }
  EXPECT_TRUE(listener.last.contains("motion"));
}

TEST(CompactMotion, IsKeptInACheckpoint) {
  Studio studio(strollWith({{"bots", 1}}));
  Listener& listener = studio.join(MotionForm::compact);
  studio.tick(5);
  const std::string bytes = save(listener.feed);
  listener.feed = Feed();
  ASSERT_TRUE(restore(listener.feed, bytes));
  listener.resume();
  studio.tick(2);
  EXPECT_TRUE(listener.last.contains("motion"));
}

TEST(Broadcast, AnEventThatNobodyWantsIsNotKeptButHasItsNumber) {
  Studio studio(strollWith());
  Listener& listener = studio.join();
  studio.tick(5);
  const EventNumber last = listener.events.back()["n"];
  const std::size_t savedBytes = save(studio.broadcast).size();
  for (const bool wanted : {false, true}) {
    ASSERT_TRUE(listener.feed.subscriptions().set({{"stroll.*"}}, wanted));
    ASSERT_TRUE(studio.match->act(listener.feed.player(), "wave"));
    studio.tick();
    EXPECT_EQ(save(studio.broadcast).size() > savedBytes, wanted);
  }
  EXPECT_EQ(listener.events.back()["n"], last + 2);
}

TEST(Broadcast, AResumeSaysMissedOnlyWhenOneOfItsOwnEventsIsForgotten) {
  Studio studio(strollWith(), 1, 10);
  Listener& waver = studio.join();
  Listener& other = studio.join();
  studio.tick(5);
  ASSERT_TRUE(other.feed.subscriptions().set({{"stroll.*"}}, false));
  waver.away = other.away = true;
  ASSERT_TRUE(studio.match->act(waver.feed.player(), "wave"));
  studio.tick(20);
  ASSERT_TRUE(studio.match->act(waver.feed.player(), "wave"));
  studio.tick();
  EXPECT_TRUE(waver.resume());
  EXPECT_FALSE(other.resume());
  studio.tick(2);
  EXPECT_THAT(waver.topics(), ::testing::Contains("stroll.waved").Times(1));
}

TEST(Broadcast, AClientThatGetsNothingButSnapshotsStillGetsItsEventsAndAcks) {
  Studio studio(strollWith());
  Listener& listener = studio.join();
  for (int tick = 1; tick <= 6; ++tick) {
    listener.feed.askForSnapshot();
    listener.feed.acknowledge(tick);
    studio.tick();
  }
  EXPECT_EQ(listener.snapshots, 6);
  EXPECT_EQ(listener.ack, 6);
  EXPECT_EQ(listener.topics(), listener.due);
}

TEST(Broadcast, AResumeRepeatsWhatWasSentAndNeverArrived) {
  Studio studio(strollWith());
  Listener& listener = studio.join();
  studio.tick(5);
  listener.feed.acknowledge(9);
  studio.tick();
  listener.events.resize(1);
  listener.ack = 0;
  EXPECT_FALSE(listener.resume());
  studio.tick(2);
  EXPECT_EQ(listener.ack, 9);
  EXPECT_EQ(listener.topics(), listener.due);
}

TEST(Broadcast, AReaderThatFallsBehindTheBacklogIsToldOnItsSnapshot) {
  Studio studio(strollWith());
  Listener& listener = studio.join();
  studio.tick(5);
  listener.backedUp = true;
  for (std::size_t wave = 0; wave < largestBacklogBytes / 40; ++wave)
    ASSERT_TRUE(studio.match->act(listener.feed.player(), "wave"));
  studio.tick(2);
  listener.backedUp = false;
  studio.tick();
  EXPECT_EQ(listener.last["type"], "snapshot");
  EXPECT_EQ(listener.last["missed"], true);
}

}  // namespace gamekeeper::testing
