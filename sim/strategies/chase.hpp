// Going after the nearest entity of a kind.
#pragma once

#include <string>

#include "sim/strategies/strategy.hpp"

namespace gamekeeper {

/// In cells: further than any map reaches.
inline constexpr double anyRange = 2 * longestGridSide;

/// Goes for whichever of the nearest few within `range` is the shortest walk away. A dumb chaser runs to where its
/// quarry was when it last looked, a normal one to where it is, and a smart one to where it will be.
StrategyPtr chase(std::string kind, double range = anyRange);

}  // namespace gamekeeper
