// Many seeded matches of bots: a few by default, and the full counts with GAMEKEEPER_LONG set.
#include <gtest/gtest.h>

#include <filesystem>
#include <map>

#include "tests/sim/rail/tracks.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

enum class Layout : std::uint8_t { bundled, network, sidings, branches, open, lattice, ladder, theta, eight };
constexpr auto namesOf(Layout /*tag*/) {
  return words("bundled", "network", "sidings", "branches", "open", "lattice", "ladder", "theta", "eight");
}

std::size_t tilesIn(const TrackRows& rows) {
  const auto map = readMapRows(rows);
  return map ? map->grid.count(Terrain::floor) : 0;
}

/// A game file's `map`. From `network` to `branches` there are ever fewer loops and more dead ends.
Json trackOf(Layout layout, Random& random) {
  if (layout == Layout::bundled) return std::filesystem::absolute("server/games/rail/yard.txt").string();
  while (true) {
    const int side = 4 + static_cast<int>(random.below(4));
    TrackRows rows;
    switch (layout) {
      case Layout::network: rows = withFewSidings(generatedLines(random, side + 1, 0.75), random, 0.3); break;
      case Layout::sidings: rows = generatedLines(random, side, 0.75); break;
      case Layout::branches: rows = generatedLines(random, side, 0.55); break;
      case Layout::lattice: rows = generatedLattice(random, side - 1, 3); break;
      case Layout::ladder: rows = generatedLattice(random, side - 1, 1); break;
      case Layout::theta: rows = generatedLattice(random, 2, 1); break;
      case Layout::eight: rows = generatedEight(random); break;
      default: rows = generatedScatter(random, 3 * side);
    }
    if (tilesIn(rows) >= (layout <= Layout::open ? 30U : 20U)) return rows;
  }
}

/// The share of duels that `better` wins. Each track and seed is played twice, with the starting places swapped.
double winShare(Layout layout, Difficulty better, Difficulty worse, int matches) {
  int wins = 0;
  for (int number = 0; number < matches; ++number) {
    const auto seed = static_cast<std::uint64_t>(number / 2);
    Random random(seed);
    Json bots = {{{"difficulty", nameOf(better)}}, {{"difficulty", nameOf(worse)}}};
    if (number % 2 == 1) std::swap(bots[0], bots[1]);
    const auto match = matchOf(gameFrom({{"rules", "rail"}, {"map", trackOf(layout, random)}, {"bots", bots}}), seed);
    match->startWithBots();
    while (match->stage().phase != Phase::finished) match->step();
    const auto standings = match->rules().standings();
    wins += match->stage().world[standings[0].entity].difficulty == better && standings[1].place == 2 ? 1 : 0;
  }
  fmt::print("{}: {} beats {} in {} of {}\n", nameOf(layout), nameOf(better), nameOf(worse), wins, matches);
  return static_cast<double>(wins) / matches;
}

/// Says what is wrong with one carriage's movement, tick by tick.
class Inspector {
 public:
  explicit Inspector(Vec2 start) : last_(start), anchor_(start) {}

  std::optional<std::string> faultIn(const Entity& carriage, const Grid& grid) {
    const Vec2 at = carriage.position;
    const Vec2 moved = at - std::exchange(last_, at);
    const Cell low{static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
    const Cell high{static_cast<int>(std::ceil(at.x)), static_cast<int>(std::ceil(at.y))};
    if (manhattan(low, high) > 1 || !grid.isOpen(low) || !grid.isOpen(high)) return "left the track";
    if (std::abs(moved.x) + std::abs(moved.y) > tilesPerTick + 1e-9) return "went above the top speed";
    if (length(at - anchor_) > 2) {
      anchor_ = at;
      ticksNearAnchor_ = 0;
    }
    if (++ticksNearAnchor_ > mostTicksInOnePlace) return "is stuck, or goes to and fro";
    return std::nullopt;
  }

 private:
  static constexpr double tilesPerTick = 0.2;
  /// A carriage can be shut in a siding for a while by others that come for the same token.
  static constexpr int mostTicksInOnePlace = 20 * 20;

  Vec2 last_;
  Vec2 anchor_;
  int ticksNearAnchor_ = 0;
};

void expectCleanRound(std::uint64_t seed) {
  Random random(seed);
  const Json map = trackOf(static_cast<Layout>(1 + seed % (allNames<Layout>.size() - 1)), random);
  const Grid grid = readMapRows(map.get<TrackRows>()).value().grid;
  Json bots = Json::array();
  for (std::size_t count = 1 + random.below(4); count > 0; --count) {
    bots.push_back({{"difficulty", allNames<Difficulty>[random.below(3)]}});
  }
  const auto match = matchOf(gameFrom({{"rules", "rail"}, {"map", map}, {"bots", bots}}), seed);
  match->startWithBots();
  const World& world = match->stage().world;
  std::map<EntityId, Inspector> inspectors;
  for (const Standing& each : match->rules().standings()) inspectors.emplace(each.entity, world[each.entity].position);
  while (match->stage().phase != Phase::finished) {
    match->step();
    for (auto& [entity, inspector] : inspectors) {
      const auto fault = inspector.faultIn(world[entity], grid);
      ASSERT_FALSE(fault) << "with seed " << seed << ", a bot " << *fault << " at tick " << match->stage().tick;
    }
  }
  EXPECT_EQ(stateFor(*match)["results"][0]["tokens"], 5) << "with seed " << seed << ", time ran out";
}

}  // namespace

TEST(RailBots, EachDifficultyBeatsTheOneBelow) {
  // Twenty matches cannot tell 75% from 80%, so the short run asks only for a clear lead.
  const int matches = runsLong() ? 200 : 20;
  const double least = runsLong() ? 0.75 : 0.6;
  for (const Layout layout : {Layout::bundled, Layout::network, Layout::sidings, Layout::branches, Layout::open,
                              Layout::lattice, Layout::ladder, Layout::theta}) {
    if (!runsLong() && layout > Layout::network) break;
    EXPECT_GE(winShare(layout, Difficulty::smart, Difficulty::normal, matches), least);
    EXPECT_GE(winShare(layout, Difficulty::normal, Difficulty::dumb, matches), least);
  }
}

TEST(RailBots, EachDifficultyStillLeadsWhereThereIsOneJunction) {
  if (!runsLong()) GTEST_SKIP() << "set GAMEKEEPER_LONG";
  EXPECT_GT(winShare(Layout::eight, Difficulty::smart, Difficulty::normal, 200), 0.6);
  EXPECT_GT(winShare(Layout::eight, Difficulty::normal, Difficulty::dumb, 200), 0.6);
}

TEST(RailBots, NoneIsStuckOscillatesOrLeavesAGeneratedTrack) {
  for (std::uint64_t seed = 0; seed < (runsLong() ? 1000 : 16); ++seed) expectCleanRound(seed);
}

TEST(RailBots, TheBundledGameIsWonOnTokens) {
  const auto match = matchOf(bundledGame("rail"));
  match->startWithBots();
  EXPECT_FALSE(withTopic(stepUntil(*match, Phase::finished), "mode.started").empty());
  EXPECT_EQ(stateFor(*match)["results"][0]["tokens"], 5);
}

}  // namespace gamekeeper::testing
