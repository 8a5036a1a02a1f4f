#include "sim/grid/sight.hpp"
#include "tests/sim/rules/hunt/hunt_room.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::Contains;
using ::testing::IsEmpty;
using ::testing::Not;

TEST(HuntFog, AHiderCanWatchASeekerThatDoesNotSeeIt) {
  const HuntRoom room({"H~~~~~~~S.~"});
  const PlayerId ada = room.hider();
  const PlayerId sam = room.seeker();
  room.begin();
  room.tap(sam, Direction::left);
  EXPECT_EQ(room.shown(ada, "seeker").at(0)["alert"], "calm");
  EXPECT_THAT(room.shown(sam, "hider"), IsEmpty());
}

TEST(HuntFog, ASeekerSeesOnlyAheadAndItsAlertFollows) {
  const HuntRoom room({"H~~S~"});
  const PlayerId ada = room.hider();
  const PlayerId sam = room.seeker();
  room.begin();
  const auto alert = [&] { return room.shown(ada, "seeker").at(0)["alert"]; };
  room.move(sam, Direction::left);
  EXPECT_EQ(withTopic(room.run(10), "hunt.spotted").size(), 1U);
  EXPECT_EQ(room.shown(sam, "hider").size(), 1U);
  EXPECT_EQ(alert(), "chasing");
  room.tap(sam, Direction::right);
  EXPECT_THAT(room.shown(sam, "hider"), IsEmpty());
  EXPECT_EQ(alert(), "searching");
  room.run(60);
  EXPECT_EQ(alert(), "calm");
}

TEST(HuntFog, ASideSharesWhatItsMembersSeeAndAlwaysSeesItself) {
  const HuntRoom room({"H#H~S#S"});
  const PlayerId ada = room.hider();
  room.hider();
  room.seeker();
  room.seeker();
  room.begin();
  EXPECT_EQ(room.shown(ada, "hider").size(), 2U);
  ASSERT_EQ(room.shown(ada, "seeker").size(), 1U);
  EXPECT_EQ(room.shown(ada, "seeker")[0]["x"], 4);
}

TEST(HuntFog, ACaughtHiderIsNoLookout) {
  const HuntRoom room({"SH..#H"});
  const PlayerId ada = room.hider();
  room.hider();
  const PlayerId sam = room.seeker();
  room.begin();
  room.tap(sam, Direction::right);
  EXPECT_EQ(room.shown(ada, "seeker").size(), 1U);
  room.tap(sam, Direction::right);
  EXPECT_THAT(room.shown(ada, "seeker"), IsEmpty());
}

TEST(HuntFog, UnseenLuresPickupsAndTheirEventsAreNotSent) {
  const HuntRoom room({"H.#S"}, R"({"pickups": [{"kind": "coin", "points": 1, "at": [1, 0]}]})"_json);
  const PlayerId ada = room.hider();
  const PlayerId sam = room.seeker();
  room.begin();
  EXPECT_EQ(room.shown(ada, "coin").size(), 1U);
  ASSERT_TRUE(room.match->act(ada, "lure"));
  room.run(1);
  EXPECT_THAT(room.heardBy(ada), Contains("hunt.lure"));
  EXPECT_THAT(room.heardBy(sam), IsEmpty());
  EXPECT_EQ(room.state(sam)["entities"].size(), 1U);
  room.move(ada, Direction::right);
  room.run(1);
  EXPECT_THAT(room.heardBy(ada), Not(IsEmpty()));
  EXPECT_THAT(room.heardBy(sam), IsEmpty());
}

TEST(HuntFog, WithoutItEverybodySeesEverythingButBotsDoNot) {
  const HuntRoom room({"H#.", ".#S", "..."}, R"({"fog": false, "seekers": {"bots": 1, "speed": 0.001}})"_json);
  room.hider();
  room.begin();
  EXPECT_EQ(room.state()["entities"].size(), 2U);
  EXPECT_EQ(room.shown(PlayerId::none, "seeker").at(0)["alert"], "calm");
}

/// Worked out from the entities alone.
bool sideSees(const Match& match, const Grid& grid, Team team, const Entity& target) {
  const Sight sight = team == 0 ? Sight{10, 360} : Sight{7, 120};
  return target.team == team || std::ranges::any_of(match.stage().world.slots(), [&](const Entity& viewer) {
           if (viewer.team != team || viewer.kind == "lure") return false;
           const Vec2 offset = target.position - viewer.position;
           if (offset == Vec2{}) return true;
           const double turn = std::abs(wrapAngle(angleOf(offset) - viewer.heading)) * 180 / pi;
           return viewer.inPlay && length(offset) <= sight.range && turn <= sight.angle / 2 &&
                  lineOfSight(grid, cellAt(viewer.position), cellAt(target.position));
         });
}

TEST(HuntFog, InEveryPhaseEachSideIsSentExactlyWhatItSeesAndASpectatorNothing) {
  std::map<bool, int> opponents;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Grid grid = generatedGrid(33, 25, seed);
    const Json changes = R"({"tickRate": 5, "roundSeconds": 20, "countdownSeconds": 1, "resultsSeconds": 1,
                             "hiders": {"bots": 10}, "seekers": {"bots": 3}})"_json;
    const HuntRoom room(rowsOf(grid), changes, seed);
    const std::array players{room.hider(), room.seeker()};
    const Match& match = *room.match;
    while (match.stage().round == 1) {
      room.match->step();
      for (const Entity& entity : match.stage().world.slots()) {
        if (!entity.id) continue;
        ASSERT_FALSE(match.sees(match.viewOf(PlayerId::none), entity));
        const auto other = static_cast<Team>(1 - *entity.team);
        const bool sent = match.sees(match.viewOf(players[other]), entity);
        ASSERT_EQ(sent, sideSees(match, grid, other, entity)) << "seed " << seed << ", tick " << match.stage().tick;
        ++opponents[sent];
      }
    }
  }
  EXPECT_GT(std::min(opponents[true], opponents[false]), 300);
}

}  // namespace
}  // namespace gamekeeper::testing
