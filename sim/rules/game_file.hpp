// Turns a game file into a Game.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/content/files.hpp"
#include "sim/rules/game.hpp"
#include "sim/rules/map_entries.hpp"

namespace gamekeeper {

/// The most people, and the most bots, that any rule set may put in a room.
inline constexpr int mostSeats = 1000;
inline constexpr int mostBots = 10000;
/// The longest duration in a game file: a day.
inline constexpr double mostSeconds = 86400;

/// What a rule set reads itself from. It reads `map`, `seats`, `bots` and its own keys.
class GameFile {
 public:
  struct Text {
    std::string path;
    std::string contents;
  };

  GameFile(Field root, std::string path, const Files& files, Game& game);

  Field operator[](std::string_view key) const { return root_[key]; }
  /// A key about the map may stand at the top of the file, or inside a `map` that is an object.
  Field mapKey(std::string_view key) const;
  /// The items of `pickups` or `npcs`, with those that the map's objects of that role add.
  std::vector<Field> itemsWithObjects(std::string_view key, std::size_t most, Role role);
  int tickRate() const { return game_.tickRate; }
  /// As far as it has been read.
  Game& game() const { return game_; }
  /// The file that a field names.
  Text open(const Field& reference) const;
  const Files& files() const { return files_; }
  /// For the end, as Document's.
  void refuseUnknownKeys() { entries_.refuseUnknownKeys(); }
  /// Lets the creator of a room choose this number. Its range must not let a room cost more than the file allows.
  OptionId offer(Option option);

 private:
  Field root_;
  std::string path_;
  const Files& files_;
  Game& game_;
  MapEntries entries_;
};

/// How to load the rule set that a game file's `rules` names.
struct RuleSetEntry {
  std::string_view name;
  std::unique_ptr<const RuleSet> (*load)(GameFile& file);
};

std::vector<RuleSetEntry> builtInRuleSets();

/// The game is named for the file's stem, or for its folder if the file is `game.json`.
Result<std::shared_ptr<const Game>> loadGame(const std::string& path, const Files& files = readFromDisk,
                                             const std::vector<RuleSetEntry>& ruleSets = builtInRuleSets(),
                                             const std::vector<StrategyEntry>& strategies = builtInStrategies());

}  // namespace gamekeeper
