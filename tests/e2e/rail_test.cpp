// A round of rails, played by a client over a real socket.
#include <gtest/gtest.h>

#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"

namespace gamekeeper::testing {

TEST(Play, ADriverWhoKeepsLeftCoversATrackOfSidingsAndWins) {
  // With no turns the carriage would shuttle along the stem, and most tokens are not there.
  const Server server({{"sidings", R"({
    "rules": "rail", "map": ["###.", "###.", "###.", "S...", "###.", "###.", "###."], "tickRate": 100, "seats": 1,
    "bots": 0, "countdownSeconds": 0, "tokensToWin": 4, "carriage": {"topSpeed": 25, "acceleration": 250}
  })"_json}});
  Client driver(server);
  driver.enter(joinGame("sidings", {{"subscribe", {"rail.collected"}}}));
  EXPECT_EQ(driver.world["grid"]["rows"][3], "....");
  while (driver.state["phase"] != "finished") {
    if (!driver.state["you"]["hud"].contains("turn")) driver.send(typed("input", {{"turn", "left"}}));
    driver.nextOf("tick");
  }
  EXPECT_EQ(driver.state["winner"], driver.state["you"]["entity"]);
  EXPECT_EQ(driver.state["results"][0]["tokens"], 4);
  EXPECT_EQ(driver.topics().size(), 4);
}

}  // namespace gamekeeper::testing
