// What the rules tell each kind of bot, and what they do with its answer.
#pragma once

#include <optional>

#include "sim/rules/hunt/round.hpp"

namespace gamekeeper::hunt {

// Each gives the bot's next `move`, from what its side can see. The round has been surveyed since anybody moved.

/// Also drops its lure when it asks to.
std::optional<Direction> decideForHider(Round& round, const Lookout& self);
/// Also sets its alert.
std::optional<Direction> decideForSeeker(Round& round, const Lookout& self);

void showHiderMind(const Round& round, const Hider& hider, Mind& mind);
void showSeekerMind(const Round& round, const Seeker& seeker, Mind& mind);

}  // namespace gamekeeper::hunt
