// Reads a client's WebSocket frames (RFC 6455, section 5) where they lie in its socket's buffer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gamekeeper {

class Socket;

enum class FrameKind : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

/// Beast's reader keeps kilobytes for each client and needs an event loop, and reading a room's inputs through it took
/// half as long as stepping the room. This one keeps nothing between whole messages. So a connection can be read just
/// before its room's tick, change threads, or be destroyed, between any two calls.
class FrameReader {
 public:
  enum class Status : std::uint8_t {
    message,
    ping,
    /// The socket has nothing more for now.
    waiting,
    // Read no more after these.
    closed,
    tooLarge,
    broken,
    notUtf8
  };

  struct Reading {
    Status status = Status::waiting;
    /// A message, a ping's data, or a close's code if it has one. It lasts until the next read.
    std::string_view payload;
  };

  explicit FrameReader(std::size_t largestMessage) : largestMessage_(largestMessage) {}

  Reading read(Socket& socket);

 private:
  struct Header;

  std::optional<Status> faultOf(const Header& header) const;
  std::optional<Reading> take(const Header& header, std::string_view payload);

  std::size_t largestMessage_;
  /// The kind and the start of a message that is coming in fragments.
  std::optional<FrameKind> begun_;
  std::string fragments_;
};

}  // namespace gamekeeper
