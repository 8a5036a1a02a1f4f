#include "sim/rail/starts.hpp"

#include <algorithm>

namespace gamekeeper {

Tile roomyTile(const Railway& railway, Random& random) {
  constexpr int candidates = 6;
  const Track& track = railway.track();
  Tile roomiest = noTile;
  int most = -1;
  for (int candidate = 0; candidate < candidates; ++candidate) {
    const Tile tile = railway.anyFreeTile(random);
    const auto distanceTo = [&](Tile other) { return manhattan(track.cellOf(tile), track.cellOf(other)); };
    int room = distanceTo(railway.token().tile);
    for (const Carriage& carriage : railway.carriages()) {
      room = std::min(room, distanceTo(carriage.tile()));
      if (room <= most) break;
    }
    if (room <= most) continue;
    most = room;
    roomiest = tile;
  }
  return roomiest;
}

Direction startHeading(const Track& track, Tile tile) {
  return std::ranges::max({Direction::right, Direction::down, Direction::left, Direction::up}, {}, [&](Direction way) {
    int straight = 0;
    for (Tile along = track.next(tile, way); along != noTile; along = track.next(along, way)) ++straight;
    return straight;
  });
}

}  // namespace gamekeeper
