#include "server/rooms/secrets.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "protocol/requests.hpp"

namespace gamekeeper {
namespace {

void fillSecurely(void* bytes, std::size_t count) {
  if (getentropy(bytes, count) != 0) throw std::system_error(errno, std::generic_category(), "getentropy");
}

/// Five bits to a letter.
std::string randomLetters(std::size_t count) {
  constexpr std::string_view alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
  std::string letters(count, '\0');
  fillSecurely(letters.data(), count);
  for (char& letter : letters) letter = alphabet[static_cast<unsigned char>(letter) % alphabet.size()];
  return letters;
}

}  // namespace

std::string newRoomCode() { return randomLetters(8); }

std::string newToken(std::string_view roomCode) { return std::string(roomCode) + tokenSeparator + randomLetters(26); }

std::uint64_t newSeed() {
  std::uint64_t seed = 0;
  fillSecurely(&seed, sizeof seed);
  return seed;
}

bool sameSecret(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  unsigned difference = 0;
  for (std::size_t index = 0; index < a.size(); ++index) difference |= static_cast<unsigned char>(a[index] ^ b[index]);
  return difference == 0;
}

}  // namespace gamekeeper
