#include <fmt/core.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <limits>

#include "sim/core/events.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper::testing {

TEST(Facts, NestAsJson) {
  Facts facts;
  facts.id("entity", EntityId{7, 0});
  facts.id("nobody", PlayerId::none);
  {
    const auto player = facts.object(Key(static_cast<PlayerId>(3)));
    facts.flag("connected", true);
    const auto list = facts.list("rows");
    facts.integer({}, -1);
    const auto empty = facts.object();
  }
  facts.json("data", R"({"skin":2})");
  EXPECT_EQ(toJson(facts), R"({"entity":"7","3":{"connected":true,"rows":[-1,{}]},"data":{"skin":2}})");
  facts.clear();
  EXPECT_EQ(toJson(facts), "{}");
}

TEST(Facts, DecimalsAreRoundedAndPrintedShortest) {
  Facts facts;
  facts.hundredths("a", 12.344);
  facts.hundredths("b", -0.05);
  facts.hundredths("c", -0.004);
  facts.hundredths("d", 2.999);
  facts.thousandths("e", 1.5708);
  facts.thousandths("f", 0.1);
  EXPECT_EQ(toJson(facts), R"({"a":12.34,"b":-0.05,"c":0,"d":3,"e":1.571,"f":0.1})");
}

TEST(Facts, EveryDecimalIsPrintedAsAnotherLibraryPrintsIt) {
  for (std::int64_t whole = -120'000; whole <= 120'000; whole += std::abs(whole) < 1200 ? 1 : 97) {
    const auto number = static_cast<double>(whole);
    Facts facts;
    facts.integer({}, whole);
    facts.hundredths({}, number / 100);
    facts.thousandths({}, number / 1000);
    ASSERT_EQ(toJson(facts), fmt::format("{{{},{},{}}}", whole, number / 100, number / 1000));
  }
}

TEST(Facts, ANumberThatIsNotFiniteStillGivesJson) {
  Facts facts;
  facts.hundredths("a", std::numeric_limits<double>::infinity());
  facts.thousandths("b", std::numeric_limits<double>::quiet_NaN());
  EXPECT_TRUE(nlohmann::json::accept(toJson(facts)));
}

TEST(Facts, AnyTextComesBackFromAJsonParser) {
  std::string text = "é漢";
  for (int letter = 0; letter < 128; ++letter) text += static_cast<char>(letter);
  Facts facts;
  facts.text(Key(std::string_view(text)), text);
  EXPECT_EQ(nlohmann::json::parse(toJson(facts)).at(text), text);
}

TEST(Events, AReusedEventKeepsNothingOfTheLast) {
  Events events;
  Event& first = events.announce("mode.started", {1, 0});
  first.mode = "boss";
  first.facts.integer("old", 1);
  events.clear();
  const Event& second = events.emit("hunt.caught", {2, 0});
  EXPECT_EQ(events.all().size(), 1);
  EXPECT_FALSE(second.announced);
  EXPECT_EQ(second.mode, "");
  EXPECT_EQ(toJson(second.facts), R"({"entity":"2"})");
}

TEST(Events, APatternCoversOneTopicAFamilyOrAll) {
  for (const char* pattern : {"mode.ready", "mode.*", "*"}) EXPECT_TRUE(topicMatches(pattern, "mode.ready"));
  for (const char* pattern : {"mode", "mode.read", "round.*", ""}) EXPECT_FALSE(topicMatches(pattern, "mode.ready"));
}

}  // namespace gamekeeper::testing
