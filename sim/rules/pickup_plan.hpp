// A game file's `pickups`: where each lies and what it gives.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/content/document.hpp"
#include "sim/core/disc_tree.hpp"
#include "sim/core/world.hpp"

namespace gamekeeper {

struct Game;
class GameFile;

inline constexpr std::size_t mostPickups = 10000;

struct PlannedPickup {
  std::string kind;
  Disc disc;
  double points = 0;
  /// The mode that it starts, as an index into the game's.
  std::optional<std::size_t> mode;
  /// Seconds until it is back. With none, it is gone for the round.
  std::optional<double> respawn;
  /// The only team that can take it.
  std::optional<Team> team;
};

struct PickupPlan {
  std::vector<PlannedPickup> pickups;
  /// Of their discs, in the same order.
  DiscTree tree;
};

/// The game has its rule set and its modes already.
PickupPlan readPickups(GameFile& file, const Game& game);

}  // namespace gamekeeper
