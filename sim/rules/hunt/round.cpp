#include "sim/rules/hunt/round.hpp"

#include <algorithm>

namespace gamekeeper::hunt {

Round::Round(const Settings& gameSettings, Stage& roomStage)
    : settings(gameSettings),
      stage(roomStage),
      lookouts{Lookouts(settings.map.grid, settings.sides[hiders].sight),
               Lookouts(settings.map.grid, settings.sides[seekers].sight)} {}

void Round::survey() {
  const auto post = [&](Team team, const auto& rows) {
    lookouts[team].reset(rows.size());
    for (std::uint32_t row = 0; const Runner& runner : rows) {
      const Entity& entity = stage.world[runner.entity];
      // A caught hider sees only who stands over it.
      lookouts[team].add({runner.cell, runner.facing, row++, entity.inPlay ? rangeOf(team, entity) : 0});
    }
  };
  post(hiders, hiderRows);
  post(seekers, seekerRows);

  noises.reset(hiderRows.size());
  for (std::uint32_t row = 0; row < hiderRows.size(); ++row) {
    if (const Entity* lure = stage.world.find(hiderRows[row].lure)) noises.add({cellAt(lure->position), row});
  }
}

void Round::spot() {
  posses.clear();
  posses.reserve(hiderRows.size());
  for (const Lookout& place : lookouts[hiders].members().all()) {
    Hider& hider = hiderRows[place.row];
    hider.spotted = !hider.caughtAt && lookouts[seekers].anySees(hider.cell);
    if (hider.spotted) posses.emplace_back(settings.board(), lookouts[seekers], place);
  }

  calls.assign(seekerRows.size(), std::nullopt);
  const auto stepsFor = [&](Call call) { return posses[call.posse].members()[call.member].steps; };
  for (Call call; call.posse < posses.size(); ++call.posse) {
    for (call.member = 0; call.member < posses[call.posse].members().size(); ++call.member) {
      std::optional<Call>& answered = calls[posses[call.posse].members()[call.member].row];
      if (!answered || stepsFor(call) < stepsFor(*answered)) answered = call;
    }
  }
}

void Round::listen(Cell cell, Route& route, std::vector<Cell>& heard) const {
  heard.clear();
  heard.reserve(hiderRows.size());
  const int range = settings.lure.range;
  noises.each(cell, range, [&](const Noise& noise) {
    if (route.length(settings.board(), cell, noise.cell, range) != unreached) heard.push_back(noise.cell);
  });
}

void Round::dropLure(Hider& hider) {
  removeLure(hider);
  Entity& lure = stage.world.spawn("lure", centreOf(hider.cell));
  lure.team = hiders;
  hider.lure = lure.id;
  hider.lureEndsAt = stage.tick + stage.ticksIn(settings.lure.durationSeconds);
  // At least a tick, so that a flood of actions makes one lure.
  hider.lureReadyAt = stage.tick + std::max<Tick>(1, stage.ticksIn(settings.lure.cooldownSeconds));
  stage.events.emit("hunt.lure", lure.id);
}

void Round::removeLure(Hider& hider) { stage.world.despawn(std::exchange(hider.lure, {})); }

void Round::describe(Archive& archive) {
  archive(hiderRows, seekerRows, swept, beatClaimedAt);
  if (!archive.restoring()) return;
  const Board& board = settings.board();
  const auto isSound = [&](const Runner& runner) {
    return stage.world.alive(runner.entity) && board.isOpen(runner.cell);
  };
  archive.require(beatClaimedAt.size() == settings.beats.size());
  for (const Seeker& seeker : seekerRows)
    archive.require(isSound(seeker) && seeker.beat.value_or(0) < settings.beats.size() &&
                    board.isOpen(seeker.cutOff.value_or(seeker.cell)));
  for (const Hider& hider : hiderRows) {
    archive.require(isSound(hider));
    for (const HiderMemory::Recalled& recalled : hider.memory.threats)
      archive.require(board.isOpen(recalled.threat.cell));
  }
  swept.fit(board.width(), board.height());
}

}  // namespace gamekeeper::hunt
