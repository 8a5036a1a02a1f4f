#include "server/load/link.hpp"

#include <array>
#include <bit>

#include "server/secrets.hpp"

namespace gamekeeper {
namespace {

std::uint64_t bigEndian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

Mishap mishapOfClose(std::string_view payload) {
  const std::string_view reason = payload.substr(std::min<std::size_t>(payload.size(), 2));
  const std::size_t colon = reason.find(": ");
  if (colon != std::string_view::npos)
    return {std::string(reason.substr(0, colon)), std::string(reason.substr(colon + 2))};
  return {fmt::format("close_{}", bigEndian(payload.substr(0, 2))), std::string(reason)};
}

}  // namespace

Link::Link(const Endpoint& endpoint) : stream_(endpoint), mask_(static_cast<std::uint32_t>(newSeed())) {
  // The key is 16 bytes in base 64.
  stream_.write(
      fmt::format("GET {} HTTP/1.1\r\nHost: {}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                  "Sec-WebSocket-Key: {}A==\r\nSec-WebSocket-Version: 13\r\nUser-Agent: gamekeeper-loadtest\r\n\r\n",
                  endpoint.target, endpoint.authority, randomLetters(21)));
}

void Link::serve(Listener& listener, bool peerEnded) {
  thread_local std::array<char, 65'536> buffer;
  if (!peerEnded || !open_) stream_.flush();
  for (bool more = true; more && listening_;) {
    const std::string_view bytes = stream_.read(buffer);
    take(bytes, listener);
    more = bytes.size() == buffer.size() || (!bytes.empty() && (peerEnded || stream_.readsInPieces()));
  }
  // A read may have finished the TLS handshake, for which the request was waiting.
  if (!open_) stream_.flush();
}

void Link::send(Opcode opcode, std::string_view payload) {
  thread_local std::string frame;
  const std::size_t size = payload.size();
  frame.assign(1, static_cast<char>(0x80 | static_cast<int>(opcode)));
  if (size < 126) {
    frame += static_cast<char>(0x80 | size);
  } else {
    frame += {'\xfe', static_cast<char>(size >> 8), static_cast<char>(size)};
  }
  mask_ = mask_ * 1'664'525 + 1'013'904'223;
  const auto mask = std::bit_cast<std::array<char, 4>>(mask_);
  frame.append(mask.data(), mask.size());
  const std::size_t start = frame.size();
  frame += payload;
  for (std::size_t index = 0; index < size; ++index)
    frame[start + index] = static_cast<char>(payload[index] ^ mask[index % 4]);
  stream_.write(frame);
}

void Link::take(std::string_view bytes, Listener& listener) {
  if (!unread_.empty()) bytes = unread_.append(bytes);
  while (listening_ && (open_ ? takeFrame(bytes, listener) : takeHandshake(bytes, listener))) {
  }
  if (bytes.size() + fragments_.size() > largestMessageBytes)
    throw Mishap{"bad_reply", "the server sent a message of more than 1 MiB"};
  if (bytes.size() != unread_.size() || bytes.data() != unread_.data()) unread_ = std::string(bytes);
}

bool Link::takeHandshake(std::string_view& bytes, Listener& listener) {
  const std::size_t end = bytes.find("\r\n\r\n");
  if (end == std::string_view::npos) return false;
  if (!bytes.starts_with("HTTP/1.1 101")) {
    throw Mishap{"no_websocket", fmt::format("the server answered {}", bytes.substr(0, bytes.find('\r')))};
  }
  bytes.remove_prefix(end + 4);
  open_ = true;
  listener.opened();
  return true;
}

bool Link::takeFrame(std::string_view& bytes, Listener& listener) {
  if (bytes.size() < 2) return false;
  const auto first = static_cast<unsigned char>(bytes[0]);
  std::uint64_t size = static_cast<unsigned char>(bytes[1]);
  if (size > 127) throw Mishap{"bad_reply", "the server sent a masked frame"};
  std::size_t header = 2;
  if (size >= 126) {
    header += size == 126 ? 2 : 8;
    size = bigEndian(bytes.substr(2, header - 2));
  }
  if (bytes.size() < header || bytes.size() - header < size) return false;
  const std::string_view payload = bytes.substr(header, size);
  bytes.remove_prefix(header + size);

  const auto opcode = static_cast<Opcode>(first & 0x0f);
  if (opcode == Opcode::close) throw mishapOfClose(payload);
  if (opcode == Opcode::ping) send(Opcode::pong, payload.substr(0, 125));
  if (opcode <= Opcode::binary) takeData(payload, (first & 0x80) != 0, listener);
  return true;
}

void Link::takeData(std::string_view payload, bool final, Listener& listener) {
  if (!final || !fragments_.empty()) payload = fragments_.append(payload);
  if (!final) return;
  listening_ = listener.read(payload);
  fragments_.clear();
}

}  // namespace gamekeeper
