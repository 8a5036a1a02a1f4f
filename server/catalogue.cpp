#include "server/catalogue.hpp"

#include <filesystem>

#include "server/embedded.hpp"
#include "server/game_paths.hpp"

namespace gamekeeper {

Result<HostedGamePtr> hostGame(const std::string& path, const Files& files, const Additions& additions) {
  std::vector<Content::File> read;
  const auto game = additions.load(path, [&](const std::string& file) {
    auto bytes = files(file);
    if (bytes) read.emplace_back(file, *bytes);
    return bytes;
  });
  if (!game) return std::unexpected(game.error());
  return std::make_shared<HostedGame>(*game, encodeWorld(**game), Content::of((*game)->name, std::move(read)));
}

Result<HostedGamePtr> hostGame(ContentPtr content, const Additions& additions) {
  const auto game = additions.load(content->gamePath(), content->files());
  if (!game) return std::unexpected(game.error());
  return std::make_shared<HostedGame>(*game, encodeWorld(**game), std::move(content));
}

Result<HostedGamePtr> Catalogue::find(std::string_view name) const {
  std::vector<std::string_view> names;
  names.reserve(games_.size());
  for (const HostedGamePtr& hosted : games_) names.emplace_back(hosted->game->name);
  if (const auto index = findName(names, name)) return games_[*index];
  return failure("unknown_game", "there is no game {}; {}", quote(name), suggestName(names, name));
}

Result<std::shared_ptr<const Game>> loadOneGame(const std::string& pathOrName, const Additions& additions) {
  if (std::error_code error; !std::filesystem::exists(pathOrName, error)) {
    const auto bundled = bundledGames();
    if (bundled.contains(pathOrName)) return additions.load(bundled.at(pathOrName), filesInMemory(embeddedFiles()));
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
  return additions.load(found->front());
}

}  // namespace gamekeeper
