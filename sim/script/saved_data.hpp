// Turns a script's data into bytes that depend on its contents alone, and back.
#pragma once

#include <string>
#include <string_view>

struct lua_State;

namespace gamekeeper::scripting {

/// Saves a table with all that it reaches: cycles, shared tables, holes, metatables, handles, and the script's
/// constants by name. Raises an error that names the place of anything else, or if it is more than the script may keep.
std::string saveData(lua_State* lua, int table);

/// Pushes the table. Raises an error if the bytes are damaged, or name a constant that this script lacks.
void restoreData(lua_State* lua, std::string_view bytes);

}  // namespace gamekeeper::scripting
