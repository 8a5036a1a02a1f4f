#include "sim/script/constants.hpp"

#include <string>

#include "sim/script/tables.hpp"

namespace gamekeeper::scripting {
namespace {

// Keys of the registry.
/// Each constant by its name, and each name by its constant.
constexpr char namesKey = 0;
/// A list, with three items for each constant: itself, a copy of its members or upvalues, and its metatable or false.
constexpr char recordsKey = 1;

constexpr std::string_view remedy =
    "only ctx.state, entity.state and player.state are saved with the room, so keep what changes there";

bool isObject(lua_State* lua, int index) { return lua_istable(lua, index) || lua_isfunction(lua, index); }

/// Goes breadth first and in the order of keys, so that each constant gets its shortest name.
class Survey {
 public:
  explicit Survey(lua_State* lua) : lua_(lua), names_(lua_gettop(lua) + 1), records_(names_ + 1) {
    for (const char* key : {&namesKey, &recordsKey}) {
      lua_newtable(lua);
      lua_pushvalue(lua, -1);
      lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
    }
  }

  void run() {
    lua_pushglobaltable(lua_);
    discover("_G");
    for (lua_Integer record = 1; record < end_; record += 3) {
      lua_settop(lua_, records_);
      lua_rawgeti(lua_, records_, record);
      const int object = lua_gettop(lua_);
      const std::string name(*nameOfConstant(lua_, object));
      if (lua_istable(lua_, object)) {
        copyMembers(object, name);
      } else {
        copyUpvalues(object, name);
      }
      lua_rawseti(lua_, records_, record + 1);
      if (lua_getmetatable(lua_, object) == 0) continue;
      lua_pushvalue(lua_, -1);
      lua_rawseti(lua_, records_, record + 2);
      discover(fmt::format("getmetatable({})", name));
    }
    lua_settop(lua_, names_ - 1);
  }

 private:
  /// Pops a value, and queues it if it is a new table or function.
  void discover(std::string name) {
    constexpr std::size_t longestName = 200;
    if (lua_type(lua_, -1) == LUA_TUSERDATA) raiseError(lua_, "{} belongs to an unfinished gmatch; {}", name, remedy);
    if (isObject(lua_, -1) && !nameOfConstant(lua_, -1)) {
      pushConstant(lua_, name);
      if (!lua_isnil(lua_, -1) || name.size() > longestName) name = fmt::format("{:.100}#{}", name, end_ / 3);
      lua_pop(lua_, 1);
      pushText(lua_, name);
      for (const int key : {-1, -2}) {
        lua_pushvalue(lua_, key);
        lua_pushvalue(lua_, key == -1 ? -3 : -2);
        lua_rawset(lua_, names_);
      }
      lua_pop(lua_, 1);
      for (int item = 0; item < 3; ++item) {
        item == 0 ? lua_pushvalue(lua_, -1) : lua_pushboolean(lua_, 0);
        lua_rawseti(lua_, records_, end_++);
      }
    }
    lua_pop(lua_, 1);
  }

  void copyMembers(int table, const std::string& name) {
    const std::vector<TableKey> keys = sortedKeys(lua_, table);
    lua_createtable(lua_, 0, static_cast<int>(keys.size()));
    for (const TableKey& key : keys) {
      pushKey(lua_, key);
      lua_pushvalue(lua_, -1);
      lua_rawget(lua_, table);
      if (lua_type(lua_, -1) >= LUA_TTABLE) {
        const std::string path = name + describeKey(lua_, key);
        lua_pushvalue(lua_, -1);
        discover(path.starts_with("_G.") ? path.substr(3) : path);
      }
      lua_rawset(lua_, -3);
    }
  }

  /// Pushes false for a function whose upvalues cannot change, such as those of the library.
  void copyUpvalues(int function, const std::string& name) {
    const bool ours = lua_iscfunction(lua_, function) != 0;
    const bool hasSecond = lua_getupvalue(lua_, function, 2) != nullptr;
    lua_settop(lua_, function);
    if (ours && !hasSecond) {
      lua_pushboolean(lua_, 0);
      return;
    }
    lua_newtable(lua_);
    for (int index = 1; const char* variable = lua_getupvalue(lua_, function, index); ++index) {
      lua_pushvalue(lua_, -1);
      discover(ours ? name : variable);
      lua_rawseti(lua_, -2, index);
    }
  }

  lua_State* lua_;
  int names_;
  int records_;
  lua_Integer end_ = 1;
};

int refuseGlobal(lua_State* lua) {
  raiseError(lua, "the global {} cannot be set once the script has loaded; {}, or declare it local", textAt(lua, 2),
             remedy);
}

/// Pops two values.
bool popSame(lua_State* lua) {
  const auto isNan = [&](int index) { return lua_rawequal(lua, index, index) == 0; };
  const bool same = lua_rawequal(lua, -1, -2) != 0 || (isNan(-1) && isNan(-2));
  lua_pop(lua, 2);
  return same;
}

/// Raises an error if `from` has a member that `to` lacks or has another value for.
void checkMembers(lua_State* lua, int from, int to, int constant) {
  for (lua_pushnil(lua); lua_next(lua, from) != 0;) {
    lua_pushvalue(lua, -2);
    lua_rawget(lua, to);
    if (popSame(lua)) continue;
    const auto key = keyAt(lua, -1);
    const std::string path = std::string(*nameOfConstant(lua, constant)) + (key ? describeKey(lua, *key) : "");
    raiseError(lua, "{} has changed since the script loaded; {}",
               path.starts_with("_G.") ? "the global " + path.substr(3) : path, remedy);
  }
}

void checkUpvalues(lua_State* lua, int function, int copy) {
  for (int index = 1; const char* variable = lua_getupvalue(lua, function, index); ++index) {
    lua_rawgeti(lua, copy, index);
    if (popSame(lua)) continue;
    lua_Debug about;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">S", &about);
    raiseError(lua, "{}:{}: the local {}, which {} uses, has changed since the script loaded; {}",
               std::string_view(about.short_src), about.linedefined, variable, *nameOfConstant(lua, function), remedy);
  }
}

}  // namespace

void fixConstants(lua_State* lua) {
  lua_pushglobaltable(lua);
  if (lua_getmetatable(lua, -1) == 0) lua_newtable(lua);
  lua_pushcfunction(lua, refuseGlobal);
  lua_setfield(lua, -2, "__newindex");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
  Survey(lua).run();
}

void checkConstants(lua_State* lua) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &recordsKey);
  const int records = lua_gettop(lua);
  const int constant = records + 1;
  const int copy = records + 2;
  for (lua_Integer record = 1; lua_rawgeti(lua, records, record) != LUA_TNIL; record += 3) {
    const bool copied = lua_rawgeti(lua, records, record + 1) == LUA_TTABLE;
    if (lua_istable(lua, constant)) {
      checkMembers(lua, constant, copy, constant);
      checkMembers(lua, copy, constant, constant);
      lua_rawgeti(lua, records, record + 2);
      if (lua_getmetatable(lua, constant) == 0) lua_pushboolean(lua, 0);
      if (!popSame(lua)) raiseError(lua, "the metatable of {} has changed; {}", *nameOfConstant(lua, constant), remedy);
    } else if (copied) {
      checkUpvalues(lua, constant, copy);
    }
    lua_settop(lua, records);
  }
  lua_settop(lua, records - 1);
}

std::optional<std::string_view> nameOfConstant(lua_State* lua, int index) {
  lua_pushvalue(lua, index);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &namesKey);
  lua_insert(lua, -2);
  const auto name = lua_rawget(lua, -2) == LUA_TSTRING ? std::optional(textAt(lua, -1)) : std::nullopt;
  lua_pop(lua, 2);
  return name;
}

void pushConstant(lua_State* lua, std::string_view name) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &namesKey);
  pushText(lua, name);
  lua_rawget(lua, -2);
  lua_remove(lua, -2);
}

}  // namespace gamekeeper::scripting
