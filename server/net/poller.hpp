// Finds which of a set of connections have bytes waiting, with one system call and no wake-ups.
#pragma once

#include <sys/epoll.h>

#include <vector>

#include "server/net/descriptor.hpp"

namespace gamekeeper {

class Connection;

class Poller {
 public:
  /// Throws `std::system_error` when there are no descriptors left.
  Poller();

  /// A connection that cannot be added is closed.
  void add(Connection& connection);
  void remove(Connection& connection);

  /// Marks each connection that has bytes waiting as readable, and returns them.
  const std::vector<Connection*>& poll();
  /// Readable whenever one of the connections is.
  int descriptor() const { return epoll_.get(); }

 private:
  Descriptor epoll_;
  std::size_t size_ = 0;
  std::vector<epoll_event> events_;
  std::vector<Connection*> ready_;
};

}  // namespace gamekeeper
