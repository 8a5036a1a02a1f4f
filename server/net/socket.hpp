// A TCP socket that never blocks, read and written only when its owner chooses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "server/net/descriptor.hpp"

namespace gamekeeper {

/// System calls for this many sockets in a row, and then the work on them, beats taking the two in turns, in which each
/// drives the other's code out of the processor's caches.
inline constexpr std::size_t socketsInBatch = 16;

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
  std::span<char> unread() { return {input_.data() + taken_, received_ - taken_}; }
  /// Drops the start of `unread`. Those bytes stay where they are until the next read.
  void take(std::size_t bytes) { taken_ += bytes; }
  /// All that was ever read.
  std::uint64_t bytesRead() const { return bytesRead_; }

  /// Adds to the output, which `flush` sends.
  void write(std::string_view bytes);
  /// Returns how many bytes the kernel took.
  std::size_t flush();
  std::size_t unsent() const { return output_.size() - sent_; }
  /// Tells the peer that nothing follows what was flushed.
  void endOutput();

 private:
  void makeRoomToRead();

  Descriptor descriptor_;
  bool ended_ = false;
  std::size_t readBudget_ = 0;
  std::uint64_t bytesRead_ = 0;
  std::vector<char> input_;
  std::size_t taken_ = 0;
  std::size_t received_ = 0;
  std::vector<char> output_;
  std::size_t sent_ = 0;
};

}  // namespace gamekeeper
