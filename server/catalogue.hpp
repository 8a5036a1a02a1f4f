// The games that a server hosts.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/broadcast.hpp"
#include "sim/rules/game.hpp"

namespace gamekeeper {

struct HostedGame {
  std::shared_ptr<const Game> game;
  WorldParts world;
};
using HostedGamePtr = std::shared_ptr<const HostedGame>;

class Catalogue {
 public:
  /// Loads game files and folders of them, or with no paths the bundled games.
  static Result<Catalogue> load(const std::vector<std::string>& paths);

  std::span<const HostedGamePtr> games() const { return games_; }
  Result<HostedGamePtr> find(std::string_view name) const;

 private:
  std::vector<HostedGamePtr> games_;
};

/// A game file, a folder with one game in it, or the name of a bundled game.
Result<std::shared_ptr<const Game>> loadOneGame(const std::string& pathOrName);

}  // namespace gamekeeper
