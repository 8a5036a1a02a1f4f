// Runs modes with hooks, for a caller who owns the context and the clock.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/modes/mode_listeners.hpp"
#include "sim/modes/mode_machine.hpp"

namespace gamekeeper {

/// Each is optional, and may call the runner.
template <class Context>
struct ModeHooks {
  std::function<bool(Context&)> canStart;
  std::function<void(Context&)> onStart;
  /// The last `dt` of a mode that reaches its duration is the time that was left.
  std::function<void(Context&, double dt)> onUpdate;
  /// Runs once for each `onStart`. `how` is completed, failed or cancelled.
  std::function<void(Context&, ModeChange how)> onStop;
};

template <class Context>
struct Mode {
  ModeDefinition definition;
  ModeHooks<Context> hooks;
};

/// What runners share.
template <class Context>
struct Modes {
  ModeSet set;
  std::vector<ModeHooks<Context>> hooks;
};

template <class Context>
Result<std::shared_ptr<const Modes<Context>>> defineModes(std::vector<Mode<Context>> list) {
  auto modes = std::make_shared<Modes<Context>>();
  std::vector<ModeDefinition> definitions;
  for (Mode<Context>& mode : list) {
    definitions.push_back(std::move(mode.definition));
    modes->hooks.push_back(std::move(mode.hooks));
  }
  auto set = ModeSet::make(std::move(definitions));
  if (!set) return std::unexpected(set.error());
  modes->set = std::move(*set);
  return modes;
}

/// `save(runner)` and `restore(runner, bytes)` carry its state, and fire no hook. ModeMachine lists the refusals.
template <class Context>
class ModeRunner {
 public:
  explicit ModeRunner(std::shared_ptr<const Modes<Context>> modes) : modes_(std::move(modes)), machine_(modes_->set) {}

  Result<> command(Context& context, ModeAction action, std::string_view id) {
    const auto mode = modes_->set.find(id);
    if (!mode) return std::unexpected(mode.error());
    Caller caller(*this, context);
    return machine_.command(caller, action, *mode);
  }
  Result<> start(Context& context, std::string_view id) { return command(context, ModeAction::start, id); }
  Result<> pause(Context& context, std::string_view id) { return command(context, ModeAction::pause, id); }
  Result<> resume(Context& context, std::string_view id) { return command(context, ModeAction::resume, id); }
  Result<> complete(Context& context, std::string_view id) { return command(context, ModeAction::complete, id); }
  Result<> fail(Context& context, std::string_view id) { return command(context, ModeAction::fail, id); }
  Result<> cancel(Context& context, std::string_view id) { return command(context, ModeAction::cancel, id); }

  Result<> tick(Context& context, double dt) {
    Caller caller(*this, context);
    return machine_.tick(caller, dt);
  }

  Unsubscribe onChange(ModeListener listener) { return listeners_.add(std::move(listener)); }

  Result<ModeSnapshot> get(std::string_view id) const {
    const auto mode = modes_->set.find(id);
    if (!mode) return std::unexpected(mode.error());
    return snapshotOf(*mode);
  }
  /// In the order of the definitions.
  std::vector<ModeSnapshot> list() const { return snapshots(false); }
  /// The running and the paused.
  std::vector<ModeSnapshot> active() const { return snapshots(true); }

  void describe(Archive& archive) { machine_.describe(archive); }

 private:
  /// Binds the hooks to one call's context.
  class Caller final : public ModeOwner {
   public:
    Caller(ModeRunner& runner, Context& context) : runner_(runner), context_(context) {}

    bool canStart(std::size_t mode) override { return !hooks(mode).canStart || hooks(mode).canStart(context_); }
    void onStart(std::size_t mode) override { run(hooks(mode).onStart); }
    void onUpdate(std::size_t mode, double dt) override { run(hooks(mode).onUpdate, dt); }
    void onStop(std::size_t mode, ModeChange how) override { run(hooks(mode).onStop, how); }
    void onChange(const ModeNotice& notice) override { runner_.listeners_.tell(runner_.modes_->set, notice); }

   private:
    const ModeHooks<Context>& hooks(std::size_t mode) const { return runner_.modes_->hooks[mode]; }
    void run(const auto& hook, auto... more) {
      if (hook) hook(context_, more...);
    }

    ModeRunner& runner_;
    Context& context_;
  };

  ModeSnapshot snapshotOf(std::size_t mode) const { return {machine_.read(mode), modes_->set[mode].id}; }

  std::vector<ModeSnapshot> snapshots(bool onlyActive) const {
    std::vector<ModeSnapshot> found;
    for (std::size_t mode = 0; mode < modes_->set.size(); ++mode) {
      if (!onlyActive || machine_.isActive(mode)) found.push_back(snapshotOf(mode));
    }
    return found;
  }

  std::shared_ptr<const Modes<Context>> modes_;
  ModeMachine machine_;
  ModeListeners listeners_;
};

}  // namespace gamekeeper
