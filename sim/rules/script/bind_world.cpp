// `ctx.world`: finding, spawning and despawning entities, and sight.
#include <algorithm>
#include <charconv>

#include "sim/rules/script/bindings.hpp"
#include "sim/script/utf8.hpp"

namespace gamekeeper::scripting {
namespace {

constexpr std::size_t mostEntities = 30'000;
constexpr Range anyDistance{0, 1e9};

World& worldOf(lua_State* lua) { return reachOf(lua).stage.world; }
void chargeScan(lua_State* lua) { Machine::of(lua).charge(std::ssize(worldOf(lua).slots()) / 2); }

int find(lua_State* lua, Handle /*self*/) { return push(lua, entityNamedAt(lua, 1)); }

/// With its optional kind at `index`, every entity of that kind and its squared distance, if that is within range.
std::vector<std::pair<double, EntityId>> gather(lua_State* lua, int index, Vec2 centre, double range) {
  const std::string_view kind = lua_isnoneornil(lua, index) ? "" : textAt(lua, index);
  chargeScan(lua);
  std::vector<std::pair<double, EntityId>> found;
  for (const Entity& entity : worldOf(lua).slots()) {
    const double squared = lengthSquared(entity.position - centre);
    if (!entity.id || squared > range * range) continue;
    if (kind.empty() || entity.kind == kind || (kind == playerKind && hasSeat(entity)))
      found.emplace_back(squared, entity.id);
  }
  Machine::of(lua).charge(4 * std::ssize(found));
  return found;
}

int pushFound(lua_State* lua, const std::vector<std::pair<double, EntityId>>& found) {
  return pushList(lua, found, [&](const auto& each) { push(lua, each.second); });
}

int all(lua_State* lua, Handle /*self*/) {
  auto found = gather(lua, 1, {}, anyDistance.most);
  std::ranges::sort(found, {}, &std::pair<double, EntityId>::second);
  return pushFound(lua, found);
}

/// Leaves out the entity that was given as the place.
void leaveOutCentre(lua_State* lua, std::vector<std::pair<double, EntityId>>& found) {
  std::erase_if(found, [&](const auto& each) { return handleAt(lua, 1) == handleOf(Kind::entity, each.second); });
}

int near(lua_State* lua, Handle /*self*/) {
  int index = 1;
  const Vec2 centre = takeVector(lua, index, "the place");
  auto found = gather(lua, index + 1, centre, numberAt(lua, index, "the range", anyDistance));
  leaveOutCentre(lua, found);
  std::ranges::sort(found);
  return pushFound(lua, found);
}

int nearest(lua_State* lua, Handle /*self*/) {
  int index = 1;
  const Vec2 centre = takeVector(lua, index, "the place");
  auto found = gather(lua, index, centre, anyDistance.most);
  leaveOutCentre(lua, found);
  return push(lua, found.empty() ? EntityId{} : std::ranges::min(found).second);
}

int distance(lua_State* lua, Handle /*self*/) {
  int index = 1;
  const Vec2 from = takeVector(lua, index, "the first place");
  return push(lua, length(takeVector(lua, index, "the second place") - from));
}

int sight(lua_State* lua, Handle /*self*/) {
  int index = 1;
  const Vec2 from = takeVector(lua, index, "the viewer");
  const Vec2 to = takeVector(lua, index, "the target");
  checkOptions(lua, index, words("range", "angle"));
  Sight limits{numberIn(lua, index, "range", anyDistance).value_or(anyDistance.most),
               numberIn(lua, index, "angle", {0, 360}).value_or(360)};
  const auto handle = handleAt(lua, 1);
  const Entity* viewer = handle ? entityOf(lua, *handle) : nullptr;
  if (viewer) limits.range *= viewer->effects.sight;
  Machine::of(lua).charge(30);
  if (!Cone(limits).covers(unitVector(viewer ? viewer->heading : 0), to - from)) return push(lua, false);
  const Npcs* npcs = reachOf(lua).npcs;
  if (npcs == nullptr) return push(lua, true);
  if (!isOnMap(lua, from) || !isOnMap(lua, to)) return push(lua, false);
  Machine::of(lua).charge(manhattan(cellAt(from), cellAt(to)));
  return push(lua, npcs->scene().ground().lineOfSight(cellAt(from), cellAt(to)));
}

int isFloor(lua_State* lua, Handle /*self*/) {
  const Vec2 place = vectorAt(lua, 1, "the place");
  const Npcs& npcs = gridFor(lua, "isFloor");
  return push(lua, npcs.isOnFloor(place) && npcs.scene().ground().isOpen(cellAt(place)));
}

/// A kind or a name in the options of `spawn`, or empty.
std::string nameIn(lua_State* lua, const char* key) {
  if (lua_getfield(lua, 1, key) == LUA_TNIL) return {};
  const std::string_view name = lua_type(lua, -1) == LUA_TSTRING ? textAt(lua, -1) : "";
  if (name.empty() || name.size() > 64 || !isUtf8(name)) {
    raiseError(lua, "the {} to spawn must be a string of 1 to 64 bytes of UTF-8", key);
  }
  return std::string(name);
}

struct Birth {
  Breed breed;
  std::optional<Vec2> place;
  std::optional<double> speed;
  std::optional<double> radius;
};

Birth birthAt(lua_State* lua) {
  checkOptions(lua, 1, words("kind", "at", "name", "speed", "radius", "behaviour", "props"));
  Birth birth{.breed = {.kind = nameIn(lua, "kind"), .id = nameIn(lua, "name"), .behaviour = nameIn(lua, "behaviour")},
              .speed = numberIn(lua, 1, "speed", npcSpeeds),
              .radius = numberIn(lua, 1, "radius", {0, 1000})};
  if (birth.breed.kind.empty()) raiseText(lua, R"(spawn needs a kind, as in {kind = "flag", at = {3, 4}})");
  if (lua_getfield(lua, 1, "at") != LUA_TNIL) birth.place = vectorAt(lua, lua_gettop(lua), "at");
  return birth;
}

Result<EntityId> bringForth(lua_State* lua, Birth& birth) {
  RoomScript& script = RoomScript::of(lua);
  Npcs* npcs = script.reach.npcs;
  World& world = worldOf(lua);
  if (world.slots().size() >= mostEntities &&
      std::ranges::all_of(world.slots(), [](const Entity& each) { return bool(each.id); })) {
    return failure("too_many_entities", "a script may fill a room up to {} entities", mostEntities);
  }
  const auto& breeds = script.reach.match.game().npcs.breeds;
  const auto breed = std::ranges::find(breeds, birth.breed.kind, &Breed::kind);
  if (breed != breeds.end()) return npcs->spawn(static_cast<std::uint32_t>(breed - breeds.begin()), birth.place);
  if (!birth.place)
    raiseError(lua, "spawn needs an at, since the game file has no NPC of kind {}", quote(birth.breed.kind));
  if (birth.speed || (npcs && !birth.breed.behaviour.empty()))
    return gridFor(lua, "a speed").spawn(birth.breed, *birth.place);
  if (!isOnMap(lua, *birth.place))
    return failure("bad_place", "[{}, {}] is off the map", birth.place->x, birth.place->y);
  Entity& prop = world.spawn(birth.breed.kind, *birth.place);
  prop.radius = script.reach.match.game().outline().pickupRadius;
  rowOf(script.ledger.roles, prop.id).isProp = true;
  return prop.id;
}

int spawn(lua_State* lua, Handle /*self*/) {
  Birth birth = birthAt(lua);
  const int props = lua_getfield(lua, 1, "props") != LUA_TNIL ? lua_gettop(lua) : 0;
  Machine::of(lua).charge(100);
  const auto id = bringForth(lua, birth);
  if (!id) {
    lua_pushnil(lua);
    return 1 + push(lua, id.error().message);
  }
  Entity& entity = worldOf(lua)[*id];
  Npcs* npcs = reachOf(lua).npcs;
  const Npc* npc = npcs ? npcs->find(*id) : nullptr;
  if (!birth.breed.id.empty()) entity.name = birth.breed.id;
  if (birth.radius) entity.radius = npc ? std::clamp(*birth.radius, 0.01, 10.0) : *birth.radius;
  if (npc && birth.speed) npcs->scene().crowd().find(*id)->speed = *birth.speed;
  if (npc && birth.breed.behaviour.empty()) birth.breed.behaviour = npcs->breedOf(*npc).behaviour;
  if (props != 0) setProps(lua, *id, props);
  if (!birth.breed.behaviour.empty()) RoomScript::of(lua).behave(*id, birth.breed.behaviour, std::nullopt);
  return push(lua, *id);
}

int despawn(lua_State* lua, Handle /*self*/) {
  const EntityId id = entityAt(lua, 1);
  if (!worldOf(lua).alive(id)) return 0;
  const RoomScript& script = RoomScript::of(lua);
  const Role* role = script.ledger.roles.find(id);
  if (!(role && role->isProp) && !(script.reach.npcs && script.reach.npcs->find(id))) {
    raiseError(lua, "a {} belongs to the game; a script despawns NPCs and what it spawned", worldOf(lua)[id].kind);
  }
  worldOf(lua).despawn(id);
  return 0;
}

template <int (Board::*Side)() const>
int side(lua_State* lua, Handle /*self*/) {
  const Npcs* npcs = reachOf(lua).npcs;
  return npcs ? push(lua, (npcs->plan().arena->board.*Side)()) : 0;
}

constexpr std::array worldTable{
    Member{"width", side<&Board::width>},
    Member{"height", side<&Board::height>},
    method("find", find),
    method("all", all),
    method("near", near),
    method("nearest", nearest),
    method("distance", distance),
    method("sight", sight),
    method("isFloor", isFloor),
    method("spawn", spawn),
    method("despawn", despawn),
    method("road", findRoad),
};

}  // namespace

std::span<const Member> worldMembers() { return worldTable; }

EntityId entityNamedAt(lua_State* lua, int index) {
  if (handleAt(lua, index)) return worldOf(lua).alive(entityAt(lua, index)) ? entityAt(lua, index) : EntityId{};
  // What a client sent may be anything at all.
  if (lua_isstring(lua, index) == 0) return {};
  const std::string_view name = textAt(lua, index);
  chargeScan(lua);
  if (const EntityId named = name.empty() ? EntityId{} : worldOf(lua).named(name)) return named;
  std::uint32_t generation = 0;
  const bool isId = std::from_chars(name.begin(), name.end(), generation).ptr == name.end();
  return isId ? entityNumbered(lua, generation) : EntityId{};
}

}  // namespace gamekeeper::scripting
