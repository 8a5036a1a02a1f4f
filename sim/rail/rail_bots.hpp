// How bots choose their way at a junction.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/core/difficulty.hpp"
#include "sim/rail/landmarks.hpp"
#include "sim/rail/traffic.hpp"

namespace gamekeeper {

/// How often a dumb bot takes a branch other than the best.
inline constexpr double wrongBranchChance = 0.45;

/// What one bot keeps from junction to junction.
struct RailBotMemory {
  /// The number of a token, and the age at which it first expected a rival to reach it.
  std::uint32_t token = 0;
  double rivalDue = 0;
  /// Whether that age has been put back already for a collision.
  bool rivalBlocked = false;
  /// Its carriage's crashes as of the last junction.
  int crashes = 0;

  void describe(auto& archive) { archive(token, rivalDue, rivalBlocked, crashes); }
};

/// Chooses for the bots of one railway. They share the plans for each token, which are a cache and are not saved.
class RailBots {
 public:
  /// The railway and the landmarks, which are of its track and model, must outlive it.
  RailBots(const Railway& railway, const Landmarks& landmarks);

  /// For RailwayObserver::atWaypoint: the carriage's choice, or none where there is no junction.
  std::optional<Turn> choose(const Carriage& carriage, Difficulty difficulty, RailBotMemory& memory, Random& random);
  /// The plan that a bot of that level goes by. It lasts until the token moves.
  const Routes& routesToToken(Difficulty difficulty) const;

 private:
  Turn wrongBranch(Approach junction, Random& random) const;
  Turn chooseAmongRivals(const Carriage& carriage, RailBotMemory& memory);
  bool areRivalsOnCourse(const Carriage& carriage, const RailTraffic& traffic, RailBotMemory& memory) const;

  const Railway& railway_;
  const Landmarks& landmarks_;
  mutable Routes routes_;
  /// A smart bot's, which turn back at a T-junction where that is quicker than going round.
  mutable Routes shortCuts_;
};

}  // namespace gamekeeper
