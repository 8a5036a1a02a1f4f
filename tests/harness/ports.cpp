#include "tests/harness/ports.hpp"

#include <netinet/in.h>

#include <cerrno>
#include <system_error>

namespace gamekeeper::testing {

Descriptor listenOnLoopback(std::uint16_t& port) {
  Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener.get(), general, size) != 0 || listen(listener.get(), SOMAXCONN) != 0 ||
      getsockname(listener.get(), general, &size) != 0) {
    throw std::system_error(errno, std::generic_category(), "listen");
  }
  port = ntohs(address.sin_port);
  return listener;
}

std::uint16_t freePort() {
  std::uint16_t port = 0;
  listenOnLoopback(port);
  return port;
}

}  // namespace gamekeeper::testing
