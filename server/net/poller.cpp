#include "server/net/poller.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "server/net/connection.hpp"
#include "server/net/ring.hpp"

namespace gamekeeper {

namespace {

/// More would keep the first frames waiting, and push them out of the cache.
constexpr std::size_t mostFlushedAtOnce = 128;

}  // namespace

Poller::Poller(Ring* ring) : epoll_(epoll_create1(EPOLL_CLOEXEC)), ring_(ring) {
  if (epoll_.get() < 0) throw std::system_error(errno, std::generic_category(), "epoll_create1");
}

void Poller::add(Connection& connection) {
  epoll_event event{.events = EPOLLIN, .data = {.ptr = &connection}};
  if (epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, connection.descriptor(), &event) == 0) {
    ++size_;
  } else {
    connection.close(CloseCode::tryAgainLater, "server_full: the server can watch no more sockets");
  }
}

void Poller::remove(Connection& connection) {
  finishFlushing();
  if (epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, connection.descriptor(), nullptr) == 0) --size_;
}

const std::vector<Connection*>& Poller::poll() {
  if (events_.size() <= size_) events_.resize(size_ + 1);
  const int count = epoll_wait(epoll_.get(), events_.data(), static_cast<int>(events_.size()), 0);
  ready_.clear();
  for (int index = 0; index < count; ++index) {
    ready_.push_back(static_cast<Connection*>(events_[static_cast<std::size_t>(index)].data.ptr));
    ready_.back()->markReadable();
  }
  // Any more are read when they are asked for their messages.
  batch_.resize(std::min(ready_.size(), Ring::mostAtOnce));
  for (std::size_t index = 0; index < batch_.size(); ++index) batch_[index] = &ready_[index]->socket();
  if (ring_ != nullptr) {
    ring_->read(batch_);
  } else {
    for (Socket* socket : batch_) socket->read();
  }
  return ready_;
}

void Poller::flush(Connection& connection, Time now) {
  if (connection.unsent() == 0) {
    connection.flush(now);
    return;
  }
  flushing_.push_back(&connection);
  flushedAt_ = now;
  if (flushing_.size() == mostFlushedAtOnce) finishFlushing();
}

void Poller::finishFlushing() {
  if (flushing_.empty()) return;
  batch_.clear();
  for (Connection* connection : flushing_) batch_.push_back(&connection->socket());
  if (ring_ != nullptr) {
    ring_->flush(batch_);
  } else {
    for (Socket* socket : batch_) socket->flush();
  }
  for (Connection* connection : flushing_) connection->keepLimits(flushedAt_);
  flushing_.clear();
}

}  // namespace gamekeeper
