// Recordings, summarised and verified.
#include <unistd.h>

#include <filesystem>

#include "server/recording/recorder.hpp"
#include "server/recording/summary.hpp"
#include "server/recording/verify.hpp"
#include "tests/fuzz/targets.hpp"

namespace gamekeeper::fuzzing {
namespace {

void readRecording(std::string_view input) {
  const auto summary = RecordingSummary::of(input);
  if (!accepted(summary)) return;
  Facts facts;
  summary->show(facts);
  require(nlohmann::json::accept(toJson(facts)), "a summary is JSON", toJson(facts));
  accepted(verifyRecording(input, {}));
}

/// A few ticks of a small game with every kind of order, by this version so that they verify.
void recordBriefly(Recordings& folder, std::string_view game, const std::string& id) {
  const auto files =
      filesInMemory({{"/yard/game.json",
                      fmt::format(R"({{{}, "tickRate": 2, "countdownSeconds": 0, "modes": [{{"id": "m"}}]}})", game)},
                     {"/yard/g.lua", "function game.actions.lure(ctx, data) ctx.state.last = data end"}});
  const auto hosted = hostGame("/yard/game.json", files, {}).value();
  Match match(hosted->game, 1, hosted->game->usualChoices());
  Recorder recorder(folder, match, hosted, id, 1);
  constexpr auto ada = PlayerId{1};
  Input input{.move = Direction::right, .course = {0.6, 0.8}, .throttle = 1, .steer = -0.5};
  input.turn = Turn::left;
  for (const Order& order : std::vector<Order>{
           orders::Join{{.name = "Ada", .data = R"({"skin":1})"}}, orders::Start{}, orders::Steer{ada, input},
           orders::Act{ada, "lure", "[1]"}, orders::CommandMode{ModeAction::start, "m", Commander::admin},
           orders::SetConnected{ada, false}, orders::SetDifficulty{Difficulty::dumb}, orders::Leave{ada}}) {
    recorder.note(order);
    std::ignore = carryOut(match, order);
    match.step();
    recorder.afterStep();
  }
}

/// Packed, and also unpacked, since nearly every edit of a packed one stops at its checksum.
Inputs recordingSeeds() {
  const auto path = std::filesystem::temp_directory_path() / fmt::format("gamekeeper-fuzz-{}", getpid());
  constexpr std::uint64_t mostBytes = 1 << 20;
  {
    Recordings folder(path, mostBytes);
    recordBriefly(folder, R"("rules": "hunt", "map": ["H..#..", ".....S"], "roundSeconds": 2)", "hunt");
    recordBriefly(folder, R"("rules": "sandbox", "map": ["P..", "..."], "script": "g.lua")", "lua");
  }
  Inputs seeds;
  const Recordings folder(path, mostBytes);
  for (const auto& item : folder.list()) {
    const std::string packed = folder.read(item.name).value();
    std::string text;
    LineReader lines(packed);
    for (auto line = lines.next().value(); !line.empty(); line = lines.next().value()) text += line;
    seeds.insert(seeds.end(), {packed, text});
  }
  std::filesystem::remove_all(path);
  return seeds;
}

}  // namespace

const Target recordings{"recordings", Shape::text, readRecording, recordingSeeds};

}  // namespace gamekeeper::fuzzing
