#include "sim/strategies/flee.hpp"

#include <array>
#include <utility>

#include "sim/grid/flood.hpp"
#include "sim/nav/sliding.hpp"

namespace gamekeeper {
namespace {

/// Costs are in cells of distance from the nearest threat.
struct Level {
  /// How many of the nearest threats it heeds, and how many steps of a way out it thinks through.
  std::size_t threats = 0;
  int foresight = 0;
  double secondsBetweenLooks = 0;
  double deadEndCost = 0;
  /// For each of the eight directions in which a wall is near.
  double wallCost = 0;
};

constexpr std::size_t mostThreats = 4;
/// By Difficulty.
constexpr std::array<Level, 3> levels{{{1, 6, 0.8, 0, 0}, {2, 10, 0.4, 2, 0.2}, {mostThreats, 14, 0.2, 6, 0.4}}};

/// The share by which a dead end costs more for each step into it.
constexpr double costPerDepth = 0.05;
constexpr double stepCost = 0.05;
constexpr double refugeLoyalty = 1;
/// It goes no nearer to a threat than this, nor than this share of the steps that it takes to get there.
constexpr double leastGap = 1.5;
constexpr double gapPerStep = 0.35;
/// With nowhere safe that is this far from the threats, it makes a dash past them.
constexpr double trappedGap = 2.5;

/// As the crow flies, plus the detour that walls are known to force.
double distanceToNearest(const Board& board, std::span<const Vec2> threats, Cell cell) {
  double least = anyRange * anyRange;
  for (const Vec2 threat : threats) {
    const Cell from = cellAt(threat);
    least = std::min(least, length(centreOf(cell) - threat) + board.leastSteps(from, cell) - manhattan(from, cell));
  }
  return least;
}

double costOfPlace(const Arena& arena, const Level& level, Cell cell) {
  const int depth = arena.deadEnds.depthAt(cell);
  double cost = depth > 0 ? level.deadEndCost * (1 + costPerDepth * depth) : 0;
  for (const Cell step : kingSteps) {
    if (!arena.board.isOpen(cell + step) || !arena.board.isOpen(cell + step + step)) cost += level.wallCost;
  }
  return cost;
}

bool isSafeRun(const Scene& scene, const Entity& runner, std::span<const Vec2> threats, Vec2 to) {
  const auto keepsAway = [&](Vec2 threat) {
    const double fraction = nearestFraction(runner.position, to, threat);
    return fraction == 0 || length(mix(runner.position, to, fraction) - threat) > 2 * leastGap;
  };
  return std::ranges::all_of(threats, keepsAway) && fitsStraight(scene.ground(), {runner.position, 0.1}, to);
}

struct Fleeing {
  std::optional<Escape> escape;
  double untilLook = 0;

  void describe(Archive& archive) { archive.modest(escape, untilLook); }
};

class Flee final : public StrategyWith<Fleeing> {
 public:
  Flee(std::string kind, double range) : kind_(std::move(kind)), range_(range) {}

 private:
  Vec2 decide(Actor& actor, Fleeing& memory) const override {
    memory.untilLook -= actor.secondsPerTick();
    const auto& escape = memory.escape;
    if (memory.untilLook <= 0 || (escape && escape->turnsAt(actor.entity().position))) look(actor, memory);
    return escape ? actor.scene.crowd().courseToward(actor.id, centreOf(escape->via)) : Vec2{};
  }

  void reveal(const Fleeing& memory, Mind& mind) const override {
    mind.brain = "flee";
    mind.state = "idle";
    if (memory.escape) showEscape(*memory.escape, mind);
  }

  void look(Actor& actor, Fleeing& memory) const {
    const Level& level = levels[std::to_underlying(actor.difficulty)];
    const Entity& self = actor.entity();
    std::array<Vec2, mostThreats> threats;
    std::size_t count = 0;
    for (const Whereabouts& each : actor.scene.nearest(kind_, self, level.threats, range_)) {
      threats[count++] = each.position;
    }
    // A threat that is far off leaves more time, and uneven times spread a crowd's searches over the ticks.
    const double leisure = count == 0 ? 1 : std::clamp(length(threats[0] - self.position) / 8, 1.0, 4.0);
    memory.untilLook = level.secondsBetweenLooks * leisure * actor.random.between(0.8, 1.2);
    if (count == 0) {
      memory.escape.reset();
    } else {
      memory.escape = findEscape(actor.scene, self, std::span(threats).first(count), actor.difficulty, memory.escape);
    }
  }

  std::string kind_;
  double range_;
};

}  // namespace

Escape findEscape(const Scene& scene, const Entity& runner, std::span<const Vec2> threats, Difficulty difficulty,
                  const std::optional<Escape>& last) {
  const Level& level = levels[std::to_underlying(difficulty)];
  const Board& board = scene.arena().board;
  const Cell here = cellAt(runner.position);
  const double gapNow = distanceToNearest(board, threats, here);

  thread_local Flood flood;
  thread_local std::vector<double> gaps;
  const auto explore = [&](bool daring) {
    gaps.assign(1, gapNow);
    return flood.from(board, here).fill(level.foresight, [&](Cell cell, int steps) {
      const double gap = distanceToNearest(board, threats, cell);
      const bool safe = gap > std::max(std::min(leastGap, gapNow), gapPerStep * steps);
      const bool admitted = (safe || daring) && scene.ground().isOpen(cell);
      if (admitted) gaps.push_back(gap);
      return admitted;
    });
  };
  auto places = explore(false);
  if (std::ranges::max(gaps) < trappedGap) places = explore(true);

  std::size_t best = 0;
  double bestWorth = -anyRange;
  // The far ones first, since they are likeliest to rule the others out cheaply.
  for (std::size_t index = places.size(); index-- > 0;) {
    const Cell cell = places[index].cell;
    double worth = gaps[index] - stepCost * places[index].steps + (last && last->refuge == cell ? refugeLoyalty : 0);
    if (worth > bestWorth) worth -= costOfPlace(scene.arena(), level, cell);
    if (worth <= bestWorth) continue;
    best = index;
    bestWorth = worth;
  }

  std::size_t via = best;
  while (places[via].steps > 1 && !isSafeRun(scene, runner, threats, centreOf(places[via].cell))) {
    via = places[via].parent;
  }
  return {places[best].cell, places[via].cell};
}

void showEscape(const Escape& escape, Mind& mind) {
  mind.state = "fleeing";
  mind.goal = centreOf(escape.refuge);
}

StrategyPtr flee(std::string kind, double range) { return std::make_shared<Flee>(std::move(kind), range); }

}  // namespace gamekeeper
