// A server pinned to one core, under a swarm on another, over loopback.
#pragma once

#include <nlohmann/json.hpp>

#include <memory>
#include <string>

#include "server/load/guest.hpp"
#include "server/load/swarm.hpp"
#include "tests/harness/process.hpp"

namespace gamekeeper::testing {

inline constexpr std::size_t raceSeats = 8;
inline constexpr double benchTickRate = 20;

struct Rig {
  /// Pins this process to the second core that it may use, and keeps the first for servers.
  void shareOutCores();
  Words onServerCore() const { return {"taskset", "-c", std::to_string(serverCore)}; }
  /// A count of clients: the full one, or in a quick run a tenth, in whole rooms.
  std::size_t scaled(std::size_t clients) const;

  /// One short run with few clients, to see that everything works.
  bool quick = false;
  std::size_t runs = 3;
  std::chrono::milliseconds window{3000};
  std::string track = GAMEKEEPER_ROOT "/server/games/race/heron-park.csv";
  std::size_t serverCore = 0;
};

/// A running server, and how to be its client.
struct Contender {
  std::string name;
  std::unique_ptr<Folder> files;
  std::unique_ptr<Process> process;
  std::uint16_t port = 0;
  Swarm::Casting casting;
  std::size_t joinsPerSecond = 2000;
  /// From the first arrivals until play is steady.
  std::chrono::milliseconds warmUp{2000};
  /// Only for Gamekeeper.
  std::unique_ptr<Outing> outing;
};

/// Serves one game, with default settings but for the limit on an address.
Contender startGamekeeper(const Rig& rig, const nlohmann::json& game, const Words& flags = {});
Endpoint loopbackAt(std::uint16_t port);

/// A Gamekeeper's /metrics at one moment.
class Scrape {
 public:
  explicit Scrape(const Contender& gamekeeper);
  /// By its name after `gamekeeper_`, with any labels.
  double operator[](const std::string& series) const;

 private:
  std::string text_;
};

struct Sample {
  Readings readings;
  /// The server's user and system time, over all its threads.
  double cpuSeconds = 0;
  /// The part of it that was not the busiest thread's.
  double sideThreadSeconds = 0;
  double residentKb = 0;
  double idleKb = 0;

  double clients() const { return static_cast<double>(readings.wanted); }
  double microsPerFrame() const { return 1e6 * cpuSeconds / static_cast<double>(readings.frames); }
  double busyShare() const { return cpuSeconds / readings.seconds; }
  bool wellLoaded() const { return busyShare() >= 0.4 && busyShare() <= 0.85; }
};

class Bout {
 public:
  Bout(const Rig& rig, Contender contender, Swarm::Habits habits = {});

  Contender& contender() { return contender_; }
  bool empty() const { return swarm_.size() == 0; }
  /// Brings the clients to this many and lets play settle. Returns whether they all got in.
  bool gather(std::size_t clients, std::chrono::seconds patience = std::chrono::seconds(15));
  /// The same, but throws if they did not.
  void mustGather(std::size_t clients);
  /// Throws if no frame came.
  Sample measure(std::chrono::milliseconds time);
  Sample measure() { return measure(rig_.window); }
  /// Moves `clients` until the server is between 40% and 85% busy, and measures there.
  Sample measureWellLoaded(std::size_t& clients);

 private:
  const Rig& rig_;
  Contender contender_;
  double idleKb_;
  Swarm swarm_;
  bool churns_;
};

/// The whole rooms that come nearest to this many clients.
std::size_t inWholeRooms(double clients);

}  // namespace gamekeeper::testing
