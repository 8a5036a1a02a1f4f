#include "server/secrets.hpp"

#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "protocol/requests.hpp"

namespace gamekeeper {
namespace {

void fillSecurely(void* bytes, std::size_t count) {
  if (getentropy(bytes, count) != 0) throw std::system_error(errno, std::generic_category(), "getentropy");
}

}  // namespace

std::string randomLetters(std::size_t count) {
  constexpr std::string_view alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
  std::string letters(count, '\0');
  fillSecurely(letters.data(), count);
  for (char& letter : letters) letter = alphabet[static_cast<unsigned char>(letter) % alphabet.size()];
  return letters;
}

std::string newToken(std::string_view roomCode) { return std::string(roomCode) + tokenSeparator + randomLetters(26); }

std::uint64_t newSeed() {
  std::uint64_t seed = 0;
  fillSecurely(&seed, sizeof seed);
  return seed;
}

std::string digestOf(std::string_view bytes) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return digest;
}

bool sameSecret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

}  // namespace gamekeeper
