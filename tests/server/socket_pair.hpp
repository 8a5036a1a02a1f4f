// A Connection and its peer, over a pair of real sockets.
#pragma once

#include <sys/socket.h>

#include <array>
#include <memory>

#include "server/net/connection.hpp"
#include "server/net/upgrade.hpp"
#include "tests/harness/wire.hpp"

namespace gamekeeper::testing {

inline Upgrade anUpgrade() {
  static const auto sound = [] {
    boost::beast::http::request<boost::beast::http::string_body> request(boost::beast::http::verb::get, "/ws", 11);
    request.set("Host", "localhost");
    request.set("Upgrade", "websocket");
    request.set("Connection", "Upgrade");
    request.set("Sec-WebSocket-Key", "dGhlIHNhbXBsZSBub25jZQ==");
    request.set("Sec-WebSocket-Version", "13");
    return request;
  }();
  return {sound};
}

/// The handshake is over. `peer` becomes the other end.
inline std::unique_ptr<Connection> connectPair(Descriptor& peer, Time now) {
  std::array<int, 2> ends{};
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
  peer = Descriptor(ends[0]);
  auto connection = std::make_unique<Connection>(Socket(Descriptor(ends[1]), ""), anUpgrade(), now);
  connection->flush(now);
  std::string handshake;
  receiveSome(peer.get(), handshake, std::chrono::milliseconds(0));
  return connection;
}

}  // namespace gamekeeper::testing
