#include "protocol/broadcast.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <list>

#include "protocol/limits.hpp"
#include "tests/harness/mirror.hpp"
#include "tests/support/games.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

/// A client with no network between it and the broadcast.
struct Listener final : Outbox, Mirror {
  explicit Listener(PlayerId player) : feed(player) {}

  void send(std::string_view message) override {
    ++messages;
    if (auto whole = take(message)) last = std::move(*whole);
  }
  std::size_t unsent() const override { return backedUp ? backedUpBytes : 0; }

  bool resume() {
    away = false;
    take(R"({"type":"welcome"})");
    return feed.restart(events.empty() ? 0 : events.back().at("n").get<EventNumber>());
  }

  Feed feed;
  bool away = false;
  bool backedUp = false;
  int messages = 0;
  Json last;
  /// The topics that it ought to get, worked out apart from the broadcast.
  std::vector<std::string> due;
};

struct Studio {
  explicit Studio(const GamePtr& game, std::uint64_t seed = 1, Tick keepTicks = 10'000)
      : match(matchOf(game, seed)), world(encodeWorld(*game)), broadcast(*match, world, keepTicks) {}

  Listener& add(PlayerId player) {
    Listener& listener = listeners.emplace_back(player);
    EXPECT_TRUE(listener.feed.subscriptions().set({{"*"}}, true));
    return listener;
  }
  Listener& join() { return add(match->join({}).value()); }

  void tick(int times = 1) {
    for (; times > 0; --times) {
      match->step();
      broadcast.update();
      for (Listener& listener : listeners) {
        for (const Event& event : match->events()) {
          if (match->sees(match->viewOf(listener.feed.player()), event)) listener.due.push_back(event.topic);
        }
        listener.away ? broadcast.skip(listener.feed) : broadcast.write(listener.feed, listener);
      }
    }
  }

  std::unique_ptr<Match> match;
  WorldParts world;
  Broadcast broadcast;
  std::list<Listener> listeners;
};

GamePtr strollWith(Json file = Json::object()) {
  file.merge_patch({{"rules", "stroll"}, {"countdownSeconds", 0}, {"lobbySeconds", file.value("lobbySeconds", 0)}});
  return gameFrom(file);
}

Input randomInput(Random& random) {
  Input input;
  input.move = static_cast<Direction>(random.below(4));
  input.course = unitVector(random.between(0, tau));
  input.throttle = random.unit();
  input.steer = random.between(-1, 1);
  input.turn = static_cast<Turn>(random.below(3));
  return input;
}

void meddle(Studio& studio, Random& random) {
  Match& match = *studio.match;
  if (random.chance(0.02)) studio.add(PlayerId::none);
  if (random.chance(0.08)) {
    if (const auto player = match.join({.name = "\"Ann\"\n", .data = R"({"skin":1})"})) studio.add(*player);
  }
  studio.listeners.remove_if([&](Listener& listener) {
    const PlayerId player = listener.feed.player();
    if (random.chance(0.03)) listener.backedUp = !listener.backedUp;
    if (random.chance(0.01)) listener.feed.askForSnapshot();
    if (random.chance(0.03)) {
      listener.away = !listener.away;
      if (!listener.away) listener.resume();
      if (player != PlayerId::none) match.setConnected(player, !listener.away);
    }
    if (player == PlayerId::none) return random.chance(0.02);
    if (random.chance(0.2)) match.steer(player, randomInput(random));
    const auto& actions = match.game().outline().actions;
    if (!actions.empty() && random.chance(0.05)) std::ignore = match.act(player, actions.front());
    if (!random.chance(0.01)) return false;
    match.leave(player);
    return true;
  });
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
