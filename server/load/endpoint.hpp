// Where a WebSocket is opened.
#pragma once

#include <sys/socket.h>

#include <string>
#include <string_view>

#include "sim/core/result.hpp"

namespace gamekeeper {

struct Endpoint {
  bool secure = false;
  std::string host;
  /// As the Host header has it.
  std::string authority;
  /// The path and the query.
  std::string target;
  sockaddr_storage address{};
  socklen_t addressBytes = 0;
};

/// From a ws, wss, http or https URL. `/ws` is added to a path that lacks it. Each thread looks a host up only once.
Result<Endpoint> findEndpoint(std::string_view url);

}  // namespace gamekeeper
