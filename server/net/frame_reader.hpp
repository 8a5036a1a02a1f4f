// Beast's WebSocket handshake and frame parser, driven by hand over a Socket.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace gamekeeper {

class Socket;
struct Upgrade;

/// It belongs to no event loop: each call runs until the socket has no more to give. So a connection can be read just
/// before its room's tick, change threads, or be destroyed, between any two calls.
class FrameReader {
 public:
  enum class Status : std::uint8_t {
    message,
    /// The socket has nothing more for now.
    waiting,
    tooLarge,
    /// The peer closed or broke the protocol, and the answer to that is in the socket's output.
    closed
  };

  /// Writes the handshake's reply to the socket, which outlives it. Pongs go there too.
  FrameReader(Socket& socket, const Upgrade& upgrade, std::size_t largestMessage);
  ~FrameReader();

  Status read();
  /// After `Status::message`, until the next read.
  std::string_view message() const;
  /// All that was ever read, control frames included.
  std::uint64_t bytesRead() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace gamekeeper
