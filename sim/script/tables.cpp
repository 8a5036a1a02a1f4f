#include "sim/script/tables.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "sim/core/names.hpp"
#include "sim/script/library.hpp"

namespace gamekeeper::scripting {
namespace {

constexpr std::int64_t stepsPerKey = 8;
constexpr std::int64_t stepsPerItem = 3;

TableKey orderedKeyAt(lua_State* lua, int index) {
  const auto key = keyAt(lua, index);
  if (!key) {
    raiseError(lua, "a table with a {} as a key has no fixed order; use numbers, strings or entities as keys",
               luaL_typename(lua, index));
  }
  return *key;
}

/// For the items from `first` to `last`, however far apart those are.
void chargeRange(lua_State* lua, lua_Integer first, lua_Integer last) {
  const double count = static_cast<double>(last) - static_cast<double>(first) + 1;
  Machine::of(lua).charge(static_cast<std::int64_t>(std::clamp(count, 1.0, 1e15)) * stepsPerItem);
}

/// Its upvalues are the table, its keys as they were, and how many of those are done.
int nextPair(lua_State* lua) {
  for (lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3));;) {
    Machine::of(lua).charge(stepsPerItem);
    if (lua_rawgeti(lua, lua_upvalueindex(2), ++done) == LUA_TNIL) return 1;
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
      lua_pushinteger(lua, done);
      lua_replace(lua, lua_upvalueindex(3));
      return 2;
    }
    lua_pop(lua, 2);
  }
}

int pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  const std::vector<TableKey> keys = sortedKeys(lua, 1);
  Machine::of(lua).charge(std::ssize(keys) * (stepsPerKey + static_cast<std::int64_t>(std::bit_width(keys.size()))));
  lua_pushvalue(lua, 1);
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (lua_Integer index = 0; const TableKey& key : keys) {
    pushKey(lua, key);
    lua_rawseti(lua, -2, ++index);
  }
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, nextPair, 3);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

int next(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const auto after = lua_isnoneornil(lua, 2) ? std::nullopt : std::optional(orderedKeyAt(lua, 2));
  std::optional<TableKey> least;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    Machine::of(lua).charge(stepsPerKey);
    const TableKey key = orderedKeyAt(lua, -2);
    if ((!after || *after < key) && (!least || key < *least)) least = key;
  }
  if (!least) {
    lua_pushnil(lua);
    return 1;
  }
  pushKey(lua, *least);
  lua_pushvalue(lua, -1);
  lua_rawget(lua, 1);
  return 2;
}

int rawLength(lua_State* lua) {
  lua_pushinteger(lua, lua_istable(lua, 1) ? borderOf(lua, 1) : std::ssize(textAt(lua, 1)));
  return 1;
}

lua_Integer lengthOfList(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const lua_Integer length = lengthOf(lua, 1);
  luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "its length is out of range");
  return length;
}

void copyItem(lua_State* lua, lua_Integer from, lua_Integer to) {
  lua_geti(lua, 1, from);
  lua_seti(lua, 1, to);
}

int insertItem(lua_State* lua) {
  const lua_Integer end = lengthOfList(lua) + 1;
  const int arguments = lua_gettop(lua);
  if (arguments != 2 && arguments != 3) raiseText(lua, "wrong number of arguments to 'insert'");
  const lua_Integer place = arguments == 3 ? luaL_checkinteger(lua, 2) : end;
  luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
  chargeRange(lua, place, end);
  for (lua_Integer index = end; index > place; --index) copyItem(lua, index - 1, index);
  lua_seti(lua, 1, place);
  return 0;
}

int removeItem(lua_State* lua) {
  const lua_Integer last = lengthOfList(lua);
  lua_Integer place = luaL_optinteger(lua, 2, last);
  luaL_argcheck(lua, place == last || (place >= 1 && place <= last + 1), 2, "position out of bounds");
  chargeRange(lua, place, last);
  lua_geti(lua, 1, place);
  for (; place < last; ++place) copyItem(lua, place + 1, place);
  lua_pushnil(lua);
  lua_seti(lua, 1, place);
  return 1;
}

/// Fills in and charges the optional range that starts at argument `First`, so that Lua's own length is never taken.
template <int First>
int overRange(lua_State* lua) {
  lua_settop(lua, First + 1);
  const lua_Integer last = lua_isnil(lua, First + 1) ? lengthOfList(lua) : luaL_checkinteger(lua, First + 1);
  chargeRange(lua, luaL_optinteger(lua, First, 1), last);
  lua_pushinteger(lua, last);
  lua_replace(lua, First + 1);
  return callStock(lua);
}

int moveItems(lua_State* lua) {
  const lua_Integer first = luaL_checkinteger(lua, 2);
  chargeRange(lua, first, luaL_checkinteger(lua, 3));
  return callStock(lua);
}

/// A stable merge sort. Lua's own takes its pivots from the clock, and the standard library's needs a sound order.
int sortItems(lua_State* lua) {
  const lua_Integer count = lengthOfList(lua);
  if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
  chargeRange(lua, 1, count);
  lua_settop(lua, 2);
  lua_newtable(lua);
  for (lua_Integer index = 1; index <= count; ++index) {
    lua_geti(lua, 1, index);
    lua_rawseti(lua, 3, index);
  }
  const auto before = [&](lua_Integer a, lua_Integer b) {
    Machine::of(lua).charge(stepsPerKey);
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, 3, a);
    lua_rawgeti(lua, 3, b);
    if (!lua_isnil(lua, 2)) lua_call(lua, 2, 1);
    const bool less = (lua_isnil(lua, 2) ? lua_compare(lua, -2, -1, LUA_OPLT) : lua_toboolean(lua, -1)) != 0;
    lua_settop(lua, 3);
    return less;
  };
  const auto size = static_cast<std::size_t>(count);
  std::vector<lua_Integer> order(size);
  std::vector<lua_Integer> merged(size);
  std::iota(order.begin(), order.end(), 1);
  for (std::size_t run = 1; run < size; run *= 2, order.swap(merged)) {
    for (std::size_t start = 0; start < size; start += 2 * run) {
      const std::size_t middle = std::min(start + run, size);
      const std::size_t end = std::min(middle + run, size);
      for (std::size_t left = start, right = middle, out = start; out < end; ++out) {
        const bool takeRight = left == middle || (right < end && before(order[right], order[left]));
        merged[out] = order[takeRight ? right++ : left++];
      }
    }
  }
  for (lua_Integer index = 0; const lua_Integer from : order) {
    lua_rawgeti(lua, 3, from);
    lua_seti(lua, 1, ++index);
  }
  return 0;
}

}  // namespace

std::optional<TableKey> keyAt(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
      return lua_isinteger(lua, index) != 0 ? TableKey(lua_tointeger(lua, index)) : TableKey(lua_tonumber(lua, index));
    case LUA_TSTRING: return textAt(lua, index);
    case LUA_TBOOLEAN: return lua_toboolean(lua, index) != 0;
    case LUA_TLIGHTUSERDATA: return *handleAt(lua, index);
    default: return std::nullopt;
  }
}

void pushKey(lua_State* lua, const TableKey& key) {
  if (const auto* text = std::get_if<std::string_view>(&key)) {
    pushText(lua, *text);
  } else if (const auto* whole = std::get_if<lua_Integer>(&key)) {
    lua_pushinteger(lua, *whole);
  } else if (const auto* number = std::get_if<lua_Number>(&key)) {
    lua_pushnumber(lua, *number);
  } else if (const auto* flag = std::get_if<bool>(&key)) {
    lua_pushboolean(lua, *flag ? 1 : 0);
  } else {
    pushHandle(lua, std::get<Handle>(key));
  }
}

std::vector<TableKey> sortedKeys(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  std::vector<TableKey> keys;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) keys.push_back(orderedKeyAt(lua, -2));
  std::sort(keys.begin(), keys.end());  // NOLINT(modernize-use-ranges): a variant with a double is not totally ordered
  return keys;
}

std::string describeKey(lua_State* lua, const TableKey& key) {
  if (const auto* text = std::get_if<std::string_view>(&key)) return fmt::format(".{}", text->substr(0, 64));
  pushKey(lua, key);
  std::string described = fmt::format("[{}]", pushAsText(lua, -1));
  lua_pop(lua, 2);
  return described;
}

lua_Integer borderOf(lua_State* lua, int table) {
  const auto has = [&](lua_Integer index) {
    Machine::of(lua).charge(1);
    const bool found = lua_rawgeti(lua, table, index) != LUA_TNIL;
    lua_pop(lua, 1);
    return found;
  };
  lua_Integer present = 0;
  lua_Integer absent = 1;
  while (has(absent)) {
    present = absent;
    if (absent > LUA_MAXINTEGER / 2) return present;
    absent *= 2;
  }
  while (absent - present > 1) {
    const lua_Integer middle = std::midpoint(present, absent);
    (has(middle) ? present : absent) = middle;
  }
  return present;
}

lua_Integer lengthOf(lua_State* lua, int index) {
  if (lua_istable(lua, index)) {
    if (luaL_getmetafield(lua, index, "__len") == LUA_TNIL) return borderOf(lua, index);
    lua_pop(lua, 1);
  } else if (lua_type(lua, index) != LUA_TSTRING) {
    raiseError(lua, "attempt to get length of a {} value", luaL_typename(lua, index));
  }
  return luaL_len(lua, index);
}

void openTables(lua_State* lua) {
  lua_pushglobaltable(lua);
  replaceFunctions(lua, {{"pairs", pairs}, {"next", next}, {"rawlen", rawLength}});
  luaL_requiref(lua, "table", luaopen_table, 1);
  replaceFunctions(lua, {{"insert", insertItem},
                         {"remove", removeItem},
                         {"sort", sortItems},
                         {"move", moveItems},
                         {"pack", chargedByArguments},
                         {"unpack", overRange<2>},
                         {"concat", overRange<3>}});
  lua_pop(lua, 2);
}

}  // namespace gamekeeper::scripting
