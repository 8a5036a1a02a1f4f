// Tracks for tests: drawn ones, and generated ones as a game file's rows.
#pragma once

#include <string>
#include <vector>

#include "sim/content/text_map.hpp"
#include "sim/core/random.hpp"
#include "sim/grid/regions.hpp"
#include "sim/rail/track.hpp"

namespace gamekeeper::testing {

using TrackRows = std::vector<std::string>;

inline Track trackFrom(const TrackRows& rows) { return Track::make(readMapRows(rows).value().grid).value(); }

/// The rows of a grid's largest piece.
inline TrackRows largestPieceOf(const Grid& grid) {
  const Regions regions(grid);
  TrackRows rows(static_cast<std::size_t>(grid.height()), std::string(static_cast<std::size_t>(grid.width()), '#'));
  for (const Cell cell : regions.cellsOf(regions.largest())) {
    rows[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)] = '.';
  }
  return rows;
}

/// Crossings on an uneven lattice of `side` by `side`, with each link between two laid by chance. What is left has
/// loops, bends, junctions and dead ends.
inline TrackRows generatedLines(Random& random, int side, double linkChance) {
  std::array<std::vector<int>, 2> axes;
  for (std::vector<int>& axis : axes) {
    for (int at = 0; std::ssize(axis) < side; at += 2 + static_cast<int>(random.below(5))) axis.push_back(at);
  }
  const auto& [columns, rows] = axes;
  Grid grid(columns.back() + 1, rows.back() + 1, Terrain::wall);
  const auto link = [&](Cell from, Direction way, int tiles) {
    if (!random.chance(linkChance)) return;
    for (; tiles >= 0; --tiles, from = neighbour(from, way)) grid.set(from, Terrain::floor);
  };
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const Cell crossing{columns[column], rows[row]};
      if (column + 1 < columns.size()) link(crossing, Direction::right, columns[column + 1] - crossing.column);
      if (row + 1 < rows.size()) link(crossing, Direction::down, rows[row + 1] - crossing.row);
    }
  }
  return largestPieceOf(grid);
}

/// The same track with its dead ends taken up, but for the sidings that stay by chance.
inline TrackRows withFewSidings(const TrackRows& rows, Random& random, double sidingChance) {
  Grid grid = readMapRows(rows).value().grid;
  const auto exits = [&](Cell cell) {
    return std::ranges::count_if(allDirections, [&](Direction way) { return grid.isOpen(neighbour(cell, way)); });
  };
  for (std::size_t index = 0; index < grid.size(); ++index) {
    Cell end = grid.cellOf(index);
    if (!grid.isOpen(end) || exits(end) != 1 || random.chance(sidingChance)) continue;
    while (exits(end) == 1) {
      grid.set(end, Terrain::wall);
      end = neighbour(
          end, *std::ranges::find_if(allDirections, [&](Direction way) { return grid.isOpen(neighbour(end, way)); }));
    }
  }
  return largestPieceOf(grid);
}

/// Track scattered by chance, with open ground and stubs everywhere.
inline TrackRows generatedScatter(Random& random, int side) {
  Grid grid(side, side);
  for (std::size_t index = 0; index < grid.size(); ++index) {
    if (random.chance(0.3)) grid.set(grid.cellOf(index), Terrain::wall);
  }
  return largestPieceOf(grid);
}

/// Equal loops, `across` by `down`, with no dead ends. One row of them is a ladder.
inline TrackRows generatedLattice(Random& random, int across, int down) {
  const int width = 2 + static_cast<int>(random.below(5));
  const int height = 2 + static_cast<int>(random.below(4));
  Grid grid(across * width + 1, down * height + 1);
  for (std::size_t index = 0; index < grid.size(); ++index) {
    const Cell cell = grid.cellOf(index);
    if (cell.column % width != 0 && cell.row % height != 0) grid.set(cell, Terrain::wall);
  }
  return largestPieceOf(grid);
}

/// Two equal loops that share one corner, which is the only junction.
inline TrackRows generatedEight(Random& random) {
  const int width = 3 + static_cast<int>(random.below(5));
  const int height = 2 + static_cast<int>(random.below(4));
  Grid grid(2 * width + 1, 2 * height + 1, Terrain::wall);
  for (std::size_t index = 0; index < grid.size(); ++index) {
    const auto [column, row] = grid.cellOf(index);
    const bool inLoop = (column <= width && row <= height) || (column >= width && row >= height);
    if (inLoop && (column % width == 0 || row % height == 0)) grid.set({column, row}, Terrain::floor);
  }
  return largestPieceOf(grid);
}

}  // namespace gamekeeper::testing
