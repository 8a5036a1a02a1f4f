// How round bodies meet walls.
#pragma once

#include "sim/core/disc_tree.hpp"
#include "sim/nav/ground.hpp"

namespace gamekeeper {

/// Walls treat a wider body as one of this radius, so that every body fits wherever a path leads.
inline constexpr double widestRadius = 0.49;

/// Where a body ends up when it tries to move by `motion`. It slides along walls and closed doors, and passes through
/// none however long the motion. A body that a door has closed on is first put beside it; one inside a wall stays.
Vec2 slide(const Ground& ground, Disc body, Vec2 motion);

/// Whether a body can go straight to `to` without touching a wall or a closed door on the way.
bool fitsStraight(const Ground& ground, Disc body, Vec2 to);

/// The place in the same cell, near its centre, where a body does not overlap a wall. The cell is open.
Vec2 clearOfWalls(const Ground& ground, Disc body);

}  // namespace gamekeeper
