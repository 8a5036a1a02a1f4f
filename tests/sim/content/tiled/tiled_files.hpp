// Writes small and large maps as Tiled saves them.
#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <zlib.h>
#include <zstd.h>

#include <cstdint>
#include <string>
#include <vector>

namespace gamekeeper::testing {

/// Each is a format, and how it holds its tiles.
inline const std::vector<std::pair<std::string, std::string>> tiledEncodings{
    {"tmx", "csv"}, {"tmx", "xml"},    {"tmx", "base64"}, {"tmx", "gzip"}, {"tmx", "zlib"}, {"tmx", "zstd"},
    {"tmj", "csv"}, {"tmj", "base64"}, {"tmj", "gzip"},   {"tmj", "zlib"}, {"tmj", "zstd"}};

inline std::string inBase64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    unsigned bits = 0;
    for (std::size_t byte = at; byte < at + 3; ++byte) {
      bits = bits << 8 | (byte < bytes.size() ? static_cast<unsigned char>(bytes[byte]) : 0U);
    }
    for (std::size_t digit = 0; digit < 4; ++digit) {
      text += at + digit <= bytes.size() ? digits[bits >> (18 - 6 * digit) & 63] : '=';
    }
  }
  return text;
}

inline std::string packedTiles(const std::vector<std::uint32_t>& gids, const std::string& how) {
  std::string bytes;
  for (const std::uint32_t gid : gids) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(gid >> shift);
  }
  if (how == "base64") return inBase64(bytes);
  std::string packed(2 * bytes.size() + 100, '\0');
  if (how == "zstd") {
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 3));
    return inBase64(packed);
  }
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_out = static_cast<uInt>(packed.size())};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, how == "gzip" ? MAX_WBITS + 16 : MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return inBase64(packed);
}

struct TilesToSave {
  std::string name;
  std::vector<std::uint32_t> gids;
};

inline std::string xmlDataOf(const std::vector<std::uint32_t>& gids, const std::string& how) {
  if (how == "csv") return fmt::format("<data encoding=\"csv\">\n{}\n</data>", fmt::join(gids, ","));
  if (how != "xml") {
    return fmt::format("<data encoding=\"base64\" compression=\"{}\">\n   {}\n  </data>", how == "base64" ? "" : how,
                       packedTiles(gids, how));
  }
  std::string tiles;
  for (const std::uint32_t gid : gids) tiles += gid == 0 ? "   <tile/>\n" : fmt::format("   <tile gid=\"{}\"/>\n", gid);
  return "<data>\n" + tiles + "</data>";
}

/// Tile 3 has the property `collides`.
inline std::string savedMap(const std::string& format, const std::string& how, int width, int height,
                            const std::vector<TilesToSave>& layers) {
  if (format == "tmx") {
    std::string text = fmt::format(R"(<map width="{}" height="{}" tilewidth="16" tileheight="16"><tileset firstgid="1">
      <tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>)",
                                   width, height);
    for (const auto& [name, gids] : layers)
      text += fmt::format("<layer name=\"{}\">{}</layer>", name, xmlDataOf(gids, how));
    return text + "</map>";
  }
  auto map = nlohmann::json::parse(R"({"type": "map", "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1,
    "tiles": [{"id": 2, "properties": [{"name": "collides", "type": "bool", "value": true}]}]}]})");
  map.update({{"width", width}, {"height", height}});
  for (const auto& [name, gids] : layers) {
    nlohmann::json layer{{"type", "tilelayer"}, {"name", name}, {"data", gids}};
    if (how != "csv") {
      layer.update(
          {{"encoding", "base64"}, {"compression", how == "base64" ? "" : how}, {"data", packedTiles(gids, how)}});
    }
    map["layers"].push_back(std::move(layer));
  }
  return map.dump();
}

/// A tile layer from rows in which `.` is no tile, `#` is tile 1, and a digit is that tile.
inline std::string tmxLayer(const std::string& name, const std::vector<std::string>& rows,
                            const std::string& more = "") {
  std::vector<std::uint32_t> gids;
  for (const std::string& row : rows) {
    for (const char tile : row) gids.push_back(tile == '#' ? 1 : static_cast<std::uint32_t>(std::max(tile - '0', 0)));
  }
  return fmt::format("<layer name=\"{}\">{}{}</layer>\n", name, more, xmlDataOf(gids, "csv"));
}

/// Its tiles are 10 pixels square.
inline std::string tmxMap(int width, int height, const std::string& inside, const std::string& attributes = "") {
  return fmt::format("<map {} width=\"{}\" height=\"{}\" tilewidth=\"10\" tileheight=\"10\">\n{}</map>", attributes,
                     width, height, inside);
}

inline std::string tmxProperty(const std::string& name, const std::string& type, const std::string& value) {
  return fmt::format(R"(<properties><property name="{}" type="{}" value="{}"/></properties>)", name, type, value);
}

inline std::string tmxWallsAndObjects(const std::vector<std::string>& rows, const std::string& objects) {
  return tmxMap(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()),
                tmxLayer("Walls", rows) + "<objectgroup name=\"Things\">" + objects + "</objectgroup>");
}

}  // namespace gamekeeper::testing
