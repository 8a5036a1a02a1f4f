// A room with a script and one player, in play.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/games.hpp"

namespace gamekeeper::testing {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// A sandbox whose players start on (1, 1). Column 9 is wall but for its bottom row.
inline Json yardFile(const Json& changes = Json::object()) {
  Json file = R"({
    "rules": "sandbox", "script": "rules.lua", "lobbySeconds": 0, "countdownSeconds": 0, "resultsSeconds": 0,
    "map": ["##############", "#P.......#...#", "#........#...#", "#............#", "##############"],
    "modes": [{"id": "boss", "duration": 0.1}, {"id": "buff", "scope": "entity", "host": true, "duration": 1, "effects": {"score": 2}}]
  })"_json;
  file.merge_patch(changes);
  return file;
}

inline GamePtr yardWith(const std::string& script, const Json& changes = Json::object()) {
  return gameFrom(yardFile(changes), {{"rules.lua", script}});
}

inline const Json asRace = R"({"rules": "race", "bots": 1, "roadId": "ring", "map": {
  "points": [[0, 0], [200, 0], [400, 0], [400, 200], [200, 200], [0, 200]], "closed": true}})"_json;
inline const Json asHunt = R"({"rules": "hunt", "bots": 1, "fog": false,
  "map": ["H.............", "#############.", "S............."]})"_json;
inline const Json asRail =
    R"({"rules": "rail", "bots": 1, "map": ["........", ".######.", ".######.", "........"]})"_json;

struct ScriptedRoom {
  explicit ScriptedRoom(const std::string& script, const Json& changes = Json::object())
      : match(matchOf(yardWith(script, changes))), player(match->join({.name = "Ada"}).value()) {
    events = stepUntil(*match, Phase::playing);
  }

  ScriptedRoom& step(Tick ticks = 1) {
    for (Json& event : stepTimes(*match, ticks)) events.push_back(std::move(event));
    return *this;
  }
  Json state() const { return stateFor(*match, player); }
  Json custom(const std::string& key) const { return state()["custom"][key]; }
  const Entity& me() const { return match->stage().world[match->findPlayer(player)->entity]; }

  std::unique_ptr<Match> match;
  PlayerId player;
  std::vector<Json> events;
};

/// What ends the room within its first two seconds of play, or "survived".
inline std::string failureOf(const std::string& script, const Json& changes = Json::object()) try {
  ScriptedRoom(script, changes).step(40);
  return "survived";
} catch (const ScriptFailure& failure) {
  return failure.what();
}

/// A script that runs this once, as play begins, with `me` as the player's entity.
inline std::string atStart(const std::string& body) {
  return "function game.onRoundStart(ctx) local me = ctx.room.players()[1].entity " + body + " end";
}

}  // namespace gamekeeper::testing
