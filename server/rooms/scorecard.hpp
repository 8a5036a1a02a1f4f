// What a round's result needs that the match does not keep: who left, and whom a bot stood in for.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/rules/match.hpp"

namespace gamekeeper {

/// Of those who left during one round, its result lists the last this many.
inline constexpr std::size_t mostLeaversInResult = 256;

class Scorecard {
 public:
  /// Before each step.
  void noteTick(const Match& match);
  /// Before the player leaves.
  void noteLeaving(const Match& match, PlayerId id);
  /// Adds `seats`, on the tick that the round ends, and starts afresh.
  void close(const Match& match, Facts& facts);

  void describe(Archive& archive) { archive(standIns_, leavers_); }

 private:
  struct StandIn {
    PlayerId player{};
    Tick ticks = 0;

    void describe(Archive& archive) { archive(player, ticks); }
  };

  std::vector<StandIn>::iterator placeOf(PlayerId player);
  /// Removes the player's count of ticks.
  void showSeat(const Match& match, const Player& player, Facts& facts);

  /// By player.
  std::vector<StandIn> standIns_;
  /// Their rows, as JSON.
  std::vector<std::string> leavers_;
};

/// Whether the player has crossed the finish line of a round that others are still playing.
bool awaitsResult(const Match& match, const Player& player);

}  // namespace gamekeeper
