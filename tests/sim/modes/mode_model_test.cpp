#include <gtest/gtest.h>

#include "sim/core/archive.hpp"
#include "sim/core/random.hpp"
#include "tests/sim/modes/journal.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

/// The rules, written as plainly as can be, for whole seconds and no hooks.
struct Model {
  struct Mode {
    ModeDefinition is;
    ModeStatus status = ModeStatus::idle;
    double elapsed = 0;
    double cooling = 0;

    bool active() const { return status == ModeStatus::running || status == ModeStatus::paused; }
  };

  bool become(Mode& mode, ModeStatus status, std::string_view change, std::string_view note = "") {
    mode.status = status;
    if (status == ModeStatus::idle || change == "started") mode.elapsed = 0;
    if (status == ModeStatus::completed || status == ModeStatus::failed) mode.cooling = mode.is.cooldown;
    events.push_back(fmt::format("{} {}{}", change, mode.is.id, note));
    return true;
  }

  bool start(Mode& mode) {
    if (mode.active() || mode.cooling > 0) return false;
    for (Mode& other : modes) {
      if (!other.active() || mode.is.group.empty() || other.is.group != mode.is.group) continue;
      if (other.is.priority > mode.is.priority) return false;
      become(other, ModeStatus::idle, "cancelled", " preempted");
    }
    return become(mode, ModeStatus::running, "started");
  }

  bool command(ModeAction action, Mode& mode) {
    switch (action) {
      case ModeAction::start: return start(mode);
      case ModeAction::pause: return mode.status == ModeStatus::running && become(mode, ModeStatus::paused, "paused");
      case ModeAction::resume: return mode.status == ModeStatus::paused && become(mode, ModeStatus::running, "resumed");
      case ModeAction::complete: return mode.active() && become(mode, ModeStatus::completed, "completed");
      case ModeAction::fail: return mode.active() && become(mode, ModeStatus::failed, "failed");
      default: return mode.active() && become(mode, ModeStatus::idle, "cancelled");
    }
  }

  void tick(double dt) {
    for (Mode& mode : modes) {
      if (mode.cooling > 0 && mode.cooling <= dt) events.push_back("ready " + mode.is.id);
      mode.cooling = std::max(0.0, mode.cooling - dt);
    }
    for (Mode& mode : modes) {
      if (mode.status != ModeStatus::running) continue;
      mode.elapsed = std::min(mode.elapsed + dt, mode.is.duration.value_or(1e9));
      if (mode.elapsed == mode.is.duration) become(mode, ModeStatus::completed, "completed");
    }
  }

  std::vector<Mode> modes;
  std::vector<std::string> events;
};

std::vector<ModeDefinition> randomDefinitions(Random& random) {
  std::vector<ModeDefinition> definitions(1 + random.below(5));
  char letter = 'a';
  for (ModeDefinition& definition : definitions) {
    definition.id = letter++;
    if (random.chance(0.7)) definition.duration = 1 + random.below(6);
    definition.cooldown = static_cast<double>(random.below(4));
    definition.group = words("", "g", "g", "h")[random.below(4)];
    definition.priority = static_cast<int>(random.below(3));
  }
  return definitions;
}

ModeAction randomAction(Random& random) {
  return random.chance(0.4) ? ModeAction::start : static_cast<ModeAction>(random.below(allNames<ModeAction>.size()));
}

}  // namespace

TEST(ModeRunner, AgreesWithAPlainModelAcrossRestores) {
  checkProperty(150, [](std::uint64_t seed) {
    Random random(seed);
    const auto definitions = randomDefinitions(random);
    Journal journal(definitions);
    Model model;
    for (const ModeDefinition& definition : definitions) model.modes.push_back({definition});
    for (int step = 0; step < 60; ++step) {
      Model::Mode& mode = model.modes[random.below(model.modes.size())];
      const ModeAction action = randomAction(random);
      RC_ASSERT(model.command(action, mode) == (journal.tryTo(action, mode.is.id) == "ok"));
      const auto dt = static_cast<double>(random.below(3));
      model.tick(dt);
      journal.tick(dt);
      RC_ASSERT(restore(journal.runner, save(journal.runner)).has_value());
      const ModeSnapshot snapshot = journal[mode.is.id];
      RC_ASSERT(snapshot.status == mode.status && snapshot.elapsed == mode.elapsed);
      RC_ASSERT(snapshot.cooldownRemaining == mode.cooling);
    }
    RC_ASSERT(journal.events == model.events);
  });
}

TEST(ModeRunner, OnStopRunsOnceForEachOnStartWhateverHooksAndListenersDo) {
  checkProperty(100, [](std::uint64_t seed) {
    Random random(seed);
    const auto definitions = randomDefinitions(random);
    Journal journal(definitions);
    const auto meddle = [&] {
      const ModeAction action = randomAction(random);
      journal.tryTo(action, definitions[random.below(definitions.size())].id);
    };
    for (const ModeDefinition& each : definitions) {
      for (const char* line : {"start {}", "update {} 1", "stop {} cancelled", "stop {} completed", "started {}"}) {
        journal.reactions[fmt::format(fmt::runtime(line), each.id)] = meddle;
      }
    }
    for (int step = 0; step < 40; ++step) {
      meddle();
      journal.tick(1);
    }
    for (const ModeDefinition& each : definitions) {
      bool begun = false;
      for (const std::string& line : journal.hooks) {
        const bool starts = line == "start " + each.id;
        if (!starts && !line.starts_with("stop " + each.id)) continue;
        RC_ASSERT(starts != begun);
        begun = starts;
      }
      const ModeStatus status = journal[each.id].status;
      RC_ASSERT(begun == (status == ModeStatus::running || status == ModeStatus::paused));
    }
    // A restore refuses two active modes in one group.
    RC_ASSERT(restore(journal.runner, save(journal.runner)).has_value());
  });
}

}  // namespace gamekeeper::testing
