#include "sim/rules/hunt/beats.hpp"

#include <algorithm>

namespace gamekeeper::hunt {
namespace {

constexpr int side = 8;
/// How many squares away a seeker looks for its next beat.
constexpr int outlook = 3;

/// Adds the beats of one square.
void addBeats(const Board& board, CellBox box, std::span<const Regions::Id> regions, std::vector<Beats::Beat>& beats) {
  const auto first = std::ssize(beats);
  const Cell middle = box.first + Cell{side / 2, side / 2};
  for (int place = 0; place < side * side; ++place) {
    const Cell cell = box.first + Cell{place % side, place / side};
    if (!std::ranges::binary_search(regions, board.regions().of(cell))) continue;
    const auto beat = std::find_if(beats.begin() + first, beats.end(),
                                   [&](const Beats::Beat& each) { return board.reaches(cell, each.anchor); });
    if (beat == beats.end()) {
      beats.push_back({box, cell});
    } else if (manhattan(cell, middle) < manhattan(beat->anchor, middle)) {
      beat->anchor = cell;
    }
  }
}

}  // namespace

Beats::Beats(const Board& board, std::span<const Cell> seekerSpawns)
    : columns_((board.width() + side - 1) / side), rows_((board.height() + side - 1) / side) {
  std::vector<Regions::Id> regions;
  for (const Cell spawn : seekerSpawns) regions.push_back(board.regions().of(spawn));
  std::ranges::sort(regions);
  regions.erase(std::ranges::unique(regions).begin(), regions.end());

  for (int square = 0; square < columns_ * rows_; ++square) {
    firstBeat_.push_back(static_cast<std::uint32_t>(beats_.size()));
    const Cell first{square % columns_ * side, square / columns_ * side};
    const Cell last{std::min(first.column + side, board.width()) - 1, std::min(first.row + side, board.height()) - 1};
    addBeats(board, {first, last}, regions, beats_);
  }
  firstBeat_.push_back(static_cast<std::uint32_t>(beats_.size()));
}

std::uint32_t Beats::mostOverdue(const Board& board, Cell seeker, std::span<const Tick> claimedAt, Tick now) const {
  const Cell square{seeker.column / side, seeker.row / side};
  const auto firstOf = [&](int column, int row) {
    const int index = row * columns_ + std::clamp(column, 0, columns_);
    return firstBeat_[static_cast<std::size_t>(index)];
  };
  std::uint32_t best = 0;
  double bestNeed = -1;
  for (int row = std::max(0, square.row - outlook); row <= std::min(rows_ - 1, square.row + outlook); ++row) {
    const std::uint32_t end = firstOf(square.column + outlook + 1, row);
    for (std::uint32_t index = firstOf(square.column - outlook, row); index < end; ++index) {
      if (!board.reaches(seeker, beats_[index].anchor)) continue;
      const int walk = board.leastSteps(seeker, beats_[index].anchor) + side;
      const double need = static_cast<double>(now - claimedAt[index]) / walk;
      if (need <= bestNeed) continue;
      best = index;
      bestNeed = need;
    }
  }
  return best;
}

}  // namespace gamekeeper::hunt
