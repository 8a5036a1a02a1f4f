#include "sim/rules/minds.hpp"

#include <array>

#include "sim/ai/mind.hpp"
#include "sim/rules/grid_map.hpp"
#include "sim/rules/match.hpp"
#include "sim/rules/npcs.hpp"
#include "sim/rules/script/room_script.hpp"

namespace gamekeeper {
namespace {

/// A key that is a number, which Key takes only as a player's id.
Key numberKey(std::uint32_t number) { return Key(static_cast<PlayerId>(number)); }

void showPlace(Key key, Vec2 place, Facts& facts) {
  const auto pair = facts.list(key);
  facts.hundredths({}, place.x);
  facts.hundredths({}, place.y);
}

void showPlaces(Key key, std::span<const Vec2> places, Facts& facts) {
  if (places.empty()) return;
  const auto list = facts.list(key);
  for (const Vec2 place : places) showPlace({}, place, facts);
}

Mind mindOf(const Match& match, const Entity& entity) {
  Mind mind;
  if (entity.bot) match.rules().showMind(entity, mind);
  if (match.npcs()) match.npcs()->showMind(entity, mind);
  if (match.script()) match.script()->showMind(entity, mind);
  if (mind.unreachable) mind.details.flag("unreachable", true);
  return mind;
}

void showMembers(const Mind& mind, Facts& facts) {
  facts.text("brain", mind.brain);
  facts.text("state", mind.state);
  if (!mind.behaviour.empty()) facts.text("behaviour", mind.behaviour);
  if (mind.sight) showSight(*mind.sight, facts);
  facts.id("target", mind.target);
  if (mind.lastSeen) showPlace("lastSeen", centreOf(*mind.lastSeen), facts);
  if (mind.goal) showPlace("goal", *mind.goal, facts);
  showPlaces("path", mind.path, facts);
  showPlaces("threats", mind.threats, facts);
  if (mind.area) showPlaces("area", std::array{centreOf(mind.area->first), centreOf(mind.area->last)}, facts);
  if (mind.wantedSpeed) facts.hundredths("wantedSpeed", *mind.wantedSpeed);

  const auto details = mind.details.all();
  if (details.empty()) return;
  const auto members = facts.object("details");
  for (std::size_t index = 0; index < details.size(); index += details[index].span()) {
    facts.copy(mind.details, details[index]);
  }
}

}  // namespace

void showMinds(const Match& match, Facts& facts) {
  const Stage& stage = match.stage();
  const auto entities = facts.object("entities");
  for (const Entity& entity : stage.world.slots()) {
    if (!entity.id || entity.hidden) continue;
    Mind mind = mindOf(match, entity);
    if (mind.brain.empty()) continue;
    if (!stage.world.alive(mind.target)) mind.target = {};
    const auto members = facts.object(numberKey(entity.id.generation));
    showMembers(mind, facts);
    facts.text("difficulty", nameOf(stage.difficultyOf(entity)));
  }
}

void showGuides(const Match& match, Facts& facts) {
  const auto guides = facts.object("guides");
  match.rules().showGuides(facts);
  const NpcPlan& plan = match.game().npcs;
  for (std::uint32_t number = 0; const Breed& breed : plan.breeds) {
    ++number;
    const auto posts = breed.strategy ? plan.strategies[*breed.strategy]->posts() : std::span<const Vec2>{};
    if (posts.empty()) continue;
    const auto guide = facts.object(numberKey(number));
    facts.text("kind", "patrol");
    showPlaces("points", posts, facts);
  }
}

}  // namespace gamekeeper
