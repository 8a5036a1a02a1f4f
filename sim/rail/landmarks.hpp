// A sample of a track's tiles, which stands for wherever the next token may appear.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/rail/routes.hpp"

namespace gamekeeper {

/// Built once for a track and a model, and shared.
class Landmarks {
 public:
  Landmarks(const Track& track, const CarriageModel& model);

  /// How good it is to be at `own` while a rival is at `rival`, `lead` tiles of driving later: the share of the
  /// landmarks that would be reached first, from 0 to 1. Between equal shares, the more central place is a little
  /// better.
  double worthOf(Approach own, Approach rival, double lead) const;

 private:
  /// The costs of the routes from one Approach to some landmarks. A fixed size lets the compiler compare many at once.
  using Block = std::array<std::uint16_t, 32>;

  std::vector<Block> measure(Routes routes) const;

  std::size_t blocksEach_;
  /// By Approach, for a carriage that turns back wherever it gains, and for one that does so only at dead ends.
  std::vector<Block> own_;
  std::vector<Block> rivals_;
};

}  // namespace gamekeeper
