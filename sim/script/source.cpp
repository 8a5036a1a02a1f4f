#include "sim/script/source.hpp"

#include <algorithm>

#include "sim/script/numbers.hpp"
#include "sim/script/tables.hpp"

namespace gamekeeper::scripting {
namespace {

// `#x` becomes `_LENGTH^x`, and `a^b` becomes `a^_POWER^b`. Since `^` binds tightest and from the right, each groups as
// it did, and no expression needs parsing.
constexpr std::string_view preamble = "local _LENGTH, _POWER = ...; ";
constexpr Handle lengthOperator{.number = 1};
constexpr Handle powerOperator{.number = 2};

constexpr std::string_view wordLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// The size of the `[==[ ... ]==]` that the text starts with, or 0.
std::size_t longBracketSize(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
  const std::string closing = fmt::format("]{}]", text.substr(1, second - 1));
  return text.find(closing, second) + closing.size();
}

/// The size of the comment, string, word or single sign that valid Lua starts with.
std::size_t tokenSize(std::string_view text) {
  if (text.starts_with("--")) {
    const std::size_t bracket = longBracketSize(text.substr(2));
    return bracket > 0 ? bracket + 2 : std::min(text.find_first_of("\r\n"), text.size());
  }
  if (text.front() == '"' || text.front() == '\'') {
    std::size_t end = 1;
    while (text[end] != text.front()) end += text[end] == '\\' ? 2 : 1;
    return end + 1;
  }
  if (text.front() == '[') return std::max<std::size_t>(longBracketSize(text), 1);
  return std::clamp<std::size_t>(text.find_first_not_of(wordLetters), 1, text.size());
}

/// Whether the exponent that the text starts with is a plain 2, which Lua works out by multiplying.
bool isSquare(std::string_view text) {
  const std::size_t two = text.find_first_not_of(' ');
  if (text[two] != '2') return false;
  const std::size_t after = text.find_first_not_of(' ', two + 1);
  return after != std::string_view::npos && std::string_view("+*/),<>").contains(text[after]);
}

int compile(lua_State* lua, const std::string& name, std::string_view code) {
  return luaL_loadbufferx(lua, code.data(), code.size(), ("@" + name).c_str(), "t");
}

/// Its upvalue is the exponent, from `_POWER^b` until `a^_POWER`, which is always the next instruction.
int applyOperator(lua_State* lua) {
  const auto operand = [&](int index) {
    if (lua_isnumber(lua, index) == 0) {
      raiseError(lua, "attempt to perform arithmetic on a {} value", luaL_typename(lua, index));
    }
    return lua_tonumber(lua, index);
  };
  Machine::of(lua).charge(6);
  if (handleAt(lua, 1) == lengthOperator) {
    lua_pushinteger(lua, lengthOf(lua, 2));
  } else if (handleAt(lua, 1) == powerOperator) {
    lua_pushnumber(lua, operand(2));
    lua_replace(lua, lua_upvalueindex(1));
    lua_settop(lua, 1);
  } else {
    lua_pushnumber(lua, power(operand(1), lua_tonumber(lua, lua_upvalueindex(1))));
  }
  return 1;
}

}  // namespace

Result<Source> prepareSource(std::string name, std::string_view text) {
  if (text.size() > largestScriptBytes) {
    return failure("bad_script", "{} has {} bytes; a script may have {}", name, text.size(), largestScriptBytes);
  }
  if (text.starts_with(LUA_SIGNATURE)) return failure("bad_script", "{} is compiled Lua; use its source", name);
  Machine machine({}, {});
  machine.stopCounting();
  if (compile(machine.lua(), name, text) != LUA_OK) return failure("bad_script", "{}", textAt(machine.lua(), -1));

  std::string code(preamble);
  while (!text.empty()) {
    const std::string_view token = text.substr(0, tokenSize(text));
    text.remove_prefix(token.size());
    // Lua reads `__mode` at each collection, so checking `setmetatable` alone would miss one that is added later.
    const auto* refused = std::ranges::find(refusedMetamethods, token, &RefusedMetamethod::name);
    if (refused != refusedMetamethods.end()) {
      return failure("bad_script", "{}:{}: {} is not available, since {}", name, std::ranges::count(code, '\n') + 1,
                     token, refused->reason);
    }
    if (token == "#") {
      code += " _LENGTH^";
    } else {
      code += token == "^" && !isSquare(text) ? "^_POWER^" : token;
    }
  }
  return Source{std::move(name), std::move(code)};
}

void runSource(lua_State* lua, const Source& source) {
  if (compile(lua, source.name, source.code) != LUA_OK) lua_error(lua);
  Machine::of(lua).refill();
  pushHandle(lua, lengthOperator);
  pushHandle(lua, powerOperator);
  lua_call(lua, 2, 1);
}

void pushOperators(lua_State* lua) {
  lua_pushnumber(lua, 0);
  lua_pushcclosure(lua, applyOperator, 1);
}

}  // namespace gamekeeper::scripting
