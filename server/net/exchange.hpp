// One socket's HTTP requests, until it closes or becomes a WebSocket. It includes Asio, so only the listener uses it.
#pragma once

#include <boost/asio/ip/tcp.hpp>

#include "server/net/doorkeeper.hpp"
#include "server/net/http.hpp"
#include "server/net/loop.hpp"

namespace gamekeeper {

/// Serves a socket that has just been accepted, if the doorkeeper lets it stay.
void startExchange(Loop& loop, boost::asio::ip::tcp::socket socket, Doorkeeper& doorkeeper,
                   const HttpHandlers& handlers);

}  // namespace gamekeeper
