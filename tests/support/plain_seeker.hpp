// The seeker's rules in their plainest form, on breadth-first search: the oracle for the real step.
//
// It is all in this header so that benchmarks compile it with the optimiser.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "sim/ai/seeker.hpp"

namespace gamekeeper::testing {

/// A breadth-first search that goes only as far as it is asked to.
class PlainSearch {
 public:
  PlainSearch(const Grid& grid, Walkability rule, Cell start)
      : grid_(grid), rule_(rule), steps_(grid.size(), -1), queue_{start} {
    steps_[grid.indexOf(start)] = 0;
  }

  std::optional<int> stepsTo(Cell goal) {
    if (goal != queue_.front() && !grid_.isOpen(goal, rule_)) return std::nullopt;
    for (; steps_[grid_.indexOf(goal)] < 0 && done_ < queue_.size(); ++done_) {
      const Cell cell = queue_[done_];
      for (const Direction direction : allDirections) {
        const Cell next = neighbour(cell, direction);
        if (!grid_.isOpen(next, rule_) || steps_[grid_.indexOf(next)] >= 0) continue;
        steps_[grid_.indexOf(next)] = steps_[grid_.indexOf(cell)] + 1;
        queue_.push_back(next);
      }
    }
    const int steps = steps_[grid_.indexOf(goal)];
    return steps < 0 ? std::nullopt : std::optional(steps);
  }

 private:
  const Grid& grid_;
  Walkability rule_;
  std::vector<int> steps_;
  std::vector<Cell> queue_;
  std::size_t done_ = 0;
};

/// The first legal one of up, down, left and right that lies on a shortest path.
inline std::optional<Direction> plainStep(const Grid& grid, Walkability rule, Cell from, Cell to, Directions legal) {
  if (from == to || !grid.isOpen(to, rule)) return std::nullopt;
  PlainSearch back(grid, rule, to);
  std::optional<Direction> best;
  std::optional<int> least;
  for (const Direction direction : allDirections) {
    const std::optional<int> steps = back.stepsTo(neighbour(from, direction));
    if (!steps || (least && *steps > *least)) continue;
    if (steps != least) best.reset();
    least = steps;
    if (!best && legal.has(direction)) best = direction;
  }
  return best;
}

/// One seeker and its memory. It needs a random source, and knows nothing of teams.
class PlainSeeker {
 public:
  using Step = std::optional<Direction>;

  explicit PlainSeeker(const Grid& grid, Walkability rule = {}) : grid_(grid), rule_(rule), visited_(grid.size()) {}

  SeekerStep step(const SeekerSituation& given) {
    Call call{given, PlainSearch(grid_, rule_, given.cell), given.legal.value_or(openSteps(given.cell))};
    takeNote(given);
    const Step chasing = chase(call);
    if (waits(given)) return {std::nullopt, SeekerStage::quarry};
    if (chasing) return {chasing, SeekerStage::quarry};
    if (const Step step = followLure(call)) return {step, SeekerStage::lure};
    if (const Step step = search(call)) return {step, SeekerStage::lastSeen};
    if (const Step step = sweep(call)) return {step, SeekerStage::sweep};
    if (const Step step = pick(call, true)) return {step, SeekerStage::unvisited};
    if (const Step step = pick(call, false)) return {step, SeekerStage::any};
    return {};
  }

  std::optional<Quarry> sighting;
  int ttl = 0;
  std::optional<Direction> heading;
  bool investigating = false;

 private:
  using Place = std::pair<int, int>;

  struct Call {
    const SeekerSituation& given;
    PlainSearch walk;
    Directions legal;

    int byLevel(int dumb, int normal, int smart) const {
      return std::array{dumb, normal, smart}[std::to_underlying(given.difficulty)];
    }
  };

  static Place placeOf(Cell cell) { return {cell.row, cell.column}; }
  static bool lists(const auto& list, const auto& item) { return std::ranges::count(list, item) > 0; }
  static bool active(const SeekerSituation& given, EntityId id) { return !given.isActive || given.isActive(id); }

  Directions openSteps(Cell cell) const {
    Directions open;
    for (const Direction direction : allDirections) {
      if (grid_.isOpen(neighbour(cell, direction), rule_)) open.add(direction);
    }
    return open;
  }

  Step toward(const Call& call, Cell goal) const { return plainStep(grid_, rule_, call.given.cell, goal, call.legal); }

  void forget() {
    sighting.reset();
    ttl = 0;
    heading.reset();
    investigating = false;
  }

  void takeNote(const SeekerSituation& given) {
    visited_[grid_.indexOf(given.cell)] = true;
    searched_.insert(placeOf(given.cell));
    std::erase_if(reachedLures_, [&](Cell lure) { return !lists(given.lures, lure); });
    if (lists(given.lures, given.cell)) reachedLures_.push_back(given.cell);

    for (const Quarry& quarry : underfoot_) {
      if (quarry.cell != given.cell) steppedOff_.push_back(quarry);
    }
    const auto isOver = [&](const Quarry& quarry) {
      const bool inSight = std::ranges::count(given.visible, quarry.id, &Quarry::id) > 0;
      return inSight ? !lists(given.visible, quarry) : !active(given, quarry.id);
    };
    std::erase_if(steppedOff_, isOver);
    std::erase_if(underfoot_, [&](const Quarry& quarry) { return quarry.cell != given.cell || isOver(quarry); });
    for (const Quarry& quarry : given.visible) {
      if (quarry.cell == given.cell) underfoot_.push_back(quarry);
    }
    if (sighting && lists(steppedOff_, *sighting)) forget();
  }

  bool waits(const SeekerSituation& given) {
    if (overlap_ && !lists(given.visible, Quarry{overlap_->first, given.cell})) overlap_.reset();
    for (const Quarry& quarry : given.visible) {
      if (!overlap_ && quarry.cell == given.cell && given.pauseOnOverlapMs > 0) overlap_ = {quarry.id, given.nowMs};
    }
    return overlap_ && given.nowMs < overlap_->second + given.pauseOnOverlapMs;
  }

  Step chase(Call& call) {
    // Equal keys stay in the order that they were added.
    std::multimap<int, Quarry> byDistance;
    for (const Quarry& each : call.given.visible) byDistance.emplace(chebyshev(each.cell, call.given.cell), each);
    for (const auto& [distance, quarry] : byDistance) {
      if (lists(steppedOff_, quarry) || !call.walk.stepsTo(quarry.cell)) continue;
      if (!sighting || sighting->id != quarry.id) {
        heading.reset();
      } else if (const Cell move = quarry.cell - sighting->cell; std::abs(move.row) > std::abs(move.column)) {
        heading = move.row < 0 ? Direction::up : Direction::down;
      } else if (move.column != 0) {
        heading = move.column < 0 ? Direction::left : Direction::right;
      }
      sighting = quarry;
      investigating = false;
      ttl = call.byLevel(4, 8, 12) + *call.walk.stepsTo(quarry.cell);
      return toward(call, quarry.cell);
    }
    return std::nullopt;
  }

  /// The first of those with the shortest path.
  static std::optional<Cell> nearest(Call& call, const std::vector<Cell>& cells) {
    std::optional<Cell> best;
    for (const Cell cell : cells) {
      const std::optional<int> steps = call.walk.stepsTo(cell);
      if (steps && (!best || steps < call.walk.stepsTo(*best))) best = cell;
    }
    return best;
  }

  Step followLure(Call& call) {
    std::vector<Cell> lures(call.given.lures.begin(), call.given.lures.end());
    std::erase_if(lures, [&](Cell lure) { return lists(reachedLures_, lure); });
    const std::optional<Cell> lure = nearest(call, lures);
    return lure ? toward(call, *lure) : std::nullopt;
  }

  Step search(Call& call) {
    if (!sighting || ttl == 0 || !active(call.given, sighting->id)) {
      forget();
      return std::nullopt;
    }
    --ttl;
    if (!investigating && call.given.cell != sighting->cell) return toward(call, sighting->cell);
    if (!investigating) {
      investigating = true;
      searched_ = {placeOf(call.given.cell)};
      if (const Step ahead = heading; ahead && call.given.difficulty == Difficulty::smart) {
        heading.reset();
        return call.legal.has(*ahead) ? ahead : std::nullopt;
      }
    }
    std::vector<Cell> ring;
    const int radius = call.byLevel(0, 2, 3);
    for (int place = 0; place < (2 * radius + 1) * (2 * radius + 1); ++place) {
      const Cell cell = sighting->cell + Cell{place % (2 * radius + 1) - radius, place / (2 * radius + 1) - radius};
      if (!searched_.contains(placeOf(cell))) ring.push_back(cell);
    }
    if (const std::optional<Cell> next = nearest(call, ring)) return toward(call, *next);
    forget();
    return std::nullopt;
  }

  std::optional<Cell> firstInSnake(Call& call, bool skipVisited) const {
    const int stride = call.byLevel(0, 2, 1);
    for (int line = 0; stride > 0 && line * stride < grid_.height(); ++line) {
      for (int along = 0; along < grid_.width(); ++along) {
        const Cell cell{line % 2 == 0 ? along : grid_.width() - 1 - along, line * stride};
        if (cell == call.given.cell || (skipVisited && visited_[grid_.indexOf(cell)])) continue;
        if (call.walk.stepsTo(cell)) return cell;
      }
    }
    return std::nullopt;
  }

  Step sweep(Call& call) {
    if (!firstInSnake(call, true) && firstInSnake(call, false)) {
      visited_.assign(grid_.size(), false);
      visited_[grid_.indexOf(call.given.cell)] = true;
    }
    const std::optional<Cell> next = firstInSnake(call, true);
    return next ? toward(call, *next) : std::nullopt;
  }

  Step pick(const Call& call, bool unvisitedOnly) const {
    std::vector<Direction> steps;
    for (const Direction direction : allDirections) {
      const Cell next = neighbour(call.given.cell, direction);
      const bool unvisited = grid_.isOpen(next, rule_) && !visited_[grid_.indexOf(next)];
      if (call.legal.has(direction) && (unvisited || !unvisitedOnly)) steps.push_back(direction);
    }
    return steps.empty() ? std::nullopt : Step(steps[call.given.random->below(steps.size())]);
  }

  const Grid& grid_;
  Walkability rule_;
  std::vector<bool> visited_;
  std::set<Place> searched_;
  std::vector<Cell> reachedLures_;
  std::vector<Quarry> underfoot_;
  std::vector<Quarry> steppedOff_;
  std::optional<std::pair<EntityId, std::int64_t>> overlap_;
};

}  // namespace gamekeeper::testing
