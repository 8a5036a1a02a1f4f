// All that a script made while it loaded. A restore loads the script afresh, so none of that may change afterwards.
#pragma once

#include <optional>
#include <string_view>

struct lua_State;

namespace gamekeeper::scripting {

/// Notes and names every table and function that can be reached from the globals, and forbids new globals.
void fixConstants(lua_State* lua);

/// Raises an error, which says where state belongs, if a global, an upvalue or a table of theirs has changed since.
void checkConstants(lua_State* lua);

/// The name of a table or function, such as `ROUTES[2]`, if it is a constant. Every load gives it the same one.
std::optional<std::string_view> nameOfConstant(lua_State* lua, int index);
/// Pushes the constant of that name, or nil.
void pushConstant(lua_State* lua, std::string_view name);

}  // namespace gamekeeper::scripting
