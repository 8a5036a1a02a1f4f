#include "server/recording/line_reader.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <new>
#include <utility>

#include "server/recording/format.hpp"

namespace gamekeeper {

LineReader::LineReader(std::string_view file) : unread_(file) {
  if (!file.starts_with('\x1f')) return;
  constexpr int gzipOnly = MAX_WBITS + 16;
  stream_ = std::make_unique<z_stream>();
  if (inflateInit2(stream_.get(), gzipOnly) != Z_OK) throw std::bad_alloc();
}

LineReader::~LineReader() {
  if (stream_) inflateEnd(stream_.get());
}

Result<std::string_view> LineReader::next() {
  std::size_t newline = text_.find('\n', start_);
  while (newline == std::string::npos && !outcome_ && text_.size() - start_ < longestRecordedLineBytes) {
    text_.erase(0, std::exchange(start_, 0));
    const std::size_t searched = text_.size();
    unpackMore();
    newline = text_.find('\n', searched);
  }
  if (newline == std::string::npos && !outcome_) {
    return failure("bad_recording", "it is longer than {} MiB, which no server writes", longestRecordedLineBytes >> 20);
  }
  if (newline == std::string::npos && !*outcome_) return std::unexpected(outcome_->error());
  const std::size_t end = newline == std::string::npos ? text_.size() : newline + 1;
  const std::size_t start = std::exchange(start_, end);
  return std::string_view(text_).substr(start, end - start);
}

void LineReader::unpackMore() {
  constexpr std::size_t stepBytes = 65'536;
  const std::size_t before = text_.size();
  const std::string_view given = unread_.substr(0, stepBytes);
  if (stream_) {
    text_.resize(before + stepBytes);
    stream_->next_in = reinterpret_cast<const Bytef*>(given.data());
    stream_->avail_in = static_cast<uInt>(given.size());
    stream_->next_out = reinterpret_cast<Bytef*>(text_.data() + before);
    stream_->avail_out = stepBytes;
    const int status = inflate(stream_.get(), Z_NO_FLUSH);
    unread_.remove_prefix(given.size() - stream_->avail_in);
    text_.resize(text_.size() - stream_->avail_out);
    // Z_BUF_ERROR says that the bytes ran out, as they do at a cut.
    if (status == Z_STREAM_END || status == Z_BUF_ERROR) {
      outcome_.emplace();
    } else if (status != Z_OK) {
      outcome_ = failure("bad_recording", "the gzip data is damaged; copy the file again");
    }
  } else {
    text_ += given;
    unread_.remove_prefix(given.size());
    if (unread_.empty()) outcome_.emplace();
  }
  unpacked_ += text_.size() - before;
  if (unpacked_ > largestRecordingBytes) {
    outcome_ = failure("bad_recording", "the file unpacks to more than {} MiB, which no server writes",
                       largestRecordingBytes >> 20);
  }
}

}  // namespace gamekeeper
