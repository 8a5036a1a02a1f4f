// What an admin is shown of the AI's thinking. Clients never get any of it.
#pragma once

#include "sim/core/facts.hpp"

namespace gamekeeper {

class Match;

/// Adds `entities`: the mind of each that has one, by id. It changes nothing in the match.
void showMinds(const Match& match, Facts& facts);
/// Adds `guides`, which never change. Only its lists named `points` are long.
void showGuides(const Match& match, Facts& facts);

}  // namespace gamekeeper
