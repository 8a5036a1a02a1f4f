// Which cells of a Tiled map are walls.
#include "tests/sim/content/tiled/reading.hpp"

namespace gamekeeper::testing {
namespace {

Rows wallsUnder(const std::string& objects, const std::string& attributes = "") {
  return wallsOf(tmxMap(5, 3, "<objectgroup name=\"Collisions\" " + attributes + ">" + objects + "</objectgroup>"));
}

const std::string villageMap =
    tmxMap(4, 1,
           R"(<tileset firstgid="1"><tile id="1">)" + tmxProperty("deep", "bool", "true") + "</tile></tileset>" +
               tmxLayer("Wallpaper", {"#..."}) + tmxLayer("Trees", {".#.."}) + tmxLayer("Lake", {"..2#"}));

TEST(TiledWalls, TheyAreTheUnionOfNamedLayersTruePropertiesAndShapes) {
  const MapFile map =
      mapFrom(tmxMap(9, 1,
                     R"(<tileset firstgid="1"><tile id="1">)" + tmxProperty("Collides", "bool", "true") +
                         "</tile><tile id=\"2\">" + tmxProperty("collides", "bool", "false") + "</tile></tileset>" +
                         tmxLayer("Ground", {"233333333"}) + tmxLayer("outerWALLS", {".#......."}) +
                         tmxLayer("Rocks", {"..#......"}, tmxProperty("solid", "bool", "true")) +
                         "<group name=\"Obstacles\">" + tmxLayer("Trees", {"...#....."}) + "</group>" +
                         R"(<objectgroup name="Solid"><object x="30" y="0" width="20" height="10"/></objectgroup>)" +
                         tmxLayer("Grass", {"......###"}, tmxProperty("solid", "bool", "false"))));
  EXPECT_THAT(rowsOf(map.grid), ElementsAre("#####...."));
  Rows reports;
  for (const LayerReport& layer : map.layers)
    reports.push_back(fmt::format("{} {} {}", layer.name, layer.walls, layer.reason));
  EXPECT_THAT(reports,
              ElementsAre("Ground 1 the tile property collides", "outerWALLS 1 its name", "Rocks 1 its property solid",
                          "Obstacles/Trees 1 its name", "Solid 2 its name", "Grass 0 "));
  EXPECT_TRUE(map.objects.empty());
}

TEST(TiledWalls, WhatTheGameNamesReplacesTheUsualWays) {
  EXPECT_THAT(wallsOf(villageMap), ElementsAre("#..."));
  EXPECT_THAT(wallsOf(villageMap, {.wallLayers = Rows{"trees"}}), ElementsAre(".#.."));
  EXPECT_THAT(wallsOf(villageMap, {.wallLayers = Rows{"Trees"}, .wallProperties = Rows{"deep"}}), ElementsAre(".##."));
  EXPECT_THAT(wallsOf(villageMap, {.floorLayers = Rows{"Lake"}}), ElementsAre("##.."));
  EXPECT_THAT(wallsOf(villageMap, {.wallLayers = Rows{}}), ElementsAre("...."));
  EXPECT_THAT(mapRefusal(villageMap, {.wallLayers = Rows{"Tres"}}), HasSubstr("did you mean \"Trees\"?"));
  EXPECT_THAT(mapRefusal(villageMap, {.wallProperties = Rows{"deap"}}), HasSubstr("did you mean \"deep\"?"));
}

TEST(TiledWalls, AShapeMakesWallsOfTheCellsWhoseCentresItHolds) {
  EXPECT_THAT(wallsUnder(R"(<object x="6" y="5" width="29" height="10"/>)"), ElementsAre(".##..", ".....", "....."));
  EXPECT_THAT(wallsUnder(R"(<object width="50" height="30"><ellipse/></object>)"),
              ElementsAre(".###.", "#####", ".###."));
  EXPECT_THAT(wallsUnder(R"(<object x="10"><polygon points="0,0 32,0 0,32"/></object>)"),
              ElementsAre(".###.", ".##..", ".#..."));
  EXPECT_THAT(wallsUnder(R"(<object x="25" y="5" width="20" height="10" rotation="90"/>)"),
              ElementsAre(".#...", ".#...", "....."));
  EXPECT_THAT(wallsUnder(R"(<object x="-1e6" y="20" width="2e6" height="1e6"/>)"),
              ElementsAre(".....", ".....", "#####"));
  EXPECT_THAT(wallsUnder(R"(<object x="5" y="5"><polyline points="0,0 40,0 0,20"/></object><object x="5" y="5"/>)"),
              ElementsAre(".....", ".....", "....."));
}

TEST(TiledWalls, TheOffsetsOfLayersAndGroupsMoveWhatIsInThem) {
  EXPECT_THAT(wallsUnder(R"(<object width="10" height="10"/>)", R"(offsetx="20" offsety="10")"),
              ElementsAre(".....", "..#..", "....."));
  EXPECT_THAT(wallsOf(tmxMap(4, 1,
                             R"(<group offsetx="10"><group offsetx="9" offsety="-5">)" + tmxLayer("Walls", {"#..#"}) +
                                 "</group></group>")),
              ElementsAre("..#."));
}

TEST(TiledWalls, AMapWithNoneSaysSoAndListsItsLayers) {
  const std::string bare = tmxMap(2, 1, tmxLayer("Ground", {"##"}) + "<objectgroup name=\"Things\"/>");
  const Json game{{"rules", "hunt"}, {"map", "m.tmx"}};
  EXPECT_THAT(refusalOf(game, {{"m.tmx", bare}}),
              HasSubstr(R"(m.tmx: no walls were found. Its layers are "Ground" (2 tiles), "Things" (0 objects).)"));
  EXPECT_EQ(refusalOf({{"rules", "hunt"}, {"map", "m.tmx"}, {"wallLayers", Json::array()}}, {{"m.tmx", bare}}),
            "loaded");
  EXPECT_THAT(refusalOf({{"rules", "hunt"}, {"map", {{"file", "m.tmx"}, {"wallLayers", "Ground"}}}}, {{"m.tmx", bare}}),
              HasSubstr("every cell is a wall"));
}

TEST(TiledWalls, ThePublicMapsHaveTheirKnownWallsAndPlayWithOnlyRulesAndMap) {
  const auto folder = testData("tiled/");
  if (!folder) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
  for (const auto& [name, figures] : Beside{{"phaser-tutorial/post-1/assets/tilemaps/tuxemon-town.json", "40 40 691"},
                                            {"phaser-tutorial/post-1/assets/tilemaps/tuxemon-town.tmx", "40 40 691"},
                                            {"workadventure/office.tmj", "31 21 285"},
                                            {"quest/island.tmx", "40 40 1007"},
                                            {"tuxemon/maps/cotton_town.tmx", "40 40 676"},
                                            {"excalibur/orthogonal.tmx", "10 10 23"}}) {
    for (const std::string rules : {"hunt", "sandbox"}) {
      const std::string text = Json{{"rules", rules}, {"map", *folder + name}}.dump();
      const auto game =
          loadGame("g.json", [&](const std::string& path) { return path == "g.json" ? text : readFromDisk(path); });
      ASSERT_TRUE(game) << game.error().message;
      const Grid& grid = (*game)->map->grid;
      EXPECT_EQ(fmt::format("{} {} {}", grid.width(), grid.height(), grid.count(Terrain::wall)), figures) << name;
      const auto match = matchOf(*game);
      const PlayerId player = match->join({}).value();
      ASSERT_TRUE(match->start());
      stepTimes(*match, 100);
      EXPECT_TRUE(grid.isOpen(cellAt(match->stage().world[match->findPlayer(player)->entity].position))) << name;
    }
  }
}

}  // namespace
}  // namespace gamekeeper::testing
