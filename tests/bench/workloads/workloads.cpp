#include "tests/bench/workloads/workloads.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gamekeeper::testing {
namespace {

std::string loadOf(const std::string& name, const Samples& samples) {
  const auto any = [&](auto test) { return std::ranges::any_of(samples, test); };
  std::string load =
      fmt::format("{} had {:.0f} clients and was {:.0f}% busy", name, median(figuresOf(samples, &Sample::clients)),
                  100 * median(figuresOf(samples, &Sample::busyShare)));
  if (any([](const Sample& sample) { return sample.readings.generatorStrained(); }))
    load += " (DOUBTFUL: the generator was short of time)";
  if (any([](const Sample& sample) { return sample.readings.errors > 0; })) load += " (DOUBTFUL: clients met errors)";
  return load;
}

}  // namespace

nlohmann::json raceGame(const Rig& rig) {
  // A full room leaves its lobby at once, so with no countdown the cars are under way after the warm-up.
  auto game = R"({"rules": "race", "tickRate": 20, "seats": 8, "bots": 8, "difficulty": "smart", "laps": 50,
    "countdownSeconds": 0, "modes": [
    {"id": "double-score", "duration": 3, "cooldown": 2, "every": 6, "effects": {"score": 2}},
    {"id": "rain", "duration": 4, "every": 10, "effects": {"grip": 0.9}}]})"_json;
  game["map"] = std::filesystem::absolute(rig.track);
  return game;
}

Figures figuresOf(const Samples& samples, const std::function<double(const Sample&)>& figure) {
  Figures figures(samples.size());
  std::ranges::transform(samples, figures.begin(), figure);
  return figures;
}

Row costRow(std::string measure, const Samples& ours, std::string rival, const Samples& theirs) {
  Row row{std::move(measure), figuresOf(ours, &Sample::microsPerFrame), std::move(rival),
          figuresOf(theirs, &Sample::microsPerFrame)};
  row.notes.push_back(fmt::format("{}; {}", loadOf("Gamekeeper", ours), loadOf(row.rival, theirs)));
  return row;
}

}  // namespace gamekeeper::testing
