// The `replay` command.
#pragma once

#include <string>

#include "sim/core/result.hpp"

namespace gamekeeper {

struct Additions;

struct ReplayOptions {
  std::string file;
  bool verify = false;
  bool json = false;
};

/// Prints a recording's summary. A difference that `verify` finds is printed with it, and is also a failure.
Result<> replay(const ReplayOptions& options, const Additions& additions);

}  // namespace gamekeeper
