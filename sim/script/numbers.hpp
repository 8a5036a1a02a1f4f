// The library `math`, with the same bits on every platform.
#pragma once

struct lua_State;

namespace gamekeeper::scripting {

/// What `^` gives. A whole exponent is worked out by multiplying.
double power(double base, double exponent);

void openNumbers(lua_State* lua);

}  // namespace gamekeeper::scripting
