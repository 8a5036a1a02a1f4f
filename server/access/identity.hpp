// Who a player is, as proved by a JWT from the game's own backend.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "server/access/signing_key.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

inline constexpr std::size_t largestJwtBytes = 8192;
inline constexpr std::size_t largestClaimsBytes = 4096;
inline constexpr int deepestClaims = 8;
inline constexpr std::size_t longestUserIdBytes = 255;
/// A token is used as soon as it is made, by a backend whose clock may be this far ahead.
inline constexpr std::chrono::seconds notBeforeLeeway{10};

/// Both are empty for a guest.
struct Identity {
  std::string userId;
  /// The token's payload, as a compact JSON object.
  std::string claims;
};

/// Any thread may use it. With no key, everybody is a guest.
class Identities {
 public:
  /// Each may be empty. A token must have the `audience` and `issuer` that are given.
  static Result<Identities> make(std::string secret, const std::string& publicKeyPem, std::string audience = {},
                                 std::string issuer = {});

  bool required() const { return !keys_.empty(); }
  /// Fails with `auth_required` or `bad_auth`. With no key a token is ignored, so that a game's finished client can
  /// also play on a developer's server.
  Result<Identity> verify(std::string_view jwt,
                          std::chrono::system_clock::time_point now = std::chrono::system_clock::now()) const;

 private:
  Result<> checkSignature(std::string_view algorithm, std::string_view message, std::string_view signature) const;

  std::vector<SigningKey> keys_;
  std::string audience_;
  std::string issuer_;
};

}  // namespace gamekeeper
