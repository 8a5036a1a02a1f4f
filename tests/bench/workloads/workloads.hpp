// The workloads, each of which gives some rows of the table.
#pragma once

#include <optional>
#include <vector>

#include "tests/bench/workloads/rig.hpp"
#include "tests/bench/workloads/table.hpp"

namespace gamekeeper::testing {

using Samples = std::vector<Sample>;

/// What several workloads need is measured once.
struct Bench {
  Rig rig;
  /// Where each server is thought to be well loaded by the race. Measuring corrects them.
  std::size_t ourPlayers = 2400;
  std::size_t theirPlayers = 800;
  Samples ourRaces;
  Samples theirRaces;
  /// Ours, with as many players as theirs.
  Samples ourEqualRaces;
  Figures ourCapacities;
};

/// Rooms of 8 players and 8 smart bots at 20 Hz, with modes running.
nlohmann::json raceGame(const Rig& rig);

Figures figuresOf(const Samples& samples, const std::function<double(const Sample&)>& figure);
/// A row of CPU per frame, with notes of the loads and of whatever casts doubt on it.
Row costRow(std::string measure, const Samples& ours, std::string rival, const Samples& theirs);

Rows raceCpu(Bench& bench);
Rows raceMemory(Bench& bench);
Rows raceCapacity(Bench& bench);
Rows raceLateness(Bench& bench);
Rows raceCompact(Bench& bench);
Rows checkpoints(Bench& bench);
Rows hunt(Bench& bench);
Rows audience(Bench& bench);
Rows churn(Bench& bench);
Rows cluster(Bench& bench);
Rows restore(Bench& bench);
Rows horde(Bench& bench);
Rows crowd(Bench& bench);
Rows paths(Bench& bench);
Rows simulation(Bench& bench);

}  // namespace gamekeeper::testing
