// An entity's members: reading it, scoring, and pushing, freezing, moving or steering it.
#include "sim/content/map_object.hpp"
#include "sim/nav/sliding.hpp"
#include "sim/rules/game_file.hpp"
#include "sim/rules/script/bindings.hpp"

namespace gamekeeper::scripting {
namespace {

constexpr Range scores{-1e12, 1e12};

/// A binding that gives nil, or does nothing, once the entity is gone. Reading a table may run the script's
/// metamethods, which may spawn or despawn, so a binding that does so finds its entity afterwards instead.
template <auto Use>
int living(lua_State* lua, Handle self) {
  Entity* entity = entityOf(lua, self);
  return entity ? Use(lua, *entity) : 0;
}

template <auto Field>
int field(lua_State* lua, Handle self) {
  const Entity* entity = entityOf(lua, self);
  return entity ? push(lua, entity->*Field) : 0;
}

template <double Vec2::* Axis>
int coordinate(lua_State* lua, Entity& entity) {
  return push(lua, entity.position.*Axis);
}

Role& roleOf(lua_State* lua, const Entity& entity) { return rowOf(RoomScript::of(lua).ledger.roles, entity.id); }
const Role* findRole(lua_State* lua, const Entity& entity) { return RoomScript::of(lua).ledger.roles.find(entity.id); }
const Npc* npcOf(lua_State* lua, const Entity& entity) {
  return reachOf(lua).npcs ? reachOf(lua).npcs->find(entity.id) : nullptr;
}

/// Null unless it stands for a zone of the map.
const MapObject* zoneOf(lua_State* lua, EntityId entity) {
  Machine::of(lua).charge(std::ssize(reachOf(lua).match.game().zones.zones) / 4);
  return reachOf(lua).match.zones().zoneOf(entity);
}

int classOf(lua_State* lua, Entity& entity) {
  const MapObject* zone = zoneOf(lua, entity.id);
  return zone && !zone->className.empty() ? push(lua, zone->className) : 0;
}

int contains(lua_State* lua, Handle self) {
  const Vec2 place = vectorAt(lua, 1, "the place");
  const Entity* entity = entityOf(lua, self);
  const MapObject* zone = entity ? zoneOf(lua, entity->id) : nullptr;
  if (zone == nullptr) return push(lua, entity != nullptr && length(place - entity->position) <= entity->radius);
  Machine::of(lua).charge(std::ssize(zone->shape.points));
  return push(lua, zone->shape.holds(place));
}

int nameOfEntity(lua_State* lua, Entity& entity) { return entity.name.empty() ? 0 : push(lua, entity.name); }
int teamOf(lua_State* lua, Entity& entity) { return pushTeam(lua, entity.team); }
int difficultyOf(lua_State* lua, Entity& entity) { return push(lua, reachOf(lua).stage.difficultyOf(entity)); }
int alertOf(lua_State* lua, Entity& entity) {
  return npcOf(lua, entity) ? push(lua, npcOf(lua, entity)->demeanour.alert) : 0;
}
int paceOf(lua_State* lua, Entity& entity) {
  return push(lua, findRole(lua, entity) ? findRole(lua, entity)->pace : 1);
}

int isFrozen(lua_State* lua, Entity& entity) {
  const Role* role = findRole(lua, entity);
  return push(lua, role != nullptr && reachOf(lua).stage.tick < role->frozenUntil);
}

int hudOf(lua_State* lua, Handle self) {
  const Entity* entity = entityOf(lua, self);
  return push(lua, playerHandle(Kind::hud, entity ? entity->player : PlayerId::none));
}

int setHeading(lua_State* lua, Entity& entity) {
  entity.heading = wrapAngle(numberAt(lua, 3, "heading", {-1e6, 1e6}));
  return 0;
}

int setScore(lua_State* lua, Entity& entity) {
  entity.score = numberAt(lua, 3, "score", scores);
  return 0;
}

int setPace(lua_State* lua, Entity& entity) {
  const double pace = numberAt(lua, 3, "pace", speedFactors);
  roleOf(lua, entity).pace = pace;
  return 0;
}

int award(lua_State* lua, Entity& entity) {
  entity.award(numberAt(lua, 1, "points", scores));
  return 0;
}

Tick ticksAt(lua_State* lua, int index) {
  return reachOf(lua).stage.ticksIn(numberAt(lua, index, "seconds", {0, mostSeconds}));
}

int freeze(lua_State* lua, Entity& entity) {
  const Tick until = reachOf(lua).stage.tick + ticksAt(lua, 1);
  roleOf(lua, entity).frozenUntil = until;
  return 0;
}

int shield(lua_State* lua, Entity& entity) {
  gridFor(lua, "shield").shield(entity.id, reachOf(lua).stage.tick + ticksAt(lua, 1));
  return 0;
}

bool isProp(lua_State* lua, const Entity& entity) { return findRole(lua, entity) && findRole(lua, entity)->isProp; }

void checkMovable(lua_State* lua, const Entity& entity) {
  if (hasSeat(entity) || npcOf(lua, entity) || isProp(lua, entity)) return;
  raiseError(lua, "a {} is fixed by the game; a script moves players, bots, NPCs and what it spawned", entity.kind);
}

bool carry(lua_State* lua, Entity& entity, Vec2 place) {
  const RoomScript::Reach& reach = reachOf(lua);
  if (!isOnMap(lua, place)) return false;
  if (reach.npcs && !isProp(lua, entity)) {
    const Ground& ground = reach.npcs->scene().ground();
    if (!reach.npcs->isOnFloor(place) || !ground.isOpen(cellAt(place))) return false;
    place = slide(ground, {place, entity.radius}, {});
  }
  if (hasSeat(entity)) {
    const auto landed = reach.rules.carry(entity.id, place);
    if (!landed) return false;
    place = *landed;
  }
  entity.placeAt(place);
  return true;
}

int moveTo(lua_State* lua, Handle self) {
  const Vec2 place = vectorAt(lua, 1, "the place");
  Entity* entity = entityOf(lua, self);
  Machine::of(lua).charge(30);
  if (entity) checkMovable(lua, *entity);
  return push(lua, entity != nullptr && carry(lua, *entity, place));
}

int shove(lua_State* lua, Handle self) {
  constexpr double hardest = 100;
  const Vec2 motion = capped(vectorAt(lua, 1, "the push"), hardest);
  Entity* entity = entityOf(lua, self);
  if (entity == nullptr) return 0;
  Machine::of(lua).charge(30 + 30 * static_cast<std::int64_t>(length(motion)));
  checkMovable(lua, *entity);
  const RoomScript::Reach& reach = reachOf(lua);
  const Controls controls = reach.match.game().outline().controls;
  if (hasSeat(*entity) && (controls == Controls::pedals || controls == Controls::turn)) {
    reach.rules.push(entity->id, motion);
  } else if (reach.npcs && reach.npcs->isOnFloor(entity->position)) {
    carry(lua, *entity, slide(reach.npcs->scene().ground(), {entity->position, entity->radius}, motion));
  } else {
    carry(lua, *entity, entity->position + motion);
  }
  return 0;
}

Input inputAt(lua_State* lua) {
  switch (reachOf(lua).match.game().outline().controls) {
    case Controls::pedals:
      checkOptions(lua, 1, words("throttle", "brake", "steer"));
      return {.throttle = numberIn(lua, 1, "throttle", {0, 1}).value_or(0),
              .brake = numberIn(lua, 1, "brake", {0, 1}).value_or(0),
              .steer = numberIn(lua, 1, "steer", {-1, 1}).value_or(0)};
    case Controls::turn: return {.turn = static_cast<Turn>(choiceAt(lua, 1, "the turn", allNames<Turn>))};
    default: break;
  }
  if (lua_isnoneornil(lua, 1)) return {};
  if (lua_type(lua, 1) == LUA_TSTRING) {
    const auto move = static_cast<Direction>(choiceAt(lua, 1, "the direction", allNames<Direction>));
    return {.move = move, .course = centreOf(offsetOf(move))};
  }
  const Vec2 course = capped(vectorAt(lua, 1, "the course"), 1);
  if (course == Vec2{}) return {};
  const Direction across = course.x > 0 ? Direction::right : Direction::left;
  const Direction along = course.y > 0 ? Direction::down : Direction::up;
  return {.move = std::abs(course.x) >= std::abs(course.y) ? across : along, .course = course};
}

int steer(lua_State* lua, Handle self) {
  const Input input = inputAt(lua);
  const Entity* entity = entityOf(lua, self);
  if (entity == nullptr) return 0;
  if (npcOf(lua, *entity)) {
    reachOf(lua).npcs->steer(entity->id, input.course);
  } else if (!hasSeat(*entity)) {
    raiseError(lua, "a {} does not move by itself; use moveTo, or spawn it on a grid with a speed", entity->kind);
  } else if (entity->bot) {
    if (Pilot* pilot = RoomScript::of(lua).ledger.pilots.find(entity->id)) pilot->agent.stop();
    reachOf(lua).rules.overrule(entity->id, input);
  }
  return 0;
}

int behave(lua_State* lua, Entity& entity) {
  if (lua_isnoneornil(lua, 1)) {
    roleOf(lua, entity).behaviour.reset();
  } else {
    RoomScript::of(lua).behave(entity.id, textAt(lua, 1), lua_isnoneornil(lua, 2) ? std::nullopt : std::optional(2));
  }
  return 0;
}

int show(lua_State* lua, Entity& entity) { return showOn(lua, roleOf(lua, entity).custom); }

constexpr std::array entityTable{
    Member{"id", [](lua_State* lua, Handle self) { return push(lua, std::to_string(self.number)); }},
    Member{"alive", [](lua_State* lua, Handle self) { return push(lua, entityOf(lua, self) != nullptr); }},
    Member{"kind", field<&Entity::kind>},
    Member{"name", living<nameOfEntity>},
    Member{"class", living<classOf>},
    Member{"x", living<coordinate<&Vec2::x>>},
    Member{"y", living<coordinate<&Vec2::y>>},
    Member{"z", field<&Entity::z>},
    Member{"position", field<&Entity::position>},
    Member{"heading", field<&Entity::heading>, living<setHeading>},
    Member{"speed", field<&Entity::speed>},
    Member{"radius", field<&Entity::radius>},
    Member{"score", field<&Entity::score>, living<setScore>},
    Member{"pace", living<paceOf>, living<setPace>},
    Member{"frozen", living<isFrozen>},
    Member{"bot", field<&Entity::bot>},
    Member{"inPlay", field<&Entity::inPlay>},
    Member{"player", field<&Entity::player>},
    Member{"team", living<teamOf>},
    Member{"difficulty", living<difficultyOf>},
    Member{"alert", living<alertOf>},
    Member{"state", [](lua_State* lua, Handle self) { return pushState(lua, entityIdOf(self)); }},
    Member{"props", [](lua_State* lua, Handle self) { return pushProps(lua, entityIdOf(self)); }},
    Member{"nav", [](lua_State* lua, Handle self) { return push(lua, handleOf(Kind::nav, entityIdOf(self))); }},
    Member{"hud", hudOf},
    method("contains", contains),
    method("award", living<award>),
    method("moveTo", moveTo),
    method("push", shove),
    method("freeze", living<freeze>),
    method("shield", living<shield>),
    method("steer", steer),
    method("behave", living<behave>),
    method("show", living<show>),
};

}  // namespace

std::span<const Member> entityMembers() { return entityTable; }

int pushTeam(lua_State* lua, std::optional<Team> team) {
  return team ? push(lua, reachOf(lua).match.game().outline().teams[*team].name) : 0;
}

int pushState(lua_State* lua, EntityId entity) {
  RoomScript& script = RoomScript::of(lua);
  if (!script.reach.stage.world.alive(entity)) return 0;
  // Its row is what has the state forgotten with it.
  rowOf(script.ledger.roles, entity);
  script.pushKept(Store::entities, handleOf(Kind::entity, entity));
  return 1;
}

int pushProps(lua_State* lua, EntityId entity) {
  const RoomScript& script = RoomScript::of(lua);
  if (!script.reach.stage.world.alive(entity)) return 0;
  script.pushStore(Store::props);
  pushEntity(lua, entity);
  if (lua_rawget(lua, -2) == LUA_TTABLE) return 1;
  const Npc* npc = npcOf(lua, script.reach.stage.world[entity]);
  const MapObject* zone = npc ? nullptr : zoneOf(lua, entity);
  if (zone) {
    pushJson(lua, zone->props.json());
  } else {
    pushJson(lua, npc ? std::string_view(script.reach.npcs->breedOf(*npc).props) : "");
  }
  setProps(lua, entity, -1);
  return 1;
}

}  // namespace gamekeeper::scripting
