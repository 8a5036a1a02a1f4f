// Accepts sockets, answers HTTP, and hands on those that become WebSockets.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/net/doors.hpp"
#include "server/net/http.hpp"
#include "server/net/loop.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

class HttpServer {
 public:
  using Handlers = HttpHandlers;

  /// It and its handlers must outlive the loop's run.
  HttpServer(Loop& loop, Handlers handlers);
  ~HttpServer();

  /// Gives the address as `host:port`. With port 0 the system picks one. Sockets get a share of the descriptors that
  /// are free now, so raise their limit and start the shards first.
  Result<std::string> listen(const std::string& host, std::uint16_t port, const Doors& doors);
  /// The limit that `listen` settled on.
  unsigned mostConnections() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace gamekeeper
