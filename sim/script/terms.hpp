// What a script may use up, and what the program around it supplies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string_view>

namespace gamekeeper {

struct ScriptLimits {
  /// For one tick or one command. A step is a Lua instruction, or as much work inside a function of ours.
  std::int64_t steps = 1'000'000;
  /// The whole Lua heap.
  std::size_t bytes = std::size_t{32} << 20;

  /// What may be kept between ticks. It is counted from the data alone, so a restore cannot change the count.
  std::size_t keptBytes() const { return bytes / 4; }
};

/// Each is optional.
struct ScriptHost {
  /// Takes a line from `print`.
  std::function<void(std::string_view line)> print;
  /// The processor time that this thread has used. A few instructions, such as comparing two very long strings, cost
  /// far more than a step; with this, a script is also stopped when it takes fifty times as long as its steps should.
  std::function<double()> cpuSeconds;
  /// Told true as each call into the script begins, and false as it ends. Calls may nest.
  std::function<void(bool begins)> noteCall = {};
};

/// A script met an error or ran out of its budget. `what()` has the file and line, and then the Lua traceback.
class ScriptFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gamekeeper
