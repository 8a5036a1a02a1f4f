// What one carriage can expect of the others, from the positions and speeds that every player sees.
#pragma once

#include <array>
#include <limits>

#include "sim/rail/railway.hpp"
#include "sim/rail/routes.hpp"

namespace gamekeeper {

/// Time is counted in steps, each as long as the carriage takes over a tile at its top speed. Every rival is expected
/// to take its best route to the token.
class RailTraffic {
 public:
  /// How far ahead rivals are followed.
  static constexpr int mostSteps = 44;

  /// For a carriage that is on a waypoint. The routes lead to the token.
  RailTraffic(const Railway& railway, const Routes& routes, const Carriage& own);

  /// The rival that is quickest to the token, or null if there are no rivals.
  const Carriage* taker() const { return taker_; }
  /// When that rival reaches the token's waypoint.
  double stepsUntilTaken() const { return stepsUntilTaken_; }
  /// How that rival gets there.
  Approach takersArrival() const;
  /// Whether coming to that waypoint on that step, from 1, would meet a rival head-on or from the side.
  bool meets(Approach arrival, int step) const { return meetsFrom(0, arrival, step); }
  /// The same for the rivals other than the taker. There must be a taker.
  bool meetsBystander(Approach arrival, int step) const { return meetsFrom(1, arrival, step); }
  /// Whether a rival other than the taker is near enough to be followed.
  bool hasBystanders() const { return followed_ > 1; }

 private:
  /// Where a rival is expected to be.
  struct Forecast {
    Tile from = noTile;
    Approach to{.tile = noTile};
    /// The tiles to that waypoint, with what it loses in gathering speed.
    double ahead = 0;
  };

  static constexpr std::size_t mostNeighbours = 3;
  using Path = std::array<Forecast, mostSteps>;

  void follow(const CarriageModel& model, const Carriage& own, const Carriage& rival);
  bool meetsFrom(std::size_t firstPath, Approach arrival, int step) const;

  const Routes& routes_;
  Tile token_;
  double stepsUntilTaken_ = std::numeric_limits<double>::infinity();
  const Carriage* taker_ = nullptr;
  /// Of the quickest rival, and then of the nearest others.
  std::array<Path, 1 + mostNeighbours> paths_;
  std::size_t followed_ = 0;
};

}  // namespace gamekeeper
