// Simulates a recording again from its orders, and compares.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/core/ids.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

struct Additions;

struct Difference {
  Tick tick = 0;
  /// For people.
  std::string what;
};

/// The first difference, or none. An error says that the file is damaged, or that this program cannot run its game.
Result<std::optional<Difference>> verifyRecording(std::string_view file, const Additions& additions);

}  // namespace gamekeeper
