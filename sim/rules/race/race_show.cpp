// What clients are shown of a race.
#include "sim/rules/race/race.hpp"

namespace gamekeeper {
namespace {

void showTimes(const Progress& progress, Facts& facts) {
  if (progress.gap) facts.thousandths("gap", *progress.gap);
  if (progress.lapsDown > 0) facts.integer("lapsDown", progress.lapsDown);
  if (progress.lastLap) facts.thousandths("lastLap", *progress.lastLap);
  if (progress.bestLap) facts.thousandths("bestLap", *progress.bestLap);
}

}  // namespace

void Race::showRoom(Facts& facts) const { facts.integer("laps", laps()); }

void Race::showEntity(const Entity& entity, Facts& facts) const {
  const Car* car = traffic_.cars().find(entity.id);
  if (car == nullptr) return;
  showTimes(*tracker_.tracked(entity.id), facts);
  if (car->ghost()) facts.flag("ghost", true);
}

void Race::showHud(EntityId entity, Facts& facts) const {
  const Progress& progress = *tracker_.tracked(entity);
  const Racer& racer = *racers_.find(entity);
  facts.integer("lap", std::min(progress.laps + 1, laps()));
  facts.integer("laps", laps());
  facts.integer("place", progress.place);
  facts.integer("checkpoint", progress.nextCheckpoint);
  if (racer.finished) {
    facts.flag("finished", true);
    return;
  }
  if (racer.marshal.offRoad()) facts.flag("offRoad", true);
  if (racer.marshal.wrongWay()) facts.flag("wrongWay", true);
}

void Race::showStanding(EntityId entity, Facts& facts) const {
  const Progress& progress = *tracker_.tracked(entity);
  facts.integer("lap", progress.laps);
  if (progress.finishedAt) facts.flag("finished", true);
}

void Race::showResult(EntityId entity, Facts& facts) const {
  const Progress& progress = *tracker_.tracked(entity);
  const Racer& racer = *racers_.find(entity);
  facts.integer("laps", progress.laps);
  facts.flag("finished", racer.finished);
  if (progress.finishedAt) facts.thousandths("time", *progress.finishedAt);
  if (progress.bestLap) facts.thousandths("bestLap", *progress.bestLap);
  facts.integer("barrierHits", racer.marshal.barrierHits());
  facts.integer("offRoadTicks", racer.offRoadTicks);
  facts.integer("putBacks", racer.putBacks);
  facts.integer("grid", racer.gridSlot + 1);
  const Entity& car = stage_.world[entity];
  if (car.player == PlayerId::none) facts.text("difficulty", nameOf(stage_.difficultyOf(car)));
}

}  // namespace gamekeeper
