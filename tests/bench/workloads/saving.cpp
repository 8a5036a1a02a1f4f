// What it costs that rooms outlive the process: checkpoints, cluster mode, and restoring.
#include <fmt/core.h>

#include <fstream>
#include <sstream>
#include <thread>

#include "server/machine.hpp"
#include "sim/core/archive.hpp"
#include "tests/bench/workloads/workloads.hpp"
#include "tests/harness/ports.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

using namespace std::chrono_literals;

/// Saves as many races in turn as the server holds, stepping them all between, so that the caches are as cold.
double secondsToEncodeAByte(const Rig& rig, std::size_t rooms) {
  nlohmann::json file = raceGame(rig);
  const std::string name = std::filesystem::path(rig.track).filename();
  file["map"] = name;
  file["bots"] = 2 * raceSeats;
  std::ostringstream track;
  track << std::ifstream(rig.track).rdbuf();
  const GamePtr game = gameFrom(file, {{name, track.str()}});
  std::vector<std::unique_ptr<Match>> matches(rooms);
  for (auto& match : matches) (match = matchOf(game))->startWithBots();

  double seconds = 0;
  std::size_t bytes = 0;
  for (std::size_t pass = 0, lastSize = 0; pass < 10; ++pass) {
    for (int tick = 0; tick < benchTickRate; ++tick) {
      for (const auto& match : matches) match->step();
    }
    const double before = processorSeconds();
    for (const auto& match : matches) {
      std::string state;
      state.reserve(lastSize + lastSize / 8);
      Archive archive(state);
      archive(*match);
      bytes += lastSize = state.size();
    }
    seconds += processorSeconds() - before;
  }
  return seconds / static_cast<double>(bytes);
}

}  // namespace

Rows checkpoints(Bench& bench) {
  const Rig& rig = bench.rig;
  const double secondsPerByte = secondsToEncodeAByte(rig, bench.ourPlayers / raceSeats);
  Bout bout(rig, startGamekeeper(rig, raceGame(rig)));
  bout.measureWellLoaded(bench.ourPlayers);
  Rows rows{{.measure = "% added to the race's CPU", .target = atMost(5)},
            {.measure = "of which the store's thread"},
            {.measure = "of which encoding"}};
  for (std::size_t run = 0; run < rig.runs; ++run) {
    const Scrape before(bout.contender());
    const Sample sample = bout.measure();
    const double bytes = Scrape(bout.contender())["checkpoint_bytes_total"] - before["checkpoint_bytes_total"];
    const double encoding = bytes * secondsPerByte;
    const double rest = sample.cpuSeconds - sample.sideThreadSeconds - encoding;
    rows[0].ours.push_back(100 * (sample.sideThreadSeconds + encoding) / rest);
    rows[1].ours.push_back(100 * sample.sideThreadSeconds / rest);
    rows[2].ours.push_back(100 * encoding / rest);
  }
  return rows;
}

Rows cluster(Bench& bench) {
  const Rig& rig = bench.rig;
  Samples clustered;
  Samples single;
  while (clustered.size() < rig.runs) {
    single.push_back(Bout(rig, startGamekeeper(rig, raceGame(rig))).measureWellLoaded(bench.ourPlayers));
    // It inherits the generator's core.
    const std::string redisPort = std::to_string(freePort());
    Process redis({"redis-server", "--bind", "127.0.0.1", "--port", redisPort, "--save", ""});
    redis.awaitOutput("Ready to accept connections");
    const std::string port = std::to_string(freePort());
    const Words flags{
        "--port", port, "--redis", "redis://127.0.0.1:" + redisPort, "--public-url", "ws://127.0.0.1:" + port};
    Bout bout(rig, startGamekeeper(rig, raceGame(rig), flags));
    bout.mustGather(bench.ourPlayers);
    clustered.push_back(bout.measure());
  }
  Row row = costRow("us of CPU per frame", clustered, "single", single);
  row.target = atMost(1.1);
  return {row};
}

Rows restore(Bench& bench) {
  const Rig& rig = bench.rig;
  const std::size_t rooms = rig.scaled(1000);
  // Eight players in each of these rooms would be more than one core can serve, so bots drive the other cars.
  nlohmann::json game = raceGame(rig);
  game["seats"] = 1;
  game["bots"] = 2 * raceSeats - 1;
  const Folder folder;
  {
    Bout bout(rig, startGamekeeper(rig, game, {"--data", folder / "crashed"}));
    bout.mustGather(rooms);
    bout.contender().process.reset();
  }
  Row row{.measure = fmt::format("seconds from start to {} races", rooms), .target = atMost(2)};
  for (std::size_t run = 0; run < rig.runs; ++run) {
    const std::string data = folder / std::to_string(run);
    std::filesystem::copy(folder / "crashed", data, std::filesystem::copy_options::recursive);
    const Time began = Clock::now();
    const Contender server = startGamekeeper(rig, game, {"--data", data});
    while (Scrape(server)["rooms"] < static_cast<double>(rooms)) {
      if (Clock::now() > began + 30s) throw std::runtime_error("not every room came back");
      std::this_thread::sleep_for(10ms);
    }
    row.ours.push_back(std::chrono::duration<double>(Clock::now() - began).count());
  }
  return {row};
}

}  // namespace gamekeeper::testing
