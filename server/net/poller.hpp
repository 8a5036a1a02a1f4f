// Gives a set of connections their turns to read and write, with few system calls and no wake-ups.
#pragma once

#include <sys/epoll.h>

#include <vector>

#include "server/net/clock.hpp"
#include "server/net/descriptor.hpp"

namespace gamekeeper {

class Connection;
class Ring;
class Socket;

/// It reads and writes in batches, since the kernel's code and ours drive each other out of the processor's caches.
class Poller {
 public:
  /// With a ring, which outlives it, a batch is one system call. Throws `std::system_error` when there are no
  /// descriptors left.
  explicit Poller(Ring* ring = nullptr);

  /// A connection that cannot be added is closed.
  void add(Connection& connection);
  void remove(Connection& connection);

  /// Marks each connection that has bytes waiting as readable, and returns them.
  const std::vector<Connection*>& poll();
  /// Flushes the connection, at the latest in `finishFlushing`.
  void flush(Connection& connection, Time now);
  void finishFlushing();
  /// Readable whenever one of the connections is.
  int descriptor() const { return epoll_.get(); }

 private:
  Descriptor epoll_;
  Ring* ring_;
  std::size_t size_ = 0;
  std::vector<epoll_event> events_;
  std::vector<Connection*> ready_;
  std::vector<Connection*> flushing_;
  Time flushedAt_;
  std::vector<Socket*> batch_;
};

}  // namespace gamekeeper
