#include "server/net/poller.hpp"

#include <cerrno>
#include <system_error>

#include "server/net/connection.hpp"

namespace gamekeeper {

Poller::Poller() : epoll_(epoll_create1(EPOLL_CLOEXEC)) {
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
  return ready_;
}

}  // namespace gamekeeper
