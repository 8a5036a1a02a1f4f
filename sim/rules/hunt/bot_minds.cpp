// Reads what each kind of bot is thinking from its memory.
#include "sim/ai/mind.hpp"
#include "sim/rules/hunt/bots.hpp"

namespace gamekeeper::hunt {
namespace {

/// Plays the seeker's present stage on, with a copy of its memory, as if nothing else were to happen.
void foreseeStage(const Round& round, const Seeker& seeker, Mind& mind) {
  SeekerMemory memory = seeker.memory;
  std::vector<Cell> heard;
  if (seeker.stage == SeekerStage::lure) round.listen(seeker.cell, memory.route, heard);
  SeekerSituation situation{
      .cell = seeker.cell, .difficulty = round.stage.difficultyOf(round.stage.world[seeker.entity]), .lures = heard};
  for (int steps = 0; steps < Mind::foresight && !std::ranges::count(heard, situation.cell); ++steps) {
    const SeekerStep step = pursue(round.settings.board(), situation, memory);
    if (step.stage != seeker.stage || !step.direction) break;
    situation.cell = neighbour(situation.cell, *step.direction);
    mind.passThrough(centreOf(situation.cell));
  }
  if (!mind.path.empty()) mind.goal = mind.path.back();
}

Sight sightOf(const Round& round, Team team, EntityId entity) {
  return {round.rangeOf(team, round.stage.world[entity]), round.settings.sides[team].sight.angle};
}

}  // namespace

void showSeekerMind(const Round& round, const Seeker& seeker, Mind& mind) {
  const SeekerMemory& memory = seeker.memory;
  const auto walkTo = [&](std::optional<Cell> goal) {
    if (goal) mind.walk(round.settings.board(), seeker.cell, *goal, memory.route);
  };
  mind.brain = "seeker";
  mind.state = nameOf(seeker.stage);
  mind.sight = sightOf(round, seekers, seeker.entity);
  mind.recall(memory);
  if (seeker.beat) mind.area = round.settings.beats[*seeker.beat].box;

  if (seeker.alert == Alert::chasing && seeker.cutOff) {
    mind.state = "cutOff";
    walkTo(seeker.cutOff);
  } else if (seeker.stage == SeekerStage::quarry) {
    walkTo(memory.lastSeen);
  } else if (seeker.stage == SeekerStage::sweep) {
    walkTo(memory.sweptTo);
  } else if (seeker.stage == SeekerStage::lure || seeker.stage == SeekerStage::lastSeen) {
    foreseeStage(round, seeker, mind);
  }
}

void showHiderMind(const Round& round, const Hider& hider, Mind& mind) {
  const HiderMemory& memory = hider.memory;
  mind.brain = "hider";
  mind.state = "caught";
  if (hider.caughtAt) return;
  mind.sight = sightOf(round, hiders, hider.entity);
  for (const HiderMemory::Recalled& each : memory.threats) mind.threats.push_back(centreOf(each.threat.cell));
  if (memory.spot && memory.spot != hider.cell) {
    mind.state = "moving";
    mind.walk(round.settings.board(), hider.cell, *memory.spot, memory.route);
  } else {
    // Only flight makes it give its spot up.
    mind.state = !memory.spot && !memory.threats.empty() ? "fleeing" : "resting";
  }
}

}  // namespace gamekeeper::hunt
