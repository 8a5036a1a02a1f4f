#include "sim/rail/landmarks.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/random.hpp"

namespace gamekeeper {
namespace {

constexpr int largestCost = 0xffff;

}  // namespace

// The largest tracks get fewer landmarks, which keeps the tables within 32 MiB.
Landmarks::Landmarks(const Track& track, const CarriageModel& model)
    : blocksEach_(std::min<std::size_t>(mostTrackTiles / track.size(), 4)),
      own_(measure({track, crashCostOf(model), TurnBack::anywhereItCan})),
      rivals_(measure({track, crashCostOf(model), TurnBack::atDeadEnds})) {}

std::vector<Landmarks::Block> Landmarks::measure(Routes routes) const {
  constexpr std::size_t blockSize = std::tuple_size_v<Block>;
  const std::size_t tiles = routes.track().size();
  const std::size_t count = blocksEach_ * blockSize;
  std::vector<Block> table(tiles * 4 * blocksEach_);
  Random random;
  for (std::size_t landmark = 0; landmark < count; ++landmark) {
    // One from each equal run of tiles. Its place in the run is random, or a regular track would line them up.
    routes.planTo(static_cast<Tile>((landmark * tiles + random.below(tiles)) / count));
    for (Tile tile = 0; tile < tiles; ++tile) {
      for (const Direction heading : allDirections) {
        const Approach arrival{tile, heading};
        table[arrival.index() * blocksEach_ + landmark / blockSize][landmark % blockSize] =
            static_cast<std::uint16_t>(std::min(routes.costFrom(arrival), largestCost));
      }
    }
  }
  return table;
}

double Landmarks::worthOf(Approach own, Approach rival, double lead) const {
  const auto allowance = static_cast<int>(std::ceil(std::clamp<double>(lead, -largestCost, largestCost)));
  int won = 0;
  int total = 0;
  for (std::size_t block = 0; block < blocksEach_; ++block) {
    const Block& ours = own_[own.index() * blocksEach_ + block];
    const Block& theirs = rivals_[rival.index() * blocksEach_ + block];
    for (std::size_t landmark = 0; landmark < ours.size(); ++landmark) {
      won += ours[landmark] - theirs[landmark] < allowance ? 1 : 0;
      total += ours[landmark];
    }
  }
  const auto count = static_cast<double>(blocksEach_ * std::tuple_size_v<Block>);
  return (won - total / (count * largestCost)) / count;
}

}  // namespace gamekeeper
