// Games and matches for tests, and what a client would be shown of them.
#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/rules/game_file.hpp"
#include "sim/rules/match.hpp"

namespace gamekeeper::testing {

using Json = nlohmann::json;
using GamePtr = std::shared_ptr<const Game>;

/// Loads `test.json`, with other files beside it. Besides the built-in rule sets there is `stroll`.
Result<GamePtr> tryGame(const Json& file, std::map<std::string, std::string> beside = {});
/// Throws if it does not load.
GamePtr gameFrom(const Json& file, std::map<std::string, std::string> beside = {});
/// The message with which it is refused, or "loaded".
std::string refusalOf(const Json& file, std::map<std::string, std::string> beside = {});
/// A game from `server/games`. Tests run in the project's root.
GamePtr bundledGame(const std::string& name);
/// A file under GAMEKEEPER_TEST_DATA, or none if that is not set, and the test should skip itself.
std::optional<std::string> testData(const std::string& relative);
/// Whether GAMEKEEPER_LONG asks for the full counts of seeded matches and maps.
bool runsLong();

std::unique_ptr<Match> matchOf(const GamePtr& game, std::uint64_t seed = 1);
/// Each returns the events of its steps, with their `topic` and `tick`.
std::vector<Json> stepTimes(Match& match, Tick ticks);
/// Throws if the phase does not come within the ticks.
std::vector<Json> stepUntil(Match& match, Phase phase, Tick mostTicks = 200'000);
std::vector<Json> withTopic(const std::vector<Json>& events, const std::string& pattern);

Json jsonOf(const Facts& facts);
/// The state that a player, or with `PlayerId::none` a spectator, is meant to have.
Json stateFor(const Match& match, PlayerId player = PlayerId::none);
/// The entities of a kind in that state.
std::vector<Json> shownTo(const Match& match, PlayerId player, std::string_view kind);

/// Plays two matches with the same commands, replacing one by its restored save after every `every` ticks, and expects
/// equal hashes and states all the way. `command` is called on each before each tick.
void expectRestoringChangesNothing(const GamePtr& game, std::uint64_t seed, Tick ticks, Tick every,
                                   const std::function<void(Match&)>& command);

}  // namespace gamekeeper::testing
