// Records matches as a room does, and reads the files with code of its own.
#pragma once

#include <zlib.h>

#include <ranges>

#include "server/recording/recorder.hpp"
#include "server/recording/summary.hpp"
#include "server/recording/verify.hpp"
#include "tests/harness/mirror.hpp"
#include "tests/harness/process.hpp"
#include "tests/support/games.hpp"

namespace gamekeeper::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Lines = std::vector<Json>;

inline constexpr std::uint64_t plentyOfDisk = std::uint64_t{1} << 30;
inline constexpr auto ada = PlayerId{1};

/// A hunt of ten ticks a second, whose rounds take about five seconds.
inline HostedGamePtr briefHunt(const Json& changes = Json::object(), const std::string& script = "") {
  Json game = R"({"rules": "hunt", "map": ["H.......#.......", "........#.......", "...............S"], "tickRate": 10,
    "bots": 0, "lobbySeconds": 0.5, "countdownSeconds": 0.5, "roundSeconds": 3, "resultsSeconds": 1})"_json;
  game.merge_patch(changes);
  if (!script.empty()) game["script"] = "rules.lua";
  return hostGame("brief.json", filesInMemory({{"brief.json", game.dump()}, {"rules.lua", script}}), {}).value();
}

struct Studio {
  explicit Studio(HostedGamePtr hosted, std::uint64_t mostBytes = plentyOfDisk)
      : game(std::move(hosted)),
        match(matchOf(game->game, seed)),
        recordings(std::in_place, folder / "kept/recordings", mostBytes),
        recorder(std::in_place, *recordings, *match, game, "a", seed) {}

  void give(const Order& order) {
    recorder->note(order);
    std::ignore = carryOut(*match, order);
  }
  void step(Tick ticks = 1) {
    for (Tick tick = 0; tick < ticks; ++tick) {
      match->step();
      recorder->afterStep();
    }
  }
  /// Stops recording, and gives the files by name.
  FileTexts finish() {
    recorder.reset();
    recordings.emplace(folder / "kept/recordings", plentyOfDisk);
    FileTexts files;
    for (const auto& item : recordings->list()) files[item.name] = recordings->read(item.name).value();
    return files;
  }

  static constexpr std::uint64_t seed = 0xfedcba9876543210;
  Folder folder;
  HostedGamePtr game;
  std::unique_ptr<Match> match;
  std::optional<Recordings> recordings;
  std::optional<Recorder> recorder;
};

/// The first round of a brief hunt, in which Ada turns right at tick 15.
inline std::string briefRecording() {
  Studio studio(briefHunt());
  studio.give(orders::Join{{.name = "Ada"}});
  studio.step(14);
  studio.give(orders::Steer{ada, {.move = Direction::right}});
  while (studio.match->stage().round == 1) studio.step();
  return studio.finish().at("a-r1.jsonl.gz");
}

struct Unpacked {
  std::string text;
  /// Whether the file is exactly one gzip member with the right checksum, as a browser demands.
  bool whole = false;
};

inline Unpacked unpack(std::string file) {
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(file.data()), .avail_in = static_cast<uInt>(file.size())};
  Unpacked unpacked;
  int status = inflateInit2(&stream, MAX_WBITS + 16);
  for (std::array<char, 4096> buffer{}; status == Z_OK;) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    status = inflate(&stream, Z_NO_FLUSH);
    unpacked.text.append(buffer.data(), buffer.size() - stream.avail_out);
  }
  unpacked.whole = status == Z_STREAM_END && stream.avail_in == 0;
  inflateEnd(&stream);
  return unpacked;
}

/// Those that are whole.
inline Lines linesOf(const std::string& file) {
  const std::string text = unpack(file).text;
  Lines lines;
  for (const auto line : std::views::split(text, '\n')) {
    if (Json read = Json::parse(line, nullptr, false); read.is_object()) lines.push_back(std::move(read));
  }
  return lines;
}

inline std::string textOf(const Lines& lines) {
  std::string text;
  for (const Json& line : lines) text += line.dump() + '\n';
  return text;
}

inline Json& lineOf(Lines& lines, const std::string& type, std::optional<Tick> tick = {}) {
  for (Json& line : lines) {
    if (line.at("type") == type && (!tick || line.at("tick") == *tick)) return line;
  }
  throw std::runtime_error("there is no such line");
}

/// What a client that is given the lines ends up with.
inline Mirror watch(const Lines& lines) {
  Mirror viewer;
  for (Json line : lines) {
    line.erase("orders");
    line.erase("hash");
    if (line.at("type") != "tick" || line.size() > 2) viewer.take(line.dump());
  }
  return viewer;
}

/// "same", or the difference, or the error.
inline std::string verdictOn(std::string_view file) {
  const auto verdict = verifyRecording(file, {});
  if (!verdict) return verdict.error().message;
  return *verdict ? fmt::format("tick {}: {}", (*verdict)->tick, (*verdict)->what) : "same";
}

}  // namespace gamekeeper::testing
