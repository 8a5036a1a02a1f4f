#include "sim/ai/hider.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gamekeeper {
namespace {

/// Costs and bonuses are in steps of distance from the nearest seeker.
struct HiderLevel {
  /// It runs from a seeker within this many steps.
  int wariness = 0;
  /// How many steps of a way out it thinks through.
  int foresight = 0;
  /// For how many decisions it allows for a seeker that has gone out of sight.
  int recall = 0;
  double stepCost = 0;
  /// For each step in a seeker's view, and for ending there.
  double exposureCost = 0;
  double inViewCost = 0;
  double deadEndCost = 0;
  /// For the square root of the cells that a first step keeps open.
  double roomBonus = 0;
  /// It drops a lure for a chaser within this many steps. The later, the surer the chaser is to step on it.
  int lureSteps = 0;
  /// How many places it compares before it settles on one.
  int spotsCompared = 0;
};

/// By Difficulty.
constexpr std::array<HiderLevel, 3> hiderLevels{{
    {.wariness = 2, .foresight = 1, .stepCost = 0.3, .spotsCompared = 1},
    {.wariness = 8,
     .foresight = 3,
     .recall = 1,
     .stepCost = 0.3,
     .exposureCost = 0.3,
     .inViewCost = 2,
     .deadEndCost = 4,
     .lureSteps = 8,
     .spotsCompared = 4},
    {.wariness = 24,
     .foresight = 18,
     .recall = 25,
     .stepCost = 0.1,
     .exposureCost = 0.5,
     .inViewCost = 6,
     .deadEndCost = 8,
     .roomBonus = 0.8,
     .lureSteps = 2,
     .spotsCompared = 12},
}};

constexpr std::size_t mostThreats = 6;
/// Within this many steps of a seeker, standing still is a risk.
constexpr int pressingSteps = 10;
/// What turning back costs, by the reversals just before. It soon rather stands, or runs for it, than dithers.
constexpr std::array<double, 3> reversalCosts{1, 6, 1000};
/// A step onto a cell costs this for each time but the first that it is in the trail, which ends running in circles.
constexpr double circlingCost = 3;
constexpr std::size_t longestTrail = 32;
/// A new spot is within this many steps, and the hider rests there for this many decisions, up to twice as many.
constexpr int spotSteps = 10;
constexpr int restDecisions = 16;

/// The walk to one of the cells that the hider gets to before any seeker.
struct Way {
  Direction first = Direction::up;
  /// Its steps in a seeker's view, and whether the last is one.
  int exposure = 0;
  bool endsInView = false;
};

thread_local Flood seekersReach;
thread_local Flood ownReach;
/// In the order of `ownReach`.
thread_local std::vector<Way> ways;

class Choice {
 public:
  using Step = std::optional<Direction>;

  Choice(const HidingGround& ground, const HiderSituation& situation, HiderMemory& memory, Random& random)
      : ground_(ground),
        board_(ground.board),
        given_(situation),
        memory_(memory),
        random_(random),
        level_(hiderLevels[std::to_underlying(situation.difficulty)]),
        here_(situation.cell) {}

  HiderStep hide() {
    noteThreats();
    const Threat* nearest = memory_.threats.empty() ? nullptr : &memory_.threats.front().threat;
    const bool threatened = nearest != nullptr && stepsFrom(*nearest) <= level_.wariness;
    if (threatened) memory_.spot.reset();
    const Step step = threatened ? flee() : settle();
    if (step) noteStep(*step);
    return {step, threatened && given_.lureReady && nearest->chasing && stepsFrom(*nearest) <= level_.lureSteps};
  }

 private:
  int stepsFrom(const Threat& threat) const { return board_.leastSteps(threat.cell, here_); }

  void noteStep(Direction step) {
    memory_.reversals = memory_.going == opposite(step) ? memory_.reversals + 1 : 0;
    memory_.going = step;
    if (memory_.trail.size() >= longestTrail) memory_.trail.erase(memory_.trail.begin());
    memory_.trail.push_back(here_);
  }

  double ditheringCost(Direction step) const {
    const auto visits = static_cast<double>(std::ranges::count(memory_.trail, neighbour(here_, step)));
    const bool turnsBack = memory_.going == opposite(step);
    return circlingCost * std::max(0.0, visits - 1) +
           (turnsBack ? reversalCosts[std::min(memory_.reversals, reversalCosts.size() - 1)] : 0);
  }

  void noteThreats() {
    auto& threats = memory_.threats;
    for (auto& [threat, age] : threats) {
      ++age;
      // Out of sight, a seeker is taken to walk straight on.
      const Cell ahead = neighbour(threat.cell, threat.facing);
      if (board_.isOpen(ahead) && ahead != here_) threat.cell = ahead;
    }
    std::erase_if(threats, [&](const HiderMemory::Recalled& recalled) {
      return recalled.age > level_.recall ||
             std::ranges::find(given_.visible, recalled.threat.id, &Threat::id) != given_.visible.end();
    });
    for (const Threat& threat : given_.visible) {
      if (board_.reaches(threat.cell, here_)) threats.push_back({threat});
    }
    std::ranges::sort(threats, {}, [&](const HiderMemory::Recalled& recalled) {
      return std::pair(stepsFrom(recalled.threat), recalled.threat.id);
    });
    if (threats.size() > mostThreats) threats.resize(mostThreats);
  }

  /// Sets off for the best of the cells that it gets to first, or stays if that is this one.
  Step flee() {
    const int farEnough = level_.foresight + level_.wariness;
    traceWays(farEnough);
    const auto places = ownReach.reached();
    std::array<double, allDirections.size()> firstStepWorth{};
    for (const Way& way : std::span(ways).subspan(1)) ++firstStepWorth[std::to_underlying(way.first)];
    for (double& worth : firstStepWorth) worth = level_.roomBonus * std::sqrt(worth);
    // Standing still keeps the roomiest way open, unless a seeker is close enough to cut it.
    const bool pressed = stepsFrom(memory_.threats.front().threat) <= pressingSteps;
    const double standingWorth = std::ranges::max(firstStepWorth) * (pressed ? 0.5 : 1);
    for (const Direction step : allDirections) firstStepWorth[std::to_underlying(step)] -= ditheringCost(step);

    const auto worthOf = [&](std::size_t index) {
      const Way& way = ways[index];
      const int depth = ground_.deadEnds.depthAt(places[index].cell);
      return std::min(seekersReach.stepsTo(places[index].cell), farEnough) - level_.stepCost * places[index].steps -
             level_.exposureCost * way.exposure - (way.endsInView ? level_.inViewCost : 0) -
             (depth > 0 ? level_.deadEndCost * (1 + 0.3 * depth) : 0);
    };
    Step best;
    double bestWorth = worthOf(0) + standingWorth;
    for (std::size_t index = 1; index < places.size(); ++index) {
      const double worth = worthOf(index) + firstStepWorth[std::to_underlying(ways[index].first)];
      if (worth <= bestWorth) continue;
      best = ways[index].first;
      bestWorth = worth;
    }
    return best;
  }

  /// Fills `seekersReach` that many steps deep, and then `ownReach` and `ways`.
  void traceWays(int seekerSteps) {
    std::array<Cell, mostThreats> cells;
    std::array<Glimpse, mostThreats> views;
    const std::size_t count = memory_.threats.size();
    for (std::size_t index = 0; index < count; ++index) {
      cells[index] = memory_.threats[index].threat.cell;
      views[index] = Glimpse::from(ground_.walls, cells[index]);
    }
    const auto inView = [&](Cell cell) {
      for (std::size_t index = 0; index < count; ++index) {
        if (views[index].contains(cell - cells[index])) return true;
      }
      return false;
    };

    seekersReach.from(board_, std::span(cells).first(count)).fill(seekerSteps);
    const auto getsThereFirst = [&](Cell cell, int steps) {
      return seekersReach.stepsTo(cell) > steps * given_.seekerPace;
    };
    // Every cell within its foresight.
    ways.reserve(static_cast<std::size_t>(2 * level_.foresight * (level_.foresight + 1)) + 1);
    ways.assign(1, {.endsInView = inView(here_)});
    for (const auto& [cell, steps, parent] :
         ownReach.from(board_, here_).fill(level_.foresight, getsThereFirst).subspan(1)) {
      const bool seen = inView(cell);
      const Direction first =
          steps == 1 ? *std::ranges::find(allDirections, cell - here_, offsetOf) : ways[parent].first;
      ways.push_back({first, ways[parent].exposure + (seen ? 1 : 0), seen});
    }
  }

  /// With nobody near, it moves from one spot to another, and rests at each.
  Step settle() {
    if (memory_.spot == here_ && memory_.rest > 0) {
      --memory_.rest;
      return std::nullopt;
    }
    if (!memory_.spot || memory_.spot == here_) {
      memory_.spot = chooseSpot();
      memory_.rest = restDecisions + static_cast<int>(random_.below(restDecisions));
    }
    return memory_.route.step(board_, here_, *memory_.spot, board_.exits(here_));
  }

  /// Out of dead ends above all, and then far from the seekers that it knows of.
  Cell chooseSpot() {
    // One that has just run does not go back to look.
    const Cell ahead = memory_.going && !memory_.spot ? offsetOf(*memory_.going) : Cell{};
    const auto isOnward = [&](Cell cell, int /*steps*/) { return dot(centreOf(cell - here_), centreOf(ahead)) >= 0; };
    const auto places = ownReach.from(board_, here_).fill(spotSteps, isOnward);
    if (places.size() == 1) return here_;
    Cell best;
    std::pair bestWorth(-unreached, 0);
    for (int compared = 0; compared < level_.spotsCompared; ++compared) {
      const Cell cell = places[1 + random_.below(places.size() - 1)].cell;
      std::pair worth(-ground_.deadEnds.depthAt(cell), 0);
      for (const auto& [threat, age] : memory_.threats) worth.second += board_.leastSteps(threat.cell, cell);
      if (worth <= bestWorth) continue;
      best = cell;
      bestWorth = worth;
    }
    return best;
  }

  const HidingGround& ground_;
  const Board& board_;
  const HiderSituation& given_;
  HiderMemory& memory_;
  Random& random_;
  const HiderLevel& level_;
  Cell here_;
};

}  // namespace

void HiderMemory::makeRoom() {
  threats.reserve(8 * mostThreats);
  trail.reserve(longestTrail);
}

HiderStep hide(const HidingGround& ground, const HiderSituation& situation, HiderMemory& memory, Random& random) {
  memory.makeRoom();
  return Choice(ground, situation, memory, random).hide();
}

}  // namespace gamekeeper
