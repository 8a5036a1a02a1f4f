#include "sim/grid/glimpse.hpp"

#include <bit>
#include <vector>

namespace gamekeeper {
namespace {

constexpr int farthestSquared = 2 * Glimpse::reach * Glimpse::reach;
constexpr Cell corner{Glimpse::reach, Glimpse::reach};

/// What stays in view past some walls, for each place that they can have in a glimpse, row by row.
using Leftovers = std::vector<Glimpse>;

/// For two walls, at these offsets from the place.
Leftovers leftoversPast(Cell first, Cell second) {
  Leftovers leftovers;
  for (int place = 0; place < Glimpse::side * Glimpse::side; ++place) {
    const Cell origin = Cell{place % Glimpse::side, place / Glimpse::side} - corner;
    const auto isWall = [&](Cell cell) { return cell == origin + first || cell == origin + second; };
    leftovers.push_back(
        Glimpse::where([&](Cell offset) { return !isWall(offset) && lineIsClear({}, offset, isWall); }));
  }
  return leftovers;
}

/// By the square of the radius.
std::vector<Glimpse> makeDiscs() {
  std::vector<Glimpse> discs;
  for (int squared = 0; squared <= farthestSquared; ++squared) {
    discs.push_back(Glimpse::where([&](Cell offset) { return lengthSquared(centreOf(offset)) <= squared; }));
  }
  return discs;
}

struct Tables {
  Leftovers pastOne = leftoversPast({0, 0}, {0, 0});
  /// Two walls that touch at a corner also stop the lines that would graze either one alone.
  Leftovers pastFalling = leftoversPast({0, 0}, {1, 1});
  Leftovers pastRising = leftoversPast({1, 0}, {0, 1});
  std::vector<Glimpse> discs = makeDiscs();
};

const Tables& tables() {
  static const Tables built;
  return built;
}

const Glimpse& discOf(double radius) {
  return tables().discs[static_cast<std::size_t>(std::min<double>(radius * radius, farthestSquared))];
}

}  // namespace

Glimpse Glimpse::from(const CellSet& walls, Cell centre) {
  const Tables& known = tables();
  constexpr unsigned wholeRow = (1U << side) - 1;

  Glimpse seen = discOf(side);
  unsigned above = 0;
  for (int row = 0; row < side; ++row) {
    const auto shade = [&](unsigned places, int placeRow, const Leftovers& leftovers) {
      for (; places != 0; places &= places - 1) {
        const int place = placeRow * side + std::countr_zero(places);
        seen = seen & leftovers[static_cast<std::size_t>(place)];
      }
    };
    const unsigned here = walls.run(centre - corner + Cell{0, row}) & wholeRow;
    shade(here, row, known.pastOne);
    shade(above & ~here & (here & ~above) >> 1, row - 1, known.pastFalling);
    shade(here & ~above & (above & ~here) >> 1, row - 1, known.pastRising);
    above = here;
  }
  return seen;
}

void Glimpse::addTo(CellSet& set, Cell centre) const {
  for (int row = 0; row < side; ++row) {
    set.insertRun(centre - corner + Cell{0, row}, rows_[static_cast<std::size_t>(row)]);
  }
}

CellSet wallsOf(const Grid& grid) {
  // Building them takes milliseconds, which is better spent now than in a tick.
  tables();
  CellSet walls;
  walls.fit(grid.width(), grid.height());
  for (Cell cell; cell.row < grid.height(); ++cell.row) {
    for (cell.column = 0; cell.column < grid.width(); ++cell.column) {
      if (grid.at(cell) == Terrain::wall) walls.insert(cell);
    }
  }
  return walls;
}

GlimpseCones::GlimpseCones(double degrees) {
  const Cone cone({Glimpse::side, degrees});
  for (const Direction direction : allDirections) {
    wedges_[std::to_underlying(direction)] =
        Glimpse::where([&](Cell offset) { return cone.covers(centreOf(offsetOf(direction)), centreOf(offset)); });
  }
}

Glimpse GlimpseCones::facing(Direction direction, double range) const {
  return wedges_[std::to_underlying(direction)] & discOf(range);
}

}  // namespace gamekeeper
