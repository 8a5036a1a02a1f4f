#include "server/script_host.hpp"

#include <ctime>
#include <utility>

#include "server/log.hpp"
#include "server/metrics/metrics.hpp"
#include "server/net/clock.hpp"

namespace gamekeeper {
namespace {

double threadSeconds() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) * 1e-9;
}

/// Times the outermost calls. The steady clock needs no system call, as the thread's own does.
void timeScriptCall(bool begins) {
  thread_local int depth = 0;
  thread_local Time began;
  if (begins) {
    if (depth++ == 0) began = Clock::now();
  } else if (--depth == 0) {
    observe(Timing::script, Clock::now() - began);
  }
}

}  // namespace

ScriptHost hostForScripts(std::string game) {
  auto print = [game = std::move(game)](std::string_view line) {
    log(LogLevel::info, "a script printed", {{"game", game}, {"text", line}});
  };
  return {std::move(print), threadSeconds, timeScriptCall};
}

}  // namespace gamekeeper
