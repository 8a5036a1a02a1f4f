#include "sim/content/text_map.hpp"

#include "sim/content/files.hpp"
#include "tests/support/games.hpp"
#include "tests/support/grids.hpp"

namespace gamekeeper::testing {
namespace {

using MapRows = std::vector<std::string>;

MapRows rowsRead(std::string_view text) {
  const auto map = readTextMap(text, "m.txt", "HS");
  return map ? rowsOf(map->grid) : MapRows{map.error().message};
}

std::string mapRefusal(std::string_view text) { return rowsRead(text).front(); }

TEST(TextMap, MarksStandOnFloorInEitherCase) {
  const auto map = readTextMap("#h ~\n.S.#\n", "m.txt", "HS");
  ASSERT_TRUE(map);
  EXPECT_EQ(rowsOf(map->grid), (MapRows{"#..~", "...#"}));
  EXPECT_EQ(map->marks, (std::vector<Mark>{{'H', {1, 0}}, {'S', {1, 1}}}));
}

TEST(TextMap, LineEndsAndStrayBlanksChangeNothing) {
  const MapRows clean{"####", "#..#", "####"};
  for (const std::string_view text :
       {"####\r\n#..#\r\n####\r\n", "####\r#..#\r####", "\n####\n#..#\n####\n\n \n", "####  \n#..#\t\n#### \n",
        "####\n\n#..#\n\n####", "####  \n#  #\t\n#### \n  \n"}) {
    EXPECT_EQ(rowsRead(text), clean) << quote(text);
  }
}

TEST(TextMap, ShortRowsEndInWall) { EXPECT_EQ(rowsRead("....\n..\n..  \n"), (MapRows{"....", "..##", "..##"})); }

TEST(TextMap, AMapDrawnWithSpacesKeepsThemUpToItsWidestRow) {
  EXPECT_EQ(rowsRead("   #\n    \n#      \n"), (MapRows{"...#", "....", "#..."}));
}

TEST(TextMap, AnUnknownCharacterIsRefusedWithItsLineAndColumn) {
  EXPECT_EQ(mapRefusal("\r\n###\r\n#.x\r\n"),
            R"(m.txt: line 3, column 3 is "x"; use # for wall, . for floor, ~ for water, or one of the marks HS)");
  EXPECT_THAT(mapRefusal("#\t#"), ::testing::HasSubstr("line 1, column 2 is a tab"));
  EXPECT_THAT(mapRefusal("#█"), ::testing::HasSubstr("column 2 is a character outside ASCII"));
  EXPECT_THAT(readMapRows(MapRows{"..", ".H"}).error().message, ::testing::StartsWith("row 2, column 2"));
}

TEST(TextMap, AnEmptyOrOversizeMapIsRefused) {
  EXPECT_THAT(mapRefusal(" \n\n"), ::testing::HasSubstr("there are no rows"));
  EXPECT_EQ(rowsRead(std::string(4096, '.')).front().size(), 4096U);
  EXPECT_EQ(mapRefusal(std::string(4097, '.')), "m.txt: there are too many columns; use at most 4096");
  std::string tall;
  for (int row = 0; row < 20'000; ++row) tall += ".\n";
  EXPECT_EQ(mapRefusal(tall), "m.txt: there are too many rows; use at most 4096");
}

TEST(TextMap, MovingAiLettersAreGroundAndNotMarks) {
  const auto map = readTextMap("type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GSW\r\n@OT.\r\n\r\n", "m.map", "HS");
  ASSERT_TRUE(map);
  EXPECT_EQ(rowsOf(map->grid), (MapRows{"...~", "###."}));
  EXPECT_TRUE(map->marks.empty());
}

TEST(TextMap, AMovingAiMapMustAgreeWithItsHeader) {
  using ::testing::HasSubstr;
  EXPECT_THAT(mapRefusal("type octile\nheight 2\nwidth 2\nmap\n..\n"),
              HasSubstr("1 rows, and the header's height is 2"));
  EXPECT_THAT(mapRefusal("type octile\nheight 1\nwidth 2\nmap\n...\n"), HasSubstr("line 5 has 3 cells"));
  EXPECT_THAT(mapRefusal("type octile\nheight 99999\nwidth 2\nmap\n"), HasSubstr(R"(line 2: height is "99999")"));
  EXPECT_THAT(mapRefusal("type octile\nheight 1\nmap\n..\n"), HasSubstr("has no width"));
  EXPECT_THAT(mapRefusal("type octile\nheight 1\nwidth 2\n..\n"), HasSubstr("has no end"));
}

TEST(TextMap, PublishedMovingAiMapsLoadWithAllTheirOpenCells) {
  const auto folder = testData("movingai");
  if (!folder) GTEST_SKIP() << "GAMEKEEPER_TEST_DATA is not set";
  for (const char* name : {"arena", "den312d", "Berlin_0_256", "warehouse-10-20-10-2-1"}) {
    const std::string text = *readFromDisk(*folder + "/" + name + ".map");
    const auto map = readTextMap(text, name);
    ASSERT_TRUE(map) << map.error().message;
    EXPECT_EQ(map->grid.count(Terrain::floor), static_cast<std::size_t>(std::ranges::count(text, '.'))) << name;
  }
}

}  // namespace
}  // namespace gamekeeper::testing
