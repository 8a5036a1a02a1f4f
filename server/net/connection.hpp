// One client's WebSocket, with the limits that keep it from costing anybody else.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/broadcast.hpp"
#include "server/net/address_limit.hpp"
#include "server/net/clock.hpp"
#include "server/net/frame_reader.hpp"
#include "server/net/socket.hpp"

namespace gamekeeper {

struct Upgrade;

enum class CloseCode : std::uint16_t {
  protocolError = 1002,
  notUtf8 = 1007,
  policyViolation = 1008,
  tooLarge = 1009,
  internalError = 1011,
  replaced = 4000,
  roomClosed = 4001,
  timedOut = 4002,
  tooSlow = 4003,
  kicked = 4004,
  // Godot and Mono take the standard 1012 and 1013 for protocol errors.
  restarting = 4012,
  tryAgainLater = 4013,
};

/// A ping goes out when either direction has been quiet for this long.
inline constexpr std::chrono::seconds pingAfter{5};
/// A client that sends nothing, not even a pong, or takes none of its output, is closed after this long.
inline constexpr std::chrono::seconds giveUpAfter{20};
/// How long a closed connection has to take its last messages.
inline constexpr std::chrono::seconds lingerFor{2};
/// What is read from one client in one turn. The rest waits in the kernel.
inline constexpr std::size_t readBudgetBytes = 65'536;
/// A client is closed when this much is waiting to go to it.
inline constexpr std::size_t mostUnsentBytes = std::size_t{4} << 20;
/// A client is closed when it sends more messages than this a second, once its burst is used up.
inline constexpr double mostMessagesPerSecond = 1500;
inline constexpr double mostMessagesInBurst = 5000;

/// One thread at a time owns it. Its owner calls `receive` until there is nothing, and then `flush`, at every turn.
class Connection final : public Outbox {
 public:
  Connection(Socket socket, const Upgrade& upgrade, Time now);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() override;

  /// Counts it against the limits for as long as it lives.
  void hold(Admission admission) { admission_ = std::move(admission); }
  /// The client's, as limits count it.
  const std::string& address() const { return address_; }
  /// The `ticket` in the query of its URL, or nothing. It may hold any bytes.
  const std::string& ticket() const { return ticket_; }
  int descriptor() const { return socket_.descriptor(); }
  void markReadable() { socket_.allowReading(readBudgetBytes); }
  /// The next whole message, which lasts until the next call.
  std::optional<std::string_view> receive();

  void send(std::string_view message) override;
  std::size_t unsent() const override { return socket_.unsent(); }
  /// Sends what it can, and keeps the time limits.
  void flush(Time now);
  /// For a Poller, which flushes the socket itself.
  Socket& socket() { return socket_; }
  void keepLimits(Time now);

  /// The reason starts with a stable code and a colon, and has at most 123 bytes. A close for the client's own
  /// fault, or for want of room, is counted among the refusals.
  void close(CloseCode code, std::string_view reason);
  bool open() const { return state_ == State::open; }
  /// Nothing more can be sent, so it may be destroyed. Destroying it earlier could lose the close's reason.
  bool finished() const { return state_ == State::finished; }

 private:
  enum class State : std::uint8_t { open, closing, lingering, finished };

  void writeFrame(FrameKind kind, std::string_view payload);
  void keepAlive(Time now);
  void linger(Time now);

  Admission admission_;
  Socket socket_;
  FrameReader reader_;
  State state_;
  double messageAllowance_ = mostMessagesInBurst;
  std::uint64_t bytesHeard_ = 0;
  std::uint64_t bytesSent_ = 0;
  Time lastFlush_;
  Time lastHeard_;
  Time lastSent_;
  Time lastPing_;
  std::optional<Time> lingerUntil_;
  std::string address_;
  std::string ticket_;
};

}  // namespace gamekeeper
