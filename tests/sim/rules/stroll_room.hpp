// A room of the `stroll` rule set, for tests of what every rule set shares.
#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "tests/support/games.hpp"

namespace gamekeeper::testing {

/// The members of a game file, written as JSON without the braces, with `rules` added and ten ticks to a second.
inline Json strollFile(const std::string& members) {
  Json file = {{"rules", "stroll"}, {"tickRate", 10}};
  file.update(Json::parse("{" + members + "}"));
  return file;
}

template <class T>
std::string_view codeOf(const Result<T>& result) {
  return result ? "ok" : result.error().code;
}

inline PlayerId playerNumbered(int number) { return static_cast<PlayerId>(number); }

struct StrollRoom {
  explicit StrollRoom(const std::string& members, int people = 1) : match(matchOf(gameFrom(strollFile(members)))) {
    for (int person = 0; person < people; ++person) join();
  }

  PlayerId join() const { return match->join({}).value(); }
  /// Gives the events up to the first tick of play.
  std::vector<Json> play() const {
    EXPECT_TRUE(match->start());
    return stepUntil(*match, Phase::playing);
  }
  std::vector<Json> step(Tick ticks, const std::string& topics = "*") const {
    return withTopic(stepTimes(*match, ticks), topics);
  }
  std::string_view tryTo(ModeAction action, std::string_view mode) const {
    return codeOf(match->commandMode(action, mode));
  }
  std::string_view start(std::string_view mode) const { return tryTo(ModeAction::start, mode); }
  void walk(int number, Vec2 course) const { match->steer(playerNumbered(number), {.course = course}); }

  Tick tick() const { return match->stage().tick; }
  Json state() const { return stateFor(*match); }
  const Entity& walker(int number = 1) const {
    return match->stage().world[match->findPlayer(playerNumbered(number))->entity];
  }
  /// The walker's id, as clients see it.
  std::string idOf(int number) const { return std::to_string(walker(number).id.generation); }

  std::unique_ptr<Match> match;
};

}  // namespace gamekeeper::testing
