// A game file's `npcs`: what each is, where it starts, and what its touch does.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/difficulty.hpp"
#include "sim/grid/cell.hpp"
#include "sim/rules/npc_strategies.hpp"

namespace gamekeeper {

struct Arena;
struct Game;
class GameFile;
enum class Manner : std::uint8_t;

/// In a game file, and alive in a room.
inline constexpr std::size_t mostNpcs = 10000;
inline constexpr Range npcSpeeds{0, 100, "cells a second"};

/// What happens to a player or a bot that an NPC touches, besides the event.
struct NpcTouch {
  double points = 0;
  /// The mode that it starts, as an index into the game's.
  std::optional<std::size_t> mode;
  /// The rule set says what being caught means.
  bool catches = false;
  /// The NPC is gone for that many seconds, and then starts afresh.
  std::optional<double> vanishSeconds;
  /// Until it can touch the same entity again.
  double cooldownSeconds = 1;

  bool harms() const { return catches || points < 0; }
};

/// One item of `npcs`.
struct Breed {
  std::string kind = "npc";
  /// What it can be found by. Where there are several, they are `id-1`, `id-2` and so on.
  std::string id;
  int count = 1;
  /// In cells a second.
  double speed = 3;
  double radius = 0.3;
  Manner manner{};
  std::optional<Difficulty> difficulty;
  /// Taken in turn. With none, each is drawn from the plan's haunts.
  std::vector<Vec2> places;
  /// Radians from +x toward +y.
  double heading = 0;
  /// An index into the plan's strategies. With none, it keeps its course.
  std::optional<std::uint32_t> strategy;
  Vec2 course;
  NpcTouch touch;
  /// For scripts: a behaviour's name, and a JSON object. Either may be empty. Clients get neither.
  std::string behaviour;
  std::string props;
};

struct NpcPlan {
  /// Null where the game can have no NPCs and works no doors.
  std::shared_ptr<const Arena> arena;
  /// Cells that the players can walk to, away from where they start if the map has room.
  std::vector<Cell> haunts;
  std::vector<StrategyPtr> strategies;
  std::vector<Breed> breeds;
};

/// The game has its rule set, its modes and its pickups already.
NpcPlan readNpcs(GameFile& file, const Game& game, std::span<const StrategyEntry> strategies);

}  // namespace gamekeeper
