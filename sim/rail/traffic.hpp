// What one carriage can expect of the others, from the positions and speeds that every player sees.
#pragma once

#include <array>
#include <limits>

#include "sim/rail/railway.hpp"
#include "sim/rail/routes.hpp"

namespace gamekeeper {

/// Time is counted in steps, each as long as the carriage takes over a tile at its top speed. Every rival is expected
/// to take its best route to the token.
class Traffic {
 public:
  /// How far ahead rivals are followed.
  static constexpr int mostSteps = 44;

  /// Where a rival is expected to be.
  struct Forecast {
    Tile from = noTile;
    Arrival to{.tile = noTile};
    /// The tiles to that waypoint, with what it loses in gathering speed.
    double ahead = 0;
  };

  /// For a carriage that is on a waypoint. The routes lead to the token.
  Traffic(const Railway& railway, const Routes& routes, const Carriage& own);

  /// The rival that is quickest to the token, or null if there are no rivals.
  const Carriage* taker() const { return taker_; }
  /// When that rival reaches the token's waypoint.
  double stepsUntilTaken() const { return stepsUntilTaken_; }
  /// How that rival gets there.
  Arrival takersArrival() const;
  /// That rival on a step from 1 to `mostSteps`.
  const Forecast& takerOn(int step) const { return paths_[0][static_cast<std::size_t>(step - 1)]; }
  /// Whether coming to that waypoint on that step, from 1, would meet a rival head-on or from the side.
  bool meets(Arrival arrival, int step) const;

 private:
  static constexpr std::size_t mostNeighbours = 3;
  using Path = std::array<Forecast, mostSteps>;

  void follow(const CarriageModel& model, const Carriage& own, const Carriage& rival);

  const Routes& routes_;
  Tile token_;
  double stepsUntilTaken_ = std::numeric_limits<double>::infinity();
  const Carriage* taker_ = nullptr;
  /// Of the quickest rival, and then of the nearest others.
  std::array<Path, 1 + mostNeighbours> paths_;
  std::size_t followed_ = 0;
};

}  // namespace gamekeeper
