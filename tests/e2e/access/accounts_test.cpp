// Players who prove who they are with a JWT.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/e2e/access/issuer.hpp"
#include "tests/e2e/access/requests.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

Json as(const Issuer& issuer, const std::string& user, const Json& changes = Json::object()) {
  return {{"auth", issuer.sign(claimsOf(user, changes))}};
}

}  // namespace

TEST(Accounts, EachKindOfKeyAdmitsItsOwnTokensAndNoOthers) {
  const std::array issuers{Issuer("HS256"), Issuer("RS256"), Issuer("ES256"), Issuer("EdDSA")};
  for (const Issuer& own : issuers) {
    const bool isSecret = own.publicKey.empty();
    const Folder folder(FileTexts{{"key", isSecret ? own.key + "\n" : own.publicKey}});
    const Server server({{"quiet", quietHunt()}},
                        {isSecret ? "--jwt-secret-file" : "--jwt-public-key", folder / "key"});
    for (const Issuer& issuer : issuers) {
      EXPECT_EQ(Client(server).outcomeOf(joinGame("quiet", as(issuer, "ada"))),
                &issuer == &own ? "welcome" : "bad_auth")
          << issuer.algorithm << " for " << own.algorithm;
    }
  }
}

TEST(Accounts, EveryWayInNeedsAGoodTokenButResumingDoesNot) {
  const Issuer issuer;
  const Server server({{"quiet", quietHunt()}},
                      {"--jwt-secret", issuer.key, "--jwt-audience", "arena", "--jwt-issuer", "us"});
  const auto with = [&](const Json& changes) {
    Json claims{{"aud", "arena"}, {"iss", "us"}};
    claims.update(changes);
    return as(issuer, "ada", claims);
  };
  Client host(server);
  host.enter(createGame("quiet", with(Json::object())));
  Client stranger(server);
  const auto expectRefusals = [&](const Json& fields, const std::string& code) {
    for (const Json& entry : {joinGame("quiet", fields), createGame("quiet", fields), toRoomOf(host, "join", fields),
                              toRoomOf(host, "watch", fields)})
      EXPECT_EQ(stranger.outcomeOf(entry), code) << entry;
  };
  expectRefusals(Json::object(), "auth_required");
  expectRefusals({{"auth", "not.a.tökén"}}, "bad_auth");
  for (const Json& changes :
       R"([{"exp": null}, {"exp": 1}, {"nbf": 9e9}, {"sub": null}, {"aud": "shop"}, {"iss": "them"}])"_json)
    expectRefusals(with(changes), "bad_auth");
  EXPECT_THAT(stranger.transcript, Not(HasSubstr("snapshot")));
  EXPECT_EQ(stranger.outcomeOf(host.resumption()), "welcome");
}

TEST(Accounts, AUserHasOneSeatInARoomAndOthersLearnNothingOfTheirClaims) {
  const Issuer issuer;
  const Server server({{"quiet", quietHunt({{"seats", 2}})}}, {"--jwt-secret", issuer.key});
  Client first(server);
  Client rival(server);
  first.enter(joinGame("quiet", as(issuer, "user-ada", {{"email", "ada@example.com"}})));
  rival.enter(toRoomOf(first, "join", as(issuer, "user-bob")));
  Client second(server);
  second.enter(toRoomOf(first, "join", as(issuer, "user-ada")));
  EXPECT_EQ(second.welcome.at("player"), first.welcome.at("player"));
  EXPECT_THAT(first.closing(), StartsWith("4000 replaced"));
  rival.catchUp();
  EXPECT_EQ(rival.state.at("players").size(), 2);
  EXPECT_THAT(rival.transcript, Not(HasSubstr("user-ada")));
  EXPECT_THAT(rival.transcript, Not(HasSubstr("example.com")));
}

TEST(Accounts, WrongTokensHaveALimitOfTheirOwn) {
  const Issuer issuer;
  const Server server({{"quiet", quietHunt()}}, {"--jwt-secret", issuer.key});
  const Json ada = as(issuer, "ada");
  Client client(server);
  Json wrongCode = typed("join", ada);
  wrongCode["room"] = "22222222";
  EXPECT_LT(triesUntilStopped([&] { return client.outcomeOf(wrongCode); }), 1000);
  const int tries = triesUntilStopped([&] { return client.outcomeOf(joinGame("quiet", {{"auth", "a.b.c"}})); });
  EXPECT_GE(tries, 300);
  EXPECT_LT(tries, 1000);
  EXPECT_TRUE(eventually([&] { return client.outcomeOf(joinGame("quiet", ada)) == "welcome"; }));
}

TEST(Accounts, AGuestCannotClaimAUserId) {
  const Issuer issuer;
  Server server({{"quiet", quietHunt()}});
  Json fields = as(issuer, "ada");
  fields["userId"] = "ada";
  Client first(server);
  Client second(server);
  first.enter(createGame("quiet", fields));
  second.enter(toRoomOf(first, "join", fields));
  EXPECT_NE(second.welcome.at("player"), first.welcome.at("player"));
  server.process().awaitLog("plays as a guest");
}

TEST(Accounts, TheDocsTokenIsAdmitted) {
  const Issuer issuer;
  const Server server({{"quiet", quietHunt()}}, {"--jwt-secret", issuer.key});
  std::string token = Process({"GAMEKEEPER_JWT_SECRET=" + issuer.key, "node",
                               std::filesystem::absolute("docs/examples/sign.mjs"), "ada"})
                          .wait()
                          .out;
  std::erase(token, '\n');
  EXPECT_EQ(Client(server).outcomeOf(joinGame("quiet", {{"auth", token}})), "welcome");
}

}  // namespace gamekeeper::testing
