// Starting a game with `init`, and the tutorial.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "sim/content/files.hpp"
#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {

using ::testing::HasSubstr;

TEST(Init, EachStarterPlaysAsItIsAndIsNeverOverwritten) {
  Server server({{"quiet", quietHunt()}});
  for (const std::string rules : {"hunt", "race", "rail", "sandbox"}) {
    const std::string folder = server.folder() / ("my-" + rules);
    ASSERT_EQ(runGamekeeper({"init", folder, "--rules", rules}).status, 0);
    const Outcome played = runGamekeeper({"simulate", folder});
    EXPECT_EQ(played.status, 0) << played.err;
    server.process().awaitLog(R"("game":"my-)" + rules);
    Client client(server);
    client.enter(joinGame("my-" + rules, {{"name", "Ada"}})).until([&] { return !client.events.empty(); });
    EXPECT_EQ(client.events[0]["text"], "Welcome, Ada");
  }
  EXPECT_THAT(runGamekeeper({"init", server.folder() / "my-hunt"}).err, HasSubstr("is there already"));
  EXPECT_EQ(runGamekeeper({"init", server.folder() / "other", "--rules", "golf"}).status, 2);
}

TEST(Init, TheTutorialsFilesAreThoseOnItsPageAndItsBotPensEverySheep) {
  const Folder folder;
  ASSERT_EQ(runGamekeeper({"init", folder / "sheep"}).status, 0);
  const auto replace = [&](const std::string& name) {
    const std::string text = readFromDisk("docs/examples/tutorial/" + name).value();
    EXPECT_THAT(readFromDisk("docs/tutorial.md").value(), HasSubstr(text));
    folder.write("sheep/" + name, text);
    return runGamekeeper({"check", folder / "sheep", "--svg", folder / "sheep.svg"});
  };
  EXPECT_THAT(replace("game.json").err, HasSubstr("behaviour"));
  EXPECT_EQ(replace("rules.lua").err, "");
  const Json result = Json::parse(runGamekeeper({"simulate", folder / "sheep", "--json"}).out);
  EXPECT_EQ(result["custom"]["sheepLeft"], 0);
  EXPECT_EQ(result["standings"][0]["score"], 30);
}

TEST(Init, TheSchemaHasEveryTopLevelKeyThatARuleSetReads) {
  const Json schema = Json::parse(readFromDisk("docs/game.schema.json").value());
  for (const std::string rules : {"hunt", "race", "rail", "sandbox"}) {
    const Json map = rules == "race" ? "[[0, 0], [200, 0]]"_json : R"([".........", ".###.###.", "........."])"_json;
    const std::string refusal = refusalOf({{"rules", rules}, {"map", map}, {"qqqqqq", 1}});
    ASSERT_THAT(refusal, HasSubstr("; use "));
    std::istringstream listed(refusal.substr(refusal.find("; use ") + 6));
    for (std::string key; listed >> key;) {
      std::erase(key, ',');
      EXPECT_TRUE(key == "or" || schema["properties"].contains(key)) << rules << ": " << key;
    }
  }
}

}  // namespace gamekeeper::testing
