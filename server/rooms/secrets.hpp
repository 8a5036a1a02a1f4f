// Room codes, tokens and seeds, from the system's secure source.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gamekeeper {

/// Eight letters and digits, without those that are read for one another.
std::string newRoomCode();
std::string newToken(std::string_view roomCode);
std::uint64_t newSeed();

/// Takes as long wherever two secrets of one length differ.
bool sameSecret(std::string_view a, std::string_view b);

}  // namespace gamekeeper
