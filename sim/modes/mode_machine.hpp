// The rules by which modes start, run and stop. ModeRunner adds hooks with a context, and listeners.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/modes/mode_action.hpp"
#include "sim/modes/mode_set.hpp"
#include "sim/modes/stopwatch.hpp"

namespace gamekeeper {

class Archive;

enum class ModeStatus : std::uint8_t { idle, running, paused, completed, failed };
constexpr auto namesOf(ModeStatus /*tag*/) { return words("idle", "running", "paused", "completed", "failed"); }

enum class ModeChange : std::uint8_t { started, paused, resumed, completed, failed, cancelled, ready };
constexpr auto namesOf(ModeChange /*tag*/) {
  return words("started", "paused", "resumed", "completed", "failed", "cancelled", "ready");
}

/// Where a mode stands. Times are seconds.
struct ModeReading {
  ModeStatus status = ModeStatus::idle;
  double elapsed = 0;
  /// None without a duration.
  std::optional<double> remaining;
  double cooldownRemaining = 0;
};

/// A change to the mode with that index, and how it stood just after.
struct ModeNotice {
  std::size_t mode = 0;
  ModeChange change = ModeChange::started;
  /// Whether it was cancelled to make way for another of its group.
  bool preempted = false;
  ModeReading reading;
};

/// What a machine calls. Each may command the machine in turn, but must not move or destroy it.
class ModeOwner {
 public:
  virtual ~ModeOwner() = default;

  virtual bool canStart(std::size_t /*mode*/) { return true; }
  virtual void onStart(std::size_t /*mode*/) {}
  virtual void onUpdate(std::size_t /*mode*/, double /*dt*/) {}
  /// `how` is completed, failed or cancelled.
  virtual void onStop(std::size_t /*mode*/, ModeChange /*how*/) {}
  /// Called in the order of the changes, once the outermost call to the machine has done its work.
  virtual void onChange(const ModeNotice& notice) = 0;
};

/// How many calls the hooks and listeners may make during one outer call, and how deep, before it is `endless_chain`.
inline constexpr int mostChainedModeCalls = 10000;
inline constexpr int deepestModeCalls = 100;

/// One holder's state of a set of modes. While nothing runs or cools, a tick is one comparison.
class ModeMachine {
 public:
  ModeMachine() = default;
  /// The set must outlive it.
  explicit ModeMachine(const ModeSet& set);

  /// A refusal changes nothing. `start` is refused as `mode_active`, `mode_cooling`, `mode_blocked` or `mode_vetoed`,
  /// `pause` as `mode_not_running`, `resume` as `mode_not_paused`, and the others as `mode_not_active`.
  Result<> command(ModeOwner& owner, ModeAction action, std::size_t mode);
  /// Advances what was running or cooling when it was called. A negative or non-finite `dt` is `bad_dt`.
  Result<> tick(ModeOwner& owner, double dt);

  const ModeSet& set() const { return *set_; }
  ModeReading read(std::size_t mode) const;
  /// Running or paused.
  bool isActive(std::size_t mode) const { return states_[mode].active(); }
  /// Whether nothing but `canStart` could refuse a start. Unlike a refusal, it allocates nothing.
  bool isStartable(std::size_t mode) const;
  /// Whether no mode is active or cooling.
  bool atRest() const { return busy_ == 0; }

  /// Restoring calls no hook, and is for a machine of the same set, outside any of its calls.
  void describe(Archive& archive);

 private:
  struct State {
    Stopwatch run;
    Stopwatch rest;
    ModeStatus status = ModeStatus::idle;
    bool cooling = false;
    /// Within a tick: it is owed that tick's time, and has not started or stopped since.
    bool due = false;
    /// Within a start: it has been granted its group, whose last holder is stopping.
    bool claiming = false;

    bool active() const { return status == ModeStatus::running || status == ModeStatus::paused; }
    void describe(Archive& archive);
  };

  template <class Work>
  Result<> call(ModeOwner& owner, Work work);
  Result<> perform(ModeOwner& owner, ModeAction action, std::size_t mode);
  Result<> start(ModeOwner& owner, std::size_t mode);
  Result<> checkStart(std::size_t mode) const;
  std::optional<std::size_t> holderOfGroup(std::size_t mode) const;
  std::optional<std::size_t> blockerOf(std::size_t mode) const;
  void stop(ModeOwner& owner, std::size_t mode, ModeChange how, bool preempted = false);
  void cool(std::size_t mode, double dt);
  void update(ModeOwner& owner, std::size_t mode, double dt);
  void notify(std::size_t mode, ModeChange change, bool preempted = false);

  const ModeSet* set_ = nullptr;
  std::vector<State> states_;
  /// How many are active or cooling.
  std::size_t busy_ = 0;

  // These matter only during a call.
  std::vector<ModeNotice> notices_;
  std::size_t delivered_ = 0;
  int depth_ = 0;
  int chained_ = 0;
  bool ticking_ = false;
};

}  // namespace gamekeeper
