// Reading recordings, sound and not, and the `replay` command.
#include "server/recording/gzip_writer.hpp"
#include "tests/server/recording/studio.hpp"

namespace gamekeeper::testing {
namespace {

std::string refusalOfRecording(std::string_view file) {
  const auto summary = RecordingSummary::of(file);
  return summary ? "read" : summary.error().message;
}

/// A sound opening, and then a MiB of text again and again.
std::string bombOf(const std::string& mebibyte, int times) {
  Lines opening = linesOf(briefRecording());
  std::erase_if(opening, [](const Json& line) { return line["type"] == "tick" || line["type"] == "end"; });
  GzipWriter gzip;
  GzipProgress progress;
  std::string file = gzip.pack(textOf(opening), progress);
  const std::size_t start = progress.offset;
  file.resize(start);
  const std::string piece = gzip.pack(mebibyte, progress);
  for (int time = 0; time < times; ++time) file.append(piece, 0, progress.offset - start);
  return file;
}

}  // namespace

TEST(Playback, TheFixtureOfFormatOneAlwaysPlays) {
  const std::string file = readFromDisk("tests/server/recording/format-1.jsonl.gz").value();
  const RecordingSummary summary = RecordingSummary::of(file).value();
  EXPECT_EQ(summary.header.rules, "hunt");
  EXPECT_EQ(summary.lastTick, 8);
  EXPECT_FALSE(summary.cutShort);
  EXPECT_THAT(summary.players, ElementsAre(std::pair(1, "Ada")));
  EXPECT_EQ(summary.results.at(0).at("place"), 1);
  const Mirror viewer = watch(linesOf(file));
  EXPECT_EQ(viewer.world.at("rules"), "hunt");
  EXPECT_EQ(viewer.state.at("phase"), "finished");
}

TEST(Playback, AFileCutAtAnyByteHasEveryWholeTickBeforeTheCut) {
  const std::string file = briefRecording();
  Tick verified = -1;
  for (std::size_t size = 0; size <= file.size(); ++size) {
    const std::string cut = file.substr(0, size);
    const std::string text = unpack(cut).text;
    const auto summary = RecordingSummary::of(cut);
    // The last line is whole if it lacks only its newline.
    const std::size_t lines = static_cast<std::size_t>(std::ranges::count(text, '\n')) +
                              (Json::accept(text.substr(text.rfind('\n') + 1)) ? 1 : 0);
    constexpr std::size_t linesToSnapshot = 5;
    ASSERT_EQ(summary.has_value(), lines >= linesToSnapshot) << size;
    if (!summary) continue;
    const bool ended = text.contains(R"("reason":"round"})");
    ASSERT_EQ(summary->cutShort, !ended) << size;
    ASSERT_EQ(summary->lastTick, lines - linesToSnapshot - (ended ? 1 : 0)) << size;
    if (std::exchange(verified, summary->lastTick) != summary->lastTick) {
      ASSERT_EQ(verdictOn(cut), "same") << size;
    }
  }
  EXPECT_GT(verified, 40);
}

TEST(Playback, AFlippedBitIsNeverTakenForAWholeRecording) {
  const std::string file = briefRecording();
  constexpr std::size_t gzipHeaderBytes = 10;
  for (std::size_t at = gzipHeaderBytes; at < file.size(); at += 13) {
    std::string damaged = file;
    damaged[at] ^= 4;
    const auto summary = RecordingSummary::of(damaged);
    EXPECT_TRUE(!summary || summary->cutShort || unpack(damaged).text == unpack(file).text) << at;
  }
  std::string wrongSum = file;
  wrongSum[file.size() - 6] ^= 1;
  EXPECT_THAT(refusalOfRecording(wrongSum), HasSubstr("the gzip data is damaged"));
}

TEST(Playback, WhatIsNoRecordingOrANewerOneIsRefusedByName) {
  for (const char* text : {"", "hello\n", "{\n\"rules\": \"hunt\"}", R"({"type": "tick"})"}) {
    EXPECT_THAT(refusalOfRecording(text), HasSubstr("does not start as a recording")) << text;
  }
  EXPECT_THAT(refusalOfRecording(R"({"type": "recording", "format": 2})"), HasSubstr("use a newer Gamekeeper"));
  EXPECT_THAT(refusalOfRecording(R"({"type": "recording", "format": 1})"), HasSubstr("line 1: server is missing"));
}

TEST(Playback, UnknownLinesAndMembersAreSkipped) {
  Lines lines = linesOf(briefRecording());
  lines[0]["later"] = lineOf(lines, "tick", 4)["later"] = 1;
  for (const int at : {10, 2}) lines.insert(lines.begin() + at, Json{{"type", "later"}});
  EXPECT_EQ(verdictOn(textOf(lines)), "same");
}

TEST(Playback, ABrokenLineIsNamed) {
  const Lines sound = linesOf(briefRecording());
  const auto with = [&](std::size_t index, const std::string& text) {
    const auto at = sound.begin() + static_cast<std::ptrdiff_t>(index);
    return textOf({sound.begin(), at}) + text + textOf({at + 1, sound.end()});
  };
  EXPECT_EQ(refusalOfRecording(with(9, "")), "line 10: it should be tick 5");
  EXPECT_THAT(refusalOfRecording(with(9, "{\"type\n")), HasSubstr("line 10: it is not a JSON object"));
  const std::string deep = R"({"type":"tick","tick":5,"patch":)" + std::string(9999, '[') + std::string(9999, ']');
  EXPECT_THAT(refusalOfRecording(with(9, deep + "}\n")), HasSubstr("nested too deeply"));
  EXPECT_EQ(refusalOfRecording(with(2, "{\"type\":\"content\",\"data\":\"*AAA\"}\n")),
            "line 3: its data is not base64");
  EXPECT_THAT(refusalOfRecording(with(sound.size() - 2, "")), HasSubstr("the end should name tick"));
  EXPECT_THAT(refusalOfRecording(textOf(sound) + textOf(sound)), HasSubstr("it follows the end"));
  EXPECT_THAT(verdictOn(with(2, "")), HasSubstr("its game cannot be loaded"));
  EXPECT_THAT(verdictOn(with(3, "")), HasSubstr("its starting state is damaged"));
}

TEST(Playback, ADecompressionBombIsStopped) {
  const std::string spaces(std::size_t{1} << 20, ' ');
  EXPECT_THAT(refusalOfRecording(bombOf(spaces, 1000)), HasSubstr("line 6: it is longer than 16 MiB"));
  EXPECT_THAT(refusalOfRecording(bombOf(spaces + '\n', 1000)), HasSubstr("unpacks to more than 256 MiB"));
}

TEST(Replay, ItSummarisesAndVerifiesInAnotherFolderWithTheGamesFilesGone) {
  std::string file;
  {
    const Folder game({{"yard/game.json", R"({"rules": "hunt", "map": "../maps/m.txt", "script": "r.lua", "bots": 0,
                        "roundSeconds": 1, "lobbySeconds": 0, "countdownSeconds": 0})"},
                       {"maps/m.txt", "H..#..S"},
                       {"yard/r.lua", R"(function game.onJoin(ctx) print("joined")
                          ctx.state.why = select(2, pcall(error, "oops", 2)) end)"}});
    const std::string path = std::filesystem::relative(game / "yard/game.json");
    Studio studio(hostGame(path, readFromDisk, {}).value());
    studio.give(orders::Join{{.name = "Ada"}});
    studio.step(40);
    file = studio.finish().at("a-r1.jsonl.gz");
  }
  const Folder folder({{"copy.gz", file}});
  const Outcome outcome = runGamekeeper({"replay", folder / "copy.gz", "--verify", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.err, "");
  Json summary = Json::parse(outcome.out);
  Json expected = summary;
  expected.update(R"({"game": "yard", "ticks": 40, "seconds": 2, "seed": "18364758544493064720", "cutShort": false,
    "players": [{"player": "1", "name": "Ada"}], "verified": true})"_json);
  EXPECT_EQ(summary, expected);
  EXPECT_EQ(summary["results"][0]["name"], "Ada");
  EXPECT_THAT(runGamekeeper({"replay", folder / "copy.gz"}).out,
              ::testing::ContainsRegex("cutShort: no\nplayers:\n.*results:\n +place +player +name"));
}

TEST(Replay, ADifferenceOrABadFileFailsAndIsNamed) {
  Lines lines = linesOf(briefRecording());
  lineOf(lines, "tick", 15)["orders"][0]["move"] = "down";
  lines[0]["server"] = "0.0.1";
  const Folder folder({{"tampered.jsonl", textOf(lines)}, {"game.json", "{}"}});
  EXPECT_EQ(runGamekeeper({"replay", folder / "tampered.jsonl"}).status, 0);
  const Outcome outcome = runGamekeeper({"replay", folder / "tampered.jsonl", "--verify", "--json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(Json::parse(outcome.out)["differsAt"], 15);
  EXPECT_THAT(outcome.err, ::testing::ContainsRegex("tampered.jsonl: tick 15 differs.*\"0.0.1\" recorded it"));
  for (const char* name : {"game.json", "missing"}) {
    const Outcome refused = runGamekeeper({"replay", folder / name});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr(name));
  }
}

}  // namespace gamekeeper::testing
