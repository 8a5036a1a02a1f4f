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

/// Nearly every message comes and goes whole, so a thread's sockets take turns with a few buffers, which stay in the
/// cache.
class Spares {
 public:
  void lend(std::vector<char>& buffer) {
    if (buffer.capacity() > 0 || buffers_.empty()) return;
    buffer.swap(buffers_.back());
    buffers_.pop_back();
    bytes_ -= buffer.capacity();
  }

  /// Leaves `buffer` with no memory.
  void takeBack(std::vector<char>& buffer) {
    constexpr std::size_t mostBytes = std::size_t{2} << 20;
    if (buffer.capacity() == 0) return;
    std::vector<char> returned = std::exchange(buffer, {});
    if (!buffers_.empty() && bytes_ + returned.capacity() > mostBytes) return;
    bytes_ += returned.capacity();
    buffers_.push_back(std::move(returned));
  }

 private:
  std::vector<std::vector<char>> buffers_;
  std::size_t bytes_ = 0;
};

thread_local Spares spareInputs;
thread_local Spares spareOutputs;

constexpr std::size_t smallestReadBytes = 1024;

std::ptrdiff_t resultOf(ssize_t returned) { return returned < 0 ? -errno : returned; }
bool failedForGood(std::ptrdiff_t result) { return result < 0 && result != -EAGAIN && result != -EINTR; }

}  // namespace

Socket::Socket(Descriptor descriptor, std::string_view early)
    : descriptor_(std::move(descriptor)), input_(early.begin(), early.end()), received_(early.size()) {
  const int on = 1;
  setsockopt(descriptor_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  // Left alone, the kernel would queue megabytes of stale ticks for a reader that has stalled.
  const int mostQueued = 128 * 1024;
  setsockopt(descriptor_.get(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &mostQueued, sizeof mostQueued);
}

std::span<char> Socket::roomToRead() {
  spareInputs.lend(input_);
  if (taken_ > 0) std::ranges::copy(unread(), input_.begin());
  received_ -= std::exchange(taken_, 0);
  if (input_.size() < received_ + smallestReadBytes) input_.resize(2 * (received_ + smallestReadBytes));
  return std::span(input_).subspan(received_);
}

void Socket::noteRead(std::ptrdiff_t result) {
  if (result == 0 || failedForGood(result)) ended_ = true;
  const auto bytes = static_cast<std::size_t>(std::max<std::ptrdiff_t>(result, 0));
  count(Counter::bytesReceived, bytes);
  bytesRead_ += bytes;
  received_ += bytes;
  readBudget_ = received_ < input_.size() ? 0 : readBudget_ - std::min(bytes, readBudget_);
}

std::size_t Socket::read() {
  const std::uint64_t before = bytesRead_;
  if (readBudget_ > 0 && !ended_) {
    const std::span<char> room = roomToRead();
    noteRead(resultOf(recv(descriptor_.get(), room.data(), room.size(), MSG_DONTWAIT)));
  }
  if (taken_ == received_) {
    taken_ = received_ = 0;
    spareInputs.takeBack(input_);
  }
  return bytesRead_ - before;
}

void Socket::write(std::string_view bytes) {
  spareOutputs.lend(output_);
  output_.insert(output_.end(), bytes.begin(), bytes.end());
}

void Socket::noteSent(std::ptrdiff_t result) {
  const auto bytes = static_cast<std::size_t>(std::max<std::ptrdiff_t>(result, 0));
  count(Counter::bytesSent, bytes);
  bytesSent_ += bytes;
  sent_ += bytes;
  if (failedForGood(result)) {
    ended_ = true;
    sent_ = output_.size();
  }
  if (unsent() == 0) {
    output_.clear();
    spareOutputs.takeBack(output_);
    sent_ = 0;
  } else if (sent_ >= unsent()) {
    output_.erase(output_.begin(), output_.begin() + static_cast<std::ptrdiff_t>(std::exchange(sent_, 0)));
  }
}

void Socket::flush() {
  if (unsent() > 0) noteSent(resultOf(send(descriptor_.get(), output().data(), unsent(), MSG_DONTWAIT | MSG_NOSIGNAL)));
}

void Socket::endOutput() { shutdown(descriptor_.get(), SHUT_WR); }

}  // namespace gamekeeper
