#include "tests/support/games.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <stdexcept>

#include "sim/core/facts_json.hpp"
#include "sim/rules/show.hpp"
#include "tests/support/stroll.hpp"

namespace gamekeeper::testing {
namespace {

GamePtr loaded(const Result<GamePtr>& game) {
  if (!game) throw std::runtime_error(game.error().message);
  return *game;
}

void stepOnce(Match& match, std::vector<Json>& events) {
  match.step();
  for (const Event& event : match.events()) {
    events.push_back(jsonOf(event.facts));
    events.back()["topic"] = event.topic;
    events.back()["tick"] = match.stage().tick;
  }
}

}  // namespace

Result<GamePtr> tryGame(const Json& file, std::map<std::string, std::string> beside) {
  beside["test.json"] = file.dump();
  auto ruleSets = builtInRuleSets();
  ruleSets.push_back({"stroll", loadStroll});
  const Files inMemory = filesInMemory(std::move(beside));
  const Files files = [&](const std::string& path) {
    return path.starts_with('/') ? readFromDisk(path) : inMemory(path);
  };
  return loadGame("test.json", files, ruleSets);
}

GamePtr gameFrom(const Json& file, std::map<std::string, std::string> beside) {
  return loaded(tryGame(file, std::move(beside)));
}

std::string refusalOf(const Json& file, std::map<std::string, std::string> beside) {
  const auto game = tryGame(file, std::move(beside));
  return game ? "loaded" : game.error().message;
}

GamePtr bundledGame(const std::string& name) { return loaded(loadGame("server/games/" + name + "/game.json")); }

std::optional<std::string> testData(const std::string& relative) {
  const char* folder = std::getenv("GAMEKEEPER_TEST_DATA");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  if (folder == nullptr) return std::nullopt;
  return (std::filesystem::absolute(folder) / relative).string();
}

bool runsLong() { return std::getenv("GAMEKEEPER_LONG") != nullptr; }  // NOLINT(concurrency-mt-unsafe): never set

std::unique_ptr<Match> matchOf(const GamePtr& game, std::uint64_t seed) {
  return std::make_unique<Match>(game, seed, game->usualChoices());
}

std::vector<Json> stepTimes(Match& match, Tick ticks) {
  std::vector<Json> events;
  for (Tick tick = 0; tick < ticks; ++tick) stepOnce(match, events);
  return events;
}

std::vector<Json> stepUntil(Match& match, Phase phase, Tick mostTicks) {
  std::vector<Json> events;
  for (Tick tick = 0; match.stage().phase != phase; ++tick) {
    if (tick == mostTicks) throw std::runtime_error(fmt::format("the phase never became {}", nameOf(phase)));
    stepOnce(match, events);
  }
  return events;
}

std::vector<Json> withTopic(const std::vector<Json>& events, const std::string& pattern) {
  std::vector<Json> matching;
  std::ranges::copy_if(events, std::back_inserter(matching),
                       [&](const Json& event) { return topicMatches(pattern, event.at("topic").get<std::string>()); });
  return matching;
}

Json jsonOf(const Facts& facts) { return Json::parse(toJson(facts)); }

Json stateFor(const Match& match, PlayerId player) {
  Facts facts;
  showRoom(match, facts);
  {
    const auto you = facts.object("you");
    if (const Player* seated = match.findPlayer(player)) showYou(match, *seated, facts);
  }
  Json state = jsonOf(facts);
  state["entities"] = Json::object();
  for (const Entity& entity : match.stage().world.slots()) {
    if (!entity.id || !match.sees(match.viewOf(player), entity)) continue;
    facts.clear();
    showEntity(match, entity, facts);
    state["entities"][std::to_string(entity.id.generation)] = jsonOf(facts);
  }
  return state;
}

std::vector<Json> shownTo(const Match& match, PlayerId player, std::string_view kind) {
  std::vector<Json> found;
  for (const Json& entity : Json(stateFor(match, player)["entities"])) {
    if (entity["kind"] == kind) found.push_back(entity);
  }
  return found;
}

void expectRestoringChangesNothing(const GamePtr& game, std::uint64_t seed, Tick ticks, Tick every,
                                   const std::function<void(Match&)>& command) {
  const auto steady = matchOf(game, seed);
  auto restored = matchOf(game, seed);
  for (Tick tick = 1; tick <= ticks; ++tick) {
    command(*steady);
    command(*restored);
    ASSERT_EQ(stepTimes(*steady, 1), stepTimes(*restored, 1)) << "at tick " << tick;
    if (tick % every != 0 && tick != ticks) continue;
    const std::string bytes = save(*restored);
    restored = matchOf(game, seed + 1);
    ASSERT_TRUE(restore(*restored, bytes)) << "at tick " << tick;
    ASSERT_EQ(hashOf(*steady), hashOf(*restored)) << "at tick " << tick;
    // Building the states is slow, and what is shown but not saved stays wrong for long.
    if (tick / every % 16 == 0) {
      ASSERT_EQ(stateFor(*steady, steady->host()), stateFor(*restored, restored->host())) << "at tick " << tick;
    }
  }
}

}  // namespace gamekeeper::testing
