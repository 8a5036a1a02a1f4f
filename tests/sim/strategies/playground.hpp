// Strategies on a drawn map, with no room around them.
#pragma once

#include "sim/content/text_map.hpp"
#include "sim/strategies/chance.hpp"
#include "sim/strategies/flee.hpp"
#include "sim/strategies/guard.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {

class Playground {
 public:
  struct Member {
    EntityId entity;
    StrategyPtr strategy;
    std::unique_ptr<Strategy::State> state;
    Demeanour demeanour;
  };

  explicit Playground(const TextMap& map, int tickRate = 20)
      : arena(map.grid, map.doors), scene(arena, world, tickRate) {}
  explicit Playground(const std::vector<std::string>& rows, int tickRate = 20)
      : Playground(readMapRows(rows).value(), tickRate) {}
  /// All floor.
  Playground(int width, int height) : Playground(TextMap{Grid(width, height)}) {}

  /// With no strategy it stands there, and others walk through it.
  EntityId add(std::string_view kind, Vec2 place, const StrategyPtr& strategy = nullptr, double speed = 4) {
    Entity& entity = world.spawn(kind, place);
    entity.radius = 0.3;
    scene.crowd().add({.entity = entity.id, .speed = speed, .manner = strategy ? Manner::yields : Manner::passes});
    if (strategy) members.add({entity.id, strategy, strategy->newState()});
    return entity.id;
  }

  /// One call, with no movement.
  Vec2 ask(EntityId entity) {
    Actor actor{scene, entity, random, difficulty};
    return members.find(entity)->strategy->course(actor, *members.find(entity)->state);
  }

  void run(int ticks = 1) {
    for (; ticks > 0; --ticks) {
      scene.survey();
      for (Member& member : members) {
        Actor actor{scene, member.entity, random, world[member.entity].difficulty.value_or(difficulty)};
        follow(*member.strategy, *member.state, actor);
        member.demeanour = actor.demeanour;
      }
      scene.crowd().step();
    }
  }

  /// The ticks until the test holds, or `most` if it never does.
  int runUntil(const std::function<bool()>& test, int most = 2000) {
    int ticks = 0;
    for (; ticks < most && !test(); ++ticks) run();
    return ticks;
  }
  bool comesTo(EntityId entity, Vec2 place, int most = 600) {
    return runUntil([&] { return length(at(entity) - place) < 0.5; }, most) < most;
  }

  Vec2 at(EntityId entity) const { return world[entity].position; }
  double apart(EntityId a, EntityId b) const { return length(at(a) - at(b)); }
  const Demeanour& demeanourOf(EntityId entity) const { return members.find(entity)->demeanour; }

  Arena arena;
  World world;
  Scene scene;
  Random random{1};
  Difficulty difficulty = Difficulty::normal;
  PerEntity<Member> members;
};

/// A user's strategy, whose course is its own mark and the count of its calls.
class Counting final : public StrategyWith<int> {
 public:
  explicit Counting(double mark) : mark_(mark) {}

 private:
  Vec2 decide(Actor& /*actor*/, int& calls) const override { return {mark_, static_cast<double>(++calls)}; }

  double mark_;
};

inline StrategyPtr marked(double mark) { return std::make_shared<Counting>(mark); }

}  // namespace gamekeeper::testing
