// libFuzzer's entry points. It leaves flags with two dashes to us: --target=NAME, and --seeds=FOLDER to write its
// seeds.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <span>

#include "tests/fuzz/edits.hpp"
#include "tests/fuzz/targets.hpp"

namespace gamekeeper::fuzzing {
namespace {

const Target* chosen = nullptr;
/// The dictionary's words, in their quotes.
std::vector<std::string> vocabulary;

std::string flagValue(std::span<char*> arguments, std::string_view flag) {
  const auto found = std::ranges::find_if(arguments, [&](std::string_view each) { return each.starts_with(flag); });
  return found != arguments.end() ? *found + flag.size() : "";
}

void setUp(std::span<char*> arguments) {
  const auto all = {&messages, &frames, &games, &maps, &tracks, &checkpoints, &recordings};
  const auto* found = std::ranges::find(all, flagValue(arguments, "--target="), &Target::name);
  require(found != all.end(), "--target= names a target, as tests/fuzz/run lists them");
  chosen = *found;
  std::ifstream dictionary(flagValue(arguments, "-dict="));
  for (std::string word; std::getline(dictionary, word);) vocabulary.push_back(word);

  const std::string folder = flagValue(arguments, "--seeds=");
  if (folder.empty()) return;
  for (const std::string& seed : chosen->seeds())
    std::ofstream(fmt::format("{}/{:x}", folder, hashBytes(seed))) << seed;
}

/// Half of the time it leaves the input to libFuzzer, and gives false.
bool edit(std::string& input, unsigned seed) {
  Random random(seed);
  if (input.empty() || seed % 2 == 0 || chosen->shape == Shape::bytes) return false;
  if (chosen->shape == Shape::archive) editArchive(input, random);
  if (chosen->shape == Shape::text && !vocabulary.empty()) editText(input, vocabulary, random);
  return true;
}

}  // namespace
}  // namespace gamekeeper::fuzzing

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

// NOLINTNEXTLINE(readability-non-const-parameter): the signature is libFuzzer's
int LLVMFuzzerInitialize(int* count, char*** arguments) {
  gamekeeper::fuzzing::setUp({*arguments, static_cast<std::size_t>(*count)});
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gamekeeper::fuzzing::chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  std::string input(reinterpret_cast<const char*>(data), size);
  if (!gamekeeper::fuzzing::edit(input, seed)) return LLVMFuzzerMutate(data, size, most);
  return input.copy(reinterpret_cast<char*>(data), most);
}
}
