#include "server/game_shelf.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "server/embedded.hpp"
#include "server/game_paths.hpp"
#include "server/log.hpp"
#include "sim/core/archive.hpp"

namespace gamekeeper {
namespace {

/// A mount's timestamps may be whole seconds, which hides a second quick edit, so all but large files are read.
std::uint64_t fingerprint(const std::string& path) {
  constexpr std::uintmax_t largestRead = 256 * std::uintmax_t{1024};
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return 0;
  if (size <= largestRead) return hashBytes(readFromDisk(path).value_or(""));
  return size ^ static_cast<std::uint64_t>(std::filesystem::last_write_time(path, error).time_since_epoch().count());
}

}  // namespace

GameShelf::GameShelf(std::vector<std::string> paths, Additions additions)
    : paths_(std::move(paths)), additions_(std::move(additions)) {}

GameShelf::Changes GameShelf::refresh() {
  Changes changes;
  findGameFiles(changes);
  for (auto& [path, entry] : entries_) {
    Prints now{{path, fingerprint(path)}};
    for (const auto& [file, print] : entry.loaded) now[file] = fingerprint(file);
    const bool settled = now == std::exchange(entry.lastSeen, now);
    if (!started_ || (settled && now != entry.loaded)) load(path, entry, changes);
  }
  started_ = true;
  return changes;
}

void GameShelf::findGameFiles(Changes& changes) {
  std::set<std::string> found;
  if (paths_.empty()) {
    for (const auto& [name, path] : bundledGames()) found.insert(path);
  }
  for (const std::string& path : paths_) {
    const auto files = gameFilesAt(path);
    if (files) found.insert(files->begin(), files->end());
    if (!files && !started_) changes.problems.push_back(files.error());
  }
  for (const std::string& path : found) entries_.try_emplace(path);

  std::erase_if(entries_, [&](const auto& each) {
    const auto& [path, entry] = each;
    // An editor that saves by renaming leaves a moment with no file.
    const bool gone = !found.contains(path) && entry.lastSeen.at(path) == 0 && fingerprint(path) == 0;
    if (gone && entry.hosted) changes.removed.push_back(entry.hosted->game->name);
    return gone;
  });
}

void GameShelf::load(const std::string& path, Entry& entry, Changes& changes) {
  entry.loaded.clear();
  const Files source = paths_.empty() ? filesInMemory(embeddedFiles()) : readFromDisk;
  const auto read = [&](const std::string& file) {
    entry.loaded[file] = fingerprint(file);
    return source(file);
  };
  const auto hosted = hostGame(path, read, additions_);
  if (!hosted) {
    changes.problems.push_back(hosted.error());
    return;
  }
  const Game& game = *(*hosted)->game;
  if (!entry.hosted && catalogue().find(game.name)) {
    changes.problems.push_back({"bad_file", fmt::format("{}: another game is already named {}; rename one of the files",
                                                        path, quote(game.name))});
  } else {
    entry.hosted = *hosted;
    changes.loaded.push_back(entry.hosted);
    for (const std::string& note : game.notes) {
      log(LogLevel::warn, "game note", {{"game", game.name}, {"note", note}});
    }
  }
}

Catalogue GameShelf::catalogue() const {
  std::vector<HostedGamePtr> games;
  for (const auto& [path, entry] : entries_) {
    if (entry.hosted) games.push_back(entry.hosted);
  }
  return Catalogue(std::move(games));
}

}  // namespace gamekeeper
