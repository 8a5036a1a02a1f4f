#include "server/net/connection.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/limits.hpp"
#include "server/metrics/metrics.hpp"
#include "server/net/handshake.hpp"
#include "server/net/upgrade.hpp"

namespace gamekeeper {
namespace {

// From RFC 6455, section 5.2.
constexpr std::uint8_t finalFragment = 0x80;
constexpr std::uint8_t lengthInTwoBytes = 126;
constexpr std::string_view normalClosure = "\x03\xe8";
static_assert(largestMessageBytes <= UINT16_MAX);

std::array<char, 2> bigEndian(std::size_t number) {
  return {static_cast<char>(number >> 8), static_cast<char>(number)};
}

bool isRefusal(CloseCode code) {
  return code == CloseCode::policyViolation || code == CloseCode::tooLarge || code == CloseCode::tryAgainLater ||
         code == CloseCode::timedOut || code == CloseCode::tooSlow;
}

}  // namespace

Connection::Connection(Socket socket, const Upgrade& upgrade, Time now)
    : socket_(std::move(socket)),
      reader_(largestRequestBytes),
      state_(answerUpgrade(upgrade, socket_) ? State::open : State::closing),
      lastFlush_(now),
      lastHeard_(now),
      lastSent_(now),
      lastPing_(now),
      address_(upgrade.address),
      ticket_(upgrade.ticket) {
  count(Counter::connectionsOpened);
}

Connection::~Connection() { count(Counter::connectionsClosed); }

std::optional<std::string_view> Connection::receive() {
  while (open()) {
    const auto [status, payload] = reader_.read(socket_);
    switch (status) {
      case FrameReader::Status::message:
        count(Counter::messagesReceived);
        if (--messageAllowance_ >= 0) return payload;
        close(CloseCode::policyViolation,
              fmt::format("rate_limited: send at most {} messages a second", mostMessagesPerSecond));
        break;
      case FrameReader::Status::ping: writeFrame(FrameKind::pong, payload); break;
      case FrameReader::Status::waiting:
        if (socket_.ended()) state_ = State::closing;
        return std::nullopt;
      case FrameReader::Status::closed:
        writeFrame(FrameKind::close, payload.empty() ? normalClosure : payload);
        state_ = State::closing;
        break;
      case FrameReader::Status::tooLarge:
        close(CloseCode::tooLarge, fmt::format("too_large: a message may have at most {} bytes", largestRequestBytes));
        break;
      case FrameReader::Status::broken: close(CloseCode::protocolError, {}); break;
      case FrameReader::Status::notUtf8: close(CloseCode::notUtf8, {}); break;
    }
  }
  return std::nullopt;
}

void Connection::writeFrame(FrameKind kind, std::string_view payload) {
  const auto [high, low] = bigEndian(payload.size());
  const bool isShort = payload.size() < lengthInTwoBytes;
  const std::array header{static_cast<char>(finalFragment | std::to_underlying(kind)),
                          isShort ? low : char{lengthInTwoBytes}, high, low};
  socket_.write({header.data(), isShort ? 2U : 4U});
  socket_.write(payload);
}

void Connection::send(std::string_view message) {
  if (!open()) return;
  writeFrame(FrameKind::text, message);
  count(Counter::framesSent);
}

void Connection::close(CloseCode code, std::string_view reason) {
  if (!open()) return;
  if (isRefusal(code)) countRefusal(reason.substr(0, reason.find(':')));
  const auto number = bigEndian(static_cast<std::size_t>(code));
  writeFrame(FrameKind::close, std::string(number.data(), number.size()).append(reason));
  state_ = State::closing;
}

void Connection::flush(Time now) {
  socket_.flush();
  keepLimits(now);
}

void Connection::keepLimits(Time now) {
  if (open()) keepAlive(now);
  if (!open()) linger(now);
}

void Connection::keepAlive(Time now) {
  const std::chrono::duration<double> elapsed = now - std::exchange(lastFlush_, now);
  messageAllowance_ = std::min(messageAllowance_ + elapsed.count() * mostMessagesPerSecond, mostMessagesInBurst);
  if (std::exchange(bytesHeard_, socket_.bytesRead()) != socket_.bytesRead()) lastHeard_ = now;
  if (std::exchange(bytesSent_, socket_.bytesSent()) != socket_.bytesSent()) lastSent_ = now;

  if (unsent() > mostUnsentBytes || (unsent() > 0 && now - lastSent_ > giveUpAfter)) {
    close(CloseCode::tooSlow, "too_slow: the client is not reading its messages");
  } else if (now - lastHeard_ > giveUpAfter) {
    close(CloseCode::timedOut, fmt::format("timed_out: nothing came for {} seconds", giveUpAfter.count()));
  } else if (now - std::min(lastHeard_, lastSent_) >= pingAfter && now - lastPing_ >= pingAfter) {
    writeFrame(FrameKind::ping, {});
    lastPing_ = now;
  }
}

/// Closing a socket that has unread input resets it, and the peer may then lose the close frame. So it is drained.
void Connection::linger(Time now) {
  if (!lingerUntil_) lingerUntil_ = now + lingerFor;
  socket_.flush();
  if (state_ == State::closing && unsent() == 0) {
    socket_.endOutput();
    state_ = State::lingering;
  }
  do {
    socket_.take(socket_.unread().size());
  } while (socket_.read() > 0);
  if (socket_.ended() || now >= *lingerUntil_) state_ = State::finished;
}

}  // namespace gamekeeper
