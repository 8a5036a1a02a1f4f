#include "sim/rules/npc_plan.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <utility>

#include "sim/grid/flood.hpp"
#include "sim/rules/grid_map.hpp"
#include "sim/rules/script/script_plan.hpp"
#include "sim/strategies/strategy.hpp"

namespace gamekeeper {
namespace {

std::vector<Cell> findHaunts(const Arena& arena, std::span<const Cell> starts) {
  constexpr int elbowRoom = 8;
  constexpr std::size_t most = 16384;
  const Ground ground(arena.nav);
  Flood flood;
  auto places =
      flood.from(arena.board, starts).fill(unreached, [&](Cell cell, int /*steps*/) { return ground.isOpen(cell); });
  const auto tooNear =
      std::ranges::count_if(places, [](const Flood::Reached& place) { return place.steps < elbowRoom; });
  places = places.subspan(std::min(static_cast<std::size_t>(tooNear), places.size() / 3));

  std::vector<Cell> haunts(std::min(places.size(), most));
  for (std::size_t index = 0; index < haunts.size(); ++index)
    haunts[index] = places[index * places.size() / haunts.size()].cell;
  return haunts;
}

NpcTouch readTouch(const Field& field, const Game& game, const Habitat& habitat) {
  constexpr Range wait{0, mostSeconds, "seconds"};
  NpcTouch touch;
  touch.points = field["points"].number({-1e6, 1e6}, touch.points);
  if (const Field mode = field["mode"]) touch.mode = readModeId(mode, game.modes.set);
  touch.catches = field["catch"].flag(false);
  if (touch.catches && !habitat.catches)
    field["catch"].refuse(fmt::format("leave it out, since nobody is caught in {}", game.rules));
  if (const Field vanish = field["vanish"]) touch.vanishSeconds = vanish.number(wait);
  touch.cooldownSeconds = field["cooldown"].number(wait, touch.cooldownSeconds);
  return touch;
}

/// All but its strategy.
Breed readBreed(const Field& field, const Game& game, const Habitat& habitat) {
  Breed breed;
  breed.kind = field["kind"].name(breed.kind);
  breed.id = field["id"].name("");
  if (const Field at = field["at"]) {
    for (const Field& place : at.places(mostNpcs)) breed.places.push_back(habitat.map.readPlace(place));
  }
  breed.count = field["count"].count(0, mostNpcs, std::max(1, static_cast<int>(breed.places.size())));
  breed.speed = field["speed"].number(npcSpeeds, breed.speed);
  breed.radius = field["radius"].number(above(0, 10, "cells"), breed.radius);
  breed.manner = field["manner"].choice(breed.manner);
  if (const Field difficulty = field["difficulty"]) breed.difficulty = difficulty.choice<Difficulty>();
  if (const Field course = field["course"]) breed.course = capped(course.point(), 1);
  const Field facing = field["facing"];
  breed.heading = facing.isText() ? angleOf(centreOf(offsetOf(facing.choice<Direction>())))
                                  : wrapAngle(facing.number({-360, 360, "degrees"}, 0) * (pi / 180));
  breed.touch = readTouch(field["touch"], game, habitat);
  // A strategy that walks no route leaves it alone.
  if (const Field route = field["route"]) habitat.map.readPatrol(route);
  breed.behaviour = field["behaviour"].name("");
  if (const Field props = field["props"]) {
    if (!props.isObject()) props.refuse("use an object");
    breed.props = props.raw().dump();
  }
  return breed;
}

/// Evenly along the posts, so that several on one route do not walk in a huddle.
void spreadAlong(std::span<const Vec2> posts, Breed& breed) {
  const std::size_t count = std::min<std::size_t>(posts.size(), static_cast<std::size_t>(std::max(breed.count, 1)));
  for (std::size_t index = 0; index < count; ++index) breed.places.push_back(posts[index * posts.size() / count]);
}

std::vector<std::string_view> kindsOf(const NpcPlan& plan, const Game& game, const Habitat& habitat) {
  std::set<std::string_view> others{playerKind};
  for (const Breed& breed : plan.breeds) others.insert(breed.kind);
  for (const PlannedPickup& pickup : game.pickups.pickups) others.insert(pickup.kind);
  std::vector<std::string_view> kinds(habitat.kinds.begin(), habitat.kinds.end());
  kinds.insert(kinds.end(), others.begin(), others.end());
  return kinds;
}

}  // namespace

NpcPlan readNpcs(GameFile& file, const Game& game, std::span<const StrategyEntry> strategies) {
  const std::vector<Field> fields = file.itemsWithObjects("npcs", mostNpcs, Role::npc);
  const std::optional<Habitat> habitat = game.ruleSet->habitat();
  if (!habitat && !fields.empty())
    file["npcs"].refuse(fmt::format("remove them, since NPCs walk on a grid, and {} has none", game.rules));
  const bool scripted = static_cast<bool>(file["script"]);
  if (!habitat || (fields.empty() && !habitat->worksDoors && !scripted)) return {};

  NpcPlan plan;
  std::size_t total = 0;
  std::set<std::string> ids;
  for (const Field& field : fields) {
    const Breed& breed = plan.breeds.emplace_back(readBreed(field, game, *habitat));
    total += static_cast<std::size_t>(breed.count);
    if (total > mostNpcs) field["count"].fail(fmt::format("a game may have at most {} NPCs in all", mostNpcs));
    if (!breed.id.empty() && !ids.insert(breed.id).second) field["id"].refuse("give each NPC an id of its own");
    if (!breed.behaviour.empty() && !scripted)
      field["behaviour"].refuse("name the script that defines it, or use a strategy");
    if (!breed.behaviour.empty()) scripting::checkBehaviour(field["behaviour"], *game.script);
  }

  const std::vector<std::string_view> kinds = kindsOf(plan, game, *habitat);
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const Field field = fields[index]["strategy"];
    if (!field) continue;
    Breed& breed = plan.breeds[index];
    breed.strategy = static_cast<std::uint32_t>(plan.strategies.size());
    plan.strategies.push_back(readStrategy(field, fields[index], {strategies, habitat->map, kinds}));
    if (breed.places.empty()) spreadAlong(plan.strategies.back()->posts(), breed);
  }

  plan.arena =
      std::make_shared<Arena>(habitat->map.grid, habitat->worksDoors ? habitat->map.doors : std::vector<Door>{});
  plan.haunts = findHaunts(*plan.arena, habitat->starts);
  return plan;
}

}  // namespace gamekeeper
