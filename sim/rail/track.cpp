#include "sim/rail/track.hpp"

#include <algorithm>

#include "sim/grid/regions.hpp"

namespace gamekeeper {
namespace {

/// A carriage between two tiles, and one for the token.
constexpr std::size_t fewestTrackTiles = 3;

}  // namespace

Result<Track> Track::make(const Grid& grid) {
  const std::size_t count = grid.count(Terrain::floor);
  if (count < fewestTrackTiles || count > mostTrackTiles) {
    return failure("bad_track", "the track has {} tiles; draw from {} to {}", count, fewestTrackTiles, mostTrackTiles);
  }
  const Regions regions(grid);
  Track track;
  track.tiles_.reserve(count);
  for (std::size_t index = 0; index < grid.size(); ++index) {
    const Cell cell = grid.cellOf(index);
    if (!grid.isOpen(cell)) continue;
    if (regions.of(cell) != regions.largest()) {
      return failure("bad_track",
                     "the track is disconnected: row {}, column {} is not joined to the rest; join it by a side, not a "
                     "corner, or remove it (. is track, and # is not)",
                     cell.row + 1, cell.column + 1);
    }
    track.tiles_.push_back({cell});
  }
  for (Piece& piece : track.tiles_) track.join(piece);
  return track;
}

void Track::join(Piece& piece) const {
  for (const Direction direction : allDirections) {
    piece.next[std::to_underlying(direction)] = tileAt(neighbour(piece.cell, direction));
  }
  for (const Direction heading : allDirections) {
    Ways& ways = piece.ways[std::to_underlying(heading)];
    for (const Turn turn : {Turn::straight, Turn::left, Turn::right}) {
      if (piece.next[std::to_underlying(turned(heading, turn))] != noTile) ways.turns[ways.count++] = turn;
    }
  }
}

Tile Track::tileAt(Cell cell) const {
  const auto found = std::ranges::lower_bound(tiles_, std::pair(cell.row, cell.column), {}, [](const Piece& piece) {
    return std::pair(piece.cell.row, piece.cell.column);
  });
  return found != tiles_.end() && found->cell == cell ? static_cast<Tile>(found - tiles_.begin()) : noTile;
}

}  // namespace gamekeeper
