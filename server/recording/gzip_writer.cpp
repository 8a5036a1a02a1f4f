#include "server/recording/gzip_writer.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <new>

namespace gamekeeper {

GzipWriter::GzipWriter() : stream_(std::make_unique<z_stream>()) {
  // One thread compresses for every room, so it takes the best of zlib's quick levels.
  constexpr int level = 3;
  if (deflateInit2(stream_.get(), level, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) throw std::bad_alloc();
}

GzipWriter::~GzipWriter() { deflateEnd(stream_.get()); }

std::string GzipWriter::pack(std::string_view text, GzipProgress& progress) {
  // RFC 1952: the magic number, deflate, no flags, no time, and Unix.
  constexpr std::string_view header("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10);
  constexpr std::string_view emptyLastBlock("\x03\0", 2);
  constexpr std::size_t flushMarkBytes = 16;

  std::string packed(progress.offset == 0 ? header : "");
  const std::size_t start = packed.size();
  const auto* letters = reinterpret_cast<const Bytef*>(text.data());
  deflateReset(stream_.get());
  packed.resize(start + deflateBound(stream_.get(), text.size()) + flushMarkBytes);
  stream_->next_in = letters;
  stream_->avail_in = static_cast<uInt>(text.size());
  stream_->next_out = reinterpret_cast<Bytef*>(packed.data() + start);
  stream_->avail_out = static_cast<uInt>(packed.size() - start);
  // This ends on a byte's edge with no last block, so the next piece's blocks can follow.
  deflate(stream_.get(), Z_SYNC_FLUSH);
  packed.resize(packed.size() - stream_->avail_out);

  progress.offset += packed.size();
  progress.checksum = static_cast<std::uint32_t>(crc32_z(progress.checksum, letters, text.size()));
  progress.length += static_cast<std::uint32_t>(text.size());
  packed += emptyLastBlock;
  for (const std::uint32_t number : {progress.checksum, progress.length}) {
    for (int shift = 0; shift < 32; shift += 8) packed += static_cast<char>(number >> shift);
  }
  return packed;
}

}  // namespace gamekeeper
