// The flags and variables for access, and the `health` and `token` commands.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "tests/e2e/access/requests.hpp"

namespace gamekeeper::testing {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Flags, AMistakeIsNamedAndNoSecretIsRepeated) {
  const Folder folder({{"empty", "\n"}, {"token", "hush\n"}});
  const std::vector<std::pair<Words, std::string>> mistakes{
      {{"--admin-tokn=hush"}, "--admin-tokn"},
      {{"--admin-token", "hush hush"}, "no spaces"},
      {{"--admin-token", "hush", "--admin-token", "hush"}, "--admin-token"},
      {{"--admin-token", "hush", "--read-token-file", folder / "token"}, "the same"},
      {{"--admin-token", "hush", "--admin-token-file", folder / "token"}, "excludes"},
      {{"--admin-token-file", "hush"}, "must name a file"},
      {{"--jwt-secret-file", folder / "empty"}, "is empty"},
      {{"--allow-origin", "game.example"}, "https://example.com"},
      {{"--trusted-proxy", "caddy"}, "10.0.0.0/8"}};
  for (auto [flags, advice] : mistakes) {
    flags.insert(flags.begin(), {"serve", "--port", "0"});
    const Outcome outcome = runGamekeeper(flags);
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr(advice));
    EXPECT_THAT(outcome.err, Not(HasSubstr("hush")));
  }
}

TEST(Flags, AListComesFromTheEnvironmentAndAnEmptyVariableIsUnset) {
  Process server(
      gamekeeperWith({"serve"}, {"GAMEKEEPER_PORT=0", "GAMEKEEPER_ALLOW_ORIGIN=https://a.example,https://b.example",
                                 "GAMEKEEPER_JWT_SECRET_FILE=", "GAMEKEEPER_MAX_ROOMS="}));
  const std::uint16_t port = awaitPort(server);
  EXPECT_EQ(httpExchange(port, "GET /healthz HTTP/1.0\r\nOrigin: https://b.example\r\n\r\n").status, 200);
  EXPECT_EQ(httpExchange(port, "GET /healthz HTTP/1.0\r\nOrigin: https://c.example\r\n\r\n").status, 403);
}

TEST(Flags, ThePortVariableThatKubernetesSetsIsIgnored) {
  // A missing game stops it just after its flags are read, before it would take the usual port.
  const Outcome outcome =
      Process(gamekeeperWith({"serve", "absent.json"}, {"GAMEKEEPER_PORT=tcp://127.0.0.1:1"})).wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("absent.json"));
}

TEST(Flags, OtherCommandsIgnoreTheServersVariables) {
  EXPECT_EQ(Process(gamekeeperWith({"check", "hunt"}, {"GAMEKEEPER_JWT_SECRET_FILE=absent"})).wait().status, 0);
}

TEST(Health, ItPassesOnlyWhileTheServerAnswers) {
  Server server({{"quiet", quietHunt()}});
  const auto probe = [&](const Words& arguments) {
    return Process(gamekeeperWith(arguments, {"GAMEKEEPER_PORT=" + std::to_string(server.port())})).wait();
  };
  EXPECT_THAT(probe({"health"}).out, HasSubstr("ok"));
  EXPECT_EQ(probe({"health", "--ready", "--host", "0.0.0.0"}).status, 0);
  kill(server.process().id(), SIGSTOP);
  const Outcome frozen = probe({"health"});
  kill(server.process().id(), SIGCONT);
  EXPECT_EQ(frozen.status, 1);
  EXPECT_THAT(frozen.err, HasSubstr("timed out"));
}

TEST(Token, ItPrintsTheGivenOrTheKeptOneAndMakesNone) {
  const Folder folder({{"admin-token", "boss\n"}, {"read-token", "reader\n"}});
  EXPECT_EQ(runGamekeeper({"token", "--data", folder / ""}).out, "boss\n");
  EXPECT_EQ(runGamekeeper({"token", "--read", "--data", folder / ""}).out, "reader\n");
  EXPECT_EQ(Process(gamekeeperWith({"token", "--data", folder / ""}, {"GAMEKEEPER_ADMIN_TOKEN=given"})).wait().out,
            "given\n");
  const Outcome missing = runGamekeeper({"token", "--data", folder / "other"});
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, HasSubstr("--data"));
  EXPECT_FALSE(std::filesystem::exists(folder / "other"));
}

}  // namespace gamekeeper::testing
