#include "server/net/socket.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "server/metrics/metrics.hpp"

namespace gamekeeper {
namespace {

/// Nearly every write goes out whole, so a thread's sockets take turns with one buffer, which stays in the cache.
thread_local std::string spareOutput;

bool failedForGood() { return errno != EAGAIN && errno != EINTR; }

}  // namespace

Socket::Socket(Descriptor descriptor, std::string early)
    : descriptor_(std::move(descriptor)), early_(std::move(early)) {
  const int on = 1;
  setsockopt(descriptor_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  // Left alone, the kernel would queue megabytes of stale ticks for a reader that has stalled.
  const int mostQueued = 128 * 1024;
  setsockopt(descriptor_.get(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &mostQueued, sizeof mostQueued);
}

std::size_t Socket::read(std::span<char> into) {
  if (!early_.empty()) {
    const std::size_t count = early_.copy(into.data(), into.size());
    early_.erase(0, count);
    return count;
  }
  if (readBudget_ == 0 || ended_) return 0;
  const ssize_t result = recv(descriptor_.get(), into.data(), into.size(), MSG_DONTWAIT);
  if (result == 0 || (result < 0 && failedForGood())) ended_ = true;
  const auto count = static_cast<std::size_t>(std::max<ssize_t>(result, 0));
  gamekeeper::count(Counter::bytesReceived, count);
  readBudget_ = count < into.size() ? 0 : readBudget_ - std::min(count, readBudget_);
  return count;
}

void Socket::write(std::string_view bytes) {
  if (output_.empty()) output_.swap(spareOutput);
  output_.append(bytes);
}

std::size_t Socket::flush() {
  if (unsent() == 0) return 0;
  const ssize_t result = send(descriptor_.get(), output_.data() + sent_, unsent(), MSG_DONTWAIT | MSG_NOSIGNAL);
  const auto count = static_cast<std::size_t>(std::max<ssize_t>(result, 0));
  gamekeeper::count(Counter::bytesSent, count);
  sent_ += count;
  if (result < 0 && failedForGood()) {
    ended_ = true;
    sent_ = output_.size();
  }
  if (unsent() == 0) {
    std::string drained = std::exchange(output_, {});
    drained.clear();
    if (drained.capacity() > spareOutput.capacity()) spareOutput.swap(drained);
    sent_ = 0;
  } else if (sent_ >= unsent()) {
    output_.erase(0, std::exchange(sent_, 0));
  }
  return count;
}

void Socket::endOutput() { shutdown(descriptor_.get(), SHUT_WR); }

}  // namespace gamekeeper
