#include "server/game_paths.hpp"

#include <algorithm>
#include <filesystem>

#include "server/embedded.hpp"
#include "sim/content/file_sort.hpp"
#include "sim/content/files.hpp"
#include "sim/core/names.hpp"

namespace gamekeeper {
namespace {

namespace fs = std::filesystem;

using Paths = std::vector<std::string>;
constexpr std::string_view folderGameFile = "game.json";

/// Other JSON, such as a map or a package.json, may lie beside game files. A broken game file must still be reported.
bool looksLikeGameFile(const fs::path& path) {
  if (!hasExtension(path, words(".json", ".jsonc")) || path.filename().string().starts_with('.')) return false;
  const auto text = readText(readFromDisk, path);
  if (!text) return true;
  return (text->contains("\"rules\"") || text->contains("\"map\"")) && sortOf(*text, path) == FileSort::game;
}

}  // namespace

std::map<std::string, std::string> bundledGames() {
  std::map<std::string, std::string> games;
  for (const auto& [path, bytes] : embeddedFiles()) {
    if (path.starts_with("games/") && fs::path(path).filename() == folderGameFile)
      games[fs::path(path).parent_path().filename()] = path;
  }
  return games;
}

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

}  // namespace gamekeeper
