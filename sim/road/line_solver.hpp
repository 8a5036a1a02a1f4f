// Finds the least curved path through a corridor.
#pragma once

#include <span>
#include <vector>

#include "sim/core/math.hpp"

namespace gamekeeper {

/// A cut across the corridor, which the path crosses at `origin + across * offset`.
struct Rung {
  Vec2 origin;
  /// Of length 1.
  Vec2 across;
  /// The offset stays between these, which must differ.
  double least = 0;
  double most = 0;
  /// The cost of a metre of path here is `bendCost * curvature^2 + lengthCost`.
  double bendCost = 1;
  double lengthCost = 0;
};

/// The offset at each rung of the cheapest path. A loop's first rung is not repeated. Time is linear in the rungs.
std::vector<double> cheapestPath(std::span<const Rung> rungs, bool closed);

}  // namespace gamekeeper
