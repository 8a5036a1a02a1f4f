// A hunt's tick: steps, catches and lures, and then the bots' decisions.
#pragma once

#include "sim/rules/hunt/round.hpp"

namespace gamekeeper::hunt {

/// Moves everybody through one tick. Where that holds several steps, bots decide again between them.
void moveRunners(Round& round);

/// Works out what the seekers have in sight, and gives an input to each bot that is about to step.
void think(Round& round);
/// Ends the round for a hider that a seeker or an NPC has caught.
void putOut(Round& round, Hider& hider, EntityId by);

}  // namespace gamekeeper::hunt
