// The race workload: rooms of 8 players and 8 bots at 20 Hz both ways, with modes and standings live. The server is
// pinned to one core and the players, who really drive, to another. All of it is on loopback.
#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <fstream>
#include <numeric>
#include <thread>

#include "server/machine.hpp"
#include "tests/harness/pilot.hpp"
#include "tests/harness/process.hpp"
#include "tests/harness/wire.hpp"

namespace gamekeeper::testing {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto period = 50ms;
/// Players send at this many points in the period, apart from when their frames come.
constexpr std::size_t sendingSlots = 25;

Json workload(const std::string& track) {
  Json game = R"({"rules": "race", "tickRate": 20, "seats": 8, "bots": 8, "difficulty": "smart", "laps": 50, "modes": [
    {"id": "double-score", "duration": 3, "cooldown": 2, "every": 6, "effects": {"score": 2}},
    {"id": "rain", "duration": 4, "every": 10, "effects": {"grip": 0.9}}]})"_json;
  game["map"] = std::filesystem::absolute(track);
  return game;
}

struct Racer {
  Descriptor socket;
  std::string unread;
  /// `"7":{`, with which its car's changes start.
  std::string carKey;
  CarView car;
  std::size_t near = Pilot::unplaced;
  int seq = 0;
  int frames = 0;
  Clock::time_point lastFrame;
};

/// Parsing whole frames would make the players slower than the server, so each only picks out its own car.
void noteCar(Racer& racer, std::string_view frame) {
  const std::size_t start = frame.find(racer.carKey, frame.find(R"("entities":{)"));
  if (start == std::string_view::npos) return;
  const std::string_view car = frame.substr(start, frame.find('}', start) - start);
  const auto read = [&](std::string_view key, double& value) {
    if (const std::size_t at = car.find(key); at != std::string_view::npos)
      std::from_chars(&car[at + key.size()], car.end(), value);
  };
  read(R"("x":)", racer.car.position.x);
  read(R"("y":)", racer.car.position.y);
  read(R"("heading":)", racer.car.heading);
  read(R"("speed":)", racer.car.speed);
}

class Crowd {
 public:
  Crowd(std::uint16_t port, std::size_t players) : racers_(players) {
    for (Racer& racer : racers_) {
      racer.socket = connectTo(port);
      shakeHands(racer.socket.get());
      sendAll(racer.socket.get(), clientFrame(Opcode::text, R"({"type":"join","game":"race","subscribe":["mode.*"]})"));
      epoll_event event{.events = EPOLLIN, .data = {.ptr = &racer}};
      epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, racer.socket.get(), &event);
      if (Clock::now() >= nextSlot_) turn();
    }
  }

  /// Plays for a time, counting from zero.
  void play(Clock::duration time) {
    for (Racer& racer : racers_) racer.frames = 0;
    gapsMs.clear();
    bytes = 0;
    for (const auto end = Clock::now() + time; Clock::now() < end; turn()) std::this_thread::sleep_until(nextSlot_);
  }

  const std::vector<Racer>& racers() const { return racers_; }

  std::vector<float> gapsMs;
  std::size_t bytes = 0;

 private:
  void turn() {
    const int ready = epoll_wait(epoll_.get(), events_.data(), static_cast<int>(events_.size()), 0);
    for (const epoll_event& event : std::span(events_).first(static_cast<std::size_t>(std::max(ready, 0)))) {
      receive(*static_cast<Racer*>(event.data.ptr));
    }
    for (std::size_t index = slot_++ % sendingSlots; index < racers_.size(); index += sendingSlots)
      steer(racers_[index]);
    nextSlot_ += std::chrono::microseconds(period) / sendingSlots;
  }

  void receive(Racer& racer) {
    const ssize_t count = recv(racer.socket.get(), buffer_.data(), buffer_.size(), MSG_DONTWAIT);
    if (count <= 0) throw std::runtime_error("the server closed a connection");
    racer.unread.append(buffer_.data(), static_cast<std::size_t>(count));
    std::string_view rest = racer.unread;
    while (const auto frame = takeFrame(rest)) {
      if (frame->opcode == Opcode::text) read(racer, frame->payload);
    }
    racer.unread.erase(0, racer.unread.size() - rest.size());
  }

  void read(Racer& racer, std::string_view message) {
    if (message.starts_with(R"({"type":"tick")")) {
      const auto now = Clock::now();
      gapsMs.push_back(std::chrono::duration<float, std::milli>(now - std::exchange(racer.lastFrame, now)).count());
      ++racer.frames;
      bytes += message.size();
    } else if (message.starts_with(R"({"type":"snapshot")")) {
      const std::string_view you = message.substr(message.rfind(R"("you":{)") + 6);
      racer.carKey = Json::parse(you.substr(0, you.size() - 2)).at("entity").dump() + ":{";
    } else if (message.starts_with(R"({"type":"error")")) {
      throw std::runtime_error(std::string(message));
    } else if (!pilot_ && &racer == racers_.data() && first_.take(message) && !first_.world.is_null()) {
      pilot_.emplace(first_.world);
    }
    if (!racer.carKey.empty()) noteCar(racer, message);
  }

  void steer(Racer& racer) {
    if (!pilot_ || racer.carKey.empty()) return;
    const Input input = pilot_->drive(racer.car, racer.near);
    sendAll(racer.socket.get(),
            clientFrame(Opcode::text,
                        fmt::format(R"({{"type":"input","seq":{},"throttle":{:.2f},"brake":{:.2f},"steer":{:.3f}}})",
                                    ++racer.seq, input.throttle, input.brake, input.steer)));
  }

  std::vector<Racer> racers_;
  Descriptor epoll_{epoll_create1(EPOLL_CLOEXEC)};
  std::vector<epoll_event> events_{4096};
  std::vector<char> buffer_ = std::vector<char>(65'536);
  Mirror first_;
  std::optional<Pilot> pilot_;
  std::size_t slot_ = 0;
  Clock::time_point nextSlot_ = Clock::now();
};

/// User and system time together.
double cpuSeconds(pid_t process) {
  clockid_t clock{};
  timespec time{};
  clock_getcpuclockid(process, &clock);
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double residentKb(pid_t process) {
  double pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> pages >> pages;
  return pages * static_cast<double>(getpagesize()) / 1024;
}

/// Pins this process to the second core that it may use, and gives the first.
std::size_t shareOutCores() {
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
  return cores[0];
}

bool measure(std::size_t players, int seconds, const std::string& track) {
  raiseDescriptorLimit();
  const Folder folder({{"race.json", workload(track).dump()}});
  Process server(gamekeeperWith({"serve", "--port", "0", "--max-per-address", "0", folder / "race.json"},
                                {"taskset", "-c", std::to_string(shareOutCores())}));
  const std::uint16_t port = awaitPort(server);
  const double idleKb = residentKb(server.id());
  Crowd crowd(port, players);
  // Past the countdown, until the cars are under way.
  crowd.play(8s);

  const double serverBefore = cpuSeconds(server.id());
  const double ownBefore = cpuSeconds(getpid());
  crowd.play(std::chrono::seconds(seconds));
  const double serverCpu = cpuSeconds(server.id()) - serverBefore;
  const double ownCpu = cpuSeconds(getpid()) - ownBefore;
  const double loadedKb = residentKb(server.id());

  const auto frames = static_cast<double>(crowd.gapsMs.size());
  const auto count = static_cast<double>(players);
  const double worstRate =
      std::ranges::min_element(crowd.racers(), {}, &Racer::frames)->frames / static_cast<double>(seconds);
  const auto moving = std::ranges::count_if(crowd.racers(), [](const Racer& racer) { return racer.car.speed > 1; });
  std::ranges::sort(crowd.gapsMs);
  fmt::print("players                  {} ({} driving at the end)\n", players, moving);
  fmt::print("frames a second          {:.2f} mean, {:.2f} for the worst player\n", frames / count / seconds,
             worstRate);
  fmt::print("gap between frames       {:.1f} ms at the 99th percentile\n",
             crowd.gapsMs.at(crowd.gapsMs.size() * 99 / 100));
  fmt::print("server CPU per frame     {:.2f} us\n", serverCpu / frames * 1e6);
  fmt::print("bytes per frame          {:.0f}\n", static_cast<double>(crowd.bytes) / frames);
  fmt::print("memory per player        {:.1f} KB resident, {:.1f} KB above the idle server\n", loadedKb / count,
             (loadedKb - idleKb) / count);
  fmt::print("load on each core        server {:.0f}%, players {:.0f}%\n", serverCpu / seconds * 100,
             ownCpu / seconds * 100);
  return worstRate >= 19.5;
}

}  // namespace
}  // namespace gamekeeper::testing

int main(int argc, char** argv) try {
  std::size_t players = 2000;
  int seconds = 20;
  std::string track = GAMEKEEPER_BUNDLED_TRACK;
  CLI::App app("The race workload on one server core. It fails unless every player gets 19.5 frames a second.");
  app.add_option("--players", players)->check(CLI::Range(1, 20'000))->capture_default_str();
  app.add_option("--seconds", seconds, "How long to measure")->check(CLI::Range(1, 600))->capture_default_str();
  app.add_option("--track", track, "A track file (default: the bundled one)")->check(CLI::ExistingFile);
  CLI11_PARSE(app, argc, argv);
  return gamekeeper::testing::measure(players, seconds, track) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "race_load: %s\n", error.what());
  return 1;
}
