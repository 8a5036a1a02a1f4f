#include "server/script_host.hpp"

#include <ctime>
#include <utility>

#include "server/log.hpp"

namespace gamekeeper {
namespace {

double threadSeconds() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) * 1e-9;
}

}  // namespace

ScriptHost hostForScripts(std::string game) {
  auto print = [game = std::move(game)](std::string_view line) {
    log(LogLevel::info, "a script printed", {{"game", game}, {"text", line}});
  };
  return {std::move(print), threadSeconds};
}

}  // namespace gamekeeper
