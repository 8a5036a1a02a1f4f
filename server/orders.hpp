// Everything that a room tells its match between ticks, as data, so that it can be recorded and given again.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "sim/rules/match.hpp"

namespace gamekeeper {
namespace orders {

/// The new player is the last of the match's.
struct Join {
  Applicant applicant;
};

struct Leave {
  PlayerId player{};
};

struct SetConnected {
  PlayerId player{};
  bool connected = false;
};

struct Steer {
  PlayerId player{};
  Input input;
};

struct Act {
  PlayerId player{};
  std::string name;
  std::string data;
};

struct Start {};

struct CommandMode {
  ModeAction action{};
  std::string mode;
  Commander commander{};
};

struct SetDifficulty {
  Difficulty difficulty{};
  std::optional<Team> team;
};

}  // namespace orders

using Order = std::variant<orders::Steer, orders::Join, orders::Leave, orders::SetConnected, orders::Act, orders::Start,
                           orders::CommandMode, orders::SetDifficulty>;

/// An order's player must have a seat. One that is refused may still have changed the match, through its script.
Result<> carryOut(Match& match, const Order& order);

}  // namespace gamekeeper
