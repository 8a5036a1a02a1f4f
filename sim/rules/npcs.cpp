#include "sim/rules/npcs.hpp"

#include <algorithm>

#include "sim/nav/sliding.hpp"
#include "sim/rules/grid_map.hpp"
#include "sim/rules/topics.hpp"

namespace gamekeeper {
namespace {

/// An NPC says that it has no way only once, until it has gone this long without the trouble.
constexpr double quietSeconds = 5;

double reachOf(const Entity& entity) { return entity.radius + length(entity.position - entity.previous); }

Sight sightOf(const Npc& npc, const Entity& entity) {
  return {npc.demeanour.sight.range * entity.effects.sight, npc.demeanour.sight.angle};
}

}  // namespace

Npcs::Npcs(const NpcPlan& plan, Stage& stage, Rules& rules, RoomModes& modes)
    : plan_(plan), stage_(stage), rules_(rules), modes_(modes), scene_(*plan.arena, stage.world, stage.tickRate) {}

const Breed& Npcs::breedOf(const Npc& npc) const {
  static const Breed plain;
  return npc.breed ? plan_.breeds[*npc.breed] : plain;
}

void Npcs::setUpRound() {
  scene_.ground().resetDoors();
  scene_.crowd().clear();
  npcs_.clear();
  shields_.clear();
  absent_.clear();
  numbered_.assign(plan_.breeds.size(), 0);
  for (std::uint32_t breed = 0; breed < plan_.breeds.size(); ++breed) {
    while (std::cmp_less(numbered_[breed], plan_.breeds[breed].count)) addOfBreed(breed, numbered_[breed]++, {});
  }
}

Npc& Npcs::add(const Breed& breed, Vec2 place) {
  Entity& entity = stage_.world.spawn(breed.kind, slide(scene_.ground(), {place, breed.radius}, {}));
  entity.name = breed.id;
  entity.radius = breed.radius;
  entity.heading = breed.heading;
  entity.difficulty = breed.difficulty;
  scene_.crowd().add({.entity = entity.id, .speed = breed.speed, .manner = breed.manner, .course = breed.course});
  Npc& npc = npcs_.add({entity.id});
  setStrategy(entity.id, breed.strategy);
  return npc;
}

EntityId Npcs::addOfBreed(std::uint32_t breed, std::uint32_t number, std::optional<Vec2> place) {
  const Breed& planned = plan_.breeds[breed];
  if (!place && !planned.places.empty()) place = planned.places[number % planned.places.size()];
  if (!place) place = centreOf(plan_.haunts[stage_.random.below(plan_.haunts.size())]);
  Npc& npc = add(planned, *place);
  npc.breed = breed;
  npc.number = number;
  if (!planned.id.empty() && (planned.count != 1 || number > 0)) {
    stage_.world[npc.entity].name = fmt::format("{}-{}", planned.id, number + 1);
  }
  return npc.entity;
}

bool Npcs::isOnFloor(Vec2 place) const {
  return length(place) < 2 * longestGridSide && plan_.arena->board.isOpen(cellAt(place));
}

Result<> Npcs::checkRoomAt(std::optional<Vec2> place) const {
  if (npcs_.size() + absent_.size() >= mostNpcs)
    return failure("too_many_npcs", "a room has at most {} NPCs", mostNpcs);
  if (!place || isOnFloor(*place)) return {};
  return failure("bad_place", "[{}, {}] is not on floor", place->x, place->y);
}

Result<EntityId> Npcs::spawn(std::uint32_t breed, std::optional<Vec2> place) {
  if (const auto room = checkRoomAt(place); !room) return std::unexpected(room.error());
  return addOfBreed(breed, numbered_[breed]++, place);
}

Result<EntityId> Npcs::spawn(const Breed& madeUp, Vec2 place) {
  if (const auto room = checkRoomAt(place); !room) return std::unexpected(room.error());
  return add(madeUp, place).entity;
}

bool Npcs::goTo(EntityId entity, Vec2 place) {
  Npc& npc = *npcs_.find(entity);
  const bool reachable = scene_.crowd().goTo(entity, place);
  npc.errand = scene_.crowd().find(entity)->agent.status();
  if (!reachable) reportUnreachable(npc, {}, place);
  return reachable;
}

void Npcs::steer(EntityId entity, Vec2 course) {
  npcs_.find(entity)->errand = NavStatus::idle;
  scene_.crowd().steer(entity, capped(course, 1));
}

void Npcs::setStrategy(EntityId entity, std::optional<std::uint32_t> strategy) {
  Npc& npc = *npcs_.find(entity);
  npc.strategy = strategy;
  npc.state = strategy ? plan_.strategies[*strategy]->newState() : nullptr;
  npc.demeanour = strategy ? plan_.strategies[*strategy]->atRest() : Demeanour{};
}

void Npcs::shield(EntityId entity, Tick until) {
  shields_.remove(entity);
  shields_.add({entity, until});
}

void Npcs::move() { scene_.crowd().step(); }

void Npcs::decide() {
  npcs_.removeIf([&](const Npc& npc) { return !stage_.world.alive(npc.entity); });
  std::erase_if(absent_, [&](const Absent& each) {
    if (each.until <= stage_.tick) addOfBreed(each.breed, each.number, {});
    return each.until <= stage_.tick;
  });
  survey();
  findTouches();
  // By index, since a strategy may spawn.
  for (std::size_t row = 0; row < npcs_.size(); ++row) think(row);
}

void Npcs::survey() {
  shields_.removeIf([&](const Shield& each) { return each.until <= stage_.tick || !stage_.world.alive(each.entity); });
  thread_local std::vector<EntityId> shielded;
  shielded.clear();
  for (const Shield& each : shields_) shielded.push_back(each.entity);
  scene_.survey(shielded);
}

void Npcs::findTouches() {
  if (npcs_.empty()) return;
  World& world = stage_.world;
  const Nearby<Whereabouts>& players = scene_.all(playerKind);
  double longestReach = 0;
  for (const Whereabouts& player : players.all()) longestReach = std::max(longestReach, reachOf(world[player.id]));

  thread_local std::vector<std::pair<EntityId, EntityId>> touches;
  touches.clear();
  for (Npc& npc : npcs_) {
    std::erase_if(npc.touched, [&](const Npc::Touched& each) { return each.until <= stage_.tick; });
    const Entity& self = world[npc.entity];
    const double reach = std::min<double>(longestReach + reachOf(self), longestGridSide);
    players.each(cellAt(self.position), static_cast<int>(reach) + 1, [&](const Whereabouts& player) {
      if (std::ranges::count(npc.touched, player.id, &Npc::Touched::entity) > 0 || !pathsMet(self, world[player.id]))
        return;
      if (scene_.ground().lineOfSight(cellAt(self.position), player.cell)) touches.emplace_back(npc.entity, player.id);
    });
  }
  for (const auto& [npc, player] : touches) {
    // An earlier touch may have removed the one, or caught the other.
    if (world.alive(npc) && world[player].inPlay && !shields_.find(player)) touch(*npcs_.find(npc), world[player]);
  }
  if (!touches.empty()) survey();
}

void Npcs::touch(Npc& npc, Entity& touched) {
  const NpcTouch& planned = breedOf(npc).touch;
  npc.touched.push_back({touched.id, stage_.tick + stage_.ticksIn(planned.cooldownSeconds)});
  // A mode that multiplies scores does not multiply penalties.
  const double points = planned.points > 0 ? planned.points * touched.effects.score : planned.points;
  touched.score += points;
  if (planned.mode) modes_.request(*planned.mode, touched.id);

  Facts& facts = stage_.events.emit(npcTouchedTopic, touched.id).facts;
  facts.id("npc", npc.entity);
  facts.text("kind", stage_.world[npc.entity].kind);
  if (points != 0) facts.hundredths("points", points);

  if (planned.catches) rules_.capture(touched.id, npc.entity);
  if (!planned.vanishSeconds) return;
  absent_.push_back({*npc.breed, npc.number, stage_.tick + stage_.ticksIn(*planned.vanishSeconds)});
  stage_.world.despawn(npc.entity);
}

void Npcs::think(std::size_t row) {
  Npc* npc = &npcs_[row];
  const Entity* entity = stage_.world.find(npc->entity);
  if (entity == nullptr) return;
  if (npc->errand != NavStatus::idle) {
    const Walker& walker = *scene_.crowd().find(npc->entity);
    if (walker.notes.guided) npc->errand = walker.agent.status();
    if (walker.notes.guided && npc->errand == NavStatus::unreachable)
      reportUnreachable(*npc, {}, walker.agent.target());
  }
  if (!npc->strategy || npc->errand == NavStatus::moving) return;

  Actor actor{scene_, npc->entity, stage_.random, stage_.difficultyOf(*entity)};
  follow(*plan_.strategies[*npc->strategy], *npc->state, actor);
  npc = &npcs_[row];
  const Demeanour& now = actor.demeanour;
  if (now.alert == Alert::chasing && npc->demeanour.alert != Alert::chasing) {
    stage_.events.emit(npcSpottedTopic, npc->entity).facts.id("target", now.quarry);
  }
  if (now.unreachable) reportUnreachable(*npc, now.quarry, *now.unreachable);
  npc->demeanour = now;
}

void Npcs::reportUnreachable(Npc& npc, EntityId quarry, Vec2 place) {
  if (std::exchange(npc.quietUntil, stage_.tick + stage_.ticksIn(quietSeconds)) > stage_.tick) return;
  Facts& facts = stage_.events.emit(npcUnreachableTopic, npc.entity).facts;
  facts.id("target", quarry);
  // Whoever sees the NPC may not see its quarry.
  if (quarry) return;
  facts.hundredths("x", place.x);
  facts.hundredths("y", place.y);
}

void Npcs::showEntity(const Entity& entity, Facts& facts) const {
  if (const Shield* shield = shields_.find(entity.id)) facts.integer("safeUntil", shield->until);
  const Npc* npc = npcs_.find(entity.id);
  if (npc == nullptr || !npc->demeanour.alert) return;
  facts.text("alert", nameOf(*npc->demeanour.alert));
  showSight(sightOf(*npc, entity), facts);
}

void Npcs::showMind(const Entity& entity, Mind& mind) const {
  const Npc* npc = npcs_.find(entity.id);
  if (npc == nullptr) return;
  const Walker& walker = *scene_.crowd().find(entity.id);
  mind.brain = "npc";
  mind.state = walker.course == Vec2{} ? "idle" : "steered";
  mind.target = npc->demeanour.quarry;
  if (npc->demeanour.alert) mind.sight = sightOf(*npc, entity);
  if (walker.notes.guided || walker.notes.led) showWay(walker.agent, mind);
  if (npc->strategy) plan_.strategies[*npc->strategy]->showMind(*npc->state, mind);
  if (npc->errand == NavStatus::moving) showErrand(walker.agent, mind);
}

void Npcs::describe(Archive& archive) {
  archive.modest(scene_, npcs_, shields_, absent_, numbered_);
  const auto isBreed = [&](std::uint32_t breed) { return breed < plan_.breeds.size(); };
  archive.require(numbered_.size() == plan_.breeds.size() && std::ranges::all_of(absent_, isBreed, &Absent::breed));
  for (Npc& npc : npcs_) {
    if (archive.restoring()) {
      const Entity* entity = stage_.world.find(npc.entity);
      archive.require((!npc.breed || isBreed(*npc.breed)) &&
                      (!npc.strategy || *npc.strategy < plan_.strategies.size()));
      archive.require(!entity || (scene_.crowd().find(npc.entity) && isOnFloor(entity->position)));
      if (archive.damaged()) return;
      npc.state = npc.strategy ? plan_.strategies[*npc.strategy]->newState() : nullptr;
    }
    if (npc.state) archive(*npc.state);
  }
}

}  // namespace gamekeeper
