// Grids for tests: drawn by hand, or generated from a seed.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "sim/core/random.hpp"
#include "sim/grid/grid.hpp"

namespace gamekeeper {

/// For GoogleTest's messages.
std::ostream& operator<<(std::ostream& out, Cell cell);

}  // namespace gamekeeper

namespace gamekeeper::testing {

/// Throws if the rows are not a map.
Grid gridFrom(const std::vector<std::string>& rows);
/// As a game file's inline `map` takes them.
std::vector<std::string> rowsOf(const Grid& grid);

enum class Landscape : std::uint8_t { rooms, caves, maze, ruins };
constexpr auto namesOf(Landscape /*tag*/) { return words("rooms", "caves", "maze", "ruins"); }

/// A map such as a game would use: walled all round, with loops, dead ends and one region of floor. Each side is at
/// least 15.
Grid generatedGrid(Landscape landscape, int width, int height, std::uint64_t seed);
/// The same, with the landscape chosen by the seed.
Grid generatedGrid(int width, int height, std::uint64_t seed);

/// Walls and water strewn at random, with no border and any number of regions.
Grid strewnGrid(int width, int height, double blockedShare, std::uint64_t seed);

Cell anyCell(const Grid& grid, Random& random);
/// The grid has floor.
Cell anyFloor(const Grid& grid, Random& random);

}  // namespace gamekeeper::testing
