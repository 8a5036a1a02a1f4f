#include "tests/support/grids.hpp"

#include <ostream>
#include <stdexcept>

#include "sim/content/text_map.hpp"
#include "sim/grid/regions.hpp"

std::ostream& gamekeeper::operator<<(std::ostream& out, Cell cell) {
  return out << '(' << cell.column << ", " << cell.row << ')';
}

namespace gamekeeper::testing {
namespace {

/// From `least` to `most`, both included.
int wholeBetween(Random& random, int least, int most) {
  const int count = most - least + 1;
  return least + static_cast<int>(random.below(static_cast<std::size_t>(count)));
}

void forInnerCells(const Grid& grid, auto visit) {
  for (int row = 1; row < grid.height() - 1; ++row) {
    for (int column = 1; column < grid.width() - 1; ++column) visit(Cell{column, row});
  }
}

void paintBox(Grid& grid, CellBox box, Terrain terrain) {
  for (int row = std::max(box.first.row, 1); row <= std::min(box.last.row, grid.height() - 2); ++row) {
    for (int column = std::max(box.first.column, 1); column <= std::min(box.last.column, grid.width() - 2); ++column) {
      grid.set({column, row}, terrain);
    }
  }
}

/// Walls stand on even lines and doors on odd ones, so no wall blocks a door.
void divideIntoRooms(Grid& grid, CellBox box, Random& random) {
  const Cell size = box.last - box.first;
  const bool upright = size.column > size.row;
  const int across = upright ? size.column : size.row;
  const int along = upright ? size.row : size.column;
  if (across < 8) return;
  const auto at = [&](int a, int b) { return box.first + (upright ? Cell{a, b} : Cell{b, a}); };
  const int wall = 2 * wholeBetween(random, 1, (across - 4) / 2) + 1;
  paintBox(grid, {at(wall, 0), at(wall, along)}, Terrain::wall);
  for (int door = 0; door <= along / 5; ++door)
    grid.set(at(wall, 2 * wholeBetween(random, 0, along / 2)), Terrain::floor);
  divideIntoRooms(grid, {box.first, at(wall - 1, along)}, random);
  divideIntoRooms(grid, {at(wall + 1, 0), box.last}, random);
}

void growCaves(Grid& grid, Random& random) {
  forInnerCells(grid, [&](Cell cell) { grid.set(cell, random.chance(0.37) ? Terrain::wall : Terrain::floor); });
  for (int pass = 0; pass < 2; ++pass) {
    const Grid before = grid;
    forInnerCells(grid, [&](Cell cell) {
      int walls = 0;
      for (int near = 0; near < 9; ++near) walls += before.isOpen(cell + Cell{near % 3 - 1, near / 3 - 1}) ? 0 : 1;
      grid.set(cell, walls >= 5 ? Terrain::wall : Terrain::floor);
    });
  }
}

/// Each crossing opens up or left, which joins them all, and often both, which makes loops.
void digMaze(Grid& grid, Random& random) {
  forInnerCells(grid, [&](Cell cell) {
    if (cell.column % 2 == 0 || cell.row % 2 == 0) return;
    const bool both = random.chance(0.3);
    const bool up = cell.column == 1 || (cell.row > 1 && random.chance(0.5));
    paintBox(grid, {cell - Cell{0, up || both ? 1 : 0}, cell}, Terrain::floor);
    paintBox(grid, {cell - Cell{!up || both ? 1 : 0, 0}, cell}, Terrain::floor);
  });
}

void strewRuins(Grid& grid, Random& random) {
  for (std::size_t piece = 0; piece < grid.size() / 24; ++piece) {
    const Cell corner = anyCell(grid, random);
    const int length = wholeBetween(random, 1, 5);
    if (random.chance(0.1)) {
      paintBox(grid, {corner, corner + Cell{2, 1}}, Terrain::water);
    } else {
      paintBox(grid, {corner, corner + (random.chance(0.5) ? Cell{length, 0} : Cell{0, length})}, Terrain::wall);
    }
  }
}

}  // namespace

Grid gridFrom(const std::vector<std::string>& rows) {
  const auto map = readMapRows(rows);
  if (!map) throw std::runtime_error(map.error().message);
  return map->grid;
}

std::vector<std::string> rowsOf(const Grid& grid) {
  std::vector<std::string> rows;
  rows.reserve(static_cast<std::size_t>(grid.height()));
  for (int row = 0; row < grid.height(); ++row) rows.push_back(rowAsText(grid, row));
  return rows;
}

Grid generatedGrid(Landscape landscape, int width, int height, std::uint64_t seed) {
  Random random(seed);
  Grid grid(width, height, Terrain::wall);
  const CellBox inside{{1, 1}, {width - 2, height - 2}};
  if (landscape != Landscape::maze) paintBox(grid, inside, Terrain::floor);
  switch (landscape) {
    case Landscape::rooms: divideIntoRooms(grid, inside, random); break;
    case Landscape::caves: growCaves(grid, random); break;
    case Landscape::maze: digMaze(grid, random); break;
    case Landscape::ruins: strewRuins(grid, random); break;
  }
  const Regions regions(grid);
  forInnerCells(grid, [&](Cell cell) {
    if (grid.isOpen(cell) && regions.of(cell) != regions.largest()) grid.set(cell, Terrain::wall);
  });
  return grid;
}

Grid generatedGrid(int width, int height, std::uint64_t seed) {
  return generatedGrid(static_cast<Landscape>(seed % allNames<Landscape>.size()), width, height, seed);
}

Grid strewnGrid(int width, int height, double blockedShare, std::uint64_t seed) {
  Random random(seed);
  Grid grid(width, height);
  for (std::size_t index = 0; index < grid.size(); ++index) {
    if (random.chance(blockedShare)) grid.set(grid.cellOf(index), random.chance(0.2) ? Terrain::water : Terrain::wall);
  }
  return grid;
}

Cell anyCell(const Grid& grid, Random& random) { return grid.cellOf(random.below(grid.size())); }

Cell anyFloor(const Grid& grid, Random& random) {
  Cell cell = anyCell(grid, random);
  while (!grid.isOpen(cell)) cell = anyCell(grid, random);
  return cell;
}

}  // namespace gamekeeper::testing
