#include "server/access/tokens.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/harness/process.hpp"

namespace gamekeeper::testing {
namespace {

namespace fs = std::filesystem;
constexpr fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;

}  // namespace

TEST(Tokens, OnlyAWholeTokenGivesItsClearance) {
  const Tokens tokens{"boss", "reader"};
  EXPECT_EQ(tokens.clearanceOf("boss"), Clearance::admin);
  EXPECT_EQ(tokens.clearanceOf("reader"), Clearance::read);
  for (const std::string_view wrong : {"", "bos", "boss ", "BOSS", "readers"})
    EXPECT_EQ(tokens.clearanceOf(wrong), Clearance::none) << wrong;
  EXPECT_EQ(Tokens().clearanceOf(""), Clearance::none);
}

TEST(Tokens, ANewOneIsKeptForItsOwnerAloneAndFoundAgain) {
  const Folder folder;
  const std::string token = keptToken(folder / "data/admin-token").value();
  EXPECT_EQ(token.size(), 32);
  EXPECT_EQ(fs::status(folder / "data/admin-token").permissions(), ownerOnly);
  EXPECT_EQ(keptToken(folder / "data/admin-token"), token);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "data"), {}), 1);
  EXPECT_NE(keptToken(folder / "data/read-token").value(), token);
}

TEST(Tokens, AWantedOneReplacesTheKeptOne) {
  const Folder folder(FileTexts{{"token", "older\n"}});
  EXPECT_EQ(keptToken(folder / "token", "newer"), "newer");
  EXPECT_EQ(readSecret(folder / "token"), "newer");
  EXPECT_EQ(fs::status(folder / "token").permissions(), ownerOnly);
}

TEST(Tokens, OneFromAnEditorIsReadAndClosedToOthers) {
  const Folder folder(FileTexts{{"token", "\xEF\xBB\xBFmine\r\n"}});
  EXPECT_EQ(keptToken(folder / "token"), "mine");
  EXPECT_EQ(fs::status(folder / "token").permissions(), ownerOnly);
}

TEST(Tokens, NoFileGivesAnEmptyOrUnusableOne) {
  const Folder folder({{"empty", ""}, {"blank", "\n"}, {"prose", "two words"}});
  EXPECT_EQ(keptToken(folder / "empty").value().size(), 32);
  EXPECT_THAT(keptToken(folder / "blank").error().message, ::testing::HasSubstr("is empty"));
  EXPECT_THAT(keptToken(folder / "prose").error().message, ::testing::HasSubstr("delete the file"));
  EXPECT_THAT(keptToken(folder / "prose/token").error().message, ::testing::HasSubstr("--data"));
}

}  // namespace gamekeeper::testing
