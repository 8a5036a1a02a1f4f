#include "tests/bench/workloads/rig.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <map>

#include "tests/harness/wire.hpp"

namespace gamekeeper::testing {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view benchReadToken = "the-benchmarks-read-token";

double cpuSecondsOf(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0)
    throw std::runtime_error("the server has ended");
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

std::map<std::string, double> threadSecondsOf(pid_t process) {
  std::map<std::string, double> seconds;
  for (const auto& thread : std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process))) {
    double nanoseconds = 0;
    std::ifstream(thread.path() / "schedstat") >> nanoseconds;
    seconds[thread.path()] = nanoseconds / 1e9;
  }
  return seconds;
}

double residentKbOf(pid_t process) {
  double pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> pages >> pages;
  return pages * static_cast<double>(getpagesize()) / 1024;
}

}  // namespace

std::size_t inWholeRooms(double clients) {
  return raceSeats * static_cast<std::size_t>(std::max(1L, std::lround(clients / raceSeats)));
}

void Rig::shareOutCores() {
  cpu_set_t set;
  sched_getaffinity(0, sizeof set, &set);
  std::vector<std::size_t> cores;
  for (std::size_t core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &set)) cores.push_back(core);
  }
  if (cores.size() < 2) throw std::runtime_error("the benchmark needs two cores");
  CPU_ZERO(&set);
  CPU_SET(cores[1], &set);
  sched_setaffinity(0, sizeof set, &set);
  serverCore = cores[0];
}

std::size_t Rig::scaled(std::size_t clients) const {
  return quick ? inWholeRooms(static_cast<double>(clients) / 10) : clients;
}

Endpoint loopbackAt(std::uint16_t port) { return findEndpoint(fmt::format("ws://127.0.0.1:{}", port)).value(); }

Contender startGamekeeper(const Rig& rig, const nlohmann::json& game, const Words& flags) {
  Contender server{.name = "Gamekeeper"};
  server.files = std::make_unique<Folder>(FileTexts{{"bench.json", game.dump()}});
  Words words{"serve",        *server.files / "bench.json", "--max-per-address", "0",
              "--read-token", std::string(benchReadToken)};
  words.insert(words.end(), flags.begin(), flags.end());
  if (std::ranges::count(flags, "--port") == 0) words.insert(words.end(), {"--port", "0"});
  server.process = std::make_unique<Process>(gamekeeperWith(words, rig.onServerCore()));
  server.port = awaitPort(*server.process);
  server.outing = std::make_unique<Outing>(loopbackAt(server.port), "bench");
  server.outing->topics = {"mode.*"};
  server.casting = [&outing = *server.outing](std::size_t number) { return makeGuest(outing, number); };
  return server;
}

Scrape::Scrape(const Contender& gamekeeper)
    : text_(httpExchange(gamekeeper.port,
                         fmt::format("GET /metrics HTTP/1.0\r\nAuthorization: Bearer {}\r\n\r\n", benchReadToken))
                .body) {}

double Scrape::operator[](const std::string& series) const {
  const std::string start = fmt::format("\ngamekeeper_{} ", series);
  const std::size_t at = text_.find(start);
  if (at == std::string::npos) throw std::runtime_error("/metrics has no " + series);
  return std::stod(text_.substr(at + start.size()));
}

Bout::Bout(const Rig& rig, Contender contender, Swarm::Habits habits)
    : rig_(rig),
      contender_(std::move(contender)),
      idleKb_(residentKbOf(contender_.process->id())),
      swarm_(contender_.casting, habits),
      churns_(habits.stay) {}

bool Bout::gather(std::size_t clients, std::chrono::seconds patience) {
  const std::size_t before = swarm_.size();
  const std::chrono::milliseconds ramp(1000 * (clients - std::min(clients, before)) / contender_.joinsPerSecond);
  const auto allIn = [&] { return churns_ || swarm_.seated() == clients; };
  swarm_.resize(clients, ramp);
  swarm_.play(ramp);
  swarm_.play(patience, allIn);
  if (!allIn()) return false;
  swarm_.play(before == 0 ? contender_.warmUp : 1500ms);
  return true;
}

void Bout::mustGather(std::size_t clients) {
  if (gather(clients)) return;
  std::string causes;
  for (const auto& [code, trouble] : swarm_.troubles().byCode())
    causes += fmt::format("; {}: {}", code, trouble.message);
  throw std::runtime_error(fmt::format("{} seated {} of {}{}", contender_.name, swarm_.seated(), clients, causes));
}

Sample Bout::measure(std::chrono::milliseconds time) {
  const pid_t server = contender_.process->id();
  auto threadsBefore = threadSecondsOf(server);
  swarm_.resetReadings();
  const double before = cpuSecondsOf(server);
  swarm_.play(time);
  Sample sample{.cpuSeconds = cpuSecondsOf(server) - before, .idleKb = idleKb_};
  sample.readings = swarm_.readings();
  sample.residentKb = residentKbOf(server);
  double busiest = 0;
  for (const auto& [thread, seconds] : threadSecondsOf(server)) {
    sample.sideThreadSeconds += seconds - threadsBefore[thread];
    busiest = std::max(busiest, seconds - threadsBefore[thread]);
  }
  sample.sideThreadSeconds -= busiest;

  const Readings& readings = sample.readings;
  if (readings.frames == 0) throw std::runtime_error(contender_.name + " sent no frames");
  fmt::print(stderr,
             "  {:<10} {:5} clients: {:5.1f} us and {:4.0f} bytes a frame, {:3.0f}% busy (generator {:2.0f}%); "
             "{:5.2f} frames/s at worst, p99 gap {:.0f} ms, {} errors\n",
             contender_.name, readings.wanted, sample.microsPerFrame(), readings.bytesPerFrame(),
             100 * sample.busyShare(), 100 * readings.perSecond(1) * readings.busySeconds, readings.worstFrameRate,
             readings.gaps.percentile(0.99), readings.errors);
  return sample;
}

Sample Bout::measureWellLoaded(std::size_t& clients) {
  constexpr double aim = 0.65;
  for (int tries = 1;; ++tries) {
    if (swarm_.size() != clients && !gather(clients)) {
      // A busy server refuses rooms.
      clients = inWholeRooms(0.7 * static_cast<double>(swarm_.seated()));
      mustGather(clients);
    }
    const Sample sample = measure();
    if (rig_.quick || sample.wellLoaded() || tries == 3) return sample;
    clients = inWholeRooms(sample.clients() * std::min(aim / sample.busyShare(), 2.0));
  }
}

}  // namespace gamekeeper::testing
