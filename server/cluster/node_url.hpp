// Where clients reach a node.
#pragma once

#include <string>
#include <string_view>

#include "sim/core/result.hpp"

namespace gamekeeper {

/// Takes `--public-url` as people give it, also as the WebSocket's own address, and gives `http://` or `https://` with
/// no slash at its end.
Result<std::string> readNodeUrl(std::string_view typed);
/// The WebSocket of the node at such a URL.
std::string webSocketAt(std::string_view url, std::string_view ticket = {});

}  // namespace gamekeeper
