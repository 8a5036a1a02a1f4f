// Limits how fast one address may try wrong room codes and tokens.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "server/net/clock.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

/// Five for each of a class of 60.
inline constexpr int mostGuessesInBurst = 300;
/// Once those are used up, an address gains one more this often.
inline constexpr std::chrono::milliseconds guessEvery{500};

/// For one thread.
class Guesses {
 public:
  explicit Guesses(bool limited);

  /// Ask before looking at the guess, since the answer to a right one would tell as much. Fails with
  /// `too_many_guesses`.
  Result<> allow(const std::string& address, Time now) const;
  void noteWrong(const std::string& address, Time now);

 private:
  std::size_t bucketOf(const std::string& address) const;

  /// When each bucket has its whole burst again. Addresses are hashed to a fixed number of them, so that no crowd of
  /// addresses can grow the table or push a guesser out of it.
  std::vector<Time> fullAt_;
  /// Keeps anybody from choosing an address that shares another's bucket.
  std::string salt_;
};

}  // namespace gamekeeper
