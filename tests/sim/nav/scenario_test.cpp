// Reading Moving AI scenarios.
#include "sim/content/scenario.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gamekeeper::testing {
namespace {

/// The trips, or why the text is refused.
std::string tripsIn(std::string_view text) {
  const auto trips = readScenario(text, "a.scen", Grid(8, 6));
  if (!trips) return trips.error().message;
  std::string listed;
  for (const auto& [start, goal, length] : *trips) {
    listed += fmt::format("{},{} {},{} {};", start.column, start.row, goal.column, goal.row, length);
  }
  return listed;
}

}  // namespace

TEST(Scenario, IsReadHoweverItWasSaved) {
  for (const std::string_view text : {
           "version 1\n0\ta.map\t8\t6\t1\t2\t3\t4\t2.5\n1\ta.map\t8\t6\t7\t5\t0\t0\t9\n",
           "version 1.0\r\n\r\n0 a.map  8 6 1 2 3 4 2.50\r\n \r\n1 a.map 8 6 7 5 0 0 9",
           "0\tmy maps/old.map\t99\t99\t1\t2\t3\t4\t2,5\t\rversion 1\r# note\r1\tb\t8\t6\t7.0\t5\t0\t0\t9\r",
       }) {
    EXPECT_EQ(tripsIn(text), "1,2 3,4 2.5;7,5 0,0 9;");
  }
}

TEST(Scenario, ABadRowIsRefusedWithItsPlaceAndTheRemedy) {
  using ::testing::HasSubstr;
  EXPECT_EQ(tripsIn("version 1\n\n0 a 8 6 1 2 8 4 0"),
            "a.scen: row 1 (line 3): the goal is 8,4, which is off the map; use a point from 0,0 to 7,5");
  EXPECT_THAT(tripsIn("0 a 20 30 -1 2 3 4 0"), HasSubstr("or give the 20 by 30 map that the row is for"));
  EXPECT_THAT(tripsIn("0 a 8 6 1 2 3 4"), HasSubstr("it has 8 of 9 fields"));
  EXPECT_THAT(tripsIn("0 a 8 6 1.5 2 3 4 0"), HasSubstr(R"(start x is "1.5"; use a whole number)"));
  EXPECT_THAT(tripsIn("0 a 8 6 1 2 3 99999999999 0"), HasSubstr("goal y is"));
  EXPECT_THAT(tripsIn("0 a 8 6 1 2 3 4 far"), HasSubstr(R"(length is "far")"));
  EXPECT_THAT(tripsIn("\n"), HasSubstr("there are no rows"));
}

}  // namespace gamekeeper::testing
