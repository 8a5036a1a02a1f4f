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

/// Starts from `guess`, and leaves a better one there.
double capacityOf(const Rig& rig, Contender contender, std::size_t& guess, std::vector<std::string>& notes) {
  Bout bout(rig, std::move(contender));
  const CapacitySearch search{guess, rig.quick ? guess + raceSeats : 20'000, raceSeats, 1.1, 0.05};
  std::string_view limit = "as many as a quick run tries";
  const std::size_t found = findCapacity(search, [&](std::size_t players) {
    if (!bout.gather(players)) {
      fmt::print(stderr, "  {:<10} {:5} clients: not all got in\n", bout.contender().name, players);
      limit = "it seated no more";
      return Trial::failed;
    }
    const Readings readings = bout.measure(rig.window + 1s).readings;
    if (readings.keptUp(benchTickRate)) return Trial::passed;
    limit = readings.generatorStrained() ? "DOUBTFUL: the generator was short of time" : "its frames came late";
    return Trial::failed;
  });
  if (found == 0) throw std::runtime_error(bout.contender().name + " kept up with no players at all");
  notes.push_back(fmt::format("{} stopped at {}: {}", bout.contender().name, found, limit));
  guess = found;
  return static_cast<double>(found);
}

/// Well loaded is about two thirds of capacity.
std::size_t capacityGuess(std::size_t wellLoaded) { return inWholeRooms(1.45 * static_cast<double>(wellLoaded)); }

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
  std::size_t ours = capacityGuess(bench.ourPlayers);
  std::size_t theirs = capacityGuess(bench.theirPlayers);
  for (std::size_t run = 0; run < bench.rig.runs; ++run) {
    row.theirs.push_back(capacityOf(bench.rig, startColyseus(bench.rig), theirs, row.notes));
    row.ours.push_back(capacityOf(bench.rig, startRace(bench.rig), ours, row.notes));
  }
  bench.ourCapacities = row.ours;
  return {row};
}

Rows raceLateness(Bench& bench) {
  Row row{.measure = "% of ticks begun within 5 ms", .target = atLeast(99)};
  if (bench.ourCapacities.empty()) {
    std::size_t guess = capacityGuess(bench.ourPlayers);
    bench.ourCapacities = {capacityOf(bench.rig, startRace(bench.rig), guess, row.notes)};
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
