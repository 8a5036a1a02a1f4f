// Reads the command line and runs its command.
#pragma once

#include "server/additions.hpp"

namespace gamekeeper {

/// Returns the exit status: 0 for success, 1 for a failure and 2 for wrong usage.
int runCommandLine(int argc, const char* const* argv, const Additions& additions = {});

}  // namespace gamekeeper
