// A mode runner whose hooks and events write down what they are told.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/modes/mode_runner.hpp"

namespace gamekeeper::testing {

/// It is its own runner's context. Commands give "ok" or the refusal's code.
struct Journal {
  explicit Journal(const std::vector<ModeDefinition>& definitions) : runner(withHooks(definitions)) {
    runner.onChange([this](const ModeEvent& event) { write(events, lineOf(event)); });
  }
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  static std::string lineOf(const ModeEvent& event) {
    return fmt::format("{} {}{}", nameOf(event.change), event.mode.id, event.preempted ? " preempted" : "");
  }
  static std::string_view codeOf(const Result<>& result) { return result ? "ok" : result.error().code; }

  std::string_view tryTo(ModeAction action, std::string_view id) { return codeOf(runner.command(*this, action, id)); }
  std::string_view start(std::string_view id) { return tryTo(ModeAction::start, id); }
  std::string_view tick(double dt) { return codeOf(runner.tick(*this, dt)); }
  ModeSnapshot operator[](std::string_view id) const { return *runner.get(id); }
  void clear() {
    hooks.clear();
    events.clear();
  }

  ModeRunner<Journal> runner;
  /// Such as "start a", "update a 2" and "stop a failed".
  std::vector<std::string> hooks;
  /// Such as "started a" and "cancelled a preempted".
  std::vector<std::string> events;
  std::set<std::string> vetoed;
  /// What the hook or listener does after writing that line.
  std::map<std::string, std::function<void()>> reactions;

 private:
  void write(std::vector<std::string>& lines, const std::string& line) {
    lines.push_back(line);
    if (const auto found = reactions.find(line); found != reactions.end()) found->second();
  }

  static std::shared_ptr<const Modes<Journal>> withHooks(const std::vector<ModeDefinition>& definitions) {
    std::vector<Mode<Journal>> modes;
    for (const ModeDefinition& definition : definitions) {
      const std::string id = definition.id;
      ModeHooks<Journal> noting{
          .canStart = [id](Journal& self) { return !self.vetoed.contains(id); },
          .onStart = [id](Journal& self) { self.write(self.hooks, "start " + id); },
          .onUpdate = [id](Journal& self, double dt) { self.write(self.hooks, fmt::format("update {} {}", id, dt)); },
          .onStop = [id](Journal& self,
                         ModeChange how) { self.write(self.hooks, fmt::format("stop {} {}", id, nameOf(how))); }};
      modes.push_back({definition, std::move(noting)});
    }
    return *defineModes(std::move(modes));
  }
};

}  // namespace gamekeeper::testing
