#include "server/access/identity.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/e2e/access/issuer.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

Identities trusting(const Issuer& issuer) {
  return Identities::make(issuer.publicKey.empty() ? issuer.key : "", issuer.publicKey).value();
}

/// The user's id, or the error.
std::string verdictOn(const Identities& identities, const std::string& jwt) {
  const auto identity = identities.verify(jwt);
  return identity ? identity->userId : fmt::format("{}: {}", identity.error().code, identity.error().message);
}

auto refusedFor(const std::string& cause) { return AllOf(StartsWith("bad_auth: "), HasSubstr(cause)); }

std::string problemWithKeys(const std::string& secret, const std::string& pem) {
  const auto made = Identities::make(secret, pem);
  return made ? "none" : made.error().message;
}

}  // namespace

class EachAlgorithm : public ::testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Identity, EachAlgorithm, ::testing::Values("HS256", "RS256", "ES256", "EdDSA"));

TEST_P(EachAlgorithm, AGoodTokenGivesItsUserAndClaims) {
  const Issuer issuer(GetParam());
  const Json claims = claimsOf("ada", {{"name", "Åda \"L\""}, {"roles", {"vip", 3}}});
  const auto identity = trusting(issuer).verify(issuer.signText(claims.dump(2)));
  ASSERT_TRUE(identity) << identity.error().message;
  EXPECT_EQ(identity->userId, "ada");
  EXPECT_EQ(identity->claims, claims.dump());
}

TEST_P(EachAlgorithm, AnyChangedAddedOrMissingLetterSpoilsAToken) {
  const Issuer issuer(GetParam());
  const Identities identities = trusting(issuer);
  const std::string good = issuer.sign(claimsOf("ada"));
  for (std::size_t at = 0; at <= good.size(); ++at) {
    std::vector<std::string> spoilt{good.substr(0, at), std::string(good).erase(at, 1)};
    for (const char letter : std::string_view("AB_.= \xff\0", 8)) {
      spoilt.push_back(std::string(good).replace(at, 1, 1, letter));
      spoilt.push_back(std::string(good).insert(at, 1, letter));
    }
    for (const std::string& token : spoilt) ASSERT_EQ(identities.verify(token).has_value(), token == good) << token;
  }
}

TEST_P(EachAlgorithm, AnotherKeyOfTheSameKindIsRefused) {
  Issuer other(GetParam());
  if (other.publicKey.empty()) other.key += "!";
  EXPECT_THAT(verdictOn(trusting(Issuer(GetParam())), other.sign(claimsOf("ada"))), refusedFor("signature"));
}

TEST(Identity, TheKeyPinsTheAlgorithm) {
  const Issuer issuer("ES256");
  const Identities identities = trusting(issuer);
  Issuer confused;
  confused.key = issuer.publicKey;
  EXPECT_THAT(verdictOn(identities, confused.sign(claimsOf("ada"))), refusedFor("sign it with ES256"));
  for (const std::string algorithm : {"none", "es256", "RS256", ""}) {
    const std::string token = issuer.signText(claimsOf("ada").dump(), {{"alg", algorithm}});
    EXPECT_THAT(verdictOn(identities, token), refusedFor("alg"));
    EXPECT_THAT(verdictOn(identities, token.substr(0, token.rfind('.') + 1)), refusedFor("alg"));
  }
  EXPECT_THAT(verdictOn(identities, issuer.signText(claimsOf("ada").dump(), {{"alg", 1}})), refusedFor("not a JWT"));
  EXPECT_THAT(verdictOn(identities, issuer.signText(claimsOf("ada").dump(), {{"crit", {"b64"}}})), refusedFor("crit"));
}

TEST(Identity, ATokenServesFromJustBeforeItsStartUntilItsExpiry) {
  const Issuer issuer;
  const std::string token = issuer.sign(claimsOf("ada", {{"nbf", 1000}, {"exp", 2000}}));
  const auto servesAt = [&](std::time_t time) {
    return trusting(issuer).verify(token, std::chrono::system_clock::from_time_t(time)).has_value();
  };
  EXPECT_FALSE(servesAt(989));
  EXPECT_TRUE(servesAt(990));
  EXPECT_TRUE(servesAt(1999));
  EXPECT_FALSE(servesAt(2000));
}

TEST(Identity, EachFaultInTheClaimsIsNamed) {
  const Issuer issuer;
  const auto verdict = [&](const Json& changes) {
    return verdictOn(trusting(issuer), issuer.sign(claimsOf("ada", changes)));
  };
  EXPECT_THAT(verdict({{"exp", nullptr}}), refusedFor("`exp`"));
  EXPECT_THAT(verdict({{"exp", "99999999999"}}), refusedFor("`exp`"));
  EXPECT_THAT(verdict({{"exp", 1}}), refusedFor("expired"));
  EXPECT_THAT(verdict({{"nbf", "0"}}), refusedFor("`nbf`"));
  for (const Json& subject : {Json(), Json(""), Json(1.5), Json(std::string(256, 'a')), Json(std::string("a\0b", 3))})
    EXPECT_THAT(verdict({{"sub", subject}}), refusedFor("`sub`"));
  EXPECT_EQ(verdict({{"sub", 9'007'199'254'740'993}}), "9007199254740993");
  EXPECT_THAT(verdict({{"bio", std::string(largestClaimsBytes, 'a')}}), refusedFor("claims have over"));
  EXPECT_THAT(verdict({{"bio", std::string(largestJwtBytes, 'a')}}), refusedFor("token has over"));
  const auto nested = [](std::size_t depth) {
    return Json::parse(std::string(depth, '[') + "1" + std::string(depth, ']'));
  };
  EXPECT_EQ(verdict({{"deep", nested(deepestClaims - 1)}}), "ada");
  EXPECT_THAT(verdict({{"deep", nested(deepestClaims)}}), refusedFor("levels deep"));
  for (const std::string text : {"[]", "{", "", R"({"sub":"a","exp":1e999})", R"({"sub":"\ud800","exp":9e9})"})
    EXPECT_THAT(verdictOn(trusting(issuer), issuer.signText(text)), refusedFor("JSON object"));
}

TEST(Identity, TheAudienceAndIssuerCountOnlyWhereTheyAreSet) {
  const Issuer issuer;
  const Identities strict = Identities::make(issuer.key, "", "arena", "us").value();
  const auto token = [&](const Json& audience, const Json& from) {
    return issuer.sign(claimsOf("ada", {{"aud", audience}, {"iss", from}}));
  };
  EXPECT_EQ(verdictOn(strict, token("arena", "us")), "ada");
  EXPECT_EQ(verdictOn(strict, token(Json::array({"shop", "arena"}), "us")), "ada");
  EXPECT_THAT(verdictOn(strict, token("shop", "us")), refusedFor("`aud`"));
  EXPECT_THAT(verdictOn(strict, token(nullptr, "us")), refusedFor("`aud`"));
  EXPECT_THAT(verdictOn(strict, token("arena", nullptr)), refusedFor("`iss`"));
  EXPECT_EQ(verdictOn(trusting(issuer), token("shop", "them")), "ada");
  EXPECT_FALSE(Identities::make("", "", "arena"));
}

TEST(Identity, WithNoKeyEverybodyIsAGuestAndWithOneNobodyIs) {
  const Issuer issuer;
  EXPECT_FALSE(Identities().required());
  EXPECT_EQ(verdictOn(Identities(), ""), "");
  EXPECT_EQ(Identities().verify(issuer.sign(claimsOf("ada"))).value().claims, "");
  EXPECT_THAT(verdictOn(trusting(issuer), ""), StartsWith("auth_required"));
}

TEST(Identity, AFileMayHoldSeveralKeysAndCertificates) {
  const Issuer older("ES256");
  const Issuer newer("ES256");
  const Issuer plain("RS256");
  const Folder folder({{"newer.pem", newer.key}, {"plain.pem", plain.key}});
  const std::string certificate =
      Process({"openssl", "req", "-x509", "-subj", "/CN=a", "-key", folder / "newer.pem"}).wait().out;
  const std::string pkcs1 = Process({"openssl", "rsa", "-RSAPublicKey_out", "-in", folder / "plain.pem"}).wait().out;
  const Identities identities = Identities::make("", older.publicKey + "The next one:\n" + certificate + pkcs1).value();
  for (const Issuer& issuer : {older, newer, plain})
    EXPECT_EQ(verdictOn(identities, issuer.sign(claimsOf("ada"))), "ada");
}

TEST(Identity, AWeakOrWrongKeyIsRefusedWithoutBeingPrinted) {
  const Issuer issuer("EdDSA");
  EXPECT_THAT(problemWithKeys("hunter2", ""), AllOf(HasSubstr("32 bytes"), Not(HasSubstr("hunter2"))));
  EXPECT_THAT(problemWithKeys(issuer.publicKey, ""), HasSubstr("--jwt-public-key"));
  EXPECT_THAT(problemWithKeys("", issuer.key), HasSubstr("-pubout"));
  EXPECT_THAT(problemWithKeys("", R"({"keys": []})"), HasSubstr("not PEM"));
  EXPECT_THAT(problemWithKeys("", issuer.publicKey + issuer.publicKey.substr(0, 50)), HasSubstr("block 2"));
  EXPECT_THAT(problemWithKeys("", newKeyPair("rsa", R"({"modulusLength": 1024})")["publicKey"]), HasSubstr("2048"));
  EXPECT_THAT(problemWithKeys("", newKeyPair("ec", R"({"namedCurve": "secp256k1"})")["publicKey"]), HasSubstr("P-256"));
}

}  // namespace gamekeeper::testing
