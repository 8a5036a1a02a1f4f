// A track of tiles, with one waypoint at the centre of each, and the ways that lead on from it.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "sim/core/result.hpp"
#include "sim/grid/grid.hpp"

namespace gamekeeper {

/// Counts a track's tiles from 0, row by row.
using Tile = std::uint32_t;
inline constexpr Tile noTile = std::numeric_limits<Tile>::max();
inline constexpr std::size_t mostTrackTiles = 65536;

/// Left and right are the driver's, on a map drawn with its rows growing downward: left of `right` is `up`.
constexpr Direction turned(Direction heading, Turn turn) {
  constexpr std::array leftOf{Direction::left, Direction::right, Direction::down, Direction::up};
  if (turn == Turn::straight) return heading;
  const Direction left = leftOf[std::to_underlying(heading)];
  return turn == Turn::left ? left : opposite(left);
}

/// Coming to a tile's waypoint. A carriage cannot reverse, so this, and not the tile, is what routes are made of.
struct Approach {
  Tile tile = 0;
  Direction heading = Direction::right;

  friend bool operator==(Approach, Approach) = default;
  /// Below four times the number of tiles.
  std::size_t index() const { return std::size_t{tile} * 4 + std::to_underlying(heading); }
  void describe(auto& archive) { archive(tile, heading); }
};

/// The turns that are open at a waypoint, in the order straight, left, right.
struct Ways {
  std::array<Turn, 3> turns{};
  std::uint8_t count = 0;

  bool isDeadEnd() const { return count == 0; }
  bool isJunction() const { return count > 1; }
  bool isTJunction() const { return count == 2 && turns[0] != Turn::straight; }
  bool has(Turn turn) const { return std::ranges::count(turns.data(), end(), turn) > 0; }
  const Turn* begin() const { return turns.data(); }
  const Turn* end() const { return turns.data() + count; }
};

/// It never changes. Every tile can be driven to from every other.
class Track {
 public:
  /// The floor is track, and everything else is an obstacle. Refuses one in several pieces, as `bad_track`.
  static Result<Track> make(const Grid& grid);

  std::size_t size() const { return tiles_.size(); }
  Cell cellOf(Tile tile) const { return tiles_[tile].cell; }
  Vec2 waypointOf(Tile tile) const { return centreOf(cellOf(tile)); }
  /// `noTile` off the track.
  Tile tileAt(Cell cell) const;
  /// `noTile` where there is an obstacle.
  Tile next(Tile tile, Direction direction) const { return tiles_[tile].next[std::to_underlying(direction)]; }

  Ways waysOn(Approach arrival) const { return tiles_[arrival.tile].ways[std::to_underlying(arrival.heading)]; }
  /// The next arrival on setting off in a direction that is open.
  Approach leaving(Tile tile, Direction direction) const { return {next(tile, direction), direction}; }
  Approach after(Approach arrival, Turn turn) const { return leaving(arrival.tile, turned(arrival.heading, turn)); }
  /// The arrival at the tile that this one came from, after turning back.
  Approach back(Approach arrival) const { return leaving(arrival.tile, opposite(arrival.heading)); }

 private:
  struct Piece {
    Cell cell;
    /// Both by Direction.
    std::array<Tile, 4> next{};
    std::array<Ways, 4> ways{};
  };

  void join(Piece& piece) const;

  std::vector<Piece> tiles_;
};

}  // namespace gamekeeper
