#include "server/access/keys.hpp"

namespace gamekeeper {

Result<Clearance> Keys::clear(const std::string& address, std::string_view token) {
  const std::string guesser = address + " operator";
  if (const auto allowed = guesses.allow(guesser, Clock::now()); !allowed) return std::unexpected(allowed.error());
  const Clearance clearance = tokens.clearanceOf(token);
  if (clearance == Clearance::none && !token.empty()) guesses.noteWrong(guesser, Clock::now());
  return clearance;
}

Result<Identity> Keys::identify(const std::string& address, std::string_view jwt) {
  const std::string guesser = address + " jwt";
  if (const auto allowed = guesses.allow(guesser, Clock::now()); !allowed) return std::unexpected(allowed.error());
  auto identity = identities.verify(jwt);
  if (!identity && !jwt.empty()) guesses.noteWrong(guesser, Clock::now());
  return identity;
}

}  // namespace gamekeeper
