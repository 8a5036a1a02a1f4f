#include "sim/content/files.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gamekeeper::testing {

TEST(Files, TextLosesItsByteOrderMark) { EXPECT_EQ(*readText(filesInMemory({{"a", "\xef\xbb\xbfmap"}}), "a"), "map"); }

TEST(Files, Utf16IsRefusedWithTheRemedy) {
  const Files files = filesInMemory({{"a.txt", std::string("\xff\xfe#\0#\0", 6)}});
  EXPECT_EQ(readText(files, "a.txt").error().message, "a.txt: is UTF-16, or is not text; save it as UTF-8");
}

TEST(Files, TheDiskGivesAFileOrSaysWhyNot) {
  EXPECT_THAT(*readFromDisk("LICENSE"), ::testing::HasSubstr("MIT"));
  EXPECT_EQ(readFromDisk("absent.json").error().message, "absent.json: cannot be read: No such file or directory");
  EXPECT_EQ(readFromDisk("sim").error().message, "sim: cannot be read: Is a directory");
}

TEST(Files, AReferenceIsRelativeToItsFileUnlessItIsAbsolute) {
  EXPECT_EQ(pathBeside("games/hunt.json", "maps\\yard.txt"), "games/maps/yard.txt");
  EXPECT_EQ(pathBeside("hunt.json", "yard.txt"), "yard.txt");
  EXPECT_EQ(pathBeside("games/hunt.json", "/maps/yard.txt"), "/maps/yard.txt");
}

}  // namespace gamekeeper::testing
