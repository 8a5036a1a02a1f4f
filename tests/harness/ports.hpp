// Free ports on loopback.
#pragma once

#include <cstdint>

#include "server/net/descriptor.hpp"

namespace gamekeeper::testing {

/// A socket that listens on one, and never blocks.
Descriptor listenOnLoopback(std::uint16_t& port);
/// For a program that must be told its port before it starts.
std::uint16_t freePort();

}  // namespace gamekeeper::testing
