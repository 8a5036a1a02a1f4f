// The strategies that need no map: standing, wandering, and switching between others at random.
#pragma once

#include <span>
#include <vector>

#include "sim/strategies/strategy.hpp"

namespace gamekeeper {

/// The course (0, 0).
StrategyPtr idle();

inline constexpr double usualChangeProb = 0.1;

/// Keeps one direction, and draws another with probability `changeProb` before each call, and on `redraw`.
Result<StrategyPtr> randomWalk(double changeProb = usualChangeProb);

/// Starts in the first strategy. Each call draws once to choose the next by the present one's row of the matrix, which
/// then gives the course. Each keeps its state while the others act.
Result<StrategyPtr> markov(std::vector<StrategyPtr> strategies, std::vector<std::vector<double>> matrix);

/// `markov` for two: it starts in `a`, and switches on a draw below `abProb` or `baProb`.
Result<StrategyPtr> divided(StrategyPtr a, StrategyPtr b, double abProb, double baProb);

/// Whether a row of a matrix holds probabilities that sum to 1, as nearly as six decimals can.
Result<> checkRow(std::span<const double> row);

}  // namespace gamekeeper
