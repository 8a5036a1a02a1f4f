#include "server/cli/health.hpp"

#include <netdb.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include "server/net/descriptor.hpp"

namespace gamekeeper {
namespace {

/// The head and body of the reply. Linux takes 0.0.0.0 and :: for loopback, so the server's own --host will do.
Result<std::string> askServer(const HealthOptions& options, const std::string& request) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(options.host.c_str(), std::to_string(options.port).c_str(), &hints, &found))
    return failure("unhealthy", "{}", gai_strerror(error));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> address(found, freeaddrinfo);

  const Descriptor socket(::socket(address->ai_family, SOCK_STREAM, 0));
  const timeval timeout{healthTimeout.count(), 0};
  setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  if (socket.get() >= 0 && connect(socket.get(), address->ai_addr, address->ai_addrlen) == 0 &&
      send(socket.get(), request.data(), request.size(), MSG_NOSIGNAL) >= 0) {
    std::array<char, 4096> reply{};
    const ssize_t size = recv(socket.get(), reply.data(), reply.size(), MSG_WAITALL);
    if (size >= 0) return std::string(reply.data(), static_cast<std::size_t>(size));
  }
  const bool timedOut = errno == EAGAIN || errno == EINPROGRESS;
  return failure("unhealthy", "{}", std::generic_category().message(timedOut ? ETIMEDOUT : errno));
}

}  // namespace

Result<> checkHealth(const HealthOptions& options) {
  const std::string_view path = options.ready ? "/readyz" : "/healthz";
  const auto reply = askServer(options, fmt::format("GET {} HTTP/1.0\r\n\r\n", path));
  if (!reply) {
    return failure("unhealthy", "no answer from {} port {}: {}; check that the server runs, and --host and --port",
                   options.host, options.port, reply.error().message);
  }
  const std::size_t headEnd = reply->find("\r\n\r\n");
  if (!reply->starts_with("HTTP/1.") || headEnd == std::string::npos)
    return failure("unhealthy", "{} port {} gave no HTTP reply", options.host, options.port);
  const std::string status = reply->substr(reply->find(' ') + 1, 3);
  const std::string body = reply->substr(headEnd + 4, reply->find('\n', headEnd + 4) - headEnd - 4);
  if (status != "200") return failure("unhealthy", "{} answered {} {}", path, status, body);
  fmt::print("{}\n", body);
  return {};
}

}  // namespace gamekeeper
