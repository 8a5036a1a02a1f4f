// What a game file sets for a sandbox. Rooms share it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/rules/bots.hpp"
#include "sim/rules/grid_map.hpp"

namespace gamekeeper::sandbox {

inline constexpr std::string_view doorKind = "door";
inline constexpr std::string_view doorOpenedTopic = "door.opened";
inline constexpr std::string_view doorClosedTopic = "door.closed";
inline constexpr std::string_view caughtTopic = "sandbox.caught";
inline constexpr std::string_view lureTopic = "sandbox.lure";

enum class Action : std::uint8_t { door, lure };
constexpr auto namesOf(Action /*tag*/) { return words("door", "lure"); }

/// How one of the map's doors works.
struct DoorRule {
  /// What its entity can be found by.
  std::string id;
  /// Players cannot work it.
  bool locked = false;
  /// It opens for any player who comes beside it.
  bool automatic = false;
  /// With none, it stays open.
  std::optional<double> closeAfterSeconds;
  /// It is open just while this mode is active: an index into the game's.
  std::optional<std::size_t> openWhile;
};

struct LureSettings {
  double cooldownSeconds = 10;
  double durationSeconds = 6;
  /// How far ahead it lands, in cells, unless something is in the way.
  double distance = 4;
};

struct Settings {
  explicit Settings(GameFile& file);

  GridMap map;
  /// At least one. They are taken in turn.
  std::vector<Cell> spawns;
  /// In the order of the map's doors.
  std::vector<DoorRule> doors;
  Bots bots;
  /// In cells a second.
  double speed;
  bool fog;
  Sight sight;
  Cone cone;
  LureSettings lure;
  /// How long NPCs leave a player alone who has been caught, or has joined during play.
  double safeSeconds;
  OptionId roundSeconds;
  Outline outline;
};

}  // namespace gamekeeper::sandbox
