// Prints the hash that `gamekeeper simulate GAME --seed SEED` does. It needs only `sim`, so it is quick to build with
// each compiler.
#include <cstdio>
#include <string>

#include "sim/rules/game_file.hpp"
#include "sim/rules/match.hpp"

int main(int argc, char** argv) try {
  using namespace gamekeeper;
  const auto game = argc == 3 ? loadGame(argv[1]) : failure("usage", "usage: match_hashes GAME SEED");
  if (!game) throw std::runtime_error(game.error().message);
  Match match(*game, std::stoull(argv[2]), (*game)->usualChoices());
  match.startWithBots();
  while (match.stage().phase != Phase::finished) match.step();
  fmt::print("{:016x}\n", hashOf(match));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
