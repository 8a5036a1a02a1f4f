// The order and length of a table, as functions of its contents alone. Lua's own depend on addresses and history.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/script/handles.hpp"

namespace gamekeeper::scripting {

/// Ordered by type and then by value. A text lasts as long as its key is in the table.
using TableKey = std::variant<lua_Integer, lua_Number, std::string_view, bool, Handle>;

/// None for nil, a table or a function.
std::optional<TableKey> keyAt(lua_State* lua, int index);
void pushKey(lua_State* lua, const TableKey& key);
/// Raises an error if a key is a table or a function.
std::vector<TableKey> sortedKeys(lua_State* lua, int table);
/// `.name` or `[3]`.
std::string describeKey(lua_State* lua, const TableKey& key);

/// What `#` gives: the length of a string, a table's `__len`, or else its `borderOf`.
lua_Integer lengthOf(lua_State* lua, int index);
/// An index that has a value and whose next has none, or 0.
lua_Integer borderOf(lua_State* lua, int table);

/// Adds `pairs`, `next`, `rawlen` and the library `table` to the globals.
void openTables(lua_State* lua);

}  // namespace gamekeeper::scripting
