// The quickest way to one tile from everywhere on a track, planned over tile and heading.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/rail/carriage.hpp"

namespace gamekeeper {

/// What turning back costs a carriage of this model, as the whole tiles that it could have driven instead.
int crashCostOf(const CarriageModel& model);

/// Where a route may turn back: only where it must, or also by choosing nothing at a T-junction.
enum class TurnBack : std::uint8_t { atDeadEnds, anywhereItCan };

/// From one waypoint to the next.
struct RouteStep {
  /// `straight` where it crashes and turns back.
  Turn turn = Turn::straight;
  Approach to;
  /// In tiles.
  int cost = 1;
  bool turnsBack = false;
};

/// One plan serves every carriage, wherever a wrong branch or a collision leaves it.
class Routes {
 public:
  /// The track must outlive it. It has no goal yet.
  Routes(const Track& track, int crashCost, TurnBack turnBack = TurnBack::atDeadEnds)
      : track_(&track), crashCost_(crashCost), turnBack_(turnBack) {}

  /// Takes time in proportion to the track, unless that is the goal already.
  void planTo(Tile goal);

  const Track& track() const { return *track_; }
  int crashCost() const { return crashCost_; }
  /// In tiles, from that waypoint to the goal's.
  int costFrom(Approach arrival) const { return costs_[arrival.index()]; }
  /// The first of the route from that waypoint. Ties go to the earlier of `forEachStep`.
  RouteStep bestStep(Approach arrival) const;

  /// Visits the steps that a route may take from a waypoint: straight, left, right and back.
  void forEachStep(Approach arrival, auto visit) const {
    for (const Turn turn : track_->waysOn(arrival)) visit(RouteStep{turn, track_->after(arrival, turn)});
    if (turnsBackAt(arrival)) visit(RouteStep{Turn::straight, track_->back(arrival), 1 + crashCost_, true});
  }

 private:
  bool turnsBackAt(Approach arrival) const {
    const Ways ways = track_->waysOn(arrival);
    return ways.isDeadEnd() || (turnBack_ == TurnBack::anywhereItCan && ways.isTJunction());
  }

  const Track* track_;
  int crashCost_;
  TurnBack turnBack_;
  Tile goal_ = noTile;
  /// By Approach.
  std::vector<std::int32_t> costs_;
};

}  // namespace gamekeeper
