// The `path` command.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/harness/process.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

/// Runs it on a small map, with a scenario of those rows if there are any.
Outcome runPath(Words flags, const std::string& rows = {}) {
  const Folder folder({{"yard.txt", "S..#.\n...D.\n.H.#.\n"}, {"yard.scen", "version 1\n" + rows}});
  flags.insert(flags.begin(), {"path", folder / "yard.txt"});
  if (!rows.empty()) flags.insert(flags.end(), {"--scen", folder / "yard.scen"});
  return runGamekeeper(flags);
}

}  // namespace

TEST(PathCommand, PrintsOneLengthForEachRowOrUnreachable) {
  const Outcome outcome = runPath({}, "0 m 5 3 0 0 2 1 0\n0 m 5 3 0 0 4 1 0\n0 m 5 3 3 0 0 0 0\n0 m 5 3 1 1 1 1 0\n");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "2.41421356\nunreachable\nunreachable\n0.00000000\n");
}

TEST(PathCommand, TakesOneTrip) { EXPECT_EQ(runPath({"--from", "0,0", "--to", "2, 2"}).out, "2.82842712\n"); }

TEST(PathCommand, ItsJsonHasTheWaypoints) {
  const Json trip = Json::parse(runPath({"--from", "0,0", "--to", "2,1", "--json"}).out);
  EXPECT_EQ(trip, Json::parse(R"({"from": [0, 0], "to": [2, 1], "reachable": true, "length": 2.41421356,
                                  "waypoints": [[0, 0], [1, 1], [2, 1]]})"));
  const Json shutOut = Json::parse(R"({"from": [0, 0], "to": [4, 1], "reachable": false})");
  EXPECT_EQ(Json::parse(runPath({"--json"}, "0 m 5 3 0 0 2 1 0\n0 m 5 3 0 0 4 1 0\n").out).at("paths"),
            Json::array({trip, shutOut}));
}

TEST(PathCommand, APointOffTheMapFailsBeforeAnythingIsPrinted) {
  const Outcome outcome = runPath({}, "0 m 5 3 0 0 1 1 0\n0 m 5 3 5 0 1 1 0\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("yard.scen: row 2 (line 3): the start is 5,0, which is off the map"));
  EXPECT_THAT(runPath({"--from", "0,0", "--to", "0,3"}).err, ::testing::HasSubstr("--to is 0,3, which is off the map"));
}

TEST(PathCommand, WrongUsageExitsWithTwo) {
  for (const Words& flags : {Words{}, Words{"--from", "0,0"}, Words{"--from", "0", "--to", "1,1"},
                             Words{"--from", "0,0", "--to", "1,1", "--scen", "a.scen"}}) {
    EXPECT_EQ(runPath(flags).status, 2);
  }
}

}  // namespace gamekeeper::testing
