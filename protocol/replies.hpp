// The messages that answer a request. Each takes the request's id as JSON, or nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/core/ids.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

struct Game;

struct Welcome {
  std::string_view room;
  const Game* game = nullptr;
  /// None for a spectator.
  PlayerId player = PlayerId::none;
  std::string_view token;
  std::int64_t epoch = 0;
  bool missed = false;
};

std::string welcomeReply(std::string_view id, const Welcome& welcome);
std::string okReply(std::string_view id);
std::string errorReply(std::string_view id, const Error& error);
/// Inside a room it carries the last tick, for setting a client's clock.
std::string pongReply(std::string_view id, std::optional<Tick> tick, bool paused = false);
std::string redirectReply(std::string_view id, std::string_view url);

}  // namespace gamekeeper
