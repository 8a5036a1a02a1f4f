#include "server/cli/path.hpp"

#include <charconv>
#include <vector>

#include "sim/content/files.hpp"
#include "sim/content/map_file.hpp"
#include "sim/content/scenario.hpp"
#include "sim/core/facts_json.hpp"
#include "sim/nav/ground.hpp"

namespace gamekeeper {
namespace {

/// About where full preparation starts to save more time than it takes.
constexpr std::size_t tripsWorthPreparing = 1000;

Result<MapFile> readMap(const std::string& path) {
  const auto text = readText(readFromDisk, path);
  if (!text) return std::unexpected(text.error());
  auto map = readMapFile(*text, path, readFromDisk);
  if (map && map->missingWalls()) fmt::print(stderr, "note: {}: {}\n", path, *map->missingWalls());
  return map;
}

Result<std::vector<Trip>> readTrips(const PathOptions& options, const Grid& grid) {
  if (options.scenario) {
    const auto text = readText(readFromDisk, *options.scenario);
    if (!text) return std::unexpected(text.error());
    return readScenario(*text, *options.scenario, grid);
  }
  auto onMap = checkOnMap(grid, options.from, "--from");
  if (onMap) onMap = checkOnMap(grid, options.to, "--to");
  if (!onMap) return std::unexpected(onMap.error());
  return std::vector<Trip>{{options.from, options.to}};
}

std::string lengthOf(const Path& path) { return fmt::format("{:.8f}", path.length()); }

void showCell(Key key, Cell cell, Facts& facts) {
  const auto pair = facts.list(key);
  facts.integer({}, cell.column);
  facts.integer({}, cell.row);
}

std::string jsonOf(const Trip& trip, const Path& path) {
  Facts facts;
  showCell("from", trip.start, facts);
  showCell("to", trip.goal, facts);
  facts.flag("reachable", !path.waypoints.empty());
  if (!path.waypoints.empty()) {
    facts.json("length", lengthOf(path));
    const auto waypoints = facts.list("waypoints");
    for (const Cell turn : path.turns()) showCell({}, turn, facts);
  }
  return toJson(facts);
}

}  // namespace

std::optional<Cell> cellIn(std::string_view text) {
  const auto read = [](std::string_view part, int& number) {
    part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
    const auto [end, error] = std::from_chars(std::to_address(part.begin()), std::to_address(part.end()), number);
    return error == std::errc{} && end == std::to_address(part.end());
  };
  const std::size_t comma = text.find(',');
  Cell cell;
  if (comma == std::string_view::npos) return std::nullopt;
  if (!read(text.substr(0, comma), cell.column) || !read(text.substr(comma + 1), cell.row)) return std::nullopt;
  return cell;
}

Result<> printPaths(const PathOptions& options) {
  auto drawn = readMap(options.map);
  if (!drawn) return std::unexpected(drawn.error());
  const auto trips = readTrips(options, drawn->grid);
  if (!trips) return std::unexpected(trips.error());

  using enum NavMap::Preparation;
  const NavMap map(std::move(drawn->grid), std::move(drawn->doors), trips->size() < tripsWorthPreparing ? light : full);
  const Ground ground(map);
  const bool listed = options.json && options.scenario;
  if (listed) fmt::print("{{\"paths\":[\n");
  Path path;
  for (const Trip& trip : *trips) {
    const bool reachable = ground.findPath(trip.start, trip.goal, path);
    if (options.json) {
      fmt::print("{}{}\n", jsonOf(trip, path), &trip == &trips->back() ? "" : ",");
    } else {
      fmt::print("{}\n", reachable ? lengthOf(path) : "unreachable");
    }
  }
  if (listed) fmt::print("]}}\n");
  return {};
}

}  // namespace gamekeeper
