// Reads or writes many sockets in one system call, with io_uring.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

struct io_uring;  // NOLINT(readability-identifier-naming): liburing's name

namespace gamekeeper {

class Socket;

/// Only the thread that made it may use it. Nothing is ever left waiting in it: each call does just what the sockets'
/// own calls would.
class Ring {
 public:
  static constexpr std::size_t mostAtOnce = 512;

  /// Null before Linux 6.1, and where io_uring is forbidden, as it is by Docker's default profile.
  static std::unique_ptr<Ring> make();
  ~Ring();

  void read(std::span<Socket* const> sockets);
  void flush(std::span<Socket* const> sockets);

 private:
  explicit Ring(std::unique_ptr<io_uring> ring);
  void complete(std::size_t calls, void (Socket::*note)(std::ptrdiff_t));

  std::unique_ptr<io_uring> ring_;
};

}  // namespace gamekeeper
