#include "sim/modes/mode_machine.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "sim/core/archive.hpp"

namespace gamekeeper {
namespace {

constexpr double forever = std::numeric_limits<double>::max();

/// Gives a variable a value for a scope, so that a hook that throws leaves the machine usable.
template <class T>
class Held {
 public:
  Held(T& variable, T value) : variable_(variable), before_(std::exchange(variable, value)) {}
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held() { variable_ = before_; }

 private:
  T& variable_;
  T before_;
};

std::unexpected<Error> endlessChain() {
  return failure("endless_chain", "the modes' hooks and listeners keep calling the runner; make the chain end");
}

}  // namespace

ModeMachine::ModeMachine(const ModeSet& set) : set_(&set), states_(set.size()) {
  constexpr std::size_t usualChangesAtOnce = 4;
  notices_.reserve(std::min(set.size(), usualChangesAtOnce));
}

/// Does the work, within the limits of a chain. The outermost call then delivers the notices.
template <class Work>
Result<> ModeMachine::call(ModeOwner& owner, Work work) {
  const bool outermost = depth_ == 0;
  chained_ = outermost ? 0 : std::min(chained_, mostChainedModeCalls) + 1;
  if (depth_ > deepestModeCalls) chained_ = mostChainedModeCalls + 1;
  if (chained_ > mostChainedModeCalls) return endlessChain();

  const Held deeper(depth_, depth_ + 1);
  Result<> result = work();
  if (!outermost) return result;
  while (delivered_ < notices_.size()) {
    // A copy, since a listener's commands add to the list.
    const ModeNotice notice = notices_[delivered_++];
    owner.onChange(notice);
  }
  notices_.clear();
  delivered_ = 0;
  if (chained_ > mostChainedModeCalls) return endlessChain();
  return result;
}

Result<> ModeMachine::command(ModeOwner& owner, ModeAction action, std::size_t mode) {
  return call(owner, [&] { return perform(owner, action, mode); });
}

Result<> ModeMachine::perform(ModeOwner& owner, ModeAction action, std::size_t mode) {
  State& state = states_[mode];
  const auto refuse = [&](std::string_view code) {
    return failure(code, "cannot {} {}, whose status is {}", nameOf(action), quote(set()[mode].id),
                   nameOf(state.status));
  };
  const auto shift = [&](ModeStatus from, ModeStatus to, ModeChange change, std::string_view code) -> Result<> {
    if (state.status != from) return refuse(code);
    state.status = to;
    notify(mode, change);
    return {};
  };
  const auto end = [&](ModeChange how) -> Result<> {
    if (!state.active()) return refuse("mode_not_active");
    stop(owner, mode, how);
    return {};
  };
  switch (action) {
    case ModeAction::start: return start(owner, mode);
    case ModeAction::pause:
      return shift(ModeStatus::running, ModeStatus::paused, ModeChange::paused, "mode_not_running");
    case ModeAction::resume:
      return shift(ModeStatus::paused, ModeStatus::running, ModeChange::resumed, "mode_not_paused");
    case ModeAction::complete: return end(ModeChange::completed);
    case ModeAction::fail: return end(ModeChange::failed);
    case ModeAction::cancel: return end(ModeChange::cancelled);
  }
  std::unreachable();
}

Result<> ModeMachine::start(ModeOwner& owner, std::size_t mode) {
  if (auto allowed = checkStart(mode); !allowed) return allowed;
  if (!owner.canStart(mode)) return failure("mode_vetoed", "{} cannot start just now", quote(set()[mode].id));
  // canStart may have called the machine.
  if (auto allowed = checkStart(mode); !allowed) return allowed;

  if (const auto holder = holderOfGroup(mode)) {
    const Held claim(states_[mode].claiming, true);
    stop(owner, *holder, ModeChange::cancelled, true);
  }
  states_[mode] = {.status = ModeStatus::running};
  ++busy_;
  notify(mode, ModeChange::started);
  owner.onStart(mode);
  return {};
}

bool ModeMachine::isStartable(std::size_t mode) const {
  const State& state = states_[mode];
  return !state.active() && !state.claiming && !state.cooling && !blockerOf(mode);
}

Result<> ModeMachine::checkStart(std::size_t mode) const {
  if (isStartable(mode)) return {};
  const std::string id = quote(set()[mode].id);
  if (states_[mode].cooling) {
    return failure("mode_cooling", "{} is cooling down for another {:g} seconds", id, read(mode).cooldownRemaining);
  }
  if (const auto blocker = blockerOf(mode)) {
    return failure("mode_blocked", "{} cannot start while {} holds the group {}", id, quote(set()[*blocker].id),
                   quote(set()[mode].group));
  }
  return failure("mode_active", "{} is active already", id);
}

std::optional<std::size_t> ModeMachine::holderOfGroup(std::size_t mode) const {
  const std::string& group = set()[mode].group;
  for (std::size_t other = 0; !group.empty() && other < states_.size(); ++other) {
    const bool holds = states_[other].active() || states_[other].claiming;
    if (holds && other != mode && set()[other].group == group) return other;
  }
  return std::nullopt;
}

std::optional<std::size_t> ModeMachine::blockerOf(std::size_t mode) const {
  const auto holder = holderOfGroup(mode);
  // A claim yields to no priority, or the loser's onStop could undo a start that has already cancelled it.
  const bool blocks = holder && (states_[*holder].claiming || set()[*holder].priority > set()[mode].priority);
  return blocks ? holder : std::nullopt;
}

void ModeMachine::stop(ModeOwner& owner, std::size_t mode, ModeChange how, bool preempted) {
  State& state = states_[mode];
  if (how == ModeChange::cancelled) {
    state = {};
  } else {
    const ModeStatus status = how == ModeChange::completed ? ModeStatus::completed : ModeStatus::failed;
    state = {.run = state.run, .status = status, .cooling = set()[mode].cooldown > 0};
  }
  if (!state.cooling) --busy_;
  notify(mode, how, preempted);
  owner.onStop(mode, how);
}

Result<> ModeMachine::tick(ModeOwner& owner, double dt) {
  if (!std::isfinite(dt) || dt < 0) return failure("bad_dt", "dt is {}; use a number of seconds from 0", dt);
  if (ticking_) return failure("nested_tick", "a hook called tick during a tick; let the outer one finish");
  if (atRest()) return {};
  return call(owner, [&]() -> Result<> {
    const Held tickUnderWay(ticking_, true);
    // Cooldowns go first, so that what a hook may start does not depend on the order of the definitions.
    for (std::size_t mode = 0; mode < states_.size(); ++mode) {
      states_[mode].due = states_[mode].status == ModeStatus::running;
      if (states_[mode].cooling) cool(mode, dt);
    }
    for (std::size_t mode = 0; mode < states_.size(); ++mode) {
      if (states_[mode].due && states_[mode].status == ModeStatus::running) update(owner, mode, dt);
    }
    return {};
  });
}

void ModeMachine::cool(std::size_t mode, double dt) {
  if (!states_[mode].rest.advance(dt, set()[mode].cooldown)) return;
  states_[mode].cooling = false;
  --busy_;
  notify(mode, ModeChange::ready);
}

void ModeMachine::update(ModeOwner& owner, std::size_t mode, double dt) {
  State& state = states_[mode];
  const double before = state.run.seconds();
  const bool over = state.run.advance(dt, set()[mode].duration.value_or(forever));
  owner.onUpdate(mode, over ? state.run.seconds() - before : dt);
  if (over && state.due) stop(owner, mode, ModeChange::completed);
}

void ModeMachine::notify(std::size_t mode, ModeChange change, bool preempted) {
  notices_.push_back({mode, change, preempted, read(mode)});
}

ModeReading ModeMachine::read(std::size_t mode) const {
  const State& state = states_[mode];
  const ModeDefinition& definition = set()[mode];
  ModeReading reading{.status = state.status, .elapsed = state.run.seconds()};
  if (definition.duration) reading.remaining = *definition.duration - reading.elapsed;
  if (state.cooling) reading.cooldownRemaining = definition.cooldown - state.rest.seconds();
  return reading;
}

void ModeMachine::State::describe(Archive& archive) { archive(status, cooling, run, rest); }

void ModeMachine::describe(Archive& archive) {
  std::size_t count = states_.size();
  archive(count);
  archive.require(count == states_.size());
  for (State& state : states_) archive(state);
  if (!archive.restoring()) return;
  for (std::size_t mode = 0; mode < states_.size(); ++mode) {
    const State& state = states_[mode];
    archive.require(state.run.within(set()[mode].duration.value_or(forever)) &&
                    state.rest.within(set()[mode].cooldown));
    archive.require(!state.active() || (!state.cooling && !holderOfGroup(mode)));
  }
  busy_ = static_cast<std::size_t>(
      std::ranges::count_if(states_, [](const State& state) { return state.active() || state.cooling; }));
}

}  // namespace gamekeeper
