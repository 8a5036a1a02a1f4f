#include "server/rooms/directory.hpp"

#include <gtest/gtest.h>

#include "server/secrets.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

struct Matchmaking {
  explicit Matchmaking(const Json& file) : game(std::make_shared<HostedGame>(gameFrom(file))) {}

  const Listing& open(bool isPublic) {
    Listing listing{newRoomCode(), game, isPublic};
    listing.shard = directory.shardsByLoad().front();
    listing.status.seats = game->game->outline().seats;
    return directory.add(listing);
  }

  /// Claims a seat as a quick match does, and gives the room.
  std::string quickMatch(std::optional<Team> team = std::nullopt) {
    const Listing* listing = directory.quickMatch(game, team);
    if (listing == nullptr) listing = &open(true);
    directory.claim(listing->code, {team});
    return listing->code;
  }

  /// Opens another room with one of its four seats taken.
  std::string roomIn(Phase phase, int connected = 1, bool isPublic = true) {
    std::string code = open(isPublic).code;
    directory.update(code, {.phase = phase, .seats = 4, .players = 1, .connected = connected}, std::nullopt);
    return code;
  }

  HostedGamePtr game;
  Directory directory{3};
};

}  // namespace

TEST(Directory, ArrivalsStillOnTheirWayFillRoomsAndSpreadOverShards) {
  Matchmaking rooms(Json{{"rules", "stroll"}, {"seats", 4}});
  for (int arrival = 0; arrival < 24; ++arrival) rooms.quickMatch();
  std::vector<int> perShard(3);
  for (const auto& [code, listing] : rooms.directory.rooms()) ++perShard[listing.shard];
  EXPECT_EQ(perShard, (std::vector{2, 2, 2}));
}

TEST(Directory, AQuickMatchPrefersARoundThatHasNotBegun) {
  Matchmaking rooms(Json{{"rules", "stroll"}});
  const std::string playing = rooms.roomIn(Phase::playing);
  const std::string waiting = rooms.roomIn(Phase::lobby);
  for (int seat = 0; seat < 3; ++seat) EXPECT_EQ(rooms.quickMatch(), waiting);
  EXPECT_EQ(rooms.quickMatch(), playing);
}

TEST(Directory, AQuickMatchSkipsRoomsThatArePrivateAbandonedClosedOrWouldMakeItWait) {
  Matchmaking rooms(Json{{"rules", "stroll"}, {"lateJoin", false}});
  rooms.roomIn(Phase::lobby, 1, false);
  rooms.roomIn(Phase::lobby, 0);
  rooms.roomIn(Phase::playing);
  rooms.directory.close(rooms.roomIn(Phase::lobby));
  EXPECT_EQ(rooms.directory.quickMatch(rooms.game, std::nullopt), nullptr);
}

TEST(Directory, AQuickMatchForATeamNeedsASeatOnThatTeam) {
  Matchmaking rooms(R"({"rules": "hunt", "map": ["H....S"], "seats": {"hiders": 3, "seekers": 1}})"_json);
  const std::string first = rooms.quickMatch(1);
  EXPECT_NE(rooms.quickMatch(1), first);
  EXPECT_EQ(rooms.quickMatch(0), first);
}

}  // namespace gamekeeper::testing
