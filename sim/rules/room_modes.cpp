#include "sim/rules/room_modes.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "sim/rules/topics.hpp"

namespace gamekeeper {
namespace {

/// The status, and its timer as ticks.
void showReading(const ModeReading& reading, const Stage& stage, Facts& facts) {
  // The plan's times are whole ticks, so the nearest is exact.
  const auto ticks = [&](double seconds) { return static_cast<Tick>(std::round(seconds * stage.tickRate)); };
  facts.text("status", nameOf(reading.status));
  if (reading.remaining && reading.status == ModeStatus::running) {
    facts.integer("endsAt", stage.tick + ticks(*reading.remaining));
  }
  if (reading.remaining && reading.status == ModeStatus::paused) facts.integer("remaining", ticks(*reading.remaining));
  if (reading.cooldownRemaining > 0) facts.integer("readyAt", stage.tick + ticks(reading.cooldownRemaining));
}

void stack(const PlannedEffect& planned, Entity& entity) {
  if ((planned.team && planned.team != entity.team) || (!planned.kind.empty() && planned.kind != entity.kind)) return;
  Effects& effects = entity.effects;
  effects.score *= planned.effects.score;
  effects.speed *= planned.effects.speed;
  effects.sight *= planned.effects.sight;
  effects.grip *= planned.effects.grip;
  if (planned.effects.difficulty) effects.difficulty = planned.effects.difficulty;
}

void limit(Effects& effects) {
  const auto within = [](double factor, Range range) { return std::clamp(factor, range.least, range.most); };
  effects.score = within(effects.score, scoreFactors);
  effects.speed = within(effects.speed, speedFactors);
  effects.sight = within(effects.sight, sightFactors);
  effects.grip = within(effects.grip, gripFactors);
}

std::unexpected<Error> roundIsOver() {
  return failure("wrong_phase", "the round is finished, and its modes with it; wait for the next lobby");
}

bool callsFor(const Event& event, const PlannedMode& mode) {
  return std::ranges::any_of(mode.on, [&](const EventTrigger& trigger) {
    return topicMatches(trigger.topic, event.topic) && (trigger.mode.empty() || trigger.mode == event.mode) &&
           (trigger.zones.empty() || (event.zone && std::ranges::binary_search(trigger.zones, *event.zone)));
  });
}

}  // namespace

/// Turns one holder's changes into the room's events, and calls the watcher's hooks.
class RoomModes::Reporter final : public ModeOwner {
 public:
  Reporter(RoomModes& modes, EntityId holder) : modes_(modes), holder_(holder) {}

  bool canStart(std::size_t mode) override { return !modes_.watcher_ || modes_.watcher_->canStart(mode, holder_); }
  void onStart(std::size_t mode) override {
    if (modes_.watcher_) modes_.watcher_->onStart(mode, holder_);
  }
  void onUpdate(std::size_t mode, double dt) override {
    if (modes_.watcher_) modes_.watcher_->onUpdate(mode, holder_, dt);
  }
  void onStop(std::size_t mode, ModeChange how) override {
    if (modes_.watcher_) modes_.watcher_->onStop(mode, holder_, how);
  }

  void onChange(const ModeNotice& notice) override {
    modes_.affecting_ = true;
    Event& event = modes_.stage_.events.emit(topicOf(notice.change), holder_);
    event.mode = modes_.plan_.set[notice.mode].id;
    if (notice.change == ModeChange::cancelled) event.facts.flag("preempted", notice.preempted);
    const auto mode = event.facts.object("mode");
    event.facts.text("id", event.mode);
    showReading(notice.reading, modes_.stage_, event.facts);
    event.facts.thousandths("elapsed", notice.reading.elapsed);
  }

 private:
  RoomModes& modes_;
  EntityId holder_;
};

RoomModes::RoomModes(const ModePlan& plan, Stage& stage) : plan_(plan), stage_(stage) {
  inForce_.reserve(plan.effects.size());
  reset();
}

void RoomModes::reset() {
  room_.machine = ModeMachine(plan_.set);
  buffed_.clear();
}

void RoomModes::beginPlay() {
  constexpr std::ptrdiff_t mostSpares = 64;
  const auto slots = stage_.world.slots();
  const auto inPlay = static_cast<std::size_t>(std::min(std::ranges::count_if(slots, &Entity::inPlay), mostSpares));
  if (!plan_.modes.empty()) requests_.reserve(inPlay);
  if (std::ranges::count(plan_.modes, ModeScope::entity, &PlannedMode::scope) == 0) return;
  buffed_.reserve(inPlay, slots.size());
  spares_.resize(inPlay);
  for (auto& spare : spares_) {
    if (!spare) spare = std::make_unique<Holder>(EntityId{}, ModeMachine(plan_.set));
  }
}

const RoomModes::Holder* RoomModes::findHolder(EntityId entity) const {
  const Buffed* known = buffed_.find(entity);
  return known ? known->holder.get() : nullptr;
}

RoomModes::Holder& RoomModes::holderOf(EntityId entity) {
  if (const Buffed* known = buffed_.find(entity)) return *known->holder;
  if (spares_.empty()) spares_.push_back(std::make_unique<Holder>(entity, ModeMachine(plan_.set)));
  Holder& holder = *buffed_.add({entity, std::move(spares_.back())}).holder;
  spares_.pop_back();
  holder.entity = entity;
  return holder;
}

/// By index, since a hook may spawn.
void RoomModes::eachSlot(auto visit) {
  for (std::size_t slot = 0, slots = stage_.world.slots().size(); slot < slots; ++slot)
    visit(stage_.world.slots()[slot]);
}

Result<> RoomModes::command(ModeAction action, std::size_t mode, EntityId holder) {
  if (stage_.phase == Phase::finished || (closing_ && action == ModeAction::start)) return roundIsOver();
  if (holder && !stage_.world.alive(holder)) return failure("not_in_play", "the entity is gone");
  return perform(holder ? holderOf(holder) : room_, action, mode);
}

ModeReading RoomModes::read(std::size_t mode, EntityId holder) const {
  const Holder* found = holder ? findHolder(holder) : &room_;
  return found ? found->machine.read(mode) : ModeReading{.remaining = plan_.set[mode].duration};
}

Result<> RoomModes::perform(Holder& holder, ModeAction action, std::size_t mode) {
  Reporter reporter(*this, holder.entity);
  return holder.machine.command(reporter, action, mode);
}

Result<> RoomModes::command(ModeAction action, std::string_view id, Commander commander) {
  const auto mode = plan_.set.find(id);
  if (!mode) return std::unexpected(mode.error());
  const PlannedMode& planned = plan_.modes[*mode];
  if (!planned.host && commander == Commander::host) {
    return failure("forbidden", R"(the host may not command {}; the game file can allow it with "host": true)",
                   quote(id));
  }
  if (stage_.phase == Phase::finished) return roundIsOver();
  Result<> result =
      planned.scope == ModeScope::room ? perform(room_, action, *mode) : commandEveryEntity(action, *mode);
  applyEffects();
  return result;
}

Result<> RoomModes::commandEveryEntity(ModeAction action, std::size_t mode) {
  Result<> result = failure("not_in_play", "{} is a buff, and nobody is in play", quote(plan_.set[mode].id));
  eachSlot([&](const Entity& entity) {
    const bool concerned = entity.inPlay || (action != ModeAction::start && buffed_.find(entity.id) != nullptr);
    if (!concerned) return;
    Result<> own = perform(holderOf(entity.id), action, mode);
    if (!result) result = std::move(own);
  });
  return result;
}

void RoomModes::advance() {
  const auto tick = [&](Holder& holder) {
    if (holder.machine.atRest()) return;
    Reporter reporter(*this, holder.entity);
    // The step is sound, and a hook whose commands never end is told so itself.
    std::ignore = holder.machine.tick(reporter, stage_.secondsPerTick());
  };
  tick(room_);
  for (std::size_t row = 0, rows = buffed_.size(); row < rows; ++row) {
    Holder& holder = *buffed_[row].holder;
    const bool gone = !stage_.world.alive(holder.entity);
    if (gone) cancel(holder);
    tick(holder);
    if (gone) buffed_[row].holder.reset();
  }
  buffed_.removeIf([](const Buffed& buffed) { return !buffed.holder; });
}

void RoomModes::cancel(Holder& holder) {
  for (std::size_t mode = 0; mode < plan_.set.size(); ++mode) {
    if (holder.machine.isActive(mode)) std::ignore = perform(holder, ModeAction::cancel, mode);
  }
}

void RoomModes::cancelAll() {
  closing_ = true;
  cancel(room_);
  for (std::size_t row = 0, rows = buffed_.size(); row < rows; ++row) cancel(*buffed_[row].holder);
  closing_ = false;
}

void RoomModes::trigger() {
  if (stage_.phase != Phase::finished) {
    for (const Request& request : requests_) start(request.mode, request.entity);
    for (std::size_t mode = 0; mode < plan_.modes.size(); ++mode) {
      if (isDue(plan_.modes[mode])) start(mode, {});
    }
  }
  requests_.clear();
  triggerFrom(0);
}

bool RoomModes::isDue(const PlannedMode& mode) const {
  if (!mode.at || stage_.phase != Phase::playing) return false;
  // Each start is reckoned from the beginning of play, so rounding to ticks does not add up.
  const auto startsBy = [&](Tick ticks) {
    const double sinceFirst = (static_cast<double>(ticks) + 1e-6) / stage_.tickRate - *mode.at;
    if (sinceFirst < 0) return 0.0;
    return mode.every ? 1 + std::floor(sinceFirst / *mode.every) : 1;
  };
  const Tick played = stage_.tick - stage_.phaseBegan;
  return startsBy(played) > startsBy(played - 1);
}

void RoomModes::triggerFrom(std::size_t firstEvent) {
  // Each start adds events, which may move the earlier ones.
  for (std::size_t index = firstEvent; index < stage_.events.all().size() && stage_.phase != Phase::finished; ++index) {
    for (std::size_t mode = 0; mode < plan_.modes.size(); ++mode) {
      const Event& event = stage_.events.all()[index];
      if (callsFor(event, plan_.modes[mode])) start(mode, event.subject);
    }
  }
  applyEffects();
}

/// A buff goes to the subject, or with none to everybody in play.
void RoomModes::start(std::size_t mode, EntityId subject) {
  const auto buff = [&](const Entity& entity) {
    if (entity.inPlay) startOnce(holderOf(entity.id), mode);
  };
  if (plan_.modes[mode].scope == ModeScope::room) {
    startOnce(room_, mode);
  } else if (!subject) {
    eachSlot(buff);
  } else if (const Entity* entity = stage_.world.find(subject)) {
    buff(*entity);
  }
}

void RoomModes::startOnce(Holder& holder, std::size_t mode) {
  if (holder.triggeredOn != stage_.tick) holder.triggered.reset();
  holder.triggeredOn = stage_.tick;
  if (holder.triggered[mode] || !holder.machine.isStartable(mode)) return;
  holder.triggered[mode] = perform(holder, ModeAction::start, mode).has_value();
}

// While any is in force they are written afresh every tick, which also covers a new entity or a change of team.
void RoomModes::applyEffects() {
  if (!affecting_ || plan_.effects.empty()) return;
  inForce_.clear();
  for (const PlannedEffect& effect : plan_.effects) {
    if (room_.machine.isActive(effect.mode)) inForce_.push_back(&effect);
  }
  affecting_ = !inForce_.empty();
  const bool forAll =
      std::ranges::all_of(inForce_, [](const PlannedEffect* effect) { return !effect->team && effect->kind.empty(); });
  // What everybody without a buff gets, once the first has.
  const Effects* common = nullptr;
  for (Entity& entity : stage_.world.slots()) {
    if (!entity.id) continue;
    const Holder* holder = findHolder(entity.id);
    const bool buffed = holder != nullptr && !holder->machine.atRest();
    if (common != nullptr && !buffed) {
      entity.effects = *common;
      continue;
    }
    entity.effects = {};
    for (const PlannedEffect* effect : inForce_) stack(*effect, entity);
    if (buffed) applyBuffs(*holder, entity);
    limit(entity.effects);
    if (forAll && !buffed) common = &entity.effects;
  }
}

void RoomModes::applyBuffs(const Holder& holder, Entity& entity) {
  for (const PlannedEffect& effect : plan_.effects) {
    if (!holder.machine.isActive(effect.mode)) continue;
    affecting_ = true;
    stack(effect, entity);
  }
}

void RoomModes::showRoom(Facts& facts) const {
  const auto modes = facts.object("modes");
  for (std::size_t mode = 0; mode < plan_.modes.size(); ++mode) {
    if (plan_.modes[mode].scope != ModeScope::room) continue;
    const auto members = facts.object(Key(std::string_view(plan_.set[mode].id)));
    showReading(room_.machine.read(mode), stage_, facts);
  }
}

void RoomModes::showEntity(EntityId entity, Facts& facts) const {
  const Holder* holder = findHolder(entity);
  if (holder == nullptr || holder->machine.atRest()) return;
  const auto modes = facts.object("modes");
  for (std::size_t mode = 0; mode < plan_.modes.size(); ++mode) {
    const ModeReading reading = holder->machine.read(mode);
    if (!holder->machine.isActive(mode) && reading.cooldownRemaining == 0) continue;
    const auto members = facts.object(Key(std::string_view(plan_.set[mode].id)));
    showReading(reading, stage_, facts);
  }
}

void RoomModes::describe(Archive& archive) {
  std::size_t count = buffed_.size();
  archive(room_.machine, count);
  if (archive.restoring()) {
    buffed_.clear();
    affecting_ = true;
  }
  for (std::size_t index = 0; index < count && !archive.damaged(); ++index) {
    EntityId entity = archive.restoring() ? EntityId{} : buffed_[index].entity;
    archive(entity);
    archive.require(entity.slot < stage_.world.slots().size());
    if (!archive.damaged()) archive(archive.restoring() ? holderOf(entity).machine : buffed_[index].holder->machine);
  }
}

}  // namespace gamekeeper
