// Tells a hider bot what its side can see.
#include "sim/rules/hunt/bots.hpp"

namespace gamekeeper::hunt {
namespace {

/// How far off a smart hider heeds a seeker that only a teammate sees, in cells.
constexpr int warningRange = 14;

thread_local std::vector<Threat> threats;

void gatherThreats(const Round& round, const Lookout& self, Difficulty difficulty) {
  const Lookouts& side = round.lookouts[hiders];
  const bool warned = difficulty == Difficulty::smart;
  threats.clear();
  threats.reserve(round.seekerRows.size());
  const int range = std::max(static_cast<int>(self.range), warned ? warningRange : 0);
  round.lookouts[seekers].members().each(self.cell, range, [&](const Lookout& other) {
    if (!(warned ? side.anySees(other.cell) : side.sees(self, other.cell))) return;
    const Seeker& seeker = round.seekerRows[other.row];
    threats.push_back({seeker.entity, seeker.cell, seeker.facing, seeker.alert == Alert::chasing});
  });
}

}  // namespace

std::optional<Direction> decideForHider(Round& round, const Lookout& self) {
  Hider& hider = round.hiderRows[self.row];
  const Entity& entity = round.stage.world[hider.entity];
  const Difficulty difficulty = round.stage.difficultyOf(entity);
  gatherThreats(round, self, difficulty);
  const HiderSituation situation{.cell = hider.cell,
                                 .difficulty = difficulty,
                                 .visible = threats,
                                 .seekerPace = round.settings.sides[seekers].speed / round.speedOf(hiders, entity),
                                 .lureReady = round.stage.tick >= hider.lureReadyAt};
  const HiderStep step = hide(round.settings.ground, situation, hider.memory, round.stage.random);
  if (step.dropLure) round.dropLure(hider);
  return step.direction;
}

}  // namespace gamekeeper::hunt
