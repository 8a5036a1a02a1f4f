// The tiles of a layer or a chunk as they were saved, and how to unpack them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/names.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper::tiled {

/// A tile's number across all of a map's tilesets, or 0 for none. Its top four bits say how it is flipped.
using Gid = std::uint32_t;
constexpr Gid unflipped(Gid gid) { return gid & 0x0fffffff; }

enum class Encoding : std::uint8_t { csv, base64 };
constexpr auto namesOf(Encoding /*tag*/) { return words("csv", "base64"); }

enum class Compression : std::uint8_t { none, gzip, zlib, zstd };
constexpr auto namesOf(Compression /*tag*/) { return words("none", "gzip", "zlib", "zstd"); }

/// It stays packed until it is needed, so that only one layer at a time takes its full size.
struct TileData {
  std::string text;
  /// Where the file lists them one by one, in place of `text`.
  std::vector<Gid> gids;
  Encoding encoding = Encoding::csv;
  Compression compression = Compression::none;

  /// Row by row. It is refused unless it has exactly `count`, and no more than that is ever decompressed.
  Result<std::vector<Gid>> unpack(std::size_t count) const;
};

/// The message for something that should be a tile's number.
std::string notATile(std::string_view given);

}  // namespace gamekeeper::tiled
