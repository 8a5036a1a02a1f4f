// What one bot or NPC is thinking, in the words that every kind of AI shares.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/core/facts.hpp"
#include "sim/grid/route.hpp"
#include "sim/grid/sight.hpp"

namespace gamekeeper {

struct SeekerMemory;

/// Worked out on request from what the AI keeps anyway. Its texts are literals, or belong to the game.
struct Mind {
  static constexpr std::size_t longestPath = 64;
  /// How many steps of a walk on a board are foreseen.
  static constexpr int foresight = 128;

  /// What decides. It stays empty for an entity that has no mind.
  std::string_view brain;
  std::string_view state;
  std::string_view behaviour;
  /// With the modes' effects.
  std::optional<Sight> sight;
  EntityId target;
  std::optional<Cell> lastSeen;
  std::optional<Vec2> goal;
  /// Whether it has no way to the goal.
  bool unreachable = false;
  /// It leaves out where the entity is. Add to it with `passThrough`.
  std::vector<Vec2> path;
  std::vector<Vec2> threats;
  std::optional<CellBox> area;
  std::optional<double> wantedSpeed;
  /// Numbers, flags and words.
  Facts details;

  /// Takes the sighting, if there is one.
  void recall(const SeekerMemory& memory);
  /// Extends the path, unless it is full. Of a straight run only the ends are kept.
  void passThrough(Vec2 place);
  /// Sets the goal, and the path to a shortest walk there. A copy of the walker's route saves the search.
  void walk(const Board& board, Cell from, Cell to, Route route);
};

}  // namespace gamekeeper
