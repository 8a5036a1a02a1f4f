#include "sim/rules/game_file.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/rules/bots.hpp"
#include "tests/sim/rules/stroll_room.hpp"
#include "tests/support/stroll.hpp"

namespace gamekeeper::testing {
namespace {

std::string strollRefusal(const std::string& members) { return refusalOf(strollFile(members)); }

/// Reads the member `it` of a message.
template <class Reader>
auto readMember(const std::string& json, Reader reader) {
  auto document = Document::parse(R"({"it": )" + json + "}", "", "bad_message");
  return document->read([&](const Field& root) { return reader(root["it"]); });
}

}  // namespace

using ::testing::HasSubstr;

TEST(GameFile, AGameIsNamedForItsFileOrItsFolder) {
  for (const char* path : {"games/tag.json", "games/tag/game.json", "tag/./Game.JSON"}) {
    const auto game = loadGame(path, filesInMemory({{path, R"({"rules": "stroll"})"}}), {{"stroll", loadStroll}});
    EXPECT_EQ(game.value()->name, "tag");
  }
}

TEST(GameFile, CommonKeysAreCheckedAndNamed) {
  EXPECT_EQ(strollRefusal(R"("$schema": "game.schema.json", "record": false, "npcs": [], "modes": [])"), "loaded");
  EXPECT_EQ(strollRefusal(R"("rules": "strol")"), R"(test.json: rules is "strol"; did you mean "stroll"?)");
  EXPECT_EQ(strollRefusal(R"("tickRate": 0)"), "test.json: tickRate is 0; use a whole number from 1 to 240");
  EXPECT_EQ(strollRefusal(R"("difficulty": "hard")"), R"(test.json: difficulty is "hard"; use dumb, normal or smart)");
  EXPECT_EQ(strollRefusal(R"("lobySeconds": 1)"),
            R"(test.json: unknown key "lobySeconds"; did you mean "lobbySeconds"?)");
}

TEST(GameFile, TheCreatorOfARoomChoosesWithinTheFilesLimits) {
  const GamePtr game = gameFrom(strollFile(R"("seats": 4)"));
  const auto choose = [&](const std::string& json) {
    return readMember(json, [&](const Field& field) { return game->readChoices(field); });
  };
  Match match(game, 1, *choose(R"({"seats": 1.0, "roundSeconds": 2, "difficulty": "smart"})"));
  ASSERT_TRUE(match.join({}));
  EXPECT_EQ(codeOf(match.join({})), "room_full");
  stepUntil(match, Phase::playing);
  EXPECT_EQ(*match.stage().phaseEndsAt - match.stage().tick, 20);
  EXPECT_EQ(match.stage().difficultyOf({.difficulty = Difficulty::dumb}), Difficulty::smart);

  EXPECT_EQ(save(*choose("null")), save(game->usualChoices()));
  EXPECT_EQ(choose(R"({"seats": 5})").error().message, "it.seats is 5; use a whole number from 1 to 4");
  EXPECT_EQ(choose(R"({"seat": 2})").error().message, R"(it: unknown option "seat"; did you mean "seats"?)");
}

TEST(GameFile, BotsAreACountOrGroupsWithTheirOwnDifficulty) {
  const auto bots = [](const std::string& json) {
    return readMember(json, [](const Field& field) { return readBots(field, 5, 3); });
  };
  EXPECT_EQ(*bots("null"), Bots(3));
  EXPECT_EQ(*bots("2"), Bots(2));
  EXPECT_EQ(*bots(R"([{"count": 2, "difficulty": "dumb"}, {"difficulty": "smart"}, {}])"),
            (Bots{Difficulty::dumb, Difficulty::dumb, Difficulty::smart, std::nullopt}));
  EXPECT_EQ(bots(R"([{"count": 3}, {"count": 3}])").error().message, "it[1]: makes 6 bots; use at most 5");
  EXPECT_THAT(bots(R"("many")").error().message, HasSubstr("use a count, or a list"));
}

TEST(GameFile, ABadModeIsRefusedWithItsPlaceAndRemedy) {
  const auto second = [](const std::string& members) {
    return strollRefusal(R"("modes": [{"id": "boss", "group": "main"}, {)" + members + "}]");
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("id": "a", "duration": -5)", "modes[1].duration is -5; use a number of seconds above 0"},
      {R"("id": "boss")", R"(modes[1].id is "boss"; give each mode an id of its own)"},
      {R"("duration": 5)", "modes[1].id is missing"},
      {R"("id": "a", "every": 0)", "modes[1].every is 0"},
      {R"("id": "a", "on": "stroll.wave")", R"(modes[1].on is "stroll.wave"; did you mean "stroll.waved"?)"},
      {R"("id": "a", "on": ["game.goal", "race.*"])", R"(modes[1].on[1] is "race.*"; use round.lobby)"},
      {R"("id": "a", "on": "round.finished")", "every mode ends with the round"},
      {R"("id": "a", "on": {"topic": "mode.*", "mode": "bos"})",
       R"(on.mode: "bos" is not a mode; did you mean "boss"?)"},
      {R"("id": "a", "on": {"topic": "player.left", "mode": "boss"})", "only mode events are about a mode"},
      {R"("id": "a", "effects": {"sped": 2})", R"(unknown key "modes[1].effects.sped"; did you mean "speed"?)"},
      {R"("id": "a", "effects": {"speed": 50})", "modes[1].effects.speed is 50; use a number from 0 to 10"},
      {R"("id": "a", "effects": {"team": "red"})", "stroll has no teams"},
      {R"("id": "a", "scope": "entity", "group": "main")", R"("boss" is in it and has another scope)"}};
  for (const auto& [members, message] : cases) EXPECT_THAT(second(members), HasSubstr(message));
}

TEST(GameFile, ABadPickupIsRefusedWithItsPlaceAndRemedy) {
  const auto pickup = [](const std::string& members) { return strollRefusal(R"("pickups": [{)" + members + "}]"); };
  EXPECT_THAT(pickup(R"("kind": "coin")"), HasSubstr("pickups[0].at is missing"));
  EXPECT_THAT(pickup(R"("at": [[1, 2], [3]])"), HasSubstr("pickups[0].at[1] is [3]; use two numbers"));
  EXPECT_THAT(pickup(R"("at": [1, 2], "mode": "boost")"), HasSubstr(R"(pickups[0].mode: "boost" is not a mode)"));
  EXPECT_THAT(pickup(R"("at": [1, 2], "respawn": true)"), HasSubstr("respawn is true; use a number of seconds"));
}

}  // namespace gamekeeper::testing
