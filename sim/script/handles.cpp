#include "sim/script/handles.hpp"

#include <bit>
#include <vector>

#include "sim/core/names.hpp"
#include "sim/script/source.hpp"

namespace gamekeeper::scripting {
namespace {

constexpr std::int64_t stepsPerMember = 8;

/// The registry's list of the kinds. Each is a table of its members by name, with the HandleKind itself at index 1.
constexpr const char* kindsKey = "handles";

template <class T>
const T* pointerAt(lua_State* lua, int index) {
  return static_cast<const T*>(lua_touserdata(lua, index));
}

void pushPointer(lua_State* lua, const void* pointer) { lua_pushlightuserdata(lua, const_cast<void*>(pointer)); }

const HandleKind* kindOf(lua_State* lua, Handle handle) {
  const int top = lua_gettop(lua);
  lua_getfield(lua, LUA_REGISTRYINDEX, kindsKey);
  const bool known = lua_rawgeti(lua, -1, handle.kind) == LUA_TTABLE && lua_rawgeti(lua, -1, 1) != LUA_TNIL;
  const auto* kind = known ? pointerAt<HandleKind>(lua, -1) : nullptr;
  lua_settop(lua, top);
  return kind;
}

[[noreturn]] void refuseMember(lua_State* lua, Handle handle) {
  const HandleKind* kind = kindOf(lua, handle);
  if (kind == nullptr || lua_type(lua, 2) != LUA_TSTRING) {
    raiseError(lua, "{} cannot be indexed by a {}", describeHandle(lua, handle), luaL_typename(lua, 2));
  }
  std::vector<std::string_view> names;
  for (const Member& member : kind->members) names.emplace_back(member.name);
  raiseError(lua, "{} has no member {} (data of your own belongs in a state table); {}", kind->name,
             quote(textAt(lua, 2)), suggestName(names, textAt(lua, 2)));
}

/// For a metamethod, whose first two arguments are the handle and the name.
const Member& memberOf(lua_State* lua, Handle handle) {
  Machine::of(lua).charge(stepsPerMember);
  if (lua_rawgeti(lua, lua_upvalueindex(1), handle.kind) != LUA_TTABLE || lua_type(lua, 2) != LUA_TSTRING) {
    refuseMember(lua, handle);
  }
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, -2) == LUA_TNIL) refuseMember(lua, handle);
  return *pointerAt<Member>(lua, -1);
}

int callMethod(lua_State* lua) {
  const Handle self = *handleAt(lua, lua_upvalueindex(1));
  Machine::of(lua).charge(stepsPerMember);
  if (handleAt(lua, 1) == self) lua_remove(lua, 1);
  return pointerAt<Member>(lua, lua_upvalueindex(2))->call(lua, self);
}

int getMember(lua_State* lua) {
  const Handle self = *handleAt(lua, 1);
  const Member& member = memberOf(lua, self);
  if (member.get != nullptr) return member.get(lua, self);
  lua_pushvalue(lua, 1);
  pushPointer(lua, &member);
  lua_pushcclosure(lua, callMethod, 2);
  return 1;
}

int setMember(lua_State* lua) {
  const Handle self = *handleAt(lua, 1);
  const Member& member = memberOf(lua, self);
  if (member.set == nullptr) raiseError(lua, "{}.{} cannot be assigned to", kindOf(lua, self)->name, member.name);
  return member.set(lua, self);
}

void pushMembers(lua_State* lua, const HandleKind& kind) {
  lua_createtable(lua, 1, static_cast<int>(kind.members.size()));
  pushPointer(lua, &kind);
  lua_rawseti(lua, -2, 1);
  for (const Member& member : kind.members) {
    pushPointer(lua, &member);
    lua_setfield(lua, -2, member.name);
  }
}

}  // namespace

void defineHandles(lua_State* lua, std::span<const HandleKind> kinds) {
  pushHandle(lua, {});
  lua_newtable(lua);
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  pushOperators(lua);
  lua_setfield(lua, -2, "__pow");

  lua_createtable(lua, static_cast<int>(kinds.size()), 0);
  for (lua_Integer index = 0; const HandleKind& kind : kinds) {
    pushMembers(lua, kind);
    lua_rawseti(lua, -2, ++index);
  }
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, kindsKey);
  static constexpr std::array<luaL_Reg, 3> access{{{"__index", getMember}, {"__newindex", setMember}, {}}};
  luaL_setfuncs(lua, access.data(), 1);
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

void pushHandle(lua_State* lua, Handle handle) { lua_pushlightuserdata(lua, std::bit_cast<void*>(handle.bits())); }

std::optional<Handle> handleAt(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TLIGHTUSERDATA) return std::nullopt;
  return Handle::fromBits(std::bit_cast<std::uint64_t>(lua_touserdata(lua, index)));
}

std::string describeHandle(lua_State* lua, Handle handle) {
  const HandleKind* kind = kindOf(lua, handle);
  const std::string name = kind ? kind->name : "Handle";
  return handle.number == 0 ? name : fmt::format("{} {}", name, handle.number);
}

}  // namespace gamekeeper::scripting
