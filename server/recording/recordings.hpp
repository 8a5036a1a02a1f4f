// The folder of recordings, and the thread that writes to it.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <vector>

#include "server/recording/gzip_writer.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

struct Opening;

/// Past this much waiting for the writer, a piece is dropped, and its file ends before it.
inline constexpr std::size_t mostUnwrittenBytes = std::size_t{64} << 20;
/// How long after a failed write the disk is tried again.
inline constexpr std::chrono::seconds recordingRetry{2};

/// Every method may be called from any thread. It outlives its Recorders.
class Recordings {
 public:
  struct Item {
    std::string name;
    std::uint64_t bytes = 0;
    /// Unix seconds.
    std::int64_t modifiedAt = 0;
  };

  /// A file that is being written.
  struct Reel {
    std::string name;
    /// A piece was lost, so the file takes no more.
    std::atomic<bool> snapped = false;
    /// The writer's own.
    GzipProgress progress;
  };
  using ReelPtr = std::shared_ptr<Reel>;

  /// The folder is made when it is first needed. Past `mostBytes` its oldest recordings go.
  Recordings(std::filesystem::path folder, std::uint64_t mostBytes);
  /// Writes all that is waiting.
  ~Recordings();

  /// Newest first.
  std::vector<Item> list() const;
  Result<std::string> read(std::string_view name) const;
  /// Whether the last write failed.
  bool failing() const { return failing_; }

  // For Recorders. These never wait for the disk.

  ReelPtr open(std::string name, Opening opening);
  void append(const ReelPtr& reel, std::string lines);
  /// How many bytes of ticks one file may have, before compression.
  std::uint64_t mostTickBytes() const;

 private:
  struct Piece {
    ReelPtr reel;
    /// In a file's first piece, in place of lines.
    std::shared_ptr<const Opening> opening;
    std::string lines;

    std::size_t bytes() const;
  };

  void enqueue(Piece piece);
  void work(const std::stop_token& stop);
  void write(const Piece& piece);
  std::error_code writeAt(std::string_view name, std::uint64_t offset, std::string_view bytes);
  void probe();
  void report(std::error_code error);
  void makeRoom();

  const std::filesystem::path folder_;
  const std::uint64_t mostBytes_;
  std::atomic<bool> failing_ = false;
  /// Held over a write, so that a reader never finds a file without its ending.
  mutable std::mutex disk_;

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<Piece> waiting_;
  std::size_t waitingBytes_ = 0;
  /// Whether a piece was dropped since the queue was last empty.
  bool overflowed_ = false;

  // The writer's own.
  GzipWriter gzip_;
  /// The folder's bytes when it was last measured, plus those written since.
  std::optional<std::uint64_t> keptBytes_;
  std::jthread writer_;
};

}  // namespace gamekeeper
