// Reads the fields of every request but `input`. Keys that it does not know are ignored, as a newer client's may be.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/backlog.hpp"
#include "protocol/envelope.hpp"
#include "protocol/motion.hpp"
#include "protocol/subscriptions.hpp"
#include "sim/modes/mode_action.hpp"
#include "sim/rules/match.hpp"

namespace gamekeeper {

/// Which game or room a `join`, `create`, `watch` or `resume` is for.
struct Destination {
  /// Either may be empty, but not both.
  std::string game;
  /// In upper case.
  std::string room;
  /// A JWT, and for `watch` the admin token. Either may be empty.
  std::string auth;
  std::string admin;
};

/// A request for a place in a room.
struct Entry {
  RequestType type = RequestType::join;
  Applicant applicant;
  Subscriptions subscriptions;
  MotionForm motion = MotionForm::patch;
  /// For `watch`: whether the admin token came with it.
  bool isAdmin = false;
  /// For `create`.
  Choices choices;
  bool isPublic = false;
  /// For `resume`.
  std::string token;
  std::optional<EventNumber> after;
};

/// A request from inside a room.
struct Command {
  /// For `action` and `mode`.
  std::string name;
  /// An action's, as JSON, or empty.
  std::string data;
  ModeAction modeAction{};
  Topics topics;
  Difficulty difficulty{};
  std::optional<Team> team;
  /// For `minds`.
  bool on = false;
};

/// People read codes aloud, and paste them with spaces and in any letter case.
std::string roomCode(std::string typed);

Result<Destination> readDestination(RequestType type, std::string_view text);
Result<Entry> readEntry(RequestType type, std::string_view text, const Game& game);
Result<Command> readCommand(RequestType type, std::string_view text, const Game& game);

/// A token starts with its room's code and this, so that a resume is routed without a table.
inline constexpr char tokenSeparator = '.';

}  // namespace gamekeeper
