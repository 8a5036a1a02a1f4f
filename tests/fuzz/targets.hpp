// What the fuzzer can be pointed at, and what those targets share.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/catalogue.hpp"

namespace gamekeeper::fuzzing {

using Inputs = std::vector<std::string>;

/// Which kind of edit keeps an input's structure whole, besides libFuzzer's own.
enum class Shape : std::uint8_t { text, archive, bytes };

struct Target {
  std::string_view name;
  Shape shape = Shape::text;
  void (*run)(std::string_view input) = nullptr;
  /// Sound inputs to start from, besides those in `seeds/`.
  Inputs (*seeds)() = nullptr;
};

extern const Target messages, frames, games, maps, tracks, checkpoints, recordings;

/// The bundled games, and those that `init` writes.
const std::vector<HostedGamePtr>& knownGames();
/// The embedded files with that ending.
Inputs embeddedEndingIn(std::string_view ending);
/// Splits off the first byte, whose low seven bits choose one of the known games.
const HostedGamePtr& takeGame(std::string_view& input);

/// Ends the run as a finding.
void require(bool kept, std::string_view promise, std::string_view evidence = {});
/// A refusal must have something to say.
template <class T>
bool accepted(const Result<T>& result) {
  if (!result) require(!result.error().code.empty() && !result.error().message.empty(), "an error names its cause");
  return result.has_value();
}

/// Has every player steer and act, as the tick's number decides, and steps.
void playTick(Match& match);
/// Plays on, and checks that a client is sent sound JSON. A script may fail.
void playAndShow(Match& match, Tick ticks);

}  // namespace gamekeeper::fuzzing
