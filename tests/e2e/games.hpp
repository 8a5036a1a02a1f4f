// Small games for end-to-end tests, and the requests that enter them.
#pragma once

#include <string>

#include "tests/harness/mirror.hpp"

namespace gamekeeper::testing {

/// A hunt in which nothing happens unless the test makes it: no bots, a long lobby and a long round.
inline Json quietHunt(const Json& changes = Json::object()) {
  Json game = R"({
    "rules": "hunt", "map": ["H.......#.......", "........#.......", "...............S"], "tickRate": 50,
    "seats": 4, "bots": 0, "lobbySeconds": 600, "countdownSeconds": 0, "roundSeconds": 600,
    "modes": [{"id": "boss", "duration": 600}, {"id": "flash", "duration": 0.02}]
  })"_json;
  game.merge_patch(changes);
  return game;
}

inline Json typed(const std::string& type, Json fields = Json::object()) {
  fields["type"] = type;
  return fields;
}

inline Json joinGame(const std::string& game = "quiet", Json fields = Json::object()) {
  fields["game"] = game;
  return typed("join", fields);
}

inline Json createGame(const std::string& game = "quiet", Json fields = Json::object()) {
  fields["game"] = game;
  return typed("create", fields);
}

inline Json toRoomOf(const Mirror& other, const std::string& type = "join", Json fields = Json::object()) {
  fields["room"] = other.welcome.at("room");
  return typed(type, fields);
}

inline Json modeCommand(const std::string& action, const std::string& mode) {
  return typed("mode", {{"action", action}, {"mode", mode}});
}

}  // namespace gamekeeper::testing
