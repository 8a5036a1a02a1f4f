#include "server/game_shelf.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "tests/harness/process.hpp"

namespace gamekeeper::testing {
namespace {

struct Shelved {
  Shelved() { EXPECT_EQ(shelf.refresh().loaded.size(), 1); }

  GameShelf::Changes settle() {
    const GameShelf::Changes early = shelf.refresh();
    EXPECT_TRUE(early.loaded.empty() && early.removed.empty() && early.problems.empty());
    return shelf.refresh();
  }
  std::string worldOf(const std::string& name) const { return shelf.catalogue().find(name).value()->world.at(0); }

  std::string game = R"({"rules": "hunt", "map": "map.txt"})";
  Folder folder{FileTexts{{"maze.json", game}, {"map.txt", "H....S"}}};
  GameShelf shelf{{folder / ""}};
};

}  // namespace

TEST(GameShelf, AnEditToAFileThatAGameReadsLoadsItOnceEvenWithTheSameSizeAndTime) {
  Shelved games;
  EXPECT_TRUE(games.settle().loaded.empty());
  const auto time = std::filesystem::last_write_time(games.folder / "map.txt");
  games.folder.write("map.txt", "H...S#");
  std::filesystem::last_write_time(games.folder / "map.txt", time);
  EXPECT_EQ(games.settle().loaded.size(), 1);
  EXPECT_THAT(games.worldOf("maze"), ::testing::HasSubstr(".....#"));
  EXPECT_TRUE(games.settle().loaded.empty());
}

TEST(GameShelf, ABrokenEditIsReportedOnceAndTheLastGoodVersionStaysUntilItIsMended) {
  Shelved games;
  const std::string before = games.worldOf("maze");
  games.folder.write("maze.json", R"({"rules": "hunt", "map": "other.txt"})");
  EXPECT_THAT(games.settle().problems.at(0).message, ::testing::HasSubstr("other.txt: cannot be read"));
  EXPECT_TRUE(games.settle().problems.empty());
  EXPECT_EQ(games.worldOf("maze"), before);
  games.folder.write("other.txt", "H.S");
  EXPECT_EQ(games.settle().loaded.size(), 1);
  EXPECT_NE(games.worldOf("maze"), before);
}

TEST(GameShelf, GamesComeAndGoWithTheirFilesButNotWhileAnEditorReplacesOne) {
  Shelved games;
  games.folder.write("second.json", games.game);
  EXPECT_EQ(games.settle().loaded.at(0)->game->name, "second");
  std::filesystem::remove(games.folder / "maze.json");
  EXPECT_TRUE(games.shelf.refresh().removed.empty());
  games.folder.write("maze.json", games.game);
  EXPECT_TRUE(games.settle().removed.empty());
  std::filesystem::remove(games.folder / "maze.json");
  EXPECT_THAT(games.settle().removed, ::testing::ElementsAre("maze"));
  EXPECT_EQ(games.shelf.catalogue().games().size(), 1);
}

}  // namespace gamekeeper::testing
