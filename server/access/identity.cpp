#include "server/access/identity.hpp"

#include <nlohmann/json.hpp>
#include <openssl/evp.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>

#include "server/log.hpp"

namespace gamekeeper {
namespace {

using Claims = nlohmann::json;

/// Only the one spelling that RFC 7515 allows: no padding, spaces or stray bits.
std::optional<std::string> fromBase64Url(std::string_view text) {
  if (text.find_first_of("+/=") != std::string_view::npos) return std::nullopt;
  std::vector<unsigned char> padded(text.begin(), text.end());
  std::ranges::replace(padded, '-', '+');
  std::ranges::replace(padded, '_', '/');
  padded.resize((text.size() + 3) / 4 * 4, '=');
  std::vector<unsigned char> bytes(padded.size() + 1);
  std::vector<unsigned char> again(padded.size() + 1);
  const int size = static_cast<int>(text.size() * 3 / 4);
  if (text.empty()) return std::string();
  if (EVP_DecodeBlock(bytes.data(), padded.data(), static_cast<int>(padded.size())) < 0) return std::nullopt;
  EVP_EncodeBlock(again.data(), bytes.data(), size);
  if (!std::equal(padded.begin(), padded.end(), again.begin())) return std::nullopt;
  return std::string(bytes.begin(), bytes.begin() + size);
}

/// Anything but an object is the sign of failure.
Claims objectIn(std::string_view part) {
  bool tooDeep = false;
  const auto watchDepth = [&](int depth, Claims::parse_event_t /*event*/, const Claims& /*value*/) {
    tooDeep = tooDeep || depth > deepestClaims;
    return true;
  };
  Claims object = Claims::parse(fromBase64Url(part).value_or(""), watchDepth, false);
  return tooDeep ? Claims() : std::move(object);
}

Result<> checkTimes(const Claims& claims, std::chrono::system_clock::time_point time) {
  const double now = std::chrono::duration<double>(time.time_since_epoch()).count();
  const Claims expiry = claims.value("exp", Claims());
  if (!expiry.is_number()) return failure("bad_auth", "the token needs `exp`, its expiry in seconds since 1970");
  if (now >= expiry.get<double>()) return failure("bad_auth", "the token has expired; get a new one");
  const Claims start = claims.value("nbf", Claims(0));
  if (!start.is_number() || start.get<double>() > now + notBeforeLeeway.count())
    return failure("bad_auth", "the token's `nbf` is not a time in the past; check the clock of whatever made it");
  return {};
}

bool isFor(const Claims& claims, const std::string& audience) {
  const Claims given = claims.value("aud", Claims());
  return given == audience || (given.is_array() && std::find(given.begin(), given.end(), audience) != given.end());
}

Result<Identity> identityIn(const Claims& claims) {
  const Claims subject = claims.value("sub", Claims());
  Identity identity{.userId = {}, .claims = claims.dump()};
  if (subject.is_string()) identity.userId = subject.get<std::string>();
  // Backends often put a row's number there, though RFC 7519 asks for a string.
  if (subject.is_number_integer()) identity.userId = subject.dump();
  if (identity.userId.empty() || identity.userId.size() > longestUserIdBytes || identity.userId.contains('\0'))
    return failure("bad_auth", "the token needs `sub`, the user's id, as text of 1 to {} bytes", longestUserIdBytes);
  if (identity.claims.size() > largestClaimsBytes)
    return failure("bad_auth", "the token's claims have over {} bytes; leave some out", largestClaimsBytes);
  return identity;
}

void warnOfIgnoredToken() {
  static std::once_flag once;
  std::call_once(once, [] {
    log(LogLevel::warn, "a client sent a JWT, but plays as a guest: neither --jwt-secret nor --jwt-public-key is set");
  });
}

}  // namespace

Result<Identities> Identities::make(std::string secret, const std::string& publicKeyPem, std::string audience,
                                    std::string issuer) {
  Identities identities;
  if (!publicKeyPem.empty()) {
    auto keys = SigningKey::fromPem(publicKeyPem);
    if (!keys) return std::unexpected(keys.error());
    identities.keys_ = std::move(*keys);
  }
  if (!secret.empty()) {
    auto key = SigningKey::fromSecret(std::move(secret));
    if (!key) return std::unexpected(key.error());
    identities.keys_.push_back(std::move(*key));
  }
  if (!identities.required() && (!audience.empty() || !issuer.empty()))
    return failure("bad_key", "--jwt-audience and --jwt-issuer need a key; add --jwt-secret or --jwt-public-key");
  identities.audience_ = std::move(audience);
  identities.issuer_ = std::move(issuer);
  return identities;
}

Result<> Identities::checkSignature(std::string_view algorithm, std::string_view message,
                                    std::string_view signature) const {
  bool hasKey = false;
  for (const SigningKey& key : keys_) {
    if (key.algorithm() != algorithm) continue;
    if (key.verifies(message, signature)) return {};
    hasKey = true;
  }
  if (hasKey) return failure("bad_auth", "the token's signature is wrong; sign it with this server's key");
  return failure("bad_auth", "this server has no key for the token's `alg`; sign it with {}", keys_[0].algorithm());
}

Result<Identity> Identities::verify(std::string_view jwt, std::chrono::system_clock::time_point now) const {
  if (!required()) {
    if (!jwt.empty()) warnOfIgnoredToken();
    return Identity{};
  }
  if (jwt.empty()) return failure("auth_required", "this server takes no guests; send a JWT as `auth`");
  if (jwt.size() > largestJwtBytes) return failure("bad_auth", "the token has over {} bytes", largestJwtBytes);

  const std::size_t firstDot = jwt.find('.');
  const std::size_t lastDot = jwt.rfind('.');
  const Claims header = objectIn(jwt.substr(0, firstDot));
  const auto signature = fromBase64Url(jwt.substr(lastDot + 1));
  if (firstDot == lastDot || !signature || !header.is_object() || !header.value("alg", Claims()).is_string())
    return failure("bad_auth", "`auth` is not a JWT: three parts in base64url, with dots between");
  if (header.contains("crit")) return failure("bad_auth", "the token's `crit` asks for extensions; use none");
  if (const auto signedByUs = checkSignature(header["alg"].get<std::string>(), jwt.substr(0, lastDot), *signature);
      !signedByUs) {
    return std::unexpected(signedByUs.error());
  }

  const Claims claims = objectIn(jwt.substr(firstDot + 1, lastDot - firstDot - 1));
  if (!claims.is_object())
    return failure("bad_auth", "the token's claims must be a JSON object, at most {} levels deep", deepestClaims);
  if (const auto inTime = checkTimes(claims, now); !inTime) return std::unexpected(inTime.error());
  if (!audience_.empty() && !isFor(claims, audience_))
    return failure("bad_auth", "the token's `aud` is not this server's --jwt-audience");
  if (!issuer_.empty() && claims.value("iss", Claims()) != issuer_)
    return failure("bad_auth", "the token's `iss` is not this server's --jwt-issuer");
  return identityIn(claims);
}

}  // namespace gamekeeper
