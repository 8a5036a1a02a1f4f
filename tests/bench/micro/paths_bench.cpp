// Path queries beside a tidy A* on the Moving AI scenarios, and the time to prepare large maps.
#include <benchmark/benchmark.h>

#include <cmath>

#include "sim/content/files.hpp"
#include "tests/bench/micro/cpu_time.hpp"
#include "tests/sim/nav/published.hpp"
#include "tests/sim/nav/scenes.hpp"

namespace gamekeeper::testing {
namespace {

/// Octile heuristic, binary heap, whole-number costs, ties to the node nearer the goal, legal steps worked out in
/// advance, and no clearing or allocation between queries.
class TidyAStar {
 public:
  explicit TidyAStar(const Grid& grid) : grid_(grid), visits_(grid.size()) {
    for (std::size_t index = 0; index < grid.size(); ++index) {
      const Cell from = grid.cellOf(index);
      for (std::size_t step = 0; step < kingSteps.size(); ++step) {
        const Cell to = from + kingSteps[step];
        if (grid.isOpen(to) && grid.isOpen({from.column, to.row}) && grid.isOpen({to.column, from.row})) {
          visits_[index].legalSteps |= static_cast<std::uint8_t>(1U << step);
        }
      }
    }
  }

  void findPath(Cell start, Cell goal, std::vector<Cell>& cells) {
    ++query_;
    heap_.clear();
    reach(start, 0, 0, goal);
    while (!heap_.empty() && heap_.front().cell != goal) {
      std::ranges::pop_heap(heap_, std::greater{}, &Entry::key);
      const Cell cell = heap_.back().cell;
      heap_.pop_back();
      Visit& visit = visits_[grid_.indexOf(cell)];
      if (std::exchange(visit.closed, true)) continue;
      for (unsigned steps = visit.legalSteps; steps != 0; steps &= steps - 1) {
        const auto step = static_cast<std::uint8_t>(std::countr_zero(steps));
        reach(cell + kingSteps[step], visit.cost + (step < 4 ? straight : diagonal), step, goal);
      }
    }
    cells.clear();
    if (heap_.empty()) return;
    for (Cell at = goal; at != start; at = at - kingSteps[visits_[grid_.indexOf(at)].step]) cells.push_back(at);
    cells.push_back(start);
    std::ranges::reverse(cells);
  }

 private:
  static constexpr std::uint32_t straight = 13'860;
  static constexpr std::uint32_t diagonal = 19'601;

  struct Visit {
    std::uint32_t query = 0;
    std::uint32_t cost = 0;
    std::uint8_t step = 0;
    std::uint8_t legalSteps = 0;
    bool closed = false;
  };
  struct Entry {
    std::uint64_t key = 0;
    Cell cell;
  };

  void reach(Cell cell, std::uint32_t cost, std::uint8_t step, Cell goal) {
    Visit& visit = visits_[grid_.indexOf(cell)];
    if (visit.query == query_ && visit.cost <= cost) return;
    visit = {query_, cost, step, visit.legalSteps};
    const auto far = static_cast<std::uint64_t>(chebyshev(cell, goal));
    const auto near = static_cast<std::uint64_t>(manhattan(cell, goal)) - far;
    const std::uint64_t estimate = far * straight + near * (diagonal - straight);
    heap_.push_back({(cost + estimate) << 32 | estimate, cell});
    std::ranges::push_heap(heap_, std::greater{}, &Entry::key);
  }

  const Grid& grid_;
  std::vector<Visit> visits_;
  std::vector<Entry> heap_;
  std::uint32_t query_ = 0;
};

/// The mean over whole passes, for a tenth of a second at least.
double microsecondsEach(const std::vector<Trip>& trips, auto query) {
  for (std::size_t passes = 1;; passes *= 2) {
    const double seconds = cpuSecondsFor([&] {
      for (std::size_t pass = 0; pass < passes; ++pass) std::ranges::for_each(trips, query);
    });
    if (seconds >= 0.1) return 1e6 * seconds / static_cast<double>(passes * trips.size());
  }
}

/// Both list every cell of the path. The argument says to take every so many rows.
void pathsAgainstAStar(benchmark::State& state) {
  for ([[maybe_unused]] auto once : state) {
    double product = 1;
    for (const PublishedMap& each : publishedMaps) {
      const auto published = loadPublished(each);
      if (!published) {
        state.SkipWithError("GAMEKEEPER_TEST_DATA is not set");
        return;
      }
      std::vector<Trip> trips;
      for (std::size_t row = 0; row < published->trips.size(); row += static_cast<std::size_t>(state.range(0))) {
        trips.push_back(published->trips[row]);
      }
      std::optional<NavMap> map;
      const double preparing = cpuSecondsFor([&] { map.emplace(published->grid); });
      const Ground ground(*map);
      Path path;
      std::vector<Cell> cells;
      const double ours = microsecondsEach(trips, [&](const Trip& trip) {
        ground.findPath(trip.start, trip.goal, path);
        path.listCells(cells);
      });
      TidyAStar aStar(published->grid);
      const double theirs =
          microsecondsEach(trips, [&](const Trip& trip) { aStar.findPath(trip.start, trip.goal, cells); });
      fmt::print("{:<24} prepared in {:6.1f} ms; A* {:8.1f} us, ours {:5.2f} us: {:6.1f} times\n", each.map,
                 1e3 * preparing, theirs, ours, theirs / ours);
      product *= theirs / ours;
    }
    state.counters["geometricMean"] = std::pow(product, 1.0 / publishedMaps.size());
  }
}
BENCHMARK(pathsAgainstAStar)->ArgName("every")->Arg(1)->Arg(10)->Iterations(1)->Unit(benchmark::kSecond);

/// The time is that of preparing a square map on which so many cells in a thousand are wall.
void prepareNoisyMap(benchmark::State& state) {
  Random random(1);
  const auto side = static_cast<int>(state.range(0));
  const Grid grid = readMapRows(noisyRows(random, side, side, static_cast<double>(state.range(1)) / 1000, 0))->grid;
  std::optional<NavMap> map;
  for ([[maybe_unused]] auto once : state) map.emplace(grid);

  const Ground ground(*map);
  std::vector<Trip> trips(side > 1024 ? 10 : 200);
  for (Trip& trip : trips) trip = {anyOpenCell(random, ground), anyOpenCell(random, ground)};
  Path path;
  state.counters["queryUs"] =
      microsecondsEach(trips, [&](const Trip& trip) { ground.findPath(trip.start, trip.goal, path); });
}
BENCHMARK(prepareNoisyMap)
    ->ArgNames({"side", "walls"})
    ->ArgsProduct({{512, 4096}, {0, 1, 10, 100, 300}})
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gamekeeper::testing
