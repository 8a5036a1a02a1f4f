#include "server/net/socket.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "server/metrics/metrics.hpp"

namespace gamekeeper {
namespace {

/// Nearly every message comes and goes whole, so a thread's sockets take turns with a few buffers, which stay in the
/// cache.
class Spares {
 public:
  /// To a buffer that has no memory.
  void lend(std::vector<char>& buffer) {
    if (count_ > 0) buffer.swap(buffers_[--count_]);
  }

  /// Leaves the buffer with no memory.
  void takeBack(std::vector<char>& buffer) {
    if (buffer.capacity() == 0) return;
    if (count_ < buffers_.size() && buffer.capacity() <= largestBytes) buffers_[count_++].swap(buffer);
    buffer = std::vector<char>();
  }

 private:
  static constexpr std::size_t largestBytes = std::size_t{256} << 10;

  std::array<std::vector<char>, socketsInBatch> buffers_;
  std::size_t count_ = 0;
};

thread_local Spares spareInputs;
thread_local Spares spareOutputs;

constexpr std::size_t smallestReadBytes = 1500;

bool failedForGood() { return errno != EAGAIN && errno != EINTR; }

}  // namespace

Socket::Socket(Descriptor descriptor, std::string_view early)
    : descriptor_(std::move(descriptor)), input_(early.begin(), early.end()), received_(early.size()) {
  const int on = 1;
  setsockopt(descriptor_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  // Left alone, the kernel would queue megabytes of stale ticks for a reader that has stalled.
  const int mostQueued = 128 * 1024;
  setsockopt(descriptor_.get(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &mostQueued, sizeof mostQueued);
}

void Socket::makeRoomToRead() {
  if (input_.empty()) spareInputs.lend(input_);
  if (taken_ > 0) std::ranges::copy(unread(), input_.begin());
  received_ -= std::exchange(taken_, 0);
  if (input_.size() < received_ + smallestReadBytes) input_.resize(received_ + 2 * smallestReadBytes);
}

std::size_t Socket::read() {
  std::size_t count = 0;
  if (readBudget_ > 0 && !ended_) {
    makeRoomToRead();
    const std::size_t room = input_.size() - received_;
    const ssize_t result = recv(descriptor_.get(), input_.data() + received_, room, MSG_DONTWAIT);
    if (result == 0 || (result < 0 && failedForGood())) ended_ = true;
    count = static_cast<std::size_t>(std::max<ssize_t>(result, 0));
    gamekeeper::count(Counter::bytesReceived, count);
    received_ += count;
    bytesRead_ += count;
    readBudget_ = count < room ? 0 : readBudget_ - std::min(count, readBudget_);
  }
  if (taken_ == received_) {
    taken_ = received_ = 0;
    spareInputs.takeBack(input_);
  }
  return count;
}

void Socket::write(std::string_view bytes) {
  if (output_.capacity() == 0) spareOutputs.lend(output_);
  output_.insert(output_.end(), bytes.begin(), bytes.end());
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
    output_.clear();
    spareOutputs.takeBack(output_);
    sent_ = 0;
  } else if (sent_ >= unsent()) {
    output_.erase(output_.begin(), output_.begin() + static_cast<std::ptrdiff_t>(std::exchange(sent_, 0)));
  }
  return count;
}

void Socket::endOutput() { shutdown(descriptor_.get(), SHUT_WR); }

}  // namespace gamekeeper
