#include "tests/harness/wire.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace gamekeeper::testing {

std::string clientFrame(Opcode opcode, std::string_view payload, bool final) {
  constexpr std::string_view mask = "\x37\xfa\x21\x3d";
  const std::size_t size = payload.size();
  std::string frame(1, static_cast<char>((final ? 0x80 : 0) | static_cast<int>(opcode)));
  if (size < 126) {
    frame += static_cast<char>(0x80 | size);
  } else {
    const bool isLong = size > UINT16_MAX;
    frame += static_cast<char>(isLong ? 0xff : 0xfe);
    for (int shift = isLong ? 56 : 8; shift >= 0; shift -= 8) frame += static_cast<char>(size >> shift);
  }
  frame += mask;
  for (std::size_t index = 0; index < size; ++index) frame += static_cast<char>(payload[index] ^ mask[index % 4]);
  return frame;
}

std::optional<Frame> takeFrame(std::string_view& bytes) {
  const auto byte = [&](std::size_t index) -> std::size_t { return static_cast<unsigned char>(bytes[index]); };
  if (bytes.size() < 2) return std::nullopt;
  if ((byte(0) & 0xf0) != 0x80 || byte(1) > 126) throw std::runtime_error("a frame is fragmented, masked or too long");
  const std::size_t header = byte(1) == 126 ? 4 : 2;
  if (bytes.size() < header) return std::nullopt;
  const std::size_t size = header == 4 ? (byte(2) << 8) | byte(3) : byte(1);
  if (bytes.size() < header + size) return std::nullopt;
  const Frame frame{static_cast<Opcode>(byte(0) & 0x0f), bytes.substr(header, size)};
  bytes.remove_prefix(header + size);
  return frame;
}

Descriptor connectTo(std::uint16_t port, int receiveBufferBytes) {
  Descriptor descriptor(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int on = 1;
  setsockopt(descriptor.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  if (receiveBufferBytes > 0) {
    setsockopt(descriptor.get(), SOL_SOCKET, SO_RCVBUF, &receiveBufferBytes, sizeof receiveBufferBytes);
  }
  const sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (connect(descriptor.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::system_error(errno, std::generic_category(), "connect");
  }
  return descriptor;
}

bool sendAll(int socket, std::string_view bytes) {
  return send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

bool receiveSome(int socket, std::string& bytes, std::chrono::milliseconds wait) {
  pollfd watched{.fd = socket, .events = POLLIN};
  if (poll(&watched, 1, static_cast<int>(wait.count())) <= 0) return true;
  std::array<char, 65'536> buffer;
  const ssize_t count = read(socket, buffer.data(), buffer.size());
  if (count > 0) bytes.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

void shakeHands(int socket, const std::string& headers) {
  // The key and its answer are the example in RFC 6455.
  sendAll(socket,
          "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
          "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n" +
              headers + "\r\n");
  std::string reply;
  // A byte at a time, since a frame may follow at once.
  for (char letter = 0; !reply.ends_with("\r\n\r\n") && read(socket, &letter, 1) == 1;) reply += letter;
  if (!reply.starts_with("HTTP/1.1 101") || !reply.contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo=")) {
    throw std::runtime_error("the handshake failed: " + reply);
  }
}

HttpReply httpExchange(std::uint16_t port, std::string_view request) {
  const Descriptor socket = connectTo(port);
  sendAll(socket.get(), request);
  std::string reply;
  while (receiveSome(socket.get(), reply, std::chrono::seconds(1))) {
  }
  const std::size_t headEnd = reply.find("\r\n\r\n");
  if (headEnd == std::string::npos) throw std::runtime_error("not an HTTP reply: " + reply);
  return {std::stoi(reply.substr(9)), reply.substr(0, headEnd), reply.substr(headEnd + 4)};
}

HttpReply httpGet(std::uint16_t port, const std::string& path) {
  return httpExchange(port, "GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
}

}  // namespace gamekeeper::testing
