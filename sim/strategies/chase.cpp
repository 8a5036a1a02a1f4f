#include "sim/strategies/chase.hpp"

#include <limits>
#include <utility>

#include "sim/nav/sliding.hpp"

namespace gamekeeper {
namespace {

/// How many of the nearest as the crow flies are compared by their paths.
constexpr std::size_t mostCompared = 4;
/// In cells. Another must be this much nearer than the present quarry, so that the chaser does not dither.
constexpr double loyalty = 1;
constexpr double longestLeadSeconds = 2;

struct Chasing {
  EntityId quarry;
  /// Where the quarry was at the last look, and the time until the next.
  Vec2 seenAt;
  double untilLook = 0;

  void describe(Archive& archive) { archive.modest(quarry, seenAt, untilLook); }
};

/// Where a chaser could meet a quarry that keeps its course, stopping short at any wall.
Vec2 meetingPlace(const Actor& actor, const Entity& quarry) {
  const double speed = actor.stride() * actor.scene.tickRate();
  const Vec2 offset = quarry.position - actor.entity().position;
  const Vec2 velocity = unitVector(quarry.heading) * quarry.speed;
  const double closing = speed - dot(velocity, normalised(offset));
  const double seconds = closing * longestLeadSeconds > length(offset) ? length(offset) / closing : longestLeadSeconds;
  for (const double share : {1.0, 0.5, 0.25}) {
    const Vec2 place = quarry.position + velocity * (seconds * share);
    if (fitsStraight(actor.scene.ground(), {quarry.position, 0.1}, place)) return place;
  }
  return quarry.position;
}

class Chase final : public StrategyWith<Chasing> {
 public:
  Chase(std::string kind, double range) : kind_(std::move(kind)), range_(range) {}

 private:
  Vec2 decide(Actor& actor, Chasing& memory) const override {
    memory.untilLook -= actor.secondsPerTick();
    if (memory.untilLook <= 0 || (memory.quarry && !actor.scene.finds(kind_, memory.quarry))) look(actor, memory);
    if (!memory.quarry) return {};

    actor.demeanour.quarry = memory.quarry;
    const Entity& quarry = actor.scene.world()[memory.quarry];
    const double apart = length(quarry.position - actor.entity().position);
    // From far off, a fresher aim would cost searches and change nothing.
    constexpr double farOff = 16;
    if (actor.difficulty == Difficulty::dumb || apart > farOff) return actor.toward(memory.seenAt);
    const bool leads = actor.difficulty == Difficulty::smart && quarry.speed > 0;
    return actor.toward(leads ? meetingPlace(actor, quarry) : quarry.position);
  }

  void reveal(const Chasing& memory, Mind& mind) const override {
    mind.brain = "chase";
    mind.state = memory.quarry ? "chasing" : "idle";
    if (memory.quarry) mind.lastSeen = cellAt(memory.seenAt);
  }

  void look(Actor& actor, Chasing& memory) const {
    // Uneven, so that a crowd's searches are spread over the ticks.
    memory.untilLook = actor.random.between(0.3, 0.5) * (actor.difficulty == Difficulty::dumb ? 2.5 : 1);
    memory.quarry = choose(actor, memory.quarry);
    if (!memory.quarry) return;
    memory.seenAt = actor.scene.world()[memory.quarry].position;
    // Long searches are the dear ones, and the least urgent.
    const double secondsAway = length(memory.seenAt - actor.entity().position) / std::max(actor.walker().speed, 1.0);
    memory.untilLook *= std::clamp(secondsAway / 2, 1.0, 6.0);
  }

  /// With no way to any, the nearest, so that the caller hears of it.
  EntityId choose(Actor& actor, EntityId present) const {
    const Entity& self = actor.entity();
    const auto near = actor.scene.nearest(kind_, self, mostCompared, range_);
    if (near.size() <= 1) return near.empty() ? EntityId{} : near.front().id;

    EntityId best = near.front().id;
    double least = std::numeric_limits<double>::infinity();
    const auto compare = [&](EntityId id, Vec2 position, double bonus) {
      thread_local Path path;
      const double crow = length(position - self.position);
      // A diagonal step saves at most this much on two straight ones.
      const double atLeast = 0.7 * actor.scene.arena().board.leastSteps(cellAt(self.position), cellAt(position));
      if (std::max(crow, atLeast) - bonus >= least || crow > range_) return;
      if (!actor.scene.ground().findPath(cellAt(self.position), cellAt(position), path)) return;
      if (path.length() - bonus >= least) return;
      best = id;
      least = path.length() - bonus;
    };
    // The present quarry counts wherever it is, or a detour past others would turn the chaser back and forth.
    if (actor.scene.finds(kind_, present)) compare(present, actor.scene.world()[present].position, loyalty);
    for (const Whereabouts& each : near) {
      if (each.id != present) compare(each.id, each.position, 0);
    }
    if (!std::isinf(least) || near.size() < mostCompared) return best;
    for (const Whereabouts& each : actor.scene.all(kind_).all()) {
      if (std::isinf(least) && each.id != self.id && actor.scene.world().alive(each.id)) {
        compare(each.id, each.position, 0);
      }
    }
    return best;
  }

  std::string kind_;
  double range_;
};

}  // namespace

StrategyPtr chase(std::string kind, double range) { return std::make_shared<Chase>(std::move(kind), range); }

}  // namespace gamekeeper
