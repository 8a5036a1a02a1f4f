// Unpacks a recording's lines one at a time, so that a small file cannot fill the memory.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "sim/core/result.hpp"

struct z_stream_s;

namespace gamekeeper {

inline constexpr std::uint64_t largestRecordingBytes = std::uint64_t{256} << 20;

class LineReader {
 public:
  /// The file is gzip, or has been unpacked already. It outlives the reader.
  explicit LineReader(std::string_view file);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  /// The next line with its newline, which the last may lack; empty after the last. It lasts until the next call.
  Result<std::string_view> next();

 private:
  /// Adds to the text, or sets `outcome_`.
  void unpackMore();

  std::string_view unread_;
  /// Null for a file that is not packed.
  std::unique_ptr<z_stream_s> stream_;
  std::string text_;
  /// Where the next line starts in `text_`.
  std::size_t start_ = 0;
  std::uint64_t unpacked_ = 0;
  /// Set once no more text will come. Damage is reported only after the lines before it.
  std::optional<Result<>> outcome_;
};

}  // namespace gamekeeper
