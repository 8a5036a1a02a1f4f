// The client's side of a WebSocket, at one system call for a message and with no copy of one that arrives whole.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/load/stream.hpp"

namespace gamekeeper {

/// Every call may throw a Mishap. A close by the server is one, with the code that starts its reason.
class Link {
 public:
  static constexpr std::size_t largestMessageBytes = 1 << 20;

  enum class Opcode : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void opened() = 0;
    /// Returns whether it wants any more.
    virtual bool read(std::string_view message) = 0;
  };

  explicit Link(const Endpoint& endpoint);

  int descriptor() const { return stream_.descriptor(); }
  bool isOpen() const { return open_; }
  /// Sends what waits, and passes on all that has arrived. With `peerEnded` it reads on until it meets the end.
  void serve(Listener& listener, bool peerEnded);
  /// The payload is shorter than 64 KiB.
  void send(Opcode opcode, std::string_view payload);

 private:
  void take(std::string_view bytes, Listener& listener);
  /// These remove what they read, and return false if it is not all there.
  bool takeHandshake(std::string_view& bytes, Listener& listener);
  bool takeFrame(std::string_view& bytes, Listener& listener);
  void takeData(std::string_view payload, bool final, Listener& listener);

  Stream stream_;
  bool open_ = false;
  bool listening_ = true;
  std::uint32_t mask_;
  std::string unread_;
  std::string fragments_;
};

}  // namespace gamekeeper
