#include "server/net/ring.hpp"

#include <liburing.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "server/net/socket.hpp"

namespace gamekeeper {

std::unique_ptr<Ring> Ring::make() {
  auto ring = std::make_unique<io_uring>();
  constexpr unsigned flags = IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN | IORING_SETUP_SUBMIT_ALL;
  if (io_uring_queue_init(mostAtOnce, ring.get(), flags) != 0) return nullptr;
  return std::unique_ptr<Ring>(new Ring(std::move(ring)));
}

Ring::Ring(std::unique_ptr<io_uring> ring) : ring_(std::move(ring)) {}

Ring::~Ring() { io_uring_queue_exit(ring_.get()); }

void Ring::read(std::span<Socket* const> sockets) {
  for (Socket* socket : sockets) {
    const std::span<char> room = socket->roomToRead();
    io_uring_sqe* call = io_uring_get_sqe(ring_.get());
    io_uring_prep_recv(call, socket->descriptor(), room.data(), room.size(), MSG_DONTWAIT);
    io_uring_sqe_set_data(call, socket);
  }
  complete(sockets.size(), &Socket::noteRead);
}

void Ring::flush(std::span<Socket* const> sockets) {
  for (Socket* socket : sockets) {
    const std::string_view bytes = socket->output();
    io_uring_sqe* call = io_uring_get_sqe(ring_.get());
    io_uring_prep_send(call, socket->descriptor(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    io_uring_sqe_set_data(call, socket);
  }
  complete(sockets.size(), &Socket::noteSent);
}

void Ring::complete(std::size_t calls, void (Socket::*note)(std::ptrdiff_t)) {
  while (calls > 0) {
    const int submitted = io_uring_submit_and_wait(ring_.get(), static_cast<unsigned>(calls));
    if (submitted < 0 && submitted != -EINTR && submitted != -EAGAIN)
      throw std::system_error(-submitted, std::generic_category(), "io_uring_enter");
    for (io_uring_cqe* done = nullptr; calls > 0 && io_uring_peek_cqe(ring_.get(), &done) == 0; --calls) {
      (static_cast<Socket*>(io_uring_cqe_get_data(done))->*note)(done->res);
      io_uring_cqe_seen(ring_.get(), done);
    }
  }
}

}  // namespace gamekeeper
