// Answers a request to become a WebSocket.
#pragma once

namespace gamekeeper {

class Socket;
struct Upgrade;

/// Writes the reply to the socket's output, and returns whether that accepts the request.
bool answerUpgrade(const Upgrade& upgrade, Socket& socket);

}  // namespace gamekeeper
