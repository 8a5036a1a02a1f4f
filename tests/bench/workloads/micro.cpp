// The workloads that need no network, read from the JSON of tests/bench/micro.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "tests/bench/workloads/workloads.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

class MicroRuns {
 public:
  MicroRuns(const Rig& rig, const std::string& filter, std::size_t repetitions) {
    const Folder folder;
    Words command = rig.onServerCore();
    command.insert(command.end(), {"env", "--chdir", GAMEKEEPER_ROOT, GAMEKEEPER_MICRO_BENCH,
                                   "--benchmark_filter=" + filter, "--benchmark_out=" + (folder / "out.json"),
                                   fmt::format("--benchmark_repetitions={}", repetitions)});
    if (rig.quick) command.emplace_back("--benchmark_min_time=0.05");
    const Outcome outcome = Process(command).wait();
    if (outcome.status != 0) throw std::runtime_error("micro_bench failed: " + outcome.err);
    runs_ = nlohmann::json::parse(std::ifstream(folder / "out.json")).at("benchmarks");
  }

  /// From every run whose name is this, or goes on from it after a slash.
  Figures figures(const std::string& name, const std::string& counter, double scale = 1) const {
    Figures found;
    for (const nlohmann::json& run : runs_) {
      if (run.at("run_type") != "iteration" || !(run.value("name", "") + '/').starts_with(name + '/')) continue;
      if (run.contains("error_message")) throw std::runtime_error(run.value("error_message", ""));
      found.push_back(scale * run.at(counter).get<double>());
    }
    if (found.empty()) throw std::runtime_error("micro_bench has no " + name);
    return found;
  }

 private:
  nlohmann::json runs_;
};

}  // namespace

Rows horde(Bench& bench) {
  const MicroRuns runs(bench.rig, bench.rig.quick ? "^horde.*/0/" : "^horde", 1);
  const auto decisions = [&](const char* measure, const std::string& name) {
    return Row{measure, runs.figures(name, "decisionUs"), "BFS", runs.figures(name, "oracleUs"), true, atLeast(20)};
  };
  return {decisions("us per decision, near lures heard", "hordeDecisions/nearLures"),
          decisions("us per decision, all lures heard", "hordeDecisions/allLures"),
          {.measure = "worst tick over the mean, on the worst map",
           .ours = {std::ranges::max(runs.figures("hordeTick", "worst/mean"))},
           .target = atMost(5),
           .notes = {"the decisions' spread is over kinds of map, with one run on each"}}};
}

Rows crowd(Bench& bench) {
  const MicroRuns runs(bench.rig, "^crowdRoom/", bench.rig.runs);
  return {{"ns per agent and tick, of 2000", runs.figures("crowdRoom", "nsEachOf2000"), "of 200",
           runs.figures("crowdRoom", "nsEachOf200"), false, atMost(1.5)}};
}

Rows paths(Bench& bench) {
  Row speed{.measure = "times as fast as A*, geometric mean", .target = atLeast(100)};
  if (testData("")) {
    const MicroRuns runs(bench.rig, "^pathsAgainstAStar/every:10/", 1);
    speed.ours = runs.figures("pathsAgainstAStar", "geometricMean");
    speed.notes = {"on every tenth trip of each scenario"};
  } else {
    speed.notes = {"set GAMEKEEPER_TEST_DATA to the folder with the Moving AI maps"};
  }
  const MicroRuns preparing(bench.rig, "^prepareNoisyMap/side:512/", 1);
  return {speed,
          {.measure = "ms to prepare the worst 512x512 map",
           .ours = {std::ranges::max(preparing.figures("prepareNoisyMap", "cpu_time"))},
           .target = atMost(1000)}};
}

Rows simulation(Bench& bench) {
  const MicroRuns runs(bench.rig, "^raceStep/16$", bench.rig.runs);
  return {{.measure = "times real time, 16 cars",
           .ours = runs.figures("raceStep", "timesRealTime"),
           .target = atLeast(15'000)}};
}

}  // namespace gamekeeper::testing
