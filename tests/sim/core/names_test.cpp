#include "sim/core/names.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "sim/core/difficulty.hpp"

namespace gamekeeper::testing {

TEST(Names, AnEnumeratorIsFoundInAnyLetterCase) {
  EXPECT_EQ(named<Difficulty>("SMART"), Difficulty::smart);
  EXPECT_EQ(named<Difficulty>("smar"), std::nullopt);
  EXPECT_EQ(nameOf(Difficulty::dumb), "dumb");
}

TEST(Names, AMisspellingGetsTheNearestAndAnythingElseTheList) {
  constexpr auto names = words("laps", "lobbySeconds", "seats");
  for (const char* word : {"lpas", "lap", "lapss", "LAPS"})
    EXPECT_EQ(suggestName(names, word), R"(did you mean "laps"?)");
  EXPECT_EQ(nearestName(names, "lobby_seconds"), "lobbySeconds");
  EXPECT_EQ(suggestName(names, "colour"), "use laps, lobbySeconds or seats");
  EXPECT_EQ(suggestName(names, std::string(100'000, 'x')), "use laps, lobbySeconds or seats");
  EXPECT_EQ(suggestName({}, "laps"), "there are none");
}

TEST(Names, AQuoteIsShortAndIsTextWhateverItsBytes) {
  EXPECT_EQ(quote("a\"b\n"), R"("a\"b\n")");
  for (const std::string& text : {std::string(63, 'x') + "漢字", std::string(1000, '\xff'), std::string("\xe6\xbc")}) {
    EXPECT_LT(quote(text).size(), 300);
    EXPECT_NO_THROW(nlohmann::json(quote(text)).dump());
  }
}

}  // namespace gamekeeper::testing
