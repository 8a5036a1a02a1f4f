// What clients are shown of a match.
#pragma once

#include "sim/core/facts.hpp"
#include "sim/rules/match.hpp"

namespace gamekeeper {

/// A list cannot be sent in parts, so a crowd's standings and results stop at what one message holds.
inline constexpr std::size_t mostStandingRows = 500;
inline constexpr std::size_t mostResultRows = 100;
/// Where the game has a view radius. Only these leaders have a `score` in `players`, so that what every client is sent
/// does not grow with the room.
inline constexpr std::size_t mostStandingRowsInRadius = 10;

/// The state apart from `entities` and `you`. It is the same for every client.
void showRoom(const Match& match, Facts& facts);
/// The part of that which a script shows: `custom`, if there is any.
void showCustom(const Match& match, Facts& facts);
/// One member of `entities`.
void showEntity(const Match& match, const Entity& entity, Facts& facts);
/// The same without `x`, `y`, `heading` and `speed`, which would follow the first fact.
void showAllButMotion(const Match& match, const Entity& entity, Facts& facts);
/// The members of a player's private `you`.
void showYou(const Match& match, const Player& player, Facts& facts);
/// A list of how the leading entities did.
void showResults(const Match& match, Key key, std::size_t mostRows, Facts& facts);

}  // namespace gamekeeper
