#include "sim/grid/sight.hpp"

namespace gamekeeper {
namespace {

double leastSignedSquareFor(double degrees) {
  // Without it, rounding would decide whether a 90 degree view holds the diagonals.
  constexpr double slack = 1e-9;
  const double cosine = unitVector(degrees * pi / 360).x;
  return cosine * std::abs(cosine) - slack;
}

}  // namespace

bool lineOfSight(const Grid& grid, Cell from, Cell to) {
  return lineIsClear(from, to, [&](Cell cell) { return grid.at(cell) == Terrain::wall; });
}

Cone::Cone(Sight sight) : range_(sight.range), leastSignedSquare_(leastSignedSquareFor(sight.angle)) {}

}  // namespace gamekeeper
