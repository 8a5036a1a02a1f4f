#include "server/access/guesses.hpp"

#include <algorithm>

#include "server/secrets.hpp"

namespace gamekeeper {

Guesses::Guesses(bool limited) : fullAt_(limited ? 65'536 : 0, Time::min()), salt_(randomLetters(16)) {}

std::size_t Guesses::bucketOf(const std::string& address) const {
  return std::hash<std::string>{}(salt_ + address) % fullAt_.size();
}

Result<> Guesses::allow(const std::string& address, Time now) const {
  if (fullAt_.empty() || fullAt_[bucketOf(address)] <= now + (mostGuessesInBurst - 1) * guessEvery) return {};
  return failure("too_many_guesses", "this address has tried too many wrong codes or tokens; wait a few seconds");
}

void Guesses::noteWrong(const std::string& address, Time now) {
  if (fullAt_.empty()) return;
  Time& fullAt = fullAt_[bucketOf(address)];
  fullAt = std::clamp(fullAt, now, now + (mostGuessesInBurst - 1) * guessEvery) + guessEvery;
}

}  // namespace gamekeeper
