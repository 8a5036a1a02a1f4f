#include "sim/rules/game_file.hpp"

#include <filesystem>
#include <utility>

#include "sim/rules/script/script_plan.hpp"

namespace gamekeeper {
namespace {

std::string nameOfGameAt(const std::filesystem::path& path) {
  if (!findName(words("game.json"), path.filename().string())) return path.stem().string();
  return std::filesystem::absolute(path).lexically_normal().parent_path().filename().string();
}

const RuleSetEntry& chooseRuleSet(const Field& field, const std::vector<RuleSetEntry>& ruleSets) {
  std::vector<std::string_view> names;
  names.reserve(ruleSets.size());
  for (const RuleSetEntry& entry : ruleSets) names.push_back(entry.name);
  return ruleSets[field.oneOf(names)];
}

void readRounds(GameFile& file, Game& game) {
  constexpr Range wait{0, 3600, "seconds"};
  game.lobbySecondsOption = file.offer({"lobbySeconds", wait, file["lobbySeconds"].number(wait, 10)});
  game.countdownSeconds = file["countdownSeconds"].number(wait, game.countdownSeconds);
  game.resultsSeconds = file["resultsSeconds"].number(wait, game.resultsSeconds);
  game.holdSeconds = file["holdSeconds"].number(wait, game.holdSeconds);
  game.lateJoin = file["lateJoin"].flag(game.lateJoin);
}

}  // namespace

GameFile::GameFile(Field root, std::string path, const Files& files, Game& game)
    : root_(std::move(root)), path_(std::move(path)), files_(files), game_(game) {}

Field GameFile::mapKey(std::string_view key) const {
  Field outside = root_[key];
  const Field map = root_["map"];
  if (!map.isObject() || !map[key]) return outside;
  if (outside) outside.refuse("remove it, since map has it too");
  return map[key];
}

std::vector<Field> GameFile::itemsWithObjects(std::string_view key, std::size_t most, Role role) {
  return entries_.itemsOf(root_[key], most, role, game_.map.get(), path_);
}

GameFile::Text GameFile::open(const Field& reference) const {
  std::string path = pathBeside(path_, reference.text(4096));
  std::string contents = reference.take(readText(files_, path));
  return {std::move(path), std::move(contents)};
}

OptionId GameFile::offer(Option option) {
  game_.options.push_back(option);
  return static_cast<OptionId>(game_.options.size() - 1);
}

Result<std::shared_ptr<const Game>> loadGame(const std::string& path, const Files& files,
                                             const std::vector<RuleSetEntry>& ruleSets,
                                             const std::vector<StrategyEntry>& strategies) {
  const auto text = readText(files, path);
  if (!text) return std::unexpected(text.error());
  auto document = Document::parse(*text, path, "bad_file");
  if (!document) return std::unexpected(document.error());

  return document->read([&](const Field& root) -> std::shared_ptr<const Game> {
    auto game = std::make_shared<Game>();
    GameFile file(root, path, files, *game);
    game->name = nameOfGameAt(path);
    const RuleSetEntry& entry = chooseRuleSet(file["rules"], ruleSets);
    game->rules = entry.name;
    game->description = file["description"].text(1000, "");
    game->tickRate = file["tickRate"].count(1, 240, game->tickRate);
    game->difficulty = file["difficulty"].choice(game->difficulty);
    readRounds(file, *game);
    game->record = file["record"].flag(false);
    if (const Field radius = file["viewRadius"]) game->viewRadius = radius.number({1, 1e6});

    game->ruleSet = entry.load(file);
    const auto seats = static_cast<double>(game->outline().seats);
    game->seatsOption = file.offer({.name = "seats", .range = {1, seats}, .usual = seats, .whole = true});
    readRoads(file);
    game->modes = readModes(file["modes"], *game);
    game->pickups = readPickups(file, *game);
    game->script = scripting::readScript(file, *game);
    game->npcs = readNpcs(file, *game, scripting::strategiesWith(game->script.get(), strategies));
    scripting::checkEventHandlers(file, *game);
    // Editors use this key to find a JSON Schema.
    file["$schema"].text(4096, "");

    document->refuseUnknownKeys();
    file.refuseUnknownKeys();
    return game;
  });
}

}  // namespace gamekeeper
