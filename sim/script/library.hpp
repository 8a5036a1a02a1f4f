// The standard library as scripts have it: nothing from outside, nothing that varies, and every call charged.
#pragma once

#include <initializer_list>
#include <string_view>

#include "sim/script/machine.hpp"

namespace gamekeeper::scripting {

void openLibrary(lua_State* lua);

/// Pushes what `tostring` gives, which never holds an address.
std::string_view pushAsText(lua_State* lua, int index);

// For the parts of the library.

/// In the table on top of the stack. A null function removes the name.
void replaceFunctions(lua_State* lua, std::initializer_list<luaL_Reg> replacements);
/// From inside a replacement, runs the function that it replaced.
int callStock(lua_State* lua);
/// The replacement for a function whose work is in proportion to the number and length of its arguments.
int chargedByArguments(lua_State* lua);

}  // namespace gamekeeper::scripting
