// The `init` command.
#pragma once

#include <string>
#include <vector>

#include "sim/core/result.hpp"

namespace gamekeeper {

struct InitOptions {
  std::string folder;
  std::string rules = "sandbox";
};

/// The rule sets that there is a game to start from for.
std::vector<std::string> starterNames();
/// Writes a small game that runs as it is, with what an editor needs to check it. It overwrites nothing.
Result<> init(const InitOptions& options);

}  // namespace gamekeeper
