// The least that any server can cost: one `recv` and one `send` for each client in each tick, and nothing else.
#pragma once

#include "tests/bench/workloads/rig.hpp"

namespace gamekeeper::testing {

/// With `inputs` off, its clients are silent and it only sends.
Contender startFloor(const Rig& rig, std::size_t frameBytes, bool inputs);
/// What that starts, as a process of its own.
[[noreturn]] void serveFloor(std::size_t frameBytes, bool inputs);

}  // namespace gamekeeper::testing
