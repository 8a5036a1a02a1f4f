// Where a new carriage is put, and which way it faces.
#pragma once

#include "sim/rail/railway.hpp"

namespace gamekeeper {

/// A random free tile that tends to be far from the carriages and the token.
Tile roomyTile(const Railway& railway, Random& random);

/// The direction with the longest straight from that tile. Ties go to right, down, left and up, in that order.
Direction startHeading(const Track& track, Tile tile);

}  // namespace gamekeeper
