// What a game's author writes: game files, maps and tracks.
#include <filesystem>

#include "server/embedded.hpp"
#include "sim/content/map_file.hpp"
#include "sim/content/scenario.hpp"
#include "sim/content/track_file.hpp"
#include "sim/road/road.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/sim/content/tiled/tiled_files.hpp"

namespace gamekeeper::fuzzing {
namespace {

/// A file may ask for a crowd or a continent. That is allowed, and playing it would only slow the search.
constexpr std::size_t mostPlayedEntities = 100;
constexpr int mostPlayedCells = 10'000;

/// An input's first part is the file itself. What follows a NUL stands for any other file that it names, unless an
/// embedded one has that name.
Files filesOf(std::string_view input, std::string path) {
  static const auto embedded = embeddedFiles();
  const std::size_t end = std::min(input.find('\0'), input.size());
  return [=, path = std::move(path)](const std::string& wanted) -> Result<std::string> {
    if (wanted == path) return std::string(input.substr(0, end));
    const std::string name = '/' + std::filesystem::path(wanted).filename().string();
    for (const auto& [known, bytes] : embedded) {
      if (known.ends_with(name) && end == input.size()) return bytes;
    }
    return std::string(input.substr(std::min(end + 1, input.size())));
  };
}

void loadAndPlay(const Files& files) {
  const auto hosted = hostGame("fuzzed.json", files, {});
  if (!accepted(hosted)) return;
  for (const std::string& part : (*hosted)->world) require(nlohmann::json::accept(part), "the world is JSON", part);
  const auto& game = (*hosted)->game;
  Match match(game, 1, game->usualChoices());
  if (match.stage().world.slots().size() > mostPlayedEntities) return;
  std::ignore = match.join({});
  std::ignore = match.start();
  playAndShow(match, 12);
  // The checks on a restore must never refuse what a real match has saved.
  Match restored(game, 1, game->usualChoices());
  require(restore(restored, save(match)).has_value(), "a match restores from its own save");
}

void readGame(std::string_view input) { loadAndPlay(filesOf(input, "fuzzed.json")); }

/// With no countdown, so that the ticks that follow are played.
Inputs gameSeeds() {
  Inputs seeds = embeddedEndingIn("/game.json");
  for (std::string& seed : seeds) seed.insert(seed.find(R"("rules")"), R"("countdownSeconds": 0, )");
  return seeds;
}

void readMap(std::string_view input) {
  const Files files = filesOf(input, "map");
  const std::string text = files("map").value();
  sortOf(text, "map.json");
  const auto map = readMapFile(text, "map", files);
  if (!accepted(map)) return;
  map->missingWalls();
  accepted(readScenario(files("scenario").value(), "scenario", map->grid));
  if (map->grid.width() * map->grid.height() > mostPlayedCells) return;
  const auto rules = words("hunt", "sandbox", "rail")[text.size() % 3];
  loadAndPlay([&](const std::string& path) -> Result<std::string> {
    if (path != "fuzzed.json") return files(path);
    return fmt::format(R"({{"rules": "{}", "map": "map", "countdownSeconds": 0}})", rules);
  });
}

Inputs mapSeeds() {
  Inputs seeds = embeddedEndingIn(".txt");
  for (const auto& [format, how] : testing::tiledEncodings) {
    seeds.push_back(testing::savedMap(format, how, 3, 2, {{"Walls", {1, 0, 0, 0, 0, 3}}}));
  }
  using namespace std::string_literals;
  seeds.push_back("type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n\0version 1\n0\tm.map\t3\t2\t0\t0\t0\t1\t1.0\n"s);
  seeds.push_back(R"(<map width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="t.tsx"/>
<layer name="Ground"><data encoding="csv">1,0</data></layer></map>)"s +
                  '\0' + R"(<tileset tilewidth="8" tileheight="8">
<tile id="0"><objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup></tile></tileset>)");
  seeds.push_back(R"(<map width="2" height="2" tilewidth="8" tileheight="8"><objectgroup name="Walls">
<object id="1" template="t.tx" x="0" y="0"/></objectgroup></map>)"s +
                  '\0' + R"(<template><object name="rock" width="8" height="8"><ellipse/></object></template>)");
  return seeds;
}

void readTrack(std::string_view input) {
  std::optional<GlobePlace> origin;
  auto survey = readTrackFile(input, "track", origin);
  if (!accepted(survey)) return;
  const auto road = Road::build({.points = std::move(survey->points)});
  constexpr double longestRacedMetres = 1000;
  if (!accepted(road) || road->length() > longestRacedMetres) return;
  loadAndPlay(filesInMemory({{"fuzzed.json", R"({"rules": "race", "map": "track", "bots": 2, "countdownSeconds": 0})"},
                             {"track", std::string(input)}}));
}

}  // namespace

const Target games{"games", Shape::text, readGame, gameSeeds};
const Target maps{"maps", Shape::text, readMap, mapSeeds};
const Target tracks{"tracks", Shape::text, readTrack, [] { return embeddedEndingIn(".csv"); }};

}  // namespace gamekeeper::fuzzing
