// What a strategy is: a rule that gives an entity its course.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "sim/ai/mind.hpp"
#include "sim/ai/seeker.hpp"
#include "sim/strategies/scene.hpp"

namespace gamekeeper {

/// What a strategy says of one call, besides the course.
struct Demeanour {
  /// Set by one that keeps watch. The sight is before the entity's effects.
  std::optional<Alert> alert;
  Sight sight;
  /// Whom it is going for.
  EntityId quarry;
  /// A place that it wants to go to, and has no way to.
  std::optional<Vec2> unreachable;

  void describe(Archive& archive) { archive(alert, sight.range, sight.angle, quarry, unreachable); }
};

/// The entity that a strategy is deciding for, and what it may use.
struct Actor {
  Scene& scene;
  /// Alive, on the map, and one of the crowd's walkers.
  EntityId id;
  Random& random;
  Difficulty difficulty = Difficulty::normal;
  Demeanour demeanour;

  Entity& entity() const { return scene.world()[id]; }
  Walker& walker() const { return *scene.crowd().find(id); }
  /// The cells that it can go in one tick.
  double stride() const { return walker().speed * entity().effects.speed / scene.tickRate(); }
  double secondsPerTick() const { return 1.0 / scene.tickRate(); }

  /// The course toward a place, round walls. With no way there it is zero, and the demeanour says so.
  Vec2 toward(Vec2 place);
  /// Whether it has got to the place of the last `toward`, or as near as others allow.
  bool arrived() const { return walker().agent.arrived(); }
};

/// It never changes, so one may serve any number of entities and threads. Most derive from StrategyWith.
class Strategy {
 public:
  /// One entity's own part.
  class State {
   public:
    virtual ~State() = default;
    virtual void describe(Archive& archive) = 0;
  };

  virtual ~Strategy() = default;

  /// For an entity that starts now, or to restore into.
  virtual std::unique_ptr<State> newState() const = 0;
  /// A direction, whose length up to 1 is the share of its speed to use. Call it once a tick, with a state of its own.
  virtual Vec2 course(Actor& actor, State& state) const = 0;
  /// Asks for a new choice of direction, as when a wall is in the way.
  virtual void redraw(State& /*state*/) const {}
  /// What an entity shows before its first call.
  virtual Demeanour atRest() const { return {}; }
  /// The places that it walks between, if it has any, which are where an entity may as well start.
  virtual std::span<const Vec2> posts() const { return {}; }
  /// Says what it is and what it is doing. The mind has the walker's way and the demeanour already.
  virtual void showMind(const State& /*state*/, Mind& /*mind*/) const {}
};

using StrategyPtr = std::shared_ptr<const Strategy>;

/// A strategy whose state is a `Memory`: a struct with default values and a `describe`.
template <class Memory>
class StrategyWith : public Strategy {
 public:
  std::unique_ptr<State> newState() const final { return std::make_unique<Kept>(); }
  Vec2 course(Actor& actor, State& state) const final { return decide(actor, memoryIn(state)); }
  void showMind(const State& state, Mind& mind) const final { reveal(static_cast<const Kept&>(state).memory, mind); }

  static Memory& memoryIn(State& state) { return static_cast<Kept&>(state).memory; }

 protected:
  virtual Vec2 decide(Actor& actor, Memory& memory) const = 0;
  virtual void reveal(const Memory& /*memory*/, Mind& /*mind*/) const {}

 private:
  struct Kept final : State {
    Memory memory{};

    void describe(Archive& archive) override { archive(memory); }
  };
};

/// For a strategy that keeps nothing.
struct NoMemory {
  void describe(Archive& /*archive*/) {}
};

/// Asks a strategy for the actor's course, and gives that to the crowd. It asks for a redraw when a wall is in the way.
void follow(const Strategy& strategy, Strategy::State& state, Actor& actor);

/// Replaces the mind's goal and path by the agent's.
void showWay(const NavAgent& agent, Mind& mind);
/// The same where the agent has been sent somewhere, and what the entity was after must wait.
void showErrand(const NavAgent& agent, Mind& mind);

}  // namespace gamekeeper
