#include "sim/rail/routes.hpp"

#include <algorithm>
#include <cmath>

namespace gamekeeper {
namespace {

constexpr std::int32_t unplanned = 1 << 30;

/// A queue that keeps its buffer.
class Frontier {
 public:
  struct Entry {
    Approach arrival;
    std::int32_t cost = 0;
  };

  void reset(std::size_t most) {
    entries_.clear();
    entries_.reserve(most);
    taken_ = 0;
  }
  void push(Entry entry) { entries_.push_back(entry); }
  std::int32_t nextCost() const { return taken_ < entries_.size() ? entries_[taken_].cost : unplanned; }
  Entry pop() { return entries_[taken_++]; }

 private:
  std::vector<Entry> entries_;
  std::size_t taken_ = 0;
};

}  // namespace

int crashCostOf(const CarriageModel& model) { return static_cast<int>(std::round(std::min(model.lagFrom(0), 1000.0))); }

// Dijkstra's search, backward from the goal. A step has one of two costs, so two plain queues stand in for the heap.
void Routes::planTo(Tile goal) {
  if (std::exchange(goal_, goal) == goal) return;
  static thread_local std::array<Frontier, 2> frontiers;
  Frontier& driven = frontiers[0];
  Frontier& crashed = frontiers[1];
  costs_.assign(track_->size() * 4, unplanned);
  const auto reach = [&](Frontier& frontier, Approach arrival, std::int32_t cost) {
    if (cost >= costFrom(arrival)) return;
    costs_[arrival.index()] = cost;
    frontier.push({arrival, cost});
  };
  for (Frontier& frontier : frontiers) frontier.reset(costs_.size());
  for (const Direction heading : allDirections) reach(driven, {goal, heading}, 0);
  while (std::min(driven.nextCost(), crashed.nextCost()) != unplanned) {
    const auto [later, cost] = (driven.nextCost() <= crashed.nextCost() ? driven : crashed).pop();
    const Approach reversed = track_->back(later);
    if (reversed.tile == noTile) continue;
    for (const Direction heading : allDirections) {
      if (heading != reversed.heading) reach(driven, {reversed.tile, heading}, cost + 1);
    }
    if (turnsBackAt(reversed)) reach(crashed, reversed, cost + 1 + crashCost_);
  }
}

RouteStep Routes::bestStep(Approach arrival) const {
  RouteStep best;
  int least = 2 * (unplanned - 1);
  forEachStep(arrival, [&](const RouteStep& step) {
    const int cost = step.cost + costFrom(step.to);
    if (cost >= least) return;
    least = cost;
    best = step;
  });
  return best;
}

}  // namespace gamekeeper
