#include "sim/rail/traffic.hpp"

#include <algorithm>
#include <span>

namespace gamekeeper {
namespace {

/// In tiles: how near a rival may be expected to come.
constexpr double berth = carriageLength + 0.05;

double lagOf(const Carriage& carriage, const CarriageModel& model) {
  return carriage.tuned(model).lagFrom(carriage.speed);
}

/// A rival's motion, in the steps of another carriage.
struct Closing {
  double tilesPerStep = 1;
  /// The tiles to its next waypoint, with what either carriage will lose in gathering speed.
  double ahead = 0;

  /// `ownLag` is from `lagOf`.
  Closing(const CarriageModel& model, const Carriage& own, double ownLag, const Carriage& rival) {
    // The bounds keep the sums finite when an effect holds either carriage still.
    tilesPerStep = std::clamp(rival.pace / std::max(own.pace, 1e-3), 1e-3, 10.0);
    ahead = rival.tilesAhead(model) - ownLag * tilesPerStep;
  }
};

struct Neighbour {
  /// Further than this, two carriages cannot meet within the steps that are followed.
  int distance = 2 * RailTraffic::mostSteps;
  const Carriage* carriage = nullptr;
};

}  // namespace

RailTraffic::RailTraffic(const Railway& railway, const Routes& routes, const Carriage& own)
    : routes_(routes), token_(railway.token().tile) {
  const Track& track = railway.track();
  std::array<Neighbour, mostNeighbours> nearest;
  const double ownLag = lagOf(own, railway.model());
  const Cell here = track.cellOf(own.to.tile);
  for (const Carriage& rival : railway.carriages()) {
    if (rival.entity == own.entity) continue;
    const Closing approach(railway.model(), own, ownLag, rival);
    const double steps = (approach.ahead + routes.costFrom(rival.to)) / approach.tilesPerStep;
    if (steps < stepsUntilTaken_) {
      stepsUntilTaken_ = steps;
      taker_ = &rival;
    }
    Neighbour seen{manhattan(here, track.cellOf(rival.to.tile)), &rival};
    if (seen.distance >= nearest.back().distance) continue;
    for (Neighbour& kept : nearest) {
      if (seen.distance < kept.distance) std::swap(seen, kept);
    }
  }
  if (taker_ != nullptr) follow(railway.model(), own, *taker_);
  for (const auto& [distance, rival] : nearest) {
    if (rival != nullptr && rival != taker_) follow(railway.model(), own, *rival);
  }
}

void RailTraffic::follow(const CarriageModel& model, const Carriage& own, const Carriage& rival) {
  const Closing approach(model, own, lagOf(own, model), rival);
  Forecast now{rival.from, rival.to, approach.ahead};
  for (Forecast& forecast : paths_[followed_++]) {
    now.ahead -= approach.tilesPerStep;
    while (now.ahead < 0) {
      const RouteStep step = routes_.bestStep(now.to);
      now = {now.to.tile, step.to, now.ahead + step.cost};
    }
    forecast = now;
  }
}

Approach RailTraffic::takersArrival() const {
  Approach arrival = taker_->to;
  while (arrival.tile != token_) arrival = routes_.bestStep(arrival).to;
  return arrival;
}

bool RailTraffic::meetsFrom(std::size_t firstPath, Approach arrival, int step) const {
  if (step > mostSteps) return false;
  const Tile behind = routes_.track().back(arrival).tile;
  return std::ranges::any_of(std::span(paths_).first(followed_).subspan(firstPath), [&](const Path& path) {
    const auto index = static_cast<std::size_t>(step - 1);
    const auto& [from, to, ahead] = path[index];
    const bool near =
        (to.tile == arrival.tile && from != behind && ahead < berth) || (from == arrival.tile && 1 - ahead < berth);
    const auto oncoming = [&](const Forecast& rival) { return rival.from == arrival.tile && rival.to.tile == behind; };
    return near || oncoming(path[index]) || (index > 0 && oncoming(path[index - 1]));
  });
}

}  // namespace gamekeeper
