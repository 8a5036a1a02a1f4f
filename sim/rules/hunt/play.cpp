#include "sim/rules/hunt/play.hpp"

#include <algorithm>

#include "sim/rules/hunt/bots.hpp"

namespace gamekeeper::hunt {
namespace {

/// How long a person who seeks shows as searching after losing sight of a hider.
constexpr double searchingSeconds = 3;

int momentsInTick(const Round& round) {
  double fastest = 0;
  for (const Hider& hider : round.hiderRows) {
    fastest = std::max(fastest, round.speedOf(hiders, round.stage.world[hider.entity]));
  }
  for (const Seeker& seeker : round.seekerRows) {
    fastest = std::max(fastest, round.speedOf(seekers, round.stage.world[seeker.entity]));
  }
  return std::max(1, static_cast<int>(std::ceil(fastest / round.stage.tickRate)));
}

void advance(Round& round, Team team, Runner& runner) {
  Entity& entity = round.stage.world[runner.entity];
  runner.before = runner.cell;
  if (!entity.inPlay) return;
  runner.advance(round.settings.board(), round.strideOf(team, runner), round.speedOf(team, entity), entity);
}

/// The first seeker to have joined, of those that share the hider's cell or swapped cells with it.
Seeker* captorOf(Round& round, const Hider& hider) {
  std::size_t first = round.seekerRows.size();
  round.lookouts[seekers].members().each(hider.cell, 1, [&](const Lookout& near) {
    const bool swapped = near.cell == hider.before && round.seekerRows[near.row].before == hider.cell;
    if (near.cell == hider.cell || swapped) first = std::min<std::size_t>(first, near.row);
  });
  return first < round.seekerRows.size() ? &round.seekerRows[first] : nullptr;
}

void capture(Round& round, Hider& hider, Seeker& seeker) {
  // After a swap it has not got past.
  hider.cell = seeker.cell;
  ++seeker.catches;
  round.stage.world[seeker.entity].award(round.settings.catchPoints);
  putOut(round, hider, seeker.entity);
}

/// Spends a lure that a seeker stands on, and says whether one does.
bool spring(Round& round, const Noise& noise) {
  return round.lookouts[seekers].members().any(noise.cell, 0, [&](const Lookout& on) {
    Seeker& seeker = round.seekerRows[on.row];
    seeker.heldUntil = round.stage.tick + round.stage.ticksIn(round.settings.lure.holdSeconds);
    round.removeLure(round.hiderRows[noise.row]);
    round.stage.events.emit("hunt.lured", seeker.entity);
    return true;
  });
}

void playMoment(Round& round) {
  for (Hider& hider : round.hiderRows) advance(round, hiders, hider);
  for (Seeker& seeker : round.seekerRows) advance(round, seekers, seeker);
  round.survey();

  bool changed = false;
  for (Hider& hider : round.hiderRows) {
    Seeker* captor = hider.caughtAt ? nullptr : captorOf(round, hider);
    if (captor) capture(round, hider, *captor);
    changed = changed || captor != nullptr;
  }
  for (const Noise& noise : round.noises.all()) changed = spring(round, noise) || changed;
  if (changed) round.survey();
}

Alert alertOfPerson(const Round& round, const Lookout& self, Seeker& seeker) {
  const auto inSight = [&](const Lookout& other) {
    return round.hiderRows[other.row].spotted && round.lookouts[seekers].sees(self, other.cell);
  };
  if (round.lookouts[hiders].members().any(self.cell, static_cast<int>(self.range), inSight)) {
    seeker.searchingUntil = round.stage.tick + round.stage.ticksIn(searchingSeconds);
    return Alert::chasing;
  }
  return round.stage.tick < seeker.searchingUntil ? Alert::searching : Alert::calm;
}

/// Bots send the same input as people, just before each step.
void steerBot(Round& round, Team team, Runner& runner, const Lookout& self, auto decide) {
  if (runner.decided || !runner.dueWithin(round.strideOf(team, runner))) return;
  runner.intent.steer(decide(round, self));
  runner.intent.forgetTaps();
  runner.decided = true;
}

}  // namespace

void putOut(Round& round, Hider& hider, EntityId by) {
  Entity& caught = round.stage.world[hider.entity];
  hider.caughtAt = round.stage.tick;
  caught.position = centreOf(hider.cell);
  caught.speed = 0;
  caught.inPlay = false;

  Facts& facts = round.stage.events.announce("hunt.caught", hider.entity).facts;
  facts.id("player", caught.player);
  facts.id("by", by);
}

void moveRunners(Round& round) {
  for (Hider& hider : round.hiderRows) {
    if (hider.lure && round.stage.tick >= hider.lureEndsAt) round.removeLure(hider);
  }
  const int moments = momentsInTick(round);
  round.secondsPerMoment = round.stage.secondsPerTick() / moments;
  for (int moment = 0; moment < moments; ++moment) {
    if (moment > 0) think(round);
    playMoment(round);
  }
}

void think(Round& round) {
  const World& world = round.stage.world;
  round.spot();

  for (const Lookout& self : round.lookouts[seekers].members().all()) {
    Seeker& seeker = round.seekerRows[self.row];
    const Alert before = seeker.alert;
    if (world[seeker.entity].bot) {
      steerBot(round, seekers, seeker, self, decideForSeeker);
    } else {
      seeker.alert = alertOfPerson(round, self, seeker);
    }
    if (seeker.alert == Alert::chasing && before != Alert::chasing)
      round.stage.events.emit("hunt.spotted", seeker.entity);
  }
  for (const Lookout& self : round.lookouts[hiders].members().all()) {
    Hider& hider = round.hiderRows[self.row];
    if (!hider.caughtAt && world[hider.entity].bot) steerBot(round, hiders, hider, self, decideForHider);
  }
}

}  // namespace gamekeeper::hunt
