// Lua's strings are any bytes, and JSON's are UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace gamekeeper::scripting {

bool isUtf8(std::string_view text);
/// With a question mark for each byte that is not UTF-8.
std::string asUtf8(std::string_view text);

}  // namespace gamekeeper::scripting
