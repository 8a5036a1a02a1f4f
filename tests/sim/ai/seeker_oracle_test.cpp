#include "sim/core/archive.hpp"
#include "tests/support/grids.hpp"
#include "tests/support/plain_seeker.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

/// Quarries that wander in and out of view, and lures that come and go, often where they cannot be reached.
class Commotion {
 public:
  Commotion(const Grid& grid, std::uint64_t seed) : grid_(grid), random_(seed), restlessness_(random_.between(0, 0.4)) {
    for (std::uint32_t number = 1; number <= 3; ++number)
      quarries_.push_back({{number, number}, anyCell(grid, random_)});
  }

  void stir(SeekerSituation& given) {
    visible_.clear();
    if (random_.chance(0.08)) showing_ = !showing_;
    for (Quarry& quarry : quarries_) {
      const Cell next = neighbour(quarry.cell, allDirections[random_.below(4)]);
      if (random_.chance(restlessness_) && grid_.contains(next)) quarry.cell = next;
      if (showing_ && chebyshev(quarry.cell, given.cell) <= 4) visible_.push_back(quarry);
    }
    if (random_.chance(0.06)) lures_.push_back(anyCell(grid_, random_));
    if (random_.chance(0.05) && !lures_.empty()) lures_.erase(lures_.begin());
    if (random_.chance(0.02)) inactive_ = quarries_[random_.below(quarries_.size())].id;
    given.visible = visible_;
    given.lures = lures_;
    given.isActive = [this](std::optional<EntityId> id) { return id != inactive_; };
    given.nowMs += 100;
  }

 private:
  const Grid& grid_;
  Random random_;
  double restlessness_;
  bool showing_ = false;
  EntityId inactive_;
  std::vector<Quarry> quarries_;
  std::vector<Quarry> visible_;
  std::vector<Cell> lures_;
};

TEST(SeekerOracle, EveryStepAndSightingMatchesAPlainBreadthFirstSeeker) {
  std::set<SeekerStage> stagesMet;
  checkProperty(120, [&](std::uint64_t seed) {
    Random random(seed);
    const auto side = static_cast<int>(4 + random.below(8));
    const Grid grid = strewnGrid(side + 1, side, random.between(0, 0.4), seed);
    const Walkability rule = random.chance(0.3) ? Walkability::allExcept({Terrain::wall}) : Walkability{};
    const Board board(grid, rule);
    SeekerSituation given{.cell = anyFloor(grid, random), .difficulty = static_cast<Difficulty>(seed % 3)};
    given.pauseOnOverlapMs = random.chance(0.5) ? 250 : 0;
    Commotion commotion(grid, seed + 1);
    SeekerMemory memory;
    PlainSeeker plain(grid, rule);
    for (int call = 0; call < 120; ++call) {
      commotion.stir(given);
      given.legal = board.exits(given.cell);
      if (random.chance(0.2)) given.legal->remove(allDirections[random.below(4)]);
      Random same = random;
      given.random = &same;
      const SeekerStep expected = plain.step(given);
      given.random = &random;
      const SeekerStep step = seek(board, given, memory);

      RC_LOG() << "call " << call << " on " << given.cell << ": " << nameOf(step.stage) << '\n';
      RC_ASSERT(step.stage == expected.stage);
      RC_ASSERT(step.direction == expected.direction);
      RC_ASSERT(memory.lastSeen == (plain.sighting ? std::optional(plain.sighting->cell) : std::nullopt));
      RC_ASSERT(std::tie(memory.ttl, memory.heading, memory.investigating) ==
                std::tie(plain.ttl, plain.heading, plain.investigating));
      stagesMet.insert(step.stage);
      if (step.direction) given.cell = neighbour(given.cell, *step.direction);
      if (call % 25 != 0) continue;
      const std::string bytes = save(std::exchange(memory, {}));
      RC_ASSERT(restore(memory, bytes).has_value());
    }
  });
  EXPECT_EQ(stagesMet.size(), allNames<SeekerStage>.size());
}

TEST(SeekerOracle, StillQuarriesAndLuresNeverKeepASmartSeekerFromCoveringItsRegion) {
  checkProperty(60, [](std::uint64_t seed) {
    Random random(seed);
    const Grid grid = strewnGrid(10, 8, 0.3, seed);
    const Board board(grid);
    const Cell start = anyFloor(grid, random);
    const std::vector<Quarry> visible{{{1, 0}, anyCell(grid, random)}, {{2, 1}, anyCell(grid, random)}};
    const std::vector<Cell> lures{anyCell(grid, random), anyCell(grid, random)};
    SeekerSituation given{.cell = start, .difficulty = Difficulty::smart, .visible = visible, .lures = lures};
    SeekerMemory memory;
    std::vector<Cell> unvisited = board.regions().cellsOf(board.regions().of(start));
    for (int call = 0; call < 1000 && !unvisited.empty(); ++call) {
      std::erase(unvisited, given.cell);
      if (const auto step = seek(board, given, memory).direction) given.cell = neighbour(given.cell, *step);
    }
    RC_ASSERT(unvisited.empty());
  });
}

}  // namespace
}  // namespace gamekeeper::testing
