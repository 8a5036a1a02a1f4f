#include "sim/content/tiled/tile_data.hpp"

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <charconv>
#include <span>

namespace gamekeeper::tiled {
namespace {

using Bytes = std::vector<unsigned char>;

constexpr std::size_t bytesPerTile = 4;
constexpr std::string_view spaces = " \t\r\n";

std::unexpected<Error> damaged(std::string_view problem) {
  return failure("bad_file", "{}; save the map again from Tiled", problem);
}

std::unexpected<Error> tooMany(std::size_t count) {
  return damaged(fmt::format("its data has more than the {} tiles that its size calls for", count));
}

bool isSpace(char letter) { return letter <= ' ' && spaces.contains(letter); }

Result<std::vector<Gid>> fromCsv(std::string_view text, std::size_t count) {
  std::vector<Gid> gids;
  gids.reserve(std::min(count, text.size()));
  const char* const end = std::to_address(text.end());
  for (const char* next = std::to_address(text.begin()); next != end;) {
    if (*next == ',' || isSpace(*next)) {
      ++next;
      continue;
    }
    if (gids.size() == count) return tooMany(count);
    const auto [after, error] = std::from_chars(next, end, gids.emplace_back());
    if (error != std::errc{}) {
      return failure("bad_file", "tile {}: {}", gids.size(), notATile({next, std::find(next, end, ',')}));
    }
    next = after;
  }
  return gids;
}

Result<Bytes> fromBase64(std::string text) {
  namespace boosted = boost::archive::iterators;
  using Decoder = boosted::transform_width<boosted::binary_from_base64<const char*>, 8, 6>;
  std::erase_if(text, isSpace);
  Bytes bytes((text.find_last_not_of('=') + 1) * 6 / 8);
  try {
    std::copy_n(Decoder(text.c_str()), bytes.size(), bytes.begin());
  } catch (const boosted::dataflow_exception&) {
    return damaged("its data is not base64");
  }
  return bytes;
}

/// Each gives the number of bytes that it wrote, which fills `out` if there are too many.
Result<std::size_t> inflated(std::span<const unsigned char> packed, std::span<unsigned char> out) {
  constexpr int gzipOrZlib = MAX_WBITS + 32;
  z_stream stream{.next_in = packed.data(),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = out.data(),
                  .avail_out = static_cast<uInt>(out.size())};
  const bool whole = inflateInit2(&stream, gzipOrZlib) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!whole && stream.avail_out > 0) return damaged("its gzip or zlib data is damaged");
  return out.size() - stream.avail_out;
}

Result<std::size_t> unzstd(std::span<const unsigned char> packed, std::span<unsigned char> out) {
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return out.size();
  if (ZSTD_isError(size) != 0) return damaged("its zstd data is damaged");
  return size;
}

Result<std::vector<Gid>> fromBytes(const TileData& data, std::size_t count) {
  auto bytes = fromBase64(data.text);
  if (!bytes) return std::unexpected(bytes.error());
  if (data.compression != Compression::none) {
    Bytes out(count * bytesPerTile + 1);
    const auto size = data.compression == Compression::zstd ? unzstd(*bytes, out) : inflated(*bytes, out);
    if (!size) return std::unexpected(size.error());
    out.resize(*size);
    *bytes = std::move(out);
  }
  if (bytes->size() > count * bytesPerTile) return tooMany(count);
  std::vector<Gid> gids(bytes->size() / bytesPerTile);
  const unsigned char* next = bytes->data();
  for (Gid& gid : gids) {
    gid = Gid{next[0]} | Gid{next[1]} << 8 | Gid{next[2]} << 16 | Gid{next[3]} << 24;
    next += bytesPerTile;
  }
  return gids;
}

}  // namespace

Result<std::vector<Gid>> TileData::unpack(std::size_t count) const {
  Result<std::vector<Gid>> tiles = gids;
  if (gids.empty()) tiles = encoding == Encoding::base64 ? fromBytes(*this, count) : fromCsv(text, count);
  if (!tiles || tiles->size() == count) return tiles;
  return damaged(fmt::format("its data has {} tiles, and its size calls for {}", tiles->size(), count));
}

std::string notATile(std::string_view given) {
  return fmt::format("{} is not a tile's number; use a whole number from 0 to {}", quote(given), ~Gid{0});
}

}  // namespace gamekeeper::tiled
