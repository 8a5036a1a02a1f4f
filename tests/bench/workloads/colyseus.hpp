// Colyseus 0.18 as a contender: its process, and a client that speaks its protocol.
#pragma once

#include "tests/bench/workloads/rig.hpp"

namespace gamekeeper::testing {

Contender startColyseus(const Rig& rig);

}  // namespace gamekeeper::testing
