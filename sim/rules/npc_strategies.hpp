// Reads a strategy from a game file, and lets a program add its own to those that a file can name.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/content/document.hpp"

namespace gamekeeper {

struct GridMap;
struct MapObject;
class Strategy;
class StrategyFields;
using StrategyPtr = std::shared_ptr<const Strategy>;

/// For one NPC's strategy, with all that it holds.
inline constexpr int deepestStrategy = 12;
inline constexpr std::size_t mostStrategies = 256;
inline constexpr std::size_t mostPatrolPoints = 10000;

/// How to make the strategy that a game file names.
struct StrategyEntry {
  std::string name;
  std::function<StrategyPtr(const StrategyFields&)> read;
};

std::vector<StrategyEntry> builtInStrategies();

/// What the strategies of one game are read against.
struct StrategySetting {
  std::span<const StrategyEntry> entries;
  const GridMap& map;
  /// Those that the game is known to have. The first is what a strategy looks for unless the file says otherwise.
  Names kinds;
};

/// Takes `"name"`, `{"type": "name", ...}` or `{"name": {...}}`. A bare name finds its keys in `npc`.
StrategyPtr readStrategy(const Field& field, const Field& npc, const StrategySetting& setting);

/// One strategy's keys in the game file.
class StrategyFields {
 public:
  Field operator[](std::string_view key) const { return keys_[key]; }
  /// Whichever is given of two spellings.
  Field either(std::string_view key, std::string_view other) const;

  /// Its `kind` or `target`: the kind of entity that it looks for.
  std::string kind() const;
  /// Reads `[column, row]`, and refuses a place that is not on floor.
  Vec2 place(const Field& at) const;
  /// The patrol on the map that `points` names, or if that is absent, that the NPC's `route` does. Otherwise null.
  const MapObject* drawnPatrol(const Field& points) const;
  /// Reads a strategy that this one holds.
  StrategyPtr nested(const Field& field) const;

 private:
  friend StrategyPtr readStrategy(const Field& field, const Field& npc, const StrategySetting& setting);

  /// What all the strategies of one NPC share.
  struct Tree {
    const StrategySetting& setting;
    const Field& npc;
    std::size_t count = 0;
  };

  StrategyFields(Tree& tree, Field keys, int depth) : tree_(tree), keys_(std::move(keys)), depth_(depth) {}

  Tree& tree_;
  Field keys_;
  int depth_;
};

}  // namespace gamekeeper
