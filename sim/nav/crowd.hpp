// Walks a world's entities over a grid, round walls and each other.
#pragma once

#include <cstdint>

#include "sim/core/per_entity.hpp"
#include "sim/core/world.hpp"
#include "sim/nav/avoidance.hpp"
#include "sim/nav/nav_agent.hpp"

namespace gamekeeper {

/// Its body is the entity's `position` and `radius`. At 0.3, two pass in a corridor two cells wide.
struct Walker {
  EntityId entity;
  /// In cells a second, before the entity's effects.
  double speed = 0;
  Manner manner = Manner::yields;
  /// One that it may touch, such as its quarry. Neither avoids the other.
  EntityId touches;
  /// A direction, whose length up to 1 is the share of its speed to use.
  Vec2 course;
  NavAgent agent;

  /// The crowd's own notes.
  struct Notes {
    /// Whether the agent sets the course on every tick, and whether it has given one for this tick.
    bool guided = false;
    bool led = false;
    Precedence claim;
    /// The least distance that has been left.
    double nearest = 0;
    /// The cells of travel since then: in all, lost with the right of way, and in a passage one cell wide.
    double stalled = 0;
    double stuck = 0;
    double wedged = 0;
    /// The cells that it has yet to go through others.
    double squeezing = 0;
    /// How many had arrived at its target before it.
    std::uint32_t gathered = 0;

    void describe(Archive& archive) {
      archive(guided, led, claim, nearest, stalled, stuck, wedged, squeezing, gathered);
    }
  } notes;

  void describe(Archive& archive) { archive(entity, speed, manner, touches, course, agent, notes); }
};

/// The world and the ground must outlive it, and are saved by their owner. Each call that takes an entity needs one
/// that has been added and is alive.
class Crowd {
 public:
  /// A walker that gets no nearer in `patience` cells of travel squeezes through the others. Long queues need much.
  Crowd(World& world, const Ground& ground, int tickRate, double patience = 300);

  /// A walker leaves by itself when its entity is despawned. References last until the next add, remove or step.
  Walker& add(Walker walker) { return walkers_.add(std::move(walker)); }
  void remove(EntityId entity) { walkers_.remove(entity); }
  void clear() { walkers_.clear(); }
  const Walker* find(EntityId entity) const { return walkers_.find(entity); }
  Walker* find(EntityId entity) { return walkers_.find(entity); }
  const PerEntity<Walker>& walkers() const { return walkers_; }

  /// Sends it to a target, with no further call needed. Returns false at once if there is no way there.
  bool goTo(EntityId entity, Vec2 target);
  /// Also true once it has got as near as it can to a target that others fill.
  bool arrived(EntityId entity) const { return find(entity)->agent.arrived(); }

  /// Sets a course, which holds until the next one, and takes over from `goTo`.
  void steer(EntityId entity, Vec2 course);
  /// For a caller that steers on every tick, such as a strategy: this tick's course toward a target, to be given to
  /// `steer`. The path is kept between calls. The course is zero if there is no way there.
  Vec2 courseToward(EntityId entity, Vec2 target);

  /// Moves everyone by one tick, setting each entity's `position`, `heading` and `speed`.
  void step();

  void describe(Archive& archive) { archive(walkers_, budget_, nextToPlan_); }

 private:
  Disc bodyOf(const Walker& walker) const;
  double strideOf(const Walker& walker) const;
  Vec2 lead(Walker& walker);
  void planForThoseWaiting();
  Mover moverOf(const Walker& walker) const;
  void follow(Walker& walker, const Mover& mover);
  void judgeProgress(Walker& walker, const Mover& mover, double advance);
  void gather(Walker& walker, const Walker& blocker);

  World& world_;
  const Ground& ground_;
  int tickRate_;
  double patience_;
  PerEntity<Walker> walkers_;
  /// The search work that is left for this tick. A long search leaves a debt for later ticks.
  std::int64_t budget_;
  /// Searches that had to wait are made in turn, from this row on.
  std::uint32_t nextToPlan_ = 0;
};

}  // namespace gamekeeper
