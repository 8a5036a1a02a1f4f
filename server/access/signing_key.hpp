// A key that checks the signatures of JWTs. Its kind decides its one algorithm.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/result.hpp"

struct evp_pkey_st;  // NOLINT(readability-identifier-naming): OpenSSL's name

namespace gamekeeper {

/// From RFC 7518, sections 3.2 and 3.3.
inline constexpr std::size_t shortestJwtSecretBytes = 32;
inline constexpr int fewestRsaBits = 2048;

class SigningKey {
 public:
  static Result<SigningKey> fromSecret(std::string secret);
  /// Every public key and certificate in the text, of which there must be one at least.
  static Result<std::vector<SigningKey>> fromPem(std::string_view pem);

  /// As a token's header names it: HS256, RS256, ES256 or EdDSA.
  std::string_view algorithm() const { return algorithm_; }
  bool verifies(std::string_view message, std::string_view signature) const;

 private:
  std::string_view algorithm_;
  std::string secret_;
  std::shared_ptr<evp_pkey_st> public_;
};

}  // namespace gamekeeper
