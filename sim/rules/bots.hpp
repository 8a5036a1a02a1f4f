// Reads a game file's `bots`, which is the same under every rule set.
#pragma once

#include <optional>
#include <vector>

#include "sim/content/document.hpp"
#include "sim/core/difficulty.hpp"

namespace gamekeeper {

/// An item for each bot, in the file's order: its `Entity::difficulty`, which is none where it takes the room's.
using Bots = std::vector<std::optional<Difficulty>>;

/// Takes a count, or groups: `[{"count": 15, "difficulty": "normal"}, {"difficulty": "smart"}]`. With no field there
/// are `usual` bots.
Bots readBots(const Field& field, int most, int usual);

}  // namespace gamekeeper
