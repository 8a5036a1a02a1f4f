// What the objects of a Tiled map become, and where.
#include "sim/rules/npcs.hpp"
#include "tests/sim/content/tiled/reading.hpp"

namespace gamekeeper::testing {
namespace {

const Rows twoRooms{"##########", "#....#...#", "#....#...#", "#....#.###", "#....#.#.#", "##########"};

MapFile roomsWith(const std::string& objects, const MapOptions& options = {}) {
  return mapFrom(tmxWallsAndObjects(twoRooms, objects), options);
}

GamePtr gameInRooms(const std::string& keys, const std::string& objects) {
  Json file{{"rules", "sandbox"}, {"map", "m.tmx"}, {"bots", 0}};
  file.update(Json::parse(keys));
  return gameFrom(file, {{"m.tmx", tmxWallsAndObjects(twoRooms, objects)}});
}

TEST(TiledObjects, TheClassOrElseTheNameGivesTheRole) {
  const MapOptions options{.pickupKinds = {"coin"}, .npcKinds = {"guard", "cave troll"}};
  for (const auto& [attributes, expected] : Beside{
           {R"(name="Spawn Point")", "spawn"},
           {R"(name="SPAWNPOINT_2")", "spawn"},
           {R"(class="PlayerSpawn" name="door")", "spawn"},
           {R"(name="seeker spawn")", "spawn rival"},
           {R"(type="Location" name="spawn 1")", "spawn"},
           {R"(type="event" name="Knock on door")", "zone"},
           {R"(name="frontDoor")", "door"},
           {R"(name="outdoors")", "zone"},
           {R"(name="despawn")", "zone"},
           {R"(name="guard patrol")", "patrol"},
           {R"(type="Guard" name="Ada")", "npc guard"},
           {R"(name="guard room")", "zone"},
           {R"(name="guard spawn")", "npc guard"},
           {R"(type="spawn" name="CaveTroll")", "npc cave troll"},
           {R"(type="NPC" name="baker")", "npc baker"},
           {R"(type="npc")", "npc npc"},
           {R"(name="Coin 12")", "pickup coin"},
           {R"(type="Pickup" name="gem")", "pickup gem"},
       }) {
    const MapObject object = roomsWith(R"(<object x="25" y="25" )" + attributes + "/>", options).objects.at(0);
    const std::string detail = object.rival ? "rival" : object.kind;
    EXPECT_EQ(std::string(nameOf(object.role)) + (detail.empty() ? "" : " " + detail), expected) << attributes;
  }
}

TEST(TiledObjects, WithNoNameOrClassItsLayerGivesTheRole) {
  const MapFile map =
      mapFrom(tmxMap(1, 1, R"(<objectgroup name="Enemy Spawns"><object/><object name="nest"/></objectgroup>)"));
  EXPECT_TRUE(map.objects.at(0).rival);
  EXPECT_EQ(map.objects.at(1).role, Role::zone);
}

TEST(TiledObjects, PropertiesKeepTheirTypesInBothFormats) {
  const MapFile xml = roomsWith(R"(<object><properties><property name="a" type="int" value="-3"/>
    <property name="b" type="float" value="1.5"/><property name="c" type="bool" value="false"/>
    <property name="d" value="7"/><property name="e">"two"
lines</property><property name="f" type="class"><properties><property name="g" type="object" value="4"/></properties>
    </property></properties></object>)");
  const MapFile json = mapFrom(R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
    {"type": "objectgroup", "objects": [{"properties": [{"name": "a", "value": -3}, {"name": "b", "value": 1.5},
    {"name": "c", "value": false}, {"name": "d", "value": "7"}, {"name": "e", "value": "\"two\"\nlines"},
    {"name": "f", "type": "class", "value": {"g": 4}}]}]}]})");
  const std::string expected = R"({"a":-3,"b":1.5,"c":false,"d":"7","e":"\"two\"\nlines","f":{"g":4}})";
  EXPECT_EQ(xml.objects.at(0).props.json(), expected);
  EXPECT_EQ(json.objects.at(0).props.json(), expected);
}

TEST(TiledObjects, AnObjectOverridesItsTemplateWhichOverridesItsTile) {
  const Beside beside{{"t/set.tsx", R"(<tileset objectalignment="center"><tile id="4" type="chest"><properties>
      <property name="a" value="tile"/><property name="b" value="tile"/></properties></tile></tileset>)"},
                      {"t/box.tj", R"({"type": "template", "tileset": {"firstgid": 1, "source": "set.tsx"},
      "object": {"gid": 5, "name": "box", "width": 10, "height": 10,
      "properties": [{"name": "b", "value": "template"}, {"name": "c", "value": "template"}]}})"}};
  const MapObject object =
      mapFrom(tmxWallsAndObjects(twoRooms, R"(<object template="t/box.tj" x="25" y="35" width="30">)" +
                                               tmxProperty("c", "string", "own") + "</object>"),
              {}, beside)
          .objects.at(0);
  EXPECT_EQ(object.name + ' ' + object.className, "box chest");
  EXPECT_EQ(object.props.json(), R"({"a":"tile","b":"template","c":"own"})");
  EXPECT_THAT(object.shape.points, ElementsAre(Vec2{0.5, 2.5}, Vec2{3.5, 2.5}, Vec2{3.5, 3.5}, Vec2{0.5, 3.5}));
}

TEST(TiledObjects, ATileObjectStandsOnItsBottomLeftCornerAndTurnsAboutIt) {
  const MapFile map = mapFrom(tmxMap(5, 5, R"(<tileset firstgid="1" tilewidth="10" tileheight="10"/><objectgroup>
    <object gid="2147483649" x="20" y="20"/><object gid="1" x="20" y="20" width="10" height="10" rotation="90"/></objectgroup>)"));
  EXPECT_EQ(map.objects.at(0).shape.centre(), (Vec2{2, 1}));
  EXPECT_EQ(map.objects.at(1).shape.centre(), (Vec2{2, 2}));
}

TEST(TiledObjects, OnAnIsometricMapBothAxesCountInTileHeights) {
  const MapFile map = mapFrom(R"(<map orientation="isometric" width="5" height="4" tilewidth="64" tileheight="32">
    <tileset firstgid="1"/><objectgroup><object x="80" y="48"/><object gid="1" x="96" y="64" width="64" height="128"/>
    </objectgroup><objectgroup offsety="32"><object x="80" y="48"/></objectgroup></map>)");
  EXPECT_EQ(map.objects.at(0).shape.centre(), (Vec2{2, 1}));
  EXPECT_EQ(map.objects.at(1).shape.centre(), (Vec2{2, 1}));
  EXPECT_EQ(map.objects.at(2).shape.centre(), (Vec2{3, 2}));
  EXPECT_EQ(map.art->origin, (Vec2{128, 0}));
}

TEST(TiledObjects, ASpawnThatTouchesFloorUsesIt) {
  EXPECT_THAT(roomsWith(R"(<object name="spawn" x="50" y="50"/>)").objects.at(0).cells, ElementsAre(Cell{4, 4}));
  EXPECT_THAT(roomsWith(R"(<object name="spawn" width="30" height="20"/>)").objects.at(0).cells,
              ElementsAre(Cell{1, 1}, Cell{2, 1}));
}

TEST(TiledObjects, ASpawnInAWallIsRefusedWithARemedyThatWorks) {
  const Beside beside{{"m.tmx", tmxWallsAndObjects(twoRooms, R"(<object id="7" name="spawn" x="5" y="25"/>)")}};
  Json file{{"rules", "hunt"}, {"map", "m.tmx"}};
  EXPECT_THAT(refusalOf(file, beside),
              HasSubstr(R"(object 7 "spawn" in layer "Things", is in a wall at [0, 2]; move it on to floor, or add )"
                        R"("snapSpawns": true to the game file to use [1, 2])"));
  file["snapSpawns"] = true;
  EXPECT_THAT(gameFrom(file, beside)->map->objects.at(0).cells, ElementsAre(Cell{1, 2}));
}

TEST(TiledObjects, AWalledOffSpawnMovesToWhereTheGameIsPlayedUnlessItIsFixed) {
  const std::string inGap = R"(<object name="spawn" x="85" y="45">)";
  const MapFile moved = roomsWith(inGap + "</object>");
  EXPECT_THAT(moved.objects.at(0).cells, ElementsAre(Cell{4, 4}));
  EXPECT_THAT(moved.notes, ElementsAre(HasSubstr("walled off at [8, 4]")));
  EXPECT_THAT(roomsWith(inGap + tmxProperty("fixed", "bool", "true") + "</object>").objects.at(0).cells,
              ElementsAre(Cell{8, 4}));
}

TEST(TiledObjects, WithNoSpawnPlayersStartOnAStartOrOnPaintedFloorAndNotInTheVoid) {
  EXPECT_THAT(roomsWith(R"(<object name="player-start" x="15" y="15"/>)").objects.at(0).cells, ElementsAre(Cell{1, 1}));
  const MapFile map = mapFrom(tmxMap(9, 1, tmxLayer("Ground", {"##......."}) + tmxLayer("Walls", {"..#......"})));
  EXPECT_THAT(map.objects.at(0).cells, ElementsAre(Cell{1, 0}));
}

TEST(TiledObjects, ADoorOpensTheWallUnderItOnlyWhereItLeadsThrough) {
  const MapFile map = roomsWith(R"(<object type="door" x="50" y="10" width="10" height="20">)" +
                                tmxProperty("open", "bool", "true") + R"(</object><object type="door" x="25" y="5"/>)");
  EXPECT_THAT(map.doors, ElementsAre(Door{{{5, 1}, {5, 2}}, true}));
  EXPECT_TRUE(map.grid.isOpen({5, 1}));
  EXPECT_FALSE(map.grid.isOpen({2, 0}));
  EXPECT_EQ(map.objects.at(1).role, Role::zone);
}

TEST(TiledGames, EachSideOfAHuntStartsOnItsSpawn) {
  const auto match = matchOf(gameInRooms(R"({"rules": "hunt", "bots": 1})", R"(<object name="Spawn" x="15" y="15"/>
    <object name="Spawn" x="45" y="45">)" + tmxProperty("team", "string", "seekers") +
                                                                                "</object>"));
  ASSERT_TRUE(match->join({}));
  std::map<std::string, Vec2> places;
  for (const Entity& entity : match->stage().world.slots()) places[entity.kind] = entity.position;
  EXPECT_EQ(places["hider"], (Vec2{1, 1}));
  EXPECT_EQ(places["seeker"], (Vec2{4, 4}));
}

TEST(TiledGames, ARailGameRunsOnThePaintedTrack) {
  const Rows track{".......", ".#####.", ".#...#.", ".#...#.", ".#####."};
  const GamePtr game = gameFrom({{"rules", "rail"}, {"map", "m.tmx"}, {"floorLayers", {"Track"}}},
                                {{"m.tmx", tmxMap(7, 5, tmxLayer("Track", track))}});
  Facts facts;
  game->showWorld(facts);
  const Json grid = jsonOf(facts)["grid"];
  EXPECT_EQ(grid["rows"][2], "#.###.#");
  EXPECT_EQ(grid["tileSize"], Json({10, 10}));
  EXPECT_EQ(grid["origin"], Json({0, 0}));
}

TEST(TiledGames, APickupTakesItsKindsKeysAndThenItsOwnProperties) {
  const GamePtr game =
      gameInRooms(R"({"pickups": [{"kind": "coin", "points": 5, "respawn": 2}]})",
                  R"(<object name="coin" x="15" y="15"/><object type="Coin" x="25" y="15">)" +
                      tmxProperty("points", "int", "9") + R"(</object><object type="pickup" x="35" y="15"/>)");
  Rows found;
  for (const PlannedPickup& each : game->pickups.pickups) {
    found.push_back(fmt::format("{} {} {} {}", each.kind, each.disc.centre.x, each.points, each.respawn.value_or(0)));
  }
  EXPECT_THAT(found, ElementsAre("coin 1 5 2", "coin 2 9 2", "pickup 3 1 0"));
}

TEST(TiledGames, MistakesInAKindOrAPropertyNameBothPlaces) {
  const auto refusal = [](const std::string& item, const std::string& properties) {
    return refusalOf({{"rules", "sandbox"}, {"map", "m.tmx"}, {"pickups", {Json::parse(item)}}},
                     {{"m.tmx", tmxWallsAndObjects(twoRooms, R"(<object id="3" name="coin" x="15" y="15">)" +
                                                                 properties + "</object>")}});
  };
  const std::string both = R"(test.json: pickups[0], with m.tmx: object 3 "coin" in layer "Things": )";
  EXPECT_THAT(refusal(R"({"kind": "coin", "pionts": 1})", ""), HasSubstr(both + "unknown key \"pionts\""));
  EXPECT_THAT(refusal(R"({"kind": "coin"})", tmxProperty("respawn", "int", "-1")), HasSubstr(both + "respawn is -1"));
}

TEST(TiledGames, NpcsWalkTheirOwnLinesAndNamedPatrolsThereAndBack) {
  const auto match = matchOf(gameInRooms(
      R"({"countdownSeconds": 0, "npcs": [{"kind": "cat", "props": {"fur": "grey", "age": 1}},
          {"id": "dog", "strategy": {"type": "patrol", "points": "South"}}]})",
      R"(<object type="NPC" name="Ada" x="15" y="15"><polyline points="0,0 30,0"/></object>
         <object id="9" type="patrol" name="middle" x="15" y="25"><polyline points="0,0 30,0"/></object>
         <object type="patrol" name="south" x="15" y="45"><polyline points="0,0 30,0"/></object>
         <object type="cat" name="Tom" x="15" y="25"><properties><property name="patrol" type="object" value="9"/>
         <property name="age" type="int" value="7"/></properties></object>)"));
  ASSERT_TRUE(match->join({}) && match->start());
  const World& world = match->stage().world;
  std::map<std::string, std::vector<Cell>> ends;
  for (int tick = 0; tick < 80; ++tick) {
    match->step();
    for (const std::string name : {"Ada", "Tom", "dog"}) {
      const Cell cell = cellAt(world[world.named(name)].position);
      if (cell.column % 3 == 1 && (ends[name].empty() || ends[name].back() != cell)) ends[name].push_back(cell);
    }
  }
  for (const auto& [name, row] : std::map<std::string, int>{{"Ada", 1}, {"Tom", 2}, {"dog", 4}}) {
    ends[name].resize(3);
    EXPECT_THAT(ends[name], ElementsAre(Cell{1, row}, Cell{4, row}, Cell{1, row})) << name;
  }
  EXPECT_EQ(match->npcs()->breedOf(*match->npcs()->find(world.named("Tom"))).props,
            R"({"age":7,"fur":"grey","patrol":9})");
}

}  // namespace
}  // namespace gamekeeper::testing
