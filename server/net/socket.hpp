// A TCP socket that never blocks, read and written only when its owner chooses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "server/net/descriptor.hpp"

namespace gamekeeper {

class Socket {
 public:
  /// `early` are bytes that were already read from it.
  Socket(Descriptor descriptor, std::string_view early);

  int descriptor() const { return descriptor_.get(); }
  /// The peer has gone, or has said that it will send no more.
  bool ended() const { return ended_; }

  /// Allows reading up to `budget` bytes. Reading stops by itself at a short read, which saves the call that would
  /// fail.
  void allowReading(std::size_t budget) { readBudget_ = budget; }
  /// Adds to `unread`, which may move. Returns how many bytes came, and 0 when there are none for now.
  std::size_t read();
  /// Since it was opened.
  std::uint64_t bytesRead() const { return bytesRead_; }
  std::span<char> unread() { return {input_.data() + taken_, received_ - taken_}; }
  /// Drops the start of `unread`. Those bytes stay where they are until the next read.
  void take(std::size_t bytes) { taken_ += bytes; }

  /// Adds to the output, which `flush` sends.
  void write(std::string_view bytes);
  void flush();
  /// Those that the kernel has taken, since it was opened.
  std::uint64_t bytesSent() const { return bytesSent_; }
  std::size_t unsent() const { return output_.size() - sent_; }
  /// Tells the peer that nothing follows what was flushed.
  void endOutput();

  // The halves of `read` and of `flush`, for a Ring. A result is a count of bytes, or an error's number negated.

  std::span<char> roomToRead();
  void noteRead(std::ptrdiff_t result);
  std::string_view output() const { return {output_.data() + sent_, unsent()}; }
  void noteSent(std::ptrdiff_t result);

 private:
  Descriptor descriptor_;
  bool ended_ = false;
  std::size_t readBudget_ = 0;
  std::vector<char> input_;
  std::size_t taken_ = 0;
  std::size_t received_ = 0;
  std::vector<char> output_;
  std::size_t sent_ = 0;
  std::uint64_t bytesRead_ = 0;
  std::uint64_t bytesSent_ = 0;
};

}  // namespace gamekeeper
