// The folder of recordings: its limits, and a disk that fails.
#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "tests/server/recording/studio.hpp"

namespace gamekeeper::testing {
namespace {

/// Throws after a time that only a hang would reach.
void awaitWriter(const std::function<bool()>& test) {
  for (int tries = 0; !test(); ++tries) {
    if (tries == 12'000) throw std::runtime_error("the writer never got there");
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

Tick lastTickIn(const Recordings& recordings, const std::string& name) {
  const auto summary = RecordingSummary::of(recordings.read(name).value_or(""));
  return summary ? summary->lastTick : -1;
}

/// While it lasts, this process can make no file longer, which is how a full disk behaves.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit lower{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &lower);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

const Json endlessRound = {{"roundSeconds", 3000}, {"bots", 1}, {"seats", 1}};

}  // namespace

TEST(Recordings, NothingIsMadeUntilARoomRecords) {
  const Folder folder;
  EXPECT_TRUE(Recordings(folder / "recordings", plentyOfDisk).list().empty());
  EXPECT_FALSE(std::filesystem::exists(folder / "recordings"));
}

TEST(Recordings, OnlyItsOwnNamesAreListedOrRead) {
  const Folder folder(
      {{"secret.jsonl.gz", "1"}, {"r/a-r1.jsonl.gz", "22"}, {"r/notes.txt", ""}, {"r/d.jsonl.gz/x", ""}});
  const Recordings recordings(folder / "r", plentyOfDisk);
  ASSERT_EQ(recordings.list().size(), 1);
  EXPECT_EQ(recordings.list()[0].bytes, 2);
  EXPECT_LT(std::abs(recordings.list()[0].modifiedAt - std::time(nullptr)), 600);
  EXPECT_EQ(recordings.read("a-r1.jsonl.gz").value(), "22");
  for (const std::string& name :
       Words{"../secret.jsonl.gz", folder / "secret.jsonl.gz", "notes.txt", "b-r1.jsonl.gz", "d.jsonl.gz", "", ".."}) {
    EXPECT_EQ(recordings.read(name).error().code, "not_found") << name;
  }
}

TEST(Recordings, AFileBeingWrittenIsWholeGzipAndAtMostASecondBehind) {
  Studio studio(briefHunt());
  studio.step(29);
  awaitWriter([&] { return lastTickIn(*studio.recordings, studio.recorder->name()) >= 20; });
  const std::string file = studio.recordings->read(studio.recorder->name()).value();
  EXPECT_TRUE(unpack(file).whole);
  EXPECT_TRUE(RecordingSummary::of(file)->cutShort);
  EXPECT_EQ(verdictOn(file), "same");
}

TEST(Recordings, PastTheLimitTheOldestGoThoseOfEarlierRunsIncluded) {
  constexpr std::uint64_t limit = 40'000;
  const Folder folder({{"old-r1.jsonl.gz", std::string(30'000, 'x')}, {"notes.txt", std::string(90'000, 'x')}});
  std::filesystem::last_write_time(folder / "old-r1.jsonl.gz",
                                   std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
  {
    Recordings recordings(folder / "", limit);
    const auto game = briefHunt();
    const auto match = matchOf(game->game);
    ASSERT_TRUE(match->join({}));
    match->step();
    Recorder recorder(recordings, *match, game, "a", 1);
    while (match->stage().round <= 60) {
      match->step();
      recorder.afterStep();
    }
  }
  std::uint64_t bytes = 0;
  Words names;
  for (const auto& item : Recordings(folder / "", limit).list()) {
    bytes += item.bytes;
    names.push_back(item.name);
  }
  EXPECT_THAT(bytes, ::testing::AllOf(::testing::Le(limit), ::testing::Gt(limit * 3 / 4)));
  EXPECT_THAT(names, ::testing::IsSupersetOf({"a-r59.jsonl.gz", "a-r60.jsonl.gz", "a-r61.jsonl.gz"}));
  EXPECT_THAT(names, ::testing::Each(::testing::Not(::testing::AnyOf("old-r1.jsonl.gz", "a-r1.jsonl.gz"))));
  EXPECT_TRUE(std::filesystem::exists(folder / "notes.txt"));
}

TEST(Recordings, ALongRoundGoesOnInPartsThatMissNoTick) {
  Studio studio(briefHunt(endlessRound), 40'000);
  studio.step(900);
  const FileTexts files = studio.finish();
  ASSERT_GE(files.size(), 2);
  Tick next = 0;
  for (std::size_t part = 1; part <= files.size(); ++part) {
    const std::string& file = files.at(part == 1 ? "a-r1.jsonl.gz" : fmt::format("a-r1-p{}.jsonl.gz", part));
    const auto summary = RecordingSummary::of(file).value();
    EXPECT_EQ(summary.firstTick, std::exchange(next, summary.lastTick + 1));
    EXPECT_EQ(verdictOn(file), "same");
  }
  EXPECT_EQ(next, 901);
}

TEST(Recordings, AFullDiskCutsTheFileAndTheRoomGoesOnInANewPartWhenItHeals) {
  Studio studio(briefHunt(endlessRound));
  studio.step(10);
  awaitWriter([&] { return lastTickIn(*studio.recordings, "a-r1.jsonl.gz") == 10; });
  {
    const FileSizeLimit full(studio.recordings->list().at(0).bytes + 20);
    studio.step(10);
    awaitWriter([&] { return studio.recordings->failing(); });
  }
  studio.step(40);
  awaitWriter([&] { return !studio.recordings->failing(); });
  const FileTexts files = studio.finish();
  const auto cut = RecordingSummary::of(files.at("a-r1.jsonl.gz")).value();
  EXPECT_TRUE(cut.cutShort);
  EXPECT_EQ(cut.lastTick, 10);
  EXPECT_EQ(RecordingSummary::of(files.at("a-r1-p2.jsonl.gz")).value().lastTick, 60);
  EXPECT_EQ(verdictOn(files.at("a-r1-p2.jsonl.gz")), "same");
}

TEST(Recordings, AFolderThatCannotBeMadeHealsEvenWithNoRoomRecording) {
  const Folder folder(FileTexts{{"data", "a file is in the way"}});
  Recordings recordings(folder / "data/recordings", plentyOfDisk);
  const auto game = briefHunt();
  const auto match = matchOf(game->game);
  std::make_unique<Recorder>(recordings, *match, game, "a", 1).reset();
  awaitWriter([&] { return recordings.failing(); });
  std::filesystem::remove(folder / "data");
  awaitWriter([&] { return !recordings.failing(); });
  EXPECT_TRUE(recordings.list().empty());
}

TEST(Recordings, AFileRemovedUnderItsRoomIsNoFaultOfTheDisk) {
  Studio studio(briefHunt(endlessRound));
  awaitWriter([&] { return lastTickIn(*studio.recordings, "a-r1.jsonl.gz") == 0; });
  std::filesystem::remove(studio.folder / "kept/recordings/a-r1.jsonl.gz");
  awaitWriter([&] {
    studio.step();
    EXPECT_FALSE(studio.recordings->failing());
    return studio.recorder->name() == "a-r1-p2.jsonl.gz";
  });
  EXPECT_EQ(verdictOn(studio.finish().at("a-r1-p2.jsonl.gz")), "same");
}

TEST(Recordings, APieceThatOverflowsTheQueueEndsOnlyItsOwnFile) {
  Studio studio(briefHunt());
  const auto reel = studio.recordings->open("b-r1.jsonl.gz", {.game = studio.game});
  studio.recordings->append(reel, std::string(mostUnwrittenBytes + 1, ' '));
  studio.recordings->append(reel, "{}\n");
  studio.step(5);
  const FileTexts files = studio.finish();
  EXPECT_EQ(linesOf(files.at("b-r1.jsonl.gz")).back()["type"], "content");
  EXPECT_FALSE(RecordingSummary::of(files.at("a-r1.jsonl.gz"))->cutShort);
}

TEST(Recordings, RoomsHoldNoDescriptors) {
  const auto descriptors = [] { return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/fd")); };
  Studio studio(briefHunt());
  const auto before = descriptors();
  std::deque<Recorder> recorders;
  while (recorders.size() < 100) {
    recorders.emplace_back(*studio.recordings, *studio.match, studio.game, std::to_string(recorders.size()), 1);
  }
  awaitWriter([&] { return studio.recordings->list().size() == 101; });
  EXPECT_LE(descriptors(), before + 2);
}

}  // namespace gamekeeper::testing
