// The client's side of TCP, HTTP and WebSocket on loopback, by hand, so that tests can also break the rules.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/net/descriptor.hpp"

namespace gamekeeper::testing {

enum class Opcode : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

struct Frame {
  Opcode opcode{};
  std::string_view payload;
};

/// A masked frame, as a client sends it.
std::string clientFrame(Opcode opcode, std::string_view payload, bool final = true);
/// Removes the first frame from a server's bytes, if it is all there.
std::optional<Frame> takeFrame(std::string_view& bytes);

/// A blocking socket. With `receiveBufferBytes` the kernel holds little for a reader that stalls.
Descriptor connectTo(std::uint16_t port, int receiveBufferBytes = 0);
/// Returns whether it all went.
bool sendAll(int socket, std::string_view bytes);
/// Appends what arrives within the time. Returns false at the end of the stream.
bool receiveSome(int socket, std::string& bytes, std::chrono::milliseconds wait);
/// Makes it a WebSocket, or throws. Each line of `headers` ends in CRLF.
void shakeHands(int socket, const std::string& headers = {});

struct HttpReply {
  int status = 0;
  std::string head;
  std::string body;
};

HttpReply httpExchange(std::uint16_t port, std::string_view request);
HttpReply httpGet(std::uint16_t port, const std::string& path);

}  // namespace gamekeeper::testing
