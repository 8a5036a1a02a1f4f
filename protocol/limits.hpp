// The protocol's version, and the sizes that it promises or enforces.
#pragma once

#include <cstddef>

namespace gamekeeper {

inline constexpr int protocolVersion = 1;

/// Godot's client breaks above 65,535. Larger messages go in parts.
inline constexpr std::size_t largestMessageBytes = 60'000;
/// A larger request closes the connection with code 1009.
inline constexpr std::size_t largestRequestBytes = 16'384;

// A request past one of these gets an error.
inline constexpr std::size_t longestRequestIdBytes = 128;
inline constexpr std::size_t longestNameBytes = 64;
inline constexpr std::size_t largestPlayerDataBytes = 1024;
inline constexpr std::size_t mostSubscriptions = 256;

/// A client with this much unsent gets no ticks. Once it has caught up it gets a snapshot, and its events.
inline constexpr std::size_t backedUpBytes = 65'536;
/// Past this, a room forgets its oldest events, and a client that needed them is told `missed`.
inline constexpr std::size_t largestBacklogBytes = std::size_t{1} << 20;

}  // namespace gamekeeper
