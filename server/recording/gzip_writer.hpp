// Grows gzip files piece by piece, so that each is a whole file after every piece.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's name

namespace gamekeeper {

/// How far one file has got. It is all that is kept between pieces: no descriptor, and no compressor.
struct GzipProgress {
  /// Where the next piece goes, over the file's ending.
  std::uint64_t offset = 0;
  std::uint32_t checksum = 0;
  /// Of the text, modulo 2^32, as gzip has it.
  std::uint32_t length = 0;
};

/// One serves any number of files. Each has a single gzip member, since browsers read no further than the first.
class GzipWriter {
 public:
  GzipWriter();
  GzipWriter(const GzipWriter&) = delete;
  GzipWriter& operator=(const GzipWriter&) = delete;
  ~GzipWriter();

  /// The bytes to write at `progress.offset`, which it then advances. They close with an ending.
  std::string pack(std::string_view text, GzipProgress& progress);

 private:
  std::unique_ptr<z_stream_s> stream_;
};

}  // namespace gamekeeper
