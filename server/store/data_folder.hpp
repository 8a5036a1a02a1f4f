// The folder that `--data` names.
#pragma once

#include <filesystem>

#include "server/net/descriptor.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

/// Makes the folder if it is missing, for its owner alone. No other server can take it while the descriptor is open.
Result<Descriptor> takeDataFolder(const std::filesystem::path& folder);

}  // namespace gamekeeper
