// How well bots and NPCs play. GAMEKEEPER_LONG=1 runs 200 matches for each comparison, and 1,000 maps.
#include <iostream>

#include "tests/sim/rules/sandbox/sandbox_room.hpp"

namespace gamekeeper::testing {
namespace {

/// Watches for an entity that ought to be going somewhere, and stays within a small circle.
struct Tether {
  Vec2 anchor;
  Tick since = 0;

  Tick ticksTied(const Entity& entity, Tick now, bool excused) {
    if (excused || length(entity.position - anchor) > 1.5) *this = {entity.position, now};
    return now - since;
  }
};

/// A generated map with pickups, and NPCs of every strategy that should keep moving.
Json busyMap(std::uint64_t seed) {
  const Grid grid = generatedGrid(21 + static_cast<int>(seed % 5) * 6, 21 + static_cast<int>(seed % 3) * 6, seed);
  const std::vector<Cell> cells = Regions(grid).cellsOf(1);
  Random random(seed);
  const auto places = [&](std::size_t count) {
    Json list = Json::array();
    for (std::size_t index = 0; index < count; ++index) {
      const Cell cell = cells[(4 * index * cells.size() + random.below(cells.size())) / (4 * count)];
      list.push_back({cell.column, cell.row});
    }
    return list;
  };
  Json file = sandboxFile(rowsOf(grid), R"({"tickRate": 10, "roundSeconds": 90, "bots": 2})");
  file["difficulty"] = nameOf(static_cast<Difficulty>(seed % 3));
  file["fog"] = seed % 7 == 0;
  file["pickups"] = {{{"at", places(12)}, {"respawn", 15}}};
  file["npcs"] = {
      {{"kind", "walker"}, {"count", 2}, {"strategy", "patrol"}, {"points", places(3)}},
      {{"kind", "guard"}, {"count", 2}, {"strategy", "guard"}, {"points", places(3)}, {"touch", {{"points", -1}}}},
      {{"kind", "fox"}, {"strategy", "chase"}, {"speed", 2}},
      {{"kind", "hare"}, {"strategy", "flee"}},
      {{"kind", "hen"}, {"strategy", "randomWalk"}}};
  return file;
}

std::vector<double> scoresOf(const GamePtr& game, std::uint64_t seed) {
  const auto match = matchOf(game, seed);
  match->startWithBots();
  match->rotateDifficulties(seed);
  while (match->stage().phase != Phase::finished) match->step();
  std::vector<double> scores(3);
  for (const Entity& bot : match->stage().world.slots()) {
    if (bot.bot) scores[std::to_underlying(*bot.difficulty)] = bot.score;
  }
  return scores;
}

}  // namespace

TEST(SandboxBots, CollectWhatIsWorthHavingThroughAnyDoorThatIsNotLocked) {
  const SandboxRoom room(Rows{"..D.P.D..", "###...###"}, R"({"doors": [{"at": [2, 0], "locked": true}], "pickups": [
    {"at": [[0, 0], [8, 0]], "points": 3}]})");
  room.match->setConnected(room.player, false);
  room.run(200);
  EXPECT_EQ(room.me().score, 3);
  room.match->setConnected(room.player, true);
  room.run(1);
  EXPECT_EQ(room.me().speed, 0);
}

TEST(SandboxBots, KeepClearOfAChaserThatWouldHarmThem) {
  const auto touches = [](int points) {
    Json file = sandboxFile(Rows(18, std::string(18, '.')), R"({"npcs": [{"strategy": "chase", "speed": 2.5}]})");
    file["npcs"][0]["touch"]["points"] = points;
    const SandboxRoom room(gameFrom(file));
    room.match->setConnected(room.player, false);
    return withTopic(room.run(2400), "npc.touched").size();
  };
  EXPECT_LT(touches(-1) * 4, touches(0));
}

TEST(SandboxBots, UnderFogGoOnlyForWhatTheySee) {
  const auto firstGoal = [](bool fog) {
    Json file = sandboxFile({"P#.", ".#.", "..."}, R"({"pickups": [{"at": [2, 0]}]})");
    file["fog"] = fog;
    file["map"].insert(file["map"].end(), 60, "...");
    const SandboxRoom room(gameFrom(file));
    room.match->setConnected(room.player, false);
    room.run(35);
    return room.me().score;
  };
  EXPECT_EQ(firstGoal(false), 1);
  EXPECT_EQ(firstGoal(true), 0);
}

TEST(SandboxBots, EachLevelOutscoresTheOneBelow) {
  const std::uint64_t matches = runsLong() ? 200 : 18;
  const Json bots = R"([{"difficulty": "dumb"}, {"difficulty": "normal"}, {"difficulty": "smart"}])"_json;
  Json bundled = Json::parse(readFromDisk("server/games/sandbox/game.json").value(), nullptr, true, true);
  bundled["bots"] = bots;
  const GamePtr keep = gameFrom(bundled, {{"keep.txt", readFromDisk("server/games/sandbox/keep.txt").value()}});
  for (const bool generated : {false, true}) {
    std::array<std::uint64_t, 2> wins{};
    std::array<double, 3> totals{};
    for (std::uint64_t seed = 0; seed < matches; ++seed) {
      Json file = generated ? busyMap(seed) : Json::object();
      file["bots"] = bots;
      const std::vector<double> scores = scoresOf(generated ? gameFrom(file) : keep, seed);
      for (std::size_t level = 0; level < 3; ++level) totals[level] += scores[level];
      for (std::size_t rung = 0; rung < 2; ++rung) wins[rung] += scores[rung + 1] > scores[rung] ? 1U : 0U;
    }
    if (runsLong())
      std::cout << (generated ? "generated" : "bundled") << ": normal " << wins[0] << ", smart " << wins[1] << '\n';
    EXPECT_GT(totals[1], totals[0]);
    EXPECT_GT(totals[2], totals[1]);
  }
}

TEST(SandboxBots, OnGeneratedMapsNoBotOrNpcIsStuckOscillatesOrEntersAWall) {
  for (std::uint64_t seed = 0; seed < (runsLong() ? 1000U : 16U); ++seed) {
    const auto match = matchOf(gameFrom(busyMap(seed)), seed);
    match->startWithBots();
    stepUntil(*match, Phase::playing);
    const World& world = match->stage().world;
    std::vector<Tether> tethers(world.slots().size());
    while (match->stage().phase == Phase::playing) {
      match->step();
      for (const Entity& entity : world.slots()) {
        const Npc* npc = match->npcs()->find(entity.id);
        if (npc == nullptr && !entity.bot) continue;
        ASSERT_TRUE(match->npcs()->isOnFloor(entity.position)) << "seed " << seed;
        // A chaser may stay with its quarry, and a runner may stand still where it is safest.
        const Entity* quarry = npc ? world.find(npc->demeanour.quarry) : nullptr;
        const bool excused =
            quarry ? length(quarry->position - entity.position) < 1.5 : entity.kind == "hare" && entity.speed == 0;
        const Tick tied = tethers[entity.id.slot].ticksTied(entity, match->stage().tick, excused);
        if (tied == (entity.kind == "hen" ? 400 : 150))
          ADD_FAILURE() << "seed " << seed << ": " << entity.kind << " at " << entity.position.x << ", "
                        << entity.position.y << " on tick " << match->stage().tick;
      }
    }
  }
}

}  // namespace gamekeeper::testing
