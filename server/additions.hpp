// What a program that embeds the server adds to what game files can name.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/rules/game_file.hpp"

namespace gamekeeper {

/// One with the name of a built-in one replaces it.
struct Additions {
  std::vector<RuleSetEntry> ruleSets{};
  std::vector<StrategyEntry> strategies{};

  /// Loads a game with these and the built-in ones.
  Result<std::shared_ptr<const Game>> load(const std::string& path, const Files& files = readFromDisk) const;
};

}  // namespace gamekeeper
