// The race workload, side by side with Colyseus.
#include <fmt/core.h>

#include <algorithm>

#include "server/load/capacity.hpp"
#include "tests/bench/workloads/colyseus.hpp"
#include "tests/bench/workloads/workloads.hpp"

namespace gamekeeper::testing {
namespace {

using namespace std::chrono_literals;

Contender startRace(const Rig& rig) { return startGamekeeper(rig, raceGame(rig)); }

/// Cars that stand still would make the frames cheap.
Sample driven(Sample sample) {
  if (sample.readings.moved < sample.readings.wanted * 9 / 10)
    throw std::runtime_error(fmt::format("only {} of {} cars moved", sample.readings.moved, sample.readings.wanted));
  return sample;
}

void runRaces(Bench& bench) {
  while (bench.ourRaces.size() < bench.rig.runs) {
    const Sample theirs = Bout(bench.rig, startColyseus(bench.rig)).measureWellLoaded(bench.theirPlayers);
    Bout ours(bench.rig, startRace(bench.rig));
    ours.mustGather(bench.theirPlayers);
    const Sample equal = driven(ours.measure(2s));
    bench.ourRaces.push_back(driven(ours.measureWellLoaded(bench.ourPlayers)));
    bench.ourEqualRaces.push_back(equal);
    bench.theirRaces.push_back(theirs);
  }
}

/// Searches for one server's capacity, each time from where the last search ended.
class CapacityRuns {
 public:
  /// The first starts where the samples say that its core would be nearly full, or else well above `players`.
  CapacityRuns(const Samples& samples, std::size_t players)
      : guess_(inWholeRooms(samples.empty() ? 1.4 * static_cast<double>(players)
                                            : 0.9 * samples.back().clients() / samples.back().busyShare())) {}

  double search(const Rig& rig, Contender contender, std::vector<std::string>& notes) {
    constexpr int mostTrials = 12;
    Bout bout(rig, std::move(contender));
    const std::string& name = bout.contender().name;
    if (rig.quick) guess_ = rig.scaled(800);
    limit_ = "DOUBTFUL: no trial failed";
    int trials = 0;
    guess_ =
        findCapacity({guess_, rig.quick ? guess_ + raceSeats : 20'000, raceSeats, stride_}, [&](std::size_t players) {
          if (++trials <= mostTrials) return attempt(rig, bout, players);
          limit_ = "DOUBTFUL: the search did not settle";
          return Trial::abandoned;
        });
    if (guess_ == 0) throw std::runtime_error(name + " kept up in no trial; is the machine busy with something else?");
    notes.push_back(fmt::format("{} stopped at {}: {}", name, guess_, limit_));
    stride_ = 1.04;
    return static_cast<double>(guess_);
  }

 private:
  Trial attempt(const Rig& rig, Bout& bout, std::size_t players) {
    if (!bout.gather(players, bout.empty() ? 15s : 5s)) {
      fmt::print(stderr, "  {:<10} {:5} clients: not all got in\n", bout.contender().name, players);
      limit_ = "it seated no more";
      return Trial::failed;
    }
    const Readings readings = bout.measure(rig.window + 1s).readings;
    if (readings.keptUp(benchTickRate)) return Trial::passed;
    limit_ = readings.generatorStrained() ? "DOUBTFUL: the generator was short of time" : "its frames came late";
    return Trial::failed;
  }

  std::size_t guess_;
  double stride_ = 1.18;
  std::string_view limit_;
};

}  // namespace

Rows raceCpu(Bench& bench) {
  runRaces(bench);
  Rows rows{costRow("us of CPU per frame, each well loaded", bench.ourRaces, "Colyseus", bench.theirRaces),
            costRow("us of CPU per frame, equal players", bench.ourEqualRaces, "Colyseus", bench.theirRaces)};
  rows[0].inverse = rows[1].inverse = true;
  rows[0].target = atLeast(3);
  if (!std::ranges::all_of(bench.ourRaces, &Sample::wellLoaded) ||
      !std::ranges::all_of(bench.theirRaces, &Sample::wellLoaded)) {
    rows[0].notes.emplace_back("DOUBTFUL: a server was not between 40% and 85% busy");
  }
  Process node({"node", "--version"});
  const std::string version = node.wait().out;
  rows[1].notes.push_back(fmt::format("Colyseus ran on Node {} with its ws transport; uWebSockets was not measured",
                                      version.substr(0, version.find('\n'))));
  return rows;
}

Rows raceMemory(Bench& bench) {
  runRaces(bench);
  const auto row = [&](const char* measure, auto kilobytes) {
    const auto each = [&](const Sample& sample) { return kilobytes(sample) / sample.clients(); };
    return Row{measure, figuresOf(bench.ourRaces, each), "Colyseus", figuresOf(bench.theirRaces, each), true};
  };
  Rows rows{row("KB per player, whole process", [](const Sample& sample) { return sample.residentKb; }),
            row("KB per player, above idle", [](const Sample& sample) { return sample.residentKb - sample.idleKb; })};
  rows[0].target = atLeast(10);
  return rows;
}

Rows raceCapacity(Bench& bench) {
  Row row{.measure = "players on one core", .rival = "Colyseus", .target = atLeast(3)};
  CapacityRuns ours(bench.ourRaces, bench.ourPlayers);
  CapacityRuns theirs(bench.theirRaces, bench.theirPlayers);
  for (std::size_t run = 0; run < bench.rig.runs; ++run) {
    row.theirs.push_back(theirs.search(bench.rig, startColyseus(bench.rig), row.notes));
    row.ours.push_back(ours.search(bench.rig, startRace(bench.rig), row.notes));
  }
  bench.ourCapacities = row.ours;
  return {row};
}

Rows raceLateness(Bench& bench) {
  Row row{.measure = "% of ticks begun within 5 ms", .target = atLeast(99)};
  if (bench.ourCapacities.empty()) {
    CapacityRuns ours(bench.ourRaces, bench.ourPlayers);
    bench.ourCapacities = {ours.search(bench.rig, startRace(bench.rig), row.notes)};
  }
  const std::size_t players = inWholeRooms(0.75 * median(bench.ourCapacities));
  row.notes.push_back(fmt::format("with {} players, three quarters of capacity", players));
  Bout bout(bench.rig, startRace(bench.rig));
  bout.mustGather(players);
  for (std::size_t run = 0; run < bench.rig.runs; ++run) {
    const Scrape before(bout.contender());
    driven(bout.measure());
    const Scrape after(bout.contender());
    const auto grown = [&](const std::string& series) { return after[series] - before[series]; };
    row.ours.push_back(100 * grown(R"(tick_lateness_seconds_bucket{le="0.005"})") /
                       (grown("tick_lateness_seconds_count") + grown("dropped_ticks_total")));
  }
  return {row};
}

Rows raceCompact(Bench& bench) {
  const auto bytesFrom = [&](Contender contender) {
    // Long enough for the cars to reach their speed, which makes the numbers longer.
    contender.warmUp = bench.rig.quick ? 2s : 8s;
    Bout bout(bench.rig, std::move(contender));
    bout.mustGather(10 * raceSeats);
    return bout.measure();
  };
  Contender compact = startRace(bench.rig);
  compact.outing->compact = true;
  const double ours = driven(bytesFrom(std::move(compact))).readings.bytesPerFrame();
  const Sample theirs = bench.theirRaces.empty() ? bytesFrom(startColyseus(bench.rig)) : bench.theirRaces.back();
  return {{"bytes per frame", {ours}, "Colyseus", {theirs.readings.bytesPerFrame()}, false, atMost(1)}};
}

Rows churn(Bench& bench) {
  const std::size_t players = bench.rig.scaled(400);
  const auto churnOn = [&](Contender contender) {
    // They arrive over the length of a stay, so that they leave evenly too.
    contender.joinsPerSecond = players / 2;
    Bout bout(bench.rig, std::move(contender), {.stay = 2s});
    bout.mustGather(players);
    return bout.measure(std::max<std::chrono::milliseconds>(bench.rig.window, 2s));
  };
  Samples ours;
  Samples theirs;
  while (ours.size() < bench.rig.runs) {
    theirs.push_back(churnOn(startColyseus(bench.rig)));
    ours.push_back(churnOn(startRace(bench.rig)));
  }
  const auto rate = [](const Sample& sample) { return static_cast<double>(sample.readings.joins) / sample.cpuSeconds; };
  return {{"joins per CPU second", figuresOf(ours, rate), "Colyseus", figuresOf(theirs, rate), false, atLeast(3),
           costRow("", ours, "Colyseus", theirs).notes}};
}

}  // namespace gamekeeper::testing
