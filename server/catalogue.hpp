// The games that a server hosts.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/broadcast.hpp"
#include "server/additions.hpp"
#include "server/content.hpp"

namespace gamekeeper {

struct HostedGame {
  std::shared_ptr<const Game> game;
  WorldParts world;
  ContentPtr content;
};
using HostedGamePtr = std::shared_ptr<const HostedGame>;

/// Loads a game, and pins the files that it read.
Result<HostedGamePtr> hostGame(const std::string& path, const Files& files, const Additions& additions);
Result<HostedGamePtr> hostGame(ContentPtr content, const Additions& additions);

class Catalogue {
 public:
  explicit Catalogue(std::vector<HostedGamePtr> games) : games_(std::move(games)) {}

  std::span<const HostedGamePtr> games() const { return games_; }
  Result<HostedGamePtr> find(std::string_view name) const;

 private:
  std::vector<HostedGamePtr> games_;
};

/// A game file, a folder with one game in it, or the name of a bundled game.
Result<std::shared_ptr<const Game>> loadOneGame(const std::string& pathOrName, const Additions& additions);

}  // namespace gamekeeper
