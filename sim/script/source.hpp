// A script's text, checked once and made ready for any number of machines.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "sim/core/result.hpp"

struct lua_State;

namespace gamekeeper::scripting {

inline constexpr std::size_t largestScriptBytes = std::size_t{1} << 20;

struct RefusedMetamethod {
  std::string_view name;
  std::string_view reason;
};

inline constexpr std::array<RefusedMetamethod, 3> refusedMetamethods{{
    {"__gc", "the time of a collection differs from run to run"},
    {"__mode", "the time of a collection differs from run to run"},
    {"__pow", "^ is for numbers only"},
}};

struct Source {
  /// For messages, such as `rules.lua`.
  std::string name;
  std::string code;
};

/// Refuses bytecode and syntax errors as `bad_script`. Lua's `^` calls the C library, and its `#` depends on how a
/// table with holes was filled, so both are rewritten to reach ours. Every line keeps its number.
Result<Source> prepareSource(std::string name, std::string_view text);

/// Runs the script's main chunk, and pushes what it returns.
void runSource(lua_State* lua, const Source& source);

/// Pushes the `__pow` of handles, to which the rewritten operators lead.
void pushOperators(lua_State* lua);

}  // namespace gamekeeper::scripting
