#include "server/store/revival.hpp"

#include <utility>

namespace gamekeeper {

void Reviver::share(const Catalogue& catalogue) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(versions_, [](const auto& version) { return version.second.expired(); });
  for (const HostedGamePtr& game : catalogue.games()) versions_[game->content->hash()] = game;
}

Result<HostedGamePtr> Reviver::gameOf(const std::string& hash, Store& store) {
  if (const std::scoped_lock lock(mutex_); HostedGamePtr known = versions_[hash].lock()) return known;
  const auto content = Content::from(store.content(hash).value_or(""));
  if (!content || (*content)->hash() != hash)
    return failure("damaged", "its game's saved files are missing or damaged");
  auto game = hostGame(*content, additions_);
  const std::scoped_lock lock(mutex_);
  if (game) versions_[hash] = *game;
  return game;
}

Result<Revival> Reviver::revive(const StoredRoom& stored, Store& store) {
  constexpr std::int64_t mostTakeoversUnsaved = 1'000'000;
  auto checkpoint = unseal(stored.sealed, stored.contentHash);
  if (!checkpoint) return std::unexpected(checkpoint.error());
  const std::int64_t unsaved = stored.fence.takeovers - checkpoint->fence.takeovers;
  if (checkpoint->room != stored.room || unsaved < 1 || unsaved > mostTakeoversUnsaved)
    return failure("damaged", "it does not match the code and fence that it is stored under");
  auto game = gameOf(stored.contentHash, store);
  if (!game) return std::unexpected(game.error());
  return Revival{std::move(*checkpoint), stored.fence, std::move(*game)};
}

}  // namespace gamekeeper
