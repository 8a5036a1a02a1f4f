// What a script can read of who a player has proved to be.
#include "tests/sim/rules/script/scripted_room.hpp"

namespace gamekeeper::testing {

TEST(ScriptClaims, AScriptReadsTheUserIdAndClaims) {
  const auto match = matchOf(yardWith(R"(
    function game.onJoin(ctx, player)
      player.claims.tier = "changed"
      ctx.room.show("seen", player.userId .. " " .. player.claims.tier .. " " .. player.claims.items[2].level)
    end)"));
  ASSERT_TRUE(match->join({.userId = "u-7", .claims = R"({"tier":"gold","items":[1,{"level":3}],"gone":null})"}));
  match->step();
  EXPECT_EQ(stateFor(*match)["custom"]["seen"], "u-7 gold 3");
}

TEST(ScriptClaims, AGuestHasNoUserIdAndEmptyClaims) {
  const ScriptedRoom room(R"(
    function game.onJoin(ctx, player) ctx.room.show("guest", player.userId == nil and next(player.claims) == nil) end)");
  EXPECT_EQ(room.custom("guest"), true);
}

TEST(ScriptClaims, TheyLastThroughARestoreAndAreNotInTheState) {
  const GamePtr game = yardWith(R"(
    function game.onTick(ctx) ctx.room.show("known", ctx.room.players()[1].claims.sub == ctx.room.players()[1].userId) end)");
  const auto match = matchOf(game);
  const PlayerId player = match->join({.userId = "secret-user", .claims = R"({"sub":"secret-user"})"}).value();
  stepUntil(*match, Phase::playing);
  const auto restored = matchOf(game);
  ASSERT_TRUE(restore(*restored, save(*match)));
  stepTimes(*restored, 2);
  EXPECT_EQ(restored->findPlayer(player)->userId, "secret-user");
  EXPECT_EQ(stateFor(*restored)["custom"]["known"], true);
  EXPECT_THAT(stateFor(*restored, player).dump(), ::testing::Not(HasSubstr("secret-user")));
}

}  // namespace gamekeeper::testing
