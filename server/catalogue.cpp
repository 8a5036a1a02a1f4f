#include "server/catalogue.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "server/embedded.hpp"
#include "sim/rules/game_file.hpp"

namespace gamekeeper {
namespace {

namespace fs = std::filesystem;

using Paths = std::vector<std::string>;
constexpr std::string_view folderGameFile = "game.json";

/// The path of each bundled game's file, by its name.
std::map<std::string, std::string> bundledGames() {
  std::map<std::string, std::string> games;
  for (const auto& [path, bytes] : embeddedFiles()) {
    if (fs::path(path).filename() == folderGameFile) games[fs::path(path).parent_path().filename()] = path;
  }
  return games;
}

/// Other JSON, such as a map or a package.json, may lie beside game files. A broken game file must still be reported.
bool looksLikeGameFile(const fs::path& path) {
  if (!findName(words(".json", ".jsonc"), path.extension().string()) || path.filename().string().starts_with('.'))
    return false;
  const auto text = readText(readFromDisk, path);
  return !text || text->contains("\"rules\"") || text->contains("\"map\"");
}

/// A folder with a game.json is one game. Any other holds game files, and folders with a game.json.
Result<Paths> gameFilesAt(const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return Paths{path};
  if (fs::exists(fs::path(path) / folderGameFile, error)) return Paths{fs::path(path) / folderGameFile};
  Paths found;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    std::error_code ignored;
    if (fs::exists(entry.path() / folderGameFile, ignored)) {
      found.push_back(entry.path() / folderGameFile);
    } else if (entry.is_regular_file(ignored) && looksLikeGameFile(entry.path())) {
      found.push_back(entry.path());
    }
  }
  if (error) return failure("bad_file", "{}: cannot be read: {}", path, error.message());
  if (found.empty()) {
    return failure("bad_file",
                   R"({}: has no games; add a .json file with "rules" and "map", or a folder with a game.json)", path);
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace

Result<Catalogue> Catalogue::load(const std::vector<std::string>& paths) {
  Paths gameFiles;
  for (const std::string& path : paths) {
    const auto found = gameFilesAt(path);
    if (!found) return std::unexpected(found.error());
    gameFiles.insert(gameFiles.end(), found->begin(), found->end());
  }
  if (paths.empty()) {
    for (const auto& [name, path] : bundledGames()) gameFiles.push_back(path);
  }

  Catalogue catalogue;
  const Files files = paths.empty() ? filesInMemory(embeddedFiles()) : readFromDisk;
  for (const std::string& path : gameFiles) {
    const auto game = loadGame(path, files);
    if (!game) return std::unexpected(game.error());
    if (catalogue.find((*game)->name)) {
      return failure("bad_file", "{}: another game is already named {}; rename one of the files", path,
                     quote((*game)->name));
    }
    catalogue.games_.push_back(std::make_shared<HostedGame>(*game, encodeWorld(**game)));
  }
  return catalogue;
}

Result<HostedGamePtr> Catalogue::find(std::string_view name) const {
  std::vector<std::string_view> names;
  names.reserve(games_.size());
  for (const HostedGamePtr& hosted : games_) names.emplace_back(hosted->game->name);
  if (const auto index = findName(names, name)) return games_[*index];
  return failure("unknown_game", "there is no game {}; {}", quote(name), suggestName(names, name));
}

Result<std::shared_ptr<const Game>> loadOneGame(const std::string& pathOrName) {
  if (std::error_code error; !fs::exists(pathOrName, error)) {
    const auto bundled = bundledGames();
    if (bundled.contains(pathOrName)) return loadGame(bundled.at(pathOrName), filesInMemory(embeddedFiles()));
    std::vector<std::string_view> names;
    names.reserve(bundled.size());
    for (const auto& [name, path] : bundled) names.emplace_back(name);
    return failure("bad_file", "{}: there is no such file; for a bundled game, {}", pathOrName,
                   suggestName(names, pathOrName));
  }
  const auto found = gameFilesAt(pathOrName);
  if (!found) return std::unexpected(found.error());
  if (found->size() > 1)
    return failure("bad_file", "{}: has {} games; name one, such as {}", pathOrName, found->size(), found->front());
  return loadGame(found->front());
}

}  // namespace gamekeeper
