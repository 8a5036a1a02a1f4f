// Writes a command's result for people.
#pragma once

#include <string>

#include "sim/core/facts.hpp"

namespace gamekeeper {

/// A line for each fact, and a table for each list of objects.
std::string toText(const Facts& facts);

}  // namespace gamekeeper
