// The libraries `string` and `utf8`, with their work charged before it is done.
#pragma once

struct lua_State;

namespace gamekeeper::scripting {

void openStrings(lua_State* lua);

}  // namespace gamekeeper::scripting
