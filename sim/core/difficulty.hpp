// How well a bot plays.
#pragma once

#include <cstdint>

#include "sim/core/names.hpp"

namespace gamekeeper {

enum class Difficulty : std::uint8_t { dumb, normal, smart };
constexpr auto namesOf(Difficulty /*tag*/) { return words("dumb", "normal", "smart"); }

}  // namespace gamekeeper
