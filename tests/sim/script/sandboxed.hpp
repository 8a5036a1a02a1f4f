// Runs a chunk in a machine of its own.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/script/library.hpp"
#include "sim/script/source.hpp"

namespace gamekeeper::testing {

using scripting::Machine;
using ::testing::HasSubstr;

/// What the chunk returns, as text, or else its failure.
inline std::string outcomeIn(Machine& machine, std::string_view text) {
  const auto source = scripting::prepareSource("test.lua", text);
  if (!source) return source.error().message;
  std::string result;
  machine.run([&] {
    scripting::runSource(machine.lua(), *source);
    result = scripting::pushAsText(machine.lua(), -1);
  });
  return machine.failure().value_or(result);
}

inline std::string outcomeOf(std::string_view text, ScriptLimits limits = {}) {
  Machine machine(limits, {});
  return outcomeIn(machine, text);
}

/// The same with Lua's own libraries and nothing rewritten, as an oracle.
inline std::string stockOutcomeOf(const std::string& text) {
  const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
  luaL_openlibs(lua.get());
  if (luaL_loadstring(lua.get(), text.c_str()) == LUA_OK) lua_pcall(lua.get(), 0, 1, 0);
  return luaL_tolstring(lua.get(), -1, nullptr);
}

}  // namespace gamekeeper::testing
