#include "sim/script/library.hpp"

#include <cmath>

#include "sim/script/numbers.hpp"
#include "sim/script/source.hpp"
#include "sim/script/strings.hpp"
#include "sim/script/tables.hpp"

namespace gamekeeper::scripting {
namespace {

/// Throwing a C++ exception takes about as long as this many instructions.
constexpr std::int64_t stepsPerCaughtError = 1000;
constexpr std::int64_t stepsPerConversion = 50;

/// Calls the function at `index` with all that is above it, and returns whether that met no error.
bool attempt(lua_State* lua, int index) {
  luaL_checkany(lua, index);
  Machine& machine = Machine::of(lua);
  machine.charge(10);
  const int status = lua_pcall(lua, lua_gettop(lua) - index, LUA_MULTRET, 0);
  machine.stopIfFatal(status);
  if (status != LUA_OK) machine.charge(stepsPerCaughtError);
  luaL_checkstack(lua, 2, nullptr);
  return status == LUA_OK;
}

int withVerdict(lua_State* lua, bool succeeded) {
  lua_pushboolean(lua, succeeded ? 1 : 0);
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

int protectedCall(lua_State* lua) { return withVerdict(lua, attempt(lua, 1)); }

/// The handler runs after the stack has unwound. Lua would run it inside the count hook, where nothing is counted.
int handledCall(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushvalue(lua, 1);
  lua_insert(lua, 3);
  lua_remove(lua, 1);
  const bool succeeded = attempt(lua, 2);
  if (succeeded) {
    lua_remove(lua, 1);
  } else {
    attempt(lua, 1);
    lua_settop(lua, 1);
  }
  return withVerdict(lua, succeeded);
}

int setMetatable(lua_State* lua) {
  for (const RefusedMetamethod& refused : refusedMetamethods) {
    if (!lua_istable(lua, 2)) break;
    pushText(lua, refused.name);
    if (lua_rawget(lua, 2) != LUA_TNIL) raiseError(lua, "{} is not available, since {}", refused.name, refused.reason);
    lua_pop(lua, 1);
  }
  Machine::of(lua).charge(20);
  return callStock(lua);
}

int toText(lua_State* lua) {
  luaL_checkany(lua, 1);
  pushAsText(lua, 1);
  return 1;
}

int printLine(lua_State* lua) {
  std::string line;
  for (int index = 1; index <= lua_gettop(lua) && line.size() < Machine::longestPrintedLine; ++index) {
    line.append(index > 1 ? "\t" : "").append(pushAsText(lua, index).substr(0, Machine::longestPrintedLine));
    lua_pop(lua, 1);
  }
  Machine::of(lua).print(line);
  return 0;
}

}  // namespace

std::string_view pushAsText(lua_State* lua, int index) {
  Machine::of(lua).charge(stepsPerConversion);
  index = lua_absindex(lua, index);
  const int type = lua_type(lua, index);
  if (const auto handle = handleAt(lua, index)) {
    pushText(lua, describeHandle(lua, *handle));
  } else if (type == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index))) {
    // Its sign depends on the processor.
    pushText(lua, "nan");
  } else if (type != LUA_TTABLE && type != LUA_TFUNCTION) {
    luaL_tolstring(lua, index, nullptr);
  } else if (luaL_callmeta(lua, index, "__tostring") == 0) {
    pushText(lua, lua_typename(lua, type));
  } else if (lua_isstring(lua, -1) == 0) {
    raiseText(lua, "'__tostring' must return a string");
  }
  return textAt(lua, -1);
}

void replaceFunctions(lua_State* lua, std::initializer_list<luaL_Reg> replacements) {
  for (const luaL_Reg& replacement : replacements) {
    if (replacement.func != nullptr) {
      lua_getfield(lua, -1, replacement.name);
      lua_pushcclosure(lua, replacement.func, 1);
    } else {
      lua_pushnil(lua);
    }
    lua_setfield(lua, -2, replacement.name);
  }
}

int callStock(lua_State* lua) {
  const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
  Machine::of(lua).charge(5 + results);
  return results;
}

int chargedByArguments(lua_State* lua) {
  std::int64_t steps = 0;
  for (int index = lua_gettop(lua); index > 0; --index) {
    steps += 1 + (lua_type(lua, index) == LUA_TSTRING ? static_cast<std::int64_t>(lua_rawlen(lua, index) / 4) : 0);
  }
  Machine::of(lua).charge(steps);
  return callStock(lua);
}

void openLibrary(lua_State* lua) {
  luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
  replaceFunctions(lua, {{"collectgarbage", nullptr},
                         {"dofile", nullptr},
                         {"load", nullptr},
                         {"loadfile", nullptr},
                         {"warn", nullptr},
                         {"pcall", protectedCall},
                         {"xpcall", handledCall},
                         {"setmetatable", setMetatable},
                         {"tostring", toText},
                         {"tonumber", chargedByArguments},
                         {"select", callStock},
                         {"print", printLine}});
  lua_pop(lua, 1);
  openTables(lua);
  openStrings(lua);
  openNumbers(lua);
  // Lua would search it, in no fixed order, for a name to give a function in an error message.
  lua_pushnil(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  defineHandles(lua, {});
}

}  // namespace gamekeeper::scripting
