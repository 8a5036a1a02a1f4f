// One room of the `rail` rule set: carriages, the token, and who wins.
#pragma once

#include <memory>

#include "sim/rules/rail/rail_file.hpp"

namespace gamekeeper {

std::unique_ptr<Rules> makeRailRules(const RailSettings& settings, Stage& stage);

}  // namespace gamekeeper
