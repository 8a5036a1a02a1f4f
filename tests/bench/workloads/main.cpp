// `./run bench`: measures the workloads, and prints one table of figures and targets.
#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>

#include "tests/bench/workloads/floor.hpp"
#include "tests/bench/workloads/workloads.hpp"

namespace gamekeeper::testing {
namespace {

struct Workload {
  std::string_view name;
  Rows (*run)(Bench&);
};

constexpr auto everyWorkload = std::to_array<Workload>({
    {"race-cpu", raceCpu},
    {"race-memory", raceMemory},
    {"race-capacity", raceCapacity},
    {"race-lateness", raceLateness},
    {"race-compact", raceCompact},
    {"hunt", hunt},
    {"audience", audience},
    {"churn", churn},
    {"checkpoints", checkpoints},
    {"cluster", cluster},
    {"restore", restore},
    {"horde", horde},
    {"crowd", crowd},
    {"paths", paths},
    {"simulate", simulation},
});

/// `race` picks all of its kind, and no name picks everything.
bool isPicked(std::string_view workload, const Words& names) {
  return names.empty() || std::ranges::any_of(names, [&](const std::string& name) {
           return workload == name || workload.starts_with(name + '-');
         });
}

/// A workload that fails leaves the others to be measured.
Rows measureWorkloads(Bench& bench, const Words& names, bool& allRan) {
  Rows table;
  for (const Workload& workload : everyWorkload) {
    if (!isPicked(workload.name, names)) continue;
    fmt::print(stderr, "{}\n", workload.name);
    Rows rows;
    try {
      rows = workload.run(bench);
    } catch (const std::exception& error) {
      rows = {{.measure = "-", .notes = {error.what()}}};
      allRan = false;
    }
    for (Row& row : rows) row.workload = workload.name;
    table.insert(table.end(), rows.begin(), rows.end());
  }
  return table;
}

int runBench(int argc, char** argv) {
  Bench bench;
  Rig& rig = bench.rig;
  Words known{"race"};
  for (const Workload& workload : everyWorkload) known.emplace_back(workload.name);
  Words names;
  bool json = false;
  int seconds = 0;
  std::optional<std::pair<std::size_t, bool>> floor;
  CLI::App app("Measures workloads on one pinned core. It fails only if one of them cannot be run.", "./run bench");
  app.add_option("NAME", names, "Workloads (default: all)")->check(CLI::IsMember(known));
  app.add_flag("--json", json, "Print JSON");
  app.add_flag("--quick", rig.quick, "One short run with a tenth of the clients, to see that it all works");
  const CLI::Option* runs =
      app.add_option("--runs", rig.runs, "Runs of each server (default: 3)")->check(CLI::Range(1, 99));
  app.add_option("--seconds", seconds, "How long each measurement lasts (default: 3)")->check(CLI::Range(1, 600));
  app.add_option("--track", rig.track, "The race's track (default: the bundled one)")->check(CLI::ExistingFile);
  app.add_option("--serve-floor", floor)->group("");
  CLI11_PARSE(app, argc, argv);
  if (floor) serveFloor(floor->first, floor->second);

  if (rig.quick && runs->empty()) rig.runs = 1;
  if (rig.quick || seconds > 0) rig.window = std::chrono::seconds(std::max(seconds, 1));
  bench.ourPlayers = rig.scaled(bench.ourPlayers);
  bench.theirPlayers = rig.scaled(bench.theirPlayers);
  rig.shareOutCores();
  bool allRan = true;
  const Rows table = measureWorkloads(bench, names, allRan);
  fmt::print("{}", json ? tableJson(table) : tableText(table));
  if (rig.quick) fmt::print(stderr, "A quick run's figures say nothing about the targets.\n");
  return allRan ? 0 : 1;
}

}  // namespace
}  // namespace gamekeeper::testing

int main(int argc, char** argv) try {
  return gamekeeper::testing::runBench(argc, argv);
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench: %s\n", error.what());
  return 1;
}
