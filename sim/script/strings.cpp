#include "sim/script/strings.hpp"

#include <algorithm>

#include "sim/script/library.hpp"
#include "sim/script/pattern_cost.hpp"

namespace gamekeeper::scripting {
namespace {

void chargeBytes(lua_State* lua, double bytes) {
  Machine::of(lua).charge(static_cast<std::int64_t>(std::clamp(bytes / 8, 0.0, 1e15)));
}

/// The subject from the optional starting position at `index`, which counts from the end if it is negative.
std::size_t startAt(lua_State* lua, int index, std::string_view subject) {
  const lua_Integer start = luaL_optinteger(lua, index, 1);
  const lua_Integer size = std::ssize(subject);
  if (start == 0) return 0;
  return static_cast<std::size_t>(start > 0 ? std::min(start - 1, size) : std::max(start, -size) + size);
}

std::int64_t chargeSearch(lua_State* lua, Search search) {
  const std::string_view subject = textAt(lua, 1);
  const std::size_t start = search == Search::replace ? 0 : startAt(lua, 3, subject);
  return rehearse(subject, start, textAt(lua, 2), search, [&](std::int64_t steps) { Machine::of(lua).charge(steps); });
}

template <Search Kind>
int searching(lua_State* lua) {
  chargeSearch(lua, Kind);
  return callStock(lua);
}

int findText(lua_State* lua) {
  const bool plain = lua_toboolean(lua, 4) != 0 || textAt(lua, 2).find_first_of("^$*+?.([%-") == std::string_view::npos;
  chargeSearch(lua, plain ? Search::plain : Search::first);
  return callStock(lua);
}

int substitute(lua_State* lua) {
  const auto matches = static_cast<double>(chargeSearch(lua, Search::replace));
  const std::string_view replacement = lua_type(lua, 3) == LUA_TSTRING ? textAt(lua, 3) : "";
  // Each `%1` may copy the whole of its match.
  const auto copies = static_cast<double>(std::ranges::count(replacement, '%') + 1);
  chargeBytes(lua, matches * (64 + static_cast<double>(replacement.size())) +
                       copies * static_cast<double>(textAt(lua, 1).size()));
  return callStock(lua);
}

int repeatText(lua_State* lua) {
  const std::size_t piece = textAt(lua, 1).size() + (lua_isnoneornil(lua, 3) ? 0 : textAt(lua, 3).size());
  chargeBytes(lua, static_cast<double>(luaL_checkinteger(lua, 2)) * static_cast<double>(piece + 8));
  return callStock(lua);
}

int formatText(lua_State* lua) {
  const std::string_view format = textAt(lua, 1);
  int argument = 1;
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    at = format.find_first_not_of("-+ #.0123456789", at + 1);
    if (at == std::string_view::npos) break;
    Machine::of(lua).charge(50);
    if (format[at] == '%') continue;
    if (format[at] == 'p') raiseText(lua, "%p is not available, since addresses differ from run to run");
    if (++argument <= lua_gettop(lua) && format[at] == 's') {
      pushAsText(lua, argument);
      lua_replace(lua, argument);
    }
  }
  return chargedByArguments(lua);
}

}  // namespace

void openStrings(lua_State* lua) {
  luaL_requiref(lua, "string", luaopen_string, 1);
  replaceFunctions(lua, {{"dump", nullptr},
                         {"pack", nullptr},
                         {"packsize", nullptr},
                         {"unpack", nullptr},
                         {"find", findText},
                         {"match", searching<Search::first>},
                         {"gmatch", searching<Search::each>},
                         {"gsub", substitute},
                         {"rep", repeatText},
                         {"format", formatText},
                         {"byte", callStock},
                         {"sub", callStock},
                         {"char", chargedByArguments},
                         {"lower", chargedByArguments},
                         {"upper", chargedByArguments},
                         {"reverse", chargedByArguments}});
  luaL_requiref(lua, "utf8", luaopen_utf8, 1);
  for (const char* name : {"char", "codepoint", "codes", "len", "offset"}) {
    replaceFunctions(lua, {{name, chargedByArguments}});
  }
  // The strings' metatable is hidden, or it would be a place to keep state.
  pushText(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_pop(lua, 4);
}

}  // namespace gamekeeper::scripting
