// A match, its broadcast and some clients, with no network between them.
#pragma once

#include <gtest/gtest.h>

#include <list>

#include "protocol/broadcast.hpp"
#include "protocol/limits.hpp"
#include "tests/harness/mirror.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {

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
  /// The topics that it ought to get without a view radius, worked out apart from the broadcast.
  std::vector<std::string> due;
};

struct Studio {
  explicit Studio(const GamePtr& game, std::uint64_t seed = 1, Tick keepTicks = 10'000)
      : match(matchOf(game, seed)),
        world(encodeWorld(*game)),
        broadcast(*match, world, keepTicks, [this](const Event& event) {
          return std::ranges::any_of(listeners, [&](const Listener& each) { return each.feed.wants(event); });
        }) {}

  Listener& add(PlayerId player, MotionForm form = MotionForm::patch) {
    Listener& listener = listeners.emplace_back(player);
    listener.feed.setMotion(form);
    EXPECT_TRUE(listener.feed.subscriptions().set({{"*"}}, true));
    return listener;
  }
  Listener& join(MotionForm form = MotionForm::patch) { return add(match->join({}).value(), form); }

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

inline Input randomInput(Random& random) {
  Input input;
  input.move = static_cast<Direction>(random.below(4));
  input.course = unitVector(random.between(0, tau));
  input.throttle = random.unit();
  input.steer = random.between(-1, 1);
  input.turn = static_cast<Turn>(random.below(3));
  return input;
}

/// Clients come, go, drop, fall behind and play, in either motion form.
inline void meddle(Studio& studio, Random& random) {
  Match& match = *studio.match;
  const auto form = static_cast<MotionForm>(random.below(2));
  if (random.chance(0.02)) studio.add(PlayerId::none, form);
  if (random.chance(0.08)) {
    if (const auto player = match.join({.name = "\"Ann\"\n", .data = R"({"skin":1})"})) studio.add(*player, form);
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

}  // namespace gamekeeper::testing
