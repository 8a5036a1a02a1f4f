#include "sim/content/document.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gamekeeper::testing {
namespace {

/// Reads `laps`, which it needs, and a few optional fields. Gives the laps, or the error's message.
std::string lapsIn(const std::string& text) {
  auto document = Document::parse(text, "race.json", "bad_file");
  if (!document) return document.error().message;
  const auto laps = document->read([&](const Field& root) {
    const int count = root["laps"].count(1, 99);
    for (const Field& mode : root["modes"].items(2)) mode["duration"].number(above(0, 60, "seconds"), 1);
    root["car"]["name"].name("car");
    root["record"].flag(false);
    root["level"].oneOf(words("dumb", "smart"), 0);
    if (root["at"]) root["at"].point();
    document->refuseUnknownKeys();
    return count;
  });
  return laps ? std::to_string(*laps) : laps.error().message;
}

}  // namespace

TEST(Document, TakesCommentsAnyLineEndingAndAByteOrderMark) {
  EXPECT_EQ(lapsIn("// a race\n{ /* short */ \"laps\": 3 // for now\n} // the end"), "3");
  EXPECT_EQ(lapsIn("{\r\n\t\"laps\": 3 // for now\r\n}\r\n"), "3");
  EXPECT_EQ(lapsIn("{ // old\r\"laps\": 3\r}"), "3");
  EXPECT_EQ(lapsIn("\xef\xbb\xbf{\"laps\": 3}"), "3");
}

TEST(Document, AnIntegerFieldTakes3Point0AndRefuses3Point5) {
  EXPECT_EQ(lapsIn(R"({"laps": 3.0})"), "3");
  EXPECT_EQ(lapsIn(R"({"laps": 3.5})"), "race.json: laps is 3.5; use a whole number from 1 to 99");
}

TEST(Document, AnErrorNamesThePlaceTheValueAndTheRemedy) {
  const auto with = [](const std::string& member) { return lapsIn(R"({"laps": 3, )" + member + "}"); };
  EXPECT_EQ(with(R"("modes": [{}, {"duration": -5}])"),
            "race.json: modes[1].duration is -5; use a number of seconds above 0 and at most 60");
  EXPECT_EQ(with(R"("modes": [{}, {}, {}])"), "race.json: modes is a list of 3; use at most 2 items");
  EXPECT_EQ(with(R"("modes": {})"), "race.json: modes is an object; use a list");
  EXPECT_EQ(with(R"("car": 4)"), "race.json: car is 4; use an object");
  EXPECT_EQ(with(R"("car": {"name": ""})"), R"(race.json: car.name is ""; use a name of at least one letter)");
  EXPECT_EQ(with(R"("record": "yes")"), R"(race.json: record is "yes"; use true or false)");
  EXPECT_EQ(with(R"("level": "smrat")"), R"(race.json: level is "smrat"; did you mean "smart"?)");
  EXPECT_EQ(with(R"("at": [1, 2, 3])"), "race.json: at is [1,2,3]; use two numbers: [x, y]");
  EXPECT_EQ(lapsIn("{}"), "race.json: laps is missing; use a whole number from 1 to 99");
}

TEST(Document, ANullIsAnAbsentField) { EXPECT_EQ(lapsIn(R"({"laps": 3, "modes": null, "car": null})"), "3"); }

TEST(Document, AMisspeltKeyIsAnErrorThatSuggestsTheRightOne) {
  EXPECT_EQ(lapsIn(R"({"laps": 3, "modes": [{"durtion": 2}]})"),
            R"(race.json: unknown key "modes[0].durtion"; did you mean "duration"?)");
  EXPECT_EQ(lapsIn(R"({"lasp": 3})"), R"(race.json: laps is missing, and "lasp" is unknown; did you mean "laps"?)");
}

TEST(Document, AKeyGivenTwiceIsRefusedWithItsPlace) {
  EXPECT_EQ(lapsIn(R"({"laps": 3, "laps": 4})"), R"(race.json: the key "laps" is given twice; keep one)");
  EXPECT_EQ(lapsIn(R"({"laps": 3, "modes": [{"id": 1}, {"id": 1, "id": 2}]})"),
            R"(race.json: the key "modes[1].id" is given twice; keep one)");
}

TEST(Document, DepthIsLimitedWhileParsing) {
  const auto nested = [](std::size_t depth) {
    return "{\"a\":" + std::string(depth, '[') + std::string(depth, ']') + "}";
  };
  EXPECT_TRUE(Document::parse(nested(deepestJson - 1), "", "bad_message"));
  EXPECT_EQ(lapsIn(nested(deepestJson)), "race.json: nesting is deeper than 32 levels");
  EXPECT_EQ(Document::parse(nested(1'000'000), "", "bad_message").error().code, "bad_message");
}

TEST(Document, BrokenJsonIsRefusedWithItsLine) {
  using ::testing::HasSubstr;
  EXPECT_THAT(lapsIn("{\n\"laps\": 3,\n}"), AllOf(HasSubstr("line 3"), HasSubstr("remove any comma")));
  EXPECT_THAT(lapsIn("{\"laps\": \"caf\xe9\"}"), AllOf(HasSubstr("UTF-8"), Not(HasSubstr("\xe9"))));
  EXPECT_THAT(lapsIn(R"({"laps": 1e999})"), HasSubstr("race.json is not valid JSON"));
  EXPECT_THAT(lapsIn(""), HasSubstr("race.json is not valid JSON"));
  EXPECT_EQ(lapsIn("[1]"), "race.json is [1]; use a JSON object");
}

}  // namespace gamekeeper::testing
