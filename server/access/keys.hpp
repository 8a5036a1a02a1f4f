// What decides who may do what, and how often an address may be wrong.
#pragma once

#include <string>
#include <string_view>

#include "server/access/guesses.hpp"
#include "server/access/identity.hpp"
#include "server/access/tokens.hpp"

namespace gamekeeper {

/// Wrong room codes, operator's tokens and JWTs each have their own allowance, so players cannot lock an operator out.
struct Keys {
  Tokens tokens;
  Identities identities;
  Guesses guesses;

  /// Fails with `too_many_guesses`.
  Result<Clearance> clear(const std::string& address, std::string_view token);
  /// As Identities::verify, which is slow enough to need the limit.
  Result<Identity> identify(const std::string& address, std::string_view jwt);
};

}  // namespace gamekeeper
