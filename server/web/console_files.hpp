// The browser console's files, and those of the JavaScript client that it is built on.
#pragma once

#include <optional>
#include <string_view>

#include "server/net/http.hpp"

namespace gamekeeper {

/// `/` is the page. The rest are under `/source/` at their paths in the project, so that their imports need no build.
std::optional<HttpResponse> consoleFile(std::string_view path);

}  // namespace gamekeeper
