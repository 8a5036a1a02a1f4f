// `gamekeeper check`, and Tiled maps through the other commands.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/content/files.hpp"
#include "tests/e2e/client.hpp"
#include "tests/e2e/games.hpp"

namespace gamekeeper::testing {
namespace {

const std::string yardMap = R"(<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="24">
 <layer name="Fence" width="3" height="2"><data encoding="csv">
0,1,0,
0,0,0
</data></layer>
 <objectgroup name="Things">
  <object id="1" name="Spawn Point" x="8" y="8"/>
  <object id="2" name="porch" x="0" y="0" width="16" height="48"/>
 </objectgroup>
</map>
)";

std::string replacedIn(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

std::string asNotepadSaves(const std::string& text) { return "\xef\xbb\xbf" + replacedIn(text, "\n", "\r\n") + "\r\n"; }

Json checked(const std::string& path) {
  const Outcome outcome = runGamekeeper({"check", path, "--json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return Json::parse(outcome.out);
}

std::string gridFigures(const Json& found) { return Json{found["width"], found["height"], found["walls"]}.dump(); }

TEST(Check, AMapAndAGameOnItGiveItsSizeItsWallsAndWhereTheyCameFrom) {
  const Folder folder({{"yard.tmx", yardMap},
                       {"rooms.txt", "####\n#H.#\n####\n"},
                       {"game.json", R"({"rules": "hunt", "map": "yard.tmx", "wallLayers": ["Fence"]})"}});
  EXPECT_EQ(gridFigures(checked(folder / "rooms.txt")), "[4,3,10]");
  const Json game = checked(folder / "game.json");
  EXPECT_EQ(gridFigures(game), "[3,2,1]");
  EXPECT_EQ(game["layers"][0], R"({"name": "Fence", "tiles": 1, "walls": 1, "because": "wallLayers"})"_json);
  EXPECT_EQ(game["roles"], R"({"spawn": 1, "zone": 1})"_json);
  const Outcome bare = runGamekeeper({"check", folder / "yard.tmx"});
  EXPECT_EQ(bare.status, 0);
  EXPECT_THAT(bare.out, ::testing::HasSubstr(R"(no walls were found. Its layers are "Fence" (1 tiles), "Things")"));
}

TEST(Check, ATrackAndAGameOnItGiveItsLengthAndWhetherItIsClosed) {
  const Folder folder({{"drag.txt", "0,0\n400,0\n"},
                       {"drag.json", R"({"type": "LineString", "coordinates": [[0, 0], [0.003593261, 0]]})"},
                       {"game.json", R"({"rules": "race", "map": "drag.json"})"}});
  for (const std::string name : {"drag.txt", "drag.json", "game.json"}) {
    const Json found = checked(folder / name);
    EXPECT_EQ(found["length"], 400) << name;
    EXPECT_EQ(found["closed"], false) << name;
  }
  EXPECT_EQ(checked("race")["closed"], true);
}

TEST(Check, ABadFileExitsWithOneAndItsError) {
  const Folder folder({{"hex.tmx", replacedIn(yardMap, "orthogonal", "hexagonal")},
                       {"t.csv", "x,y\n0,0\n1,oops\n"},
                       {"g.json", R"({"rules": "hunt", "map": "gone.txt"})"}});
  for (const auto& [name, problem] :
       FileTexts{{"hex.tmx", "hexagonal"}, {"t.csv", "line 3"}, {"g.json", "gone.txt"}, {"none", "no such file"}}) {
    const Outcome outcome = runGamekeeper({"check", folder / name, "--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(problem));
  }
}

TEST(Check, FilesGiveTheSameResultAsWindowsEditorsAndSpreadsheetsSaveThem) {
  const FileTexts clean{{"t.csv", "x,y,width\n0,0,9.5\n200.5,0,9.5\n200.5,150,8\n0,150,8\n"},
                        {"m.txt", "#####\n#H.S#\n#####\n"},
                        {"m.tmx", yardMap},
                        {"g.json", "// A race.\n{\n\"rules\": \"race\",\n\"map\": \"t.csv\"\n}\n"}};
  const Folder before(clean);
  const Folder after;
  for (const auto& [name, text] : clean) after.write(name, asNotepadSaves(text));
  after.write("t.csv",
              asNotepadSaves("My track;;\n;;\nX;Y;WIDTH\n0;0;9,5\n200,5;0;9,5\n;;\n200,5;150;8\n0;150;8\n0;0;9,5\n"));
  for (const auto& [name, text] : clean) EXPECT_EQ(checked(after / name), checked(before / name)) << name;
}

TEST(Check, ThePictureNamesTheObjects) {
  const Folder folder(FileTexts{{"yard.tmx", yardMap}});
  ASSERT_EQ(runGamekeeper({"check", folder / "yard.tmx", "--svg", folder / "yard.svg"}).status, 0);
  EXPECT_THAT(readFromDisk(folder / "yard.svg").value(),
              ::testing::AllOf(::testing::StartsWith("<svg"), ::testing::HasSubstr(">porch<"),
                               ::testing::HasSubstr(">spawn<")));
}

TEST(Serve, ATiledMapBesideGameFilesIsNoGameAndItsZonesReachAClient) {
  const Json yard = R"({"type": "map", "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16,
    "layers": [{"type": "tilelayer", "name": "Walls", "data": [0, 0, 0, 1]}, {"type": "objectgroup", "objects": [
    {"id": 1, "name": "spawn", "x": 8, "y": 8}, {"id": 2, "name": "porch", "x": 32, "width": 16, "height": 16}]}]})"_json;
  const Json game = R"({"rules": "sandbox", "map": "yard.json", "lobbySeconds": 0, "countdownSeconds": 0})"_json;
  const Server server({{"yard", yard}, {"quiet", game}});
  Client client(server);
  client.enter(joinGame("quiet", {{"subscribe", {"zone.*"}}}));
  EXPECT_EQ(client.world["zones"]["2"]["name"], "porch");
  client.send(typed("input", {{"seq", 1}, {"move", {1, 0}}}));
  client.until([&] { return !client.events.empty(); });
  EXPECT_EQ(client.events[0]["topic"], "zone.entered");
  EXPECT_EQ(client.events[0]["name"], "porch");
  EXPECT_EQ(client.state["entities"].size(), 1);
}

TEST(Path, ItGoesRoundTheWallsOfATiledMap) {
  const Folder folder(FileTexts{{"yard.tmx", replacedIn(yardMap, "Fence", "Walls")}});
  EXPECT_EQ(runGamekeeper({"path", folder / "yard.tmx", "--from", "0,0", "--to", "2,0"}).out, "4.00000000\n");
}

}  // namespace
}  // namespace gamekeeper::testing
