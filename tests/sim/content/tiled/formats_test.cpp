// The ways that Tiled saves a map, and files that it would not have saved.
#include <sstream>

#include "sim/content/tiled/tiled_map.hpp"
#include "tests/sim/content/tiled/reading.hpp"

namespace gamekeeper::testing {
namespace {

TEST(TiledFormats, EveryEncodingOfEitherFormatGivesTheSameWallsWhateverTheFlips) {
  Random random(1);
  for (int width = 1; width <= 6; ++width) {
    Grid expected(width, 7);
    std::vector<std::uint32_t> gids;
    for (std::size_t index = 0; index < expected.size(); ++index) {
      const auto tile = static_cast<std::uint32_t>(random.below(5));
      gids.push_back(tile | static_cast<std::uint32_t>(random.below(16)) << 28);
      if (tile == 3) expected.set(expected.cellOf(index), Terrain::wall);
    }
    for (const auto& [format, how] : tiledEncodings) {
      EXPECT_EQ(wallsOf(savedMap(format, how, width, 7, {{"Ground", gids}})), rowsOf(expected)) << format << ' ' << how;
    }
  }
}

TEST(TiledFormats, TooFewTilesOrTooManyAreRefusedInEveryEncoding) {
  for (const auto& [format, how] : tiledEncodings) {
    EXPECT_THAT(mapRefusal(savedMap(format, how, 2, 2, {{"Ground", {1, 1, 1}}})),
                HasSubstr("m.tmx: layer \"Ground\": its data has 3 tiles, and its size calls for 4"));
    EXPECT_THAT(mapRefusal(savedMap(format, how, 2, 2, {{"Ground", std::vector<std::uint32_t>(5000)}})),
                ::testing::ContainsRegex("has (more than the 4|5000) tiles"));
  }
}

TEST(TiledFormats, ATilesetInEitherFormatServesAMapInEither) {
  const Beside beside{
      {"sets/a b.tsx", "<tileset><tile id=\"1\">" + tmxProperty("solid", "bool", "true") + "</tile></tileset>"},
      {"c.tsj", R"({"type": "tileset", "tiles": [{"id": 0, "properties": [{"name": "ge_collide", "value": true}]}]})"}};
  EXPECT_THAT(wallsOf(tmxMap(4, 1,
                             R"(<tileset firstgid="1" source="sets\a b.tsx"/><tileset firstgid="3" source="c.tsj"/>)" +
                                 tmxLayer("Ground", {"1234"})),
                      {}, beside),
              ElementsAre(".##."));
  EXPECT_THAT(wallsOf(R"({"width": 4, "height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "source": "sets/a b.tsx"}, {"firstgid": 3, "source": "c.tsj"}],
    "layers": [{"type": "tilelayer", "name": "Ground", "data": [1, 2, 3, 4]}]})",
                      {}, beside),
              ElementsAre(".##."));
}

TEST(TiledFormats, JsonFromBeforeVersion12KeepsItsProperties) {
  const MapFile map = mapFrom(R"({"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "tileproperties": {"1": {"collides": "true"}, "2": {"collides": false}}}],
    "layers": [{"type": "tilelayer", "name": "Ground", "data": [1, 2, 3]},
               {"type": "objectgroup", "name": "Things", "objects": [{"properties": {"depth": 3}}, {}]}]})");
  EXPECT_THAT(rowsOf(map.grid), ElementsAre(".#."));
  EXPECT_EQ(map.objects.at(0).props.json(), R"({"depth":3})");
  EXPECT_NE(map.objects.at(0).id, map.objects.at(1).id);
}

TEST(TiledFormats, AnInfiniteMapIsCutToItsTilesAndKeepsItsPlaceInThePicture) {
  const MapFile map = mapFrom(tmxMap(99999, 99999, R"(<layer name="Walls"><data encoding="csv">
      <chunk x="-4" y="-2" width="4" height="2">0,0,0,0, 0,0,1,1</chunk>
      <chunk x="0" y="0" width="4" height="2">1,0,0,0, 0,0,0,0</chunk></data></layer>
      <layer name="Empty"><data encoding="csv"/></layer>
      <objectgroup><object name="spawn" x="-15" y="5"/></objectgroup>)",
                                     R"(infinite="1")"));
  EXPECT_THAT(rowsOf(map.grid), ElementsAre("##.", "..#"));
  EXPECT_EQ(map.art->origin, (Vec2{-20, -10}));
  EXPECT_THAT(map.objects.at(0).cells, ElementsAre(Cell{0, 1}));
}

TEST(TiledFormats, WhatIsWrongIsNamedWithItsPlace) {
  const auto withData = [](const std::string& data) { return tmxMap(1, 1, "<layer name=\"A\">" + data + "</layer>"); };
  const auto withObject = [](const std::string& object) {
    return tmxMap(1, 1, "<objectgroup>\n" + object + "</objectgroup>");
  };
  for (
      const auto& [text, problem] : Beside{
          {tmxMap(1, 1, "", R"(orientation="hexagonal")"), "m.tmx: line 1: the map is \"hexagonal\""},
          {R"({"type": "map", "orientation": "staggered"})", "m.tmx: the map is \"staggered\""},
          {tmxMap(4097, 1, ""), "width is \"4097\"; use a number of tiles from 1 to 4096"},
          {tmxMap(1, 1, R"(<tileset firstgid="1" source="gone.tsx"/>)"),
           "line 2: the tileset gone.tsx: cannot be read"},
          {tmxMap(1, 1, R"(<tileset firstgid="1" source="m.tmx"/>)"), "is a Tiled map; use a tileset"},
          {withObject(R"(<object template="gone.tx"/>)"), "line 3: the template gone.tx: cannot be read"},
          {withObject(R"(<object x="1,5"/>)"), "line 3: x is \"1,5\""},
          {withObject(R"(<object><polygon points="0,0 nan,1"/></object>)"), "has the point \"nan,1\""},
          {withObject("<object name=\"caf\xe9\"/>"), "not UTF-8"},
          {withData(R"(<data encoding="csv">-1</data>)"), R"(layer "A": tile 1: "-1" is not a tile's number)"},
          {withData(R"(<data><tile gid="x"/></data>)"), "line 2: \"x\" is not a tile's number"},
          {withData(R"(<data encoding="base64">A*AAAA==</data>)"), "is not base64"},
          {withData(R"(<data encoding="base64" compression="zlib">AAAAAA==</data>)"), "zlib data is damaged"},
          {withData(R"(<data encoding="base64" compression="zstd">AAAAAA==</data>)"), "zstd data is damaged"},
          {withData(R"(<data encoding="base64" compression="lz4"/>)"), "compression is \"lz4\""},
          {"<map>\n<layer>\n</map>", "m.tmx: line 3: is not valid XML"},
          {"", "m.tmx: line 1: is not valid XML"},
          {"<tileset/>", "is a Tiled tileset; use a map"},
          {R"({"name": "package"})", "is not a Tiled file"},
          {R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "data": [1.5]}]})",
           "m.tmx: layers[0]: data[0]: \"1.5\" is not"},
      }) {
    EXPECT_THAT(mapRefusal(text, {}, {{"m.tmx", text}}), HasSubstr(problem)) << text;
  }
}

TEST(TiledFormats, SizesAndNestingAreRefusedBeforeAnythingIsUnpacked) {
  const auto times = [](int count, const std::string& text) {
    return fmt::format("{}", fmt::join(Rows(static_cast<std::size_t>(count), text), ""));
  };
  EXPECT_THAT(mapRefusal(tmxMap(4096, 4096, times(17, "<layer/>"))), HasSubstr("at most 268435456 tiles"));
  EXPECT_THAT(mapRefusal(tmxMap(1, 1, times(1001, "<objectgroup/>"))), HasSubstr("at most 1000 layers"));
  EXPECT_EQ(mapRefusal(tmxMap(1, 1, times(12, "<group>") + times(12, "</group>"))), "loaded");
  EXPECT_THAT(mapRefusal(tmxMap(1, 1, times(5000, "<group>") + times(5000, "</group>"))), HasSubstr("at most 12 deep"));
  EXPECT_THAT(mapRefusal(tmxMap(1, 1,
                                "<group>" + times(99, R"(<properties><property type="class">)") +
                                    times(99, "</property></properties>") + "</group>")),
              HasSubstr("nest deeper than 12"));
  EXPECT_THAT(mapRefusal(tmxMap(1, 1, R"(<layer><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk>
      <chunk x="9000000" y="0" width="1" height="1">1</chunk></data></layer>)",
                                R"(infinite="1")")),
              HasSubstr("spread over 9000001 by 1 cells"));
}

TEST(TiledFormats, EachPublicLayerHasItsKnownTiles) {
  const auto folder = testData("tiled/");
  if (!folder) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
  std::istringstream table(readFromDisk(*folder + "layers.tsv").value());
  std::map<std::string, Rows> expected;
  std::string line;
  for (std::getline(table, line); std::getline(table, line);) {
    Rows cells;
    std::istringstream row(line);
    for (std::string cell; std::getline(row, cell, '\t');) cells.push_back(cell);
    expected[cells[0]].push_back(fmt::format("{} {}", cells[1], fmt::join(cells.begin() + 3, cells.end(), " ")));
  }
  ASSERT_GT(expected.size(), 20);
  for (const auto& [name, layers] : expected) {
    const auto map = tiled::readMap(readFromDisk(*folder + name).value(), *folder + name, readFromDisk);
    if (name.contains("hexagonal")) {
      EXPECT_THAT(map.error().message, HasSubstr("the map is \"hexagonal\""));
      continue;
    }
    ASSERT_TRUE(map) << map.error().message;
    Rows found;
    for (const tiled::Layer& layer : map->layers) {
      std::uint64_t cells = 0;
      std::uint64_t tiles = 0;
      std::uint64_t flipped = 0;
      std::uint64_t sum = 0;
      for (const tiled::Chunk& chunk : layer.chunks) cells += static_cast<std::uint64_t>(chunk.width * chunk.height);
      ASSERT_TRUE(layer.forEachTile([&](Cell /*cell*/, tiled::Gid gid) {
        ++tiles;
        flipped += gid != tiled::unflipped(gid) ? 1U : 0U;
        sum += tiled::unflipped(gid);
      }));
      if (!layer.holdsObjects)
        found.push_back(fmt::format("{} {} {} {} {}", layer.names.back(), cells, tiles, flipped, sum));
    }
    EXPECT_EQ(found, layers) << name;
  }
}

}  // namespace
}  // namespace gamekeeper::testing
