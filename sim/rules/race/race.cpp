#include "sim/rules/race/race.hpp"

#include <array>

namespace gamekeeper {
namespace {

constexpr double pointsForLap = 1;
constexpr std::array<double, 10> pointsForPlace{25, 18, 15, 12, 10, 8, 6, 4, 2, 1};
/// For a car that appears on the road during the race.
constexpr double ghostSeconds = 3;
constexpr double resetCooldownSeconds = 3;
constexpr double botStuckSeconds = 8;
/// Once there is a winner, the race does not wait for a car that has stood this long.
constexpr double idleSeconds = 15;

}  // namespace

Race::Race(const RaceSettings& settings, Stage& stage)
    : settings_(settings),
      road_(settings.road),
      stage_(stage),
      traffic_(road_, settings.car),
      tracker_(road_, stage.world) {}

void Race::setUpRound() {
  traffic_.clear();
  racers_.clear();
  standings_.clear();
  tracker_.restart(laps());
  won_ = false;
  for (const auto& difficulty : settings_.bots) {
    Entity& bot = stage_.world[lineUp(static_cast<int>(racers_.size()))];
    bot.bot = true;
    bot.difficulty = difficulty;
  }
  listStandings();
  spawnGates(road_, stage_.world);
}

int Race::freeGridSlot() const {
  std::vector<bool> taken(racers_.size() + 1);
  for (const Racer& racer : racers_) {
    if (const auto slot = static_cast<std::size_t>(racer.gridSlot); slot < taken.size()) taken[slot] = true;
  }
  return static_cast<int>(std::ranges::find(taken, false) - taken.begin());
}

EntityId Race::enter(std::optional<Team> /*team*/) {
  const EntityId entity = lineUp(freeGridSlot());
  listStandings();
  return entity;
}

EntityId Race::lineUp(int slot) {
  const auto [distance, offset] = settings_.grid.box(road_, slot);
  Entity& entity = stage_.world.spawn("car", {});
  entity.radius = settings_.car.width / 2;
  entity.inPlay = true;

  Car& car = traffic_.add(entity.id, road_.startLine() + distance, offset);
  if (stage_.phase == Phase::playing || settings_.grid.shared(slot)) car.ghostSeconds = ghostSeconds;
  writeEntity(car);
  entity.previous = entity.position;
  Racer& racer = racers_.add({.entity = entity.id, .gridSlot = slot, .driver = {.talent = stage_.random.unit()}});
  racer.marshal.startAt(car.where.s);
  tracker_.lineUp(entity.id, distance);
  return entity.id;
}

void Race::exit(EntityId entity) {
  traffic_.remove(entity);
  racers_.remove(entity);
  // The tracker lets go only of what has despawned.
  stage_.world.despawn(entity);
  listStandings();
}

void Race::beginPlay() {
  stage_.phaseEndsAt = lastTick();
  stepSeconds_ = stage_.secondsPerTick() / traffic_.stepsIn(stage_.secondsPerTick());
  // A brake held through the countdown is not the fresh press that selects reverse.
  for (std::size_t index = 0; index < racers_.size(); ++index) traffic_[index].brakeHeld = true;
  driveBots();
}

void Race::steer(EntityId entity, const Input& input) {
  traffic_[racers_.indexOf(entity)].pedals = {input.throttle, input.brake, input.steer};
}

Result<> Race::act(EntityId entity, std::size_t /*action*/) {
  const std::size_t index = racers_.indexOf(entity);
  if (stage_.tick < racers_[index].mayResetAt) {
    return failure("cooling_down", "reset works once in {} seconds", resetCooldownSeconds);
  }
  racers_[index].mayResetAt = stage_.tick + stage_.ticksIn(resetCooldownSeconds);
  putBack(index, PutBack::asked);
  return {};
}

void Race::push(EntityId entity, Vec2 velocity) {
  Car& car = traffic_[racers_.indexOf(entity)];
  car.velocity = capped(car.velocity + velocity, std::max(length(car.velocity), 2 * settings_.car.topSpeed));
}

void Race::halt(EntityId entity) {
  Car& car = traffic_[racers_.indexOf(entity)];
  car.velocity = {};
  car.spin = 0;
}

/// A long tick is cut into steps, between which the race is measured and bots react as they do between ticks.
[[gnu::flatten]] void Race::move() {
  readEntities();
  const int steps = traffic_.stepsIn(stage_.secondsPerTick());
  stepSeconds_ = stage_.secondsPerTick() / steps;
  for (int step = 0; step < steps; ++step) {
    if (step > 0) {
      trackProgress();
      driveBots();
    }
    traffic_.step(stepSeconds_);
    marshalCars();
  }
  for (const Car& car : traffic_.cars()) writeEntity(car);
}

void Race::measure() {
  trackProgress();
  listStandings();
}

void Race::decide() {
  for (std::size_t index = 0; index < racers_.size(); ++index) {
    Racer& racer = racers_[index];
    if (racer.finished) continue;
    if (racer.marshal.offRoad()) ++racer.offRoadTicks;
    const Progress& progress = *tracker_.tracked(racer.entity);
    if (progress.laps > racer.lapsScored) scoreLap(index, progress);
    if (progress.missedCheckpoint && !racer.marshal.offRoad()) {
      putBack(index, PutBack::missedCheckpoint);
    } else if (racer.marshal.stillSeconds() > botStuckSeconds && stage_.world[racer.entity].bot && !racer.finished) {
      putBack(index, PutBack::stuck);
    }
  }
  driveBots();
  endRoundIfOver();
}

/// Takes up the modes' effects, and anything that moved or turned an entity from outside.
void Race::readEntities() {
  for (std::size_t index = 0; index < racers_.size(); ++index) {
    Car& car = traffic_[index];
    const Entity& entity = stage_.world[car.entity];
    car.speedFactor = entity.effects.speed;
    car.gripFactor = entity.effects.grip;
    if (entity.heading != car.heading) car.face(entity.heading);
    if (entity.position != car.position) traffic_.teleport(car, entity.position);
  }
}

void Race::writeEntity(const Car& car) {
  Entity& entity = stage_.world[car.entity];
  entity.position = car.position;
  entity.heading = car.heading;
  entity.speed = length(car.velocity);
  if (road_.hasHeights()) entity.z = road_.at(car.where.s).z;
}

/// Runs before the tracker looks, so that a short cut never counts, not even over the finish line.
void Race::marshalCars() {
  for (std::size_t index = 0; index < racers_.size(); ++index) {
    Racer& racer = racers_[index];
    if (racer.finished) continue;
    racer.marshal.watch(traffic_[index], road_, stepSeconds_, stage_.events);
    if (racer.marshal.gainedByShortCut()) putBack(index, PutBack::shortCut);
  }
}

[[gnu::noinline]] void Race::putBack(std::size_t index, PutBack reason) {
  Racer& racer = racers_[index];
  Car& car = traffic_[index];
  const Progress& progress = *tracker_.tracked(racer.entity);
  // Never further on than the distance that counts, and clear of a checkpoint that is still to be crossed.
  const double countedS = road_.wrapped(road_.startLine() + progress.distance);
  const double leftS = racer.marshal.lastOnRoadS();
  const bool toCounted = progress.missedCheckpoint || road_.ahead(countedS, leftS) > 0;
  const double s = road_.wrapped((toCounted ? countedS : leftS) - 0.1);
  const RoadPoint point = road_.at(s);
  traffic_.carry(car, s, (point.left - point.right) / 2);
  car.ghostSeconds = ghostSeconds;
  tracker_.carryBack(racer.entity, car.where.s);
  racer.marshal.startAt(car.where.s);
  ++racer.putBacks;
  writeEntity(car);
  stage_.world[racer.entity].previous = car.position;
  stage_.events.emit("race.putBack", racer.entity).facts.text("reason", nameOf(reason));
}

[[gnu::noinline]] void Race::trackProgress() {
  tracker_.step(stepSeconds_, [&](EntityId entity) { return &traffic_.cars().find(entity)->where; });
}

[[gnu::noinline]] void Race::driveBots() {
  for (std::size_t index = 0; index < racers_.size(); ++index) {
    Racer& racer = racers_[index];
    const Entity& entity = stage_.world[racer.entity];
    if (!entity.bot) continue;
    traffic_[index].pedals =
        parks(racer) ? Pedals{.brake = 1}
                     : racer.driver.drive(traffic_, index, settings_.lines, stage_.difficultyOf(entity), stepSeconds_);
  }
}

void Race::scoreLap(std::size_t index, const Progress& progress) {
  Racer& racer = racers_[index];
  Entity& entity = stage_.world[racer.entity];
  entity.award(pointsForLap * (progress.laps - racer.lapsScored));
  racer.lapsScored = progress.laps;
  Facts& lap = stage_.events.announce("race.lap", entity.id).facts;
  lap.integer("lap", progress.laps);
  lap.integer("place", progress.place);
  if (progress.lastLap) lap.thousandths("time", *progress.lastLap);
  if (!progress.finishedAt) return;

  racer.finished = true;
  entity.inPlay = false;
  traffic_[index].ghostSeconds = largestModest;
  const auto place = static_cast<std::size_t>(progress.place);
  if (place <= pointsForPlace.size()) entity.award(pointsForPlace[place - 1]);
  Facts& finish = stage_.events.announce("race.finished", entity.id).facts;
  finish.integer("place", progress.place);
  finish.thousandths("time", *progress.finishedAt);
  if (!won_) beginGrace(*progress.finishedAt);
}

void Race::listStandings() {
  const auto order = tracker_.standings();
  standings_.resize(order.size());
  std::ranges::transform(order, standings_.begin(),
                         [](const Progress* each) { return Standing{each->entity, each->place}; });
}

Tick Race::lastTick() const {
  // Enough for a beginner, and for the last of a long queue to get away.
  const double usual = 4 * laps() * settings_.lines.fastest.lapSeconds + 120 + settings_.outline.bots;
  return stage_.phaseBegan + stage_.ticksIn(settings_.raceSeconds.value_or(usual));
}

void Race::beginGrace(double winnerSeconds) {
  won_ = true;
  const double grace = settings_.graceSeconds.value_or(std::max(30.0, winnerSeconds / 2));
  stage_.phaseEndsAt = std::min(lastTick(), stage_.tick + stage_.ticksIn(grace));
}

void Race::endRoundIfOver() {
  const auto racing = [&](const Racer& racer) {
    return !racer.finished && (!won_ || racer.marshal.stillSeconds() < idleSeconds);
  };
  const auto racingBot = [&](const Racer& racer) { return !racer.finished && stage_.world[racer.entity].bot; };
  if (std::ranges::none_of(racers_, racing)) {
    stage_.endRound();
  } else if (stage_.phaseEndsAt == stage_.tick && !settings_.graceSeconds && std::ranges::any_of(racers_, racingBot)) {
    stage_.phaseEndsAt = std::min(lastTick(), stage_.tick + stage_.ticksIn(idleSeconds));
  }
}

void Race::describe(Archive& archive) {
  archive.modest(traffic_, tracker_, racers_, won_);
  if (!archive.restoring() || archive.damaged()) return;
  archive.require(traffic_.cars().size() == racers_.size() && tracker_.standings().size() == racers_.size());
  for (std::size_t index = 0; index < racers_.size() && !archive.damaged(); ++index) {
    const EntityId entity = racers_[index].entity;
    archive.require(stage_.world.alive(entity) && traffic_[index].entity == entity &&
                    tracker_.tracked(entity) != nullptr);
  }
  archive.require(std::ranges::all_of(stage_.world.slots(), [&](const Entity& entity) {
    return entity.player == PlayerId::none || racers_.find(entity.id) != nullptr;
  }));
  if (!archive.damaged()) listStandings();
}

}  // namespace gamekeeper
