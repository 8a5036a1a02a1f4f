// Works a game's controls, of whatever kind.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/load/pilot.hpp"
#include "sim/core/random.hpp"

namespace gamekeeper {

/// The members of an input that only a game with these controls accepts.
std::string_view idleInput(Controls controls);

/// With a pilot it follows the road. Otherwise it does something at random, for about a second at a time.
class Hands {
 public:
  explicit Hands(std::uint64_t seed) : random_(seed) {}

  /// The members of the next input, good until the next call.
  std::string_view next(Controls controls, const Pilot* pilot, const CarView& view);

 private:
  void press(const Input& pedals);
  void improvise(Controls controls);

  Random random_;
  std::size_t near_ = Pilot::unplaced;
  std::string members_;
};

}  // namespace gamekeeper
