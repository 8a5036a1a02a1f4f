// Makes keys and JWTs with Node, so that the server's verifier is checked against other code.
#pragma once

#include <ctime>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>

#include "tests/harness/mirror.hpp"
#include "tests/harness/process.hpp"

namespace gamekeeper::testing {

inline std::string runIssuer(Words arguments) {
  arguments.insert(arguments.begin(), {"node", std::filesystem::absolute("tests/e2e/access/issuer.mjs")});
  const Outcome outcome = Process(std::move(arguments)).wait();
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return outcome.out;
}

/// `type` and `options` are those of Node's generateKeyPair.
inline Json newKeyPair(const std::string& type, const std::string& options = "{}") {
  return Json::parse(runIssuer({"key", type, options}));
}

/// Good for an hour. A null among the changes removes that claim.
inline Json claimsOf(const std::string& user, const Json& changes = Json::object()) {
  Json claims{{"sub", user}, {"exp", std::time(nullptr) + 3600}};
  claims.merge_patch(changes);
  return claims;
}

struct Issuer {
  /// With a new key, or for HS256 a fixed secret.
  explicit Issuer(std::string name = "HS256") : algorithm(std::move(name)) {
    if (algorithm == "HS256") return;
    const std::map<std::string, std::string> types{{"RS256", "rsa"}, {"ES256", "ec"}, {"EdDSA", "ed25519"}};
    const Json pair = newKeyPair(types.at(algorithm), R"({"modulusLength": 2048, "namedCurve": "P-256"})");
    key = pair.at("privateKey");
    publicKey = pair.at("publicKey");
  }

  std::string signText(const std::string& claims, const Json& headerChanges = Json::object()) const {
    Json header{{"alg", algorithm}, {"typ", "JWT"}};
    header.merge_patch(headerChanges);
    return runIssuer({"sign", algorithm, key, header.dump(), claims});
  }
  std::string sign(const Json& claims) const { return signText(claims.dump()); }

  std::string algorithm;
  std::string key = "a-secret-of-thirty-two-bytes-or-more";
  std::string publicKey;
};

}  // namespace gamekeeper::testing
