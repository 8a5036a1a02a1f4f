#include "sim/strategies/strategy.hpp"

namespace gamekeeper {

Vec2 Actor::toward(Vec2 place) {
  const Vec2 course = scene.crowd().courseToward(id, place);
  if (walker().agent.status() == NavStatus::unreachable) demeanour.unreachable = place;
  return course;
}

void follow(const Strategy& strategy, Strategy::State& state, Actor& actor) {
  constexpr double leastShareOfSpeed = 0.25;
  const Walker& walker = actor.walker();
  const double wanted = walker.speed * actor.entity().effects.speed * length(walker.course);
  if (actor.entity().speed < leastShareOfSpeed * wanted) strategy.redraw(state);

  const Vec2 course = strategy.course(actor, state);
  // A user's strategy may despawn its own entity, or divide by zero.
  if (!actor.scene.world().alive(actor.id)) return;
  actor.scene.crowd().steer(actor.id, std::isfinite(lengthSquared(course)) ? capped(course, 1) : Vec2{});
  actor.walker().touches = actor.demeanour.quarry;
}

void showWay(const NavAgent& agent, Mind& mind) {
  mind.goal = agent.status() == NavStatus::idle ? std::nullopt : std::optional(agent.target());
  mind.path = agent.way(Mind::longestPath);
  mind.unreachable = agent.status() == NavStatus::unreachable;
}

void showErrand(const NavAgent& agent, Mind& mind) {
  showWay(agent, mind);
  mind.state = "errand";
  mind.target = {};
}

}  // namespace gamekeeper
