#include "server/cli/check.hpp"

#include <filesystem>

#include "server/catalogue.hpp"
#include "server/cli/findings.hpp"
#include "server/cli/table.hpp"
#include "sim/content/file_sort.hpp"
#include "sim/content/track_file.hpp"
#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

Result<Findings> findGame(const std::string& path, const Additions& additions) {
  const auto game = loadOneGame(path, additions);
  if (!game) return std::unexpected(game.error());
  Findings findings{.game = *game, .map = (*game)->map, .notes = (*game)->notes};
  if (const Road* road = (*game)->ruleSet->road()) findings.roads.push_back({(*game)->roads.mainId, *road});
  findings.roads.insert(findings.roads.end(), (*game)->roads.others.begin(), (*game)->roads.others.end());
  return findings;
}

Result<Findings> findMap(std::string_view text, const std::string& path) {
  auto map = readMapFile(text, path, readFromDisk);
  if (!map) return std::unexpected(map.error());
  Findings findings{.notes = map->notes};
  if (const auto missing = map->missingWalls())
    findings.notes.push_back(fmt::format("A game would refuse it: {}.", *missing));
  findings.map = std::make_shared<const MapFile>(std::move(*map));
  return findings;
}

Result<Findings> findTrack(std::string_view text, const std::string& path) {
  std::optional<GlobePlace> origin;
  auto survey = readTrackFile(text, path, origin);
  if (!survey) return std::unexpected(survey.error());
  auto road = Road::build({.points = std::move(survey->points)});
  if (!road) return failure("bad_file", "{}: {}", path, road.error().message);
  Findings findings{.roads = {{"main", std::move(*road)}}, .notes = std::move(survey->notes)};
  if (!survey->hasWidths)
    findings.notes.emplace_back(R"(The file has no widths. A game file can give one in "width".)");
  return findings;
}

Result<Findings> find(const std::string& path, const Additions& additions) {
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return findGame(path, additions);
  const auto text = readText(readFromDisk, path);
  if (!text) return std::unexpected(text.error());
  const FileSort sort = sortOf(*text, path);
  if (sort == FileSort::game) return findGame(path, additions);
  return sort == FileSort::map ? findMap(*text, path) : findTrack(*text, path);
}

}  // namespace

Result<> check(const CheckOptions& options, const Additions& additions) {
  const auto findings = find(options.file, additions);
  if (!findings) return std::unexpected(findings.error());
  if (!options.svg.empty()) {
    if (auto drawn = findings->draw().write(options.svg, options.file); !drawn) return drawn;
  }
  Facts facts;
  findings->show(options.json, facts);
  fmt::print("{}", options.json ? toJson(facts) + '\n' : toText(facts));
  for (const std::string& note : findings->notes) fmt::print(options.json ? stderr : stdout, "note: {}\n", note);
  return {};
}

}  // namespace gamekeeper
