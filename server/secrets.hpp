// Room codes, tokens and seeds from the system's secure source, and the hash under which secrets are kept.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gamekeeper {

/// Letters and digits, without those that are read for one another. Each holds five bits.
std::string randomLetters(std::size_t count);
inline std::string newRoomCode() { return randomLetters(8); }
std::string newToken(std::string_view roomCode);
std::uint64_t newSeed();

/// SHA-256, as 32 bytes.
std::string digestOf(std::string_view bytes);
/// Takes as long wherever two secrets of one length differ.
bool sameSecret(std::string_view a, std::string_view b);

}  // namespace gamekeeper
