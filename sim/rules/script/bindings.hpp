// What the files that bind a room to Lua share. sim/script/gamekeeper.lua describes every member to editors.
#pragma once

#include <span>
#include <string_view>
#include <type_traits>

#include "sim/rules/script/room_script.hpp"

namespace gamekeeper::scripting {

/// Saved data holds these numbers, so a new kind goes at the end.
enum class Kind : std::uint8_t {
  entity = 1,
  player,
  road,
  // The contexts differ in whose `state` they give. All but the player's stand for an entity, or for none.
  hookContext,
  playerContext,
  behaviourContext,
  strategyContext,
  room,
  world,
  hud,
  // These also stand for an entity.
  nav,
  events,
  modes,
};

/// In the order of Kind.
std::span<const HandleKind> handleKinds();

std::span<const Member> entityMembers();
std::span<const Member> worldMembers();
std::span<const Member> navMembers();
std::span<const Member> roadMembers();
std::span<const Member> modesMembers();
/// `world.road`.
int findRoad(lua_State* lua, Handle world);

constexpr Handle handleOf(Kind kind, EntityId entity) {
  return {static_cast<std::uint8_t>(kind), entity.generation, entity.slot};
}
constexpr Handle playerHandle(Kind kind, PlayerId player) {
  return {static_cast<std::uint8_t>(kind), static_cast<std::uint32_t>(player)};
}
constexpr EntityId entityIdOf(Handle handle) { return {handle.number, handle.detail}; }
constexpr Kind kindOf(Handle handle) { return static_cast<Kind>(handle.kind); }

inline const RoomScript::Reach& reachOf(lua_State* lua) { return RoomScript::of(lua).reach; }
/// Null if it is gone.
inline Entity* entityOf(lua_State* lua, Handle handle) { return reachOf(lua).stage.world.find(entityIdOf(handle)); }
/// Whether it is a player's or a bot, and so the rules' own.
inline bool hasSeat(const Entity& entity) { return entity.bot || entity.player != PlayerId::none; }
/// Anywhere is, unless the game is on a grid.
bool isOnMap(lua_State* lua, Vec2 place);
/// Raises an error that names the function unless the game is on a grid.
Npcs& gridFor(lua_State* lua, std::string_view function);

// Each push returns 1, so that a binding can end with it.

/// Nil for no id.
int pushEntity(lua_State* lua, EntityId entity);
int pushPlayer(lua_State* lua, PlayerId player);

template <class T>
int push(lua_State* lua, const T& value) {
  if constexpr (requires { value.has_value(); }) {
    if (value) return push(lua, *value);
    lua_pushnil(lua);
  } else if constexpr (std::is_same_v<T, bool>) {
    lua_pushboolean(lua, value ? 1 : 0);
  } else if constexpr (std::is_integral_v<T>) {
    lua_pushinteger(lua, static_cast<lua_Integer>(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    lua_pushnumber(lua, value);
  } else if constexpr (std::is_same_v<T, EntityId>) {
    pushEntity(lua, value);
  } else if constexpr (std::is_same_v<T, PlayerId>) {
    pushPlayer(lua, value);
  } else if constexpr (std::is_same_v<T, Handle>) {
    pushHandle(lua, value);
  } else if constexpr (std::is_enum_v<T>) {
    pushText(lua, nameOf(value));
  } else if constexpr (std::is_same_v<T, Vec2>) {
    lua_createtable(lua, 0, 2);
    lua_pushnumber(lua, value.x);
    lua_setfield(lua, -2, "x");
    lua_pushnumber(lua, value.y);
    lua_setfield(lua, -2, "y");
  } else {
    pushText(lua, value);
  }
  return 1;
}

/// Sets a field of the table on top of the stack.
void put(lua_State* lua, const char* name, const auto& value) {
  Machine::of(lua).charge(5);
  push(lua, value);
  lua_setfield(lua, -2, name);
}

/// `pushItem(item)` pushes one value.
int pushList(lua_State* lua, const auto& items, auto pushItem) {
  Machine::of(lua).charge(3 * std::ssize(items));
  lua_createtable(lua, static_cast<int>(std::size(items)), 0);
  for (lua_Integer index = 0; const auto& item : items) {
    pushItem(item);
    lua_rawseti(lua, -2, ++index);
  }
  return 1;
}

/// Each gives nil for an entity that is gone.
int pushState(lua_State* lua, EntityId entity);
int pushProps(lua_State* lua, EntityId entity);
int pushTeam(lua_State* lua, std::optional<Team> team);
/// Sound JSON, or with no text an empty table. A null is nil.
int pushJson(lua_State* lua, std::string_view text);
/// Its facts, with handles in place of ids, and its `topic`.
int pushEvent(lua_State* lua, const Event& event);
/// The living entity with that generation, or no id.
EntityId entityNumbered(lua_State* lua, std::int64_t generation);

/// Raises an error that names `what` unless it is a number within the range.
double numberAt(lua_State* lua, int index, std::string_view what, Range range = {-1e15, 1e15});
/// A number in the table at `index`, which may be nil too.
std::optional<double> numberIn(lua_State* lua, int index, const char* key, Range range);
/// The index of one of the names.
std::size_t choiceAt(lua_State* lua, int index, std::string_view what, Names names);

template <class Enum>
std::optional<Enum> choiceIn(lua_State* lua, int index, const char* key) {
  std::optional<Enum> choice;
  if (lua_getfield(lua, index, key) != LUA_TNIL) choice = static_cast<Enum>(choiceAt(lua, -1, key, allNames<Enum>));
  lua_pop(lua, 1);
  return choice;
}

/// Raises an error unless the argument is a table with only those keys. If it is nil, it becomes an empty table.
void checkOptions(lua_State* lua, int index, Names keys);
/// It may be gone.
EntityId entityAt(lua_State* lua, int index);
/// The living entity that a handle, a name or an id stands for, or no id.
EntityId entityNamedAt(lua_State* lua, int index);
/// Reads two numbers, `{x = 1, y = 2}`, `{1, 2}` or a living entity's position, and moves `index` past them.
Vec2 takeVector(lua_State* lua, int& index, std::string_view what);
inline Vec2 vectorAt(lua_State* lua, int index, std::string_view what) { return takeVector(lua, index, what); }

/// Takes the key and the value from arguments 1 and 2. Nil removes the key.
int showOn(lua_State* lua, Display& display);
/// Makes the table at `index` the entity's props.
void setProps(lua_State* lua, EntityId entity, int index);

}  // namespace gamekeeper::scripting
