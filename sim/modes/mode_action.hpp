// What can be asked of a mode.
#pragma once

#include <cstdint>

#include "sim/core/names.hpp"

namespace gamekeeper {

enum class ModeAction : std::uint8_t { start, pause, resume, complete, fail, cancel };
constexpr auto namesOf(ModeAction /*tag*/) { return words("start", "pause", "resume", "complete", "fail", "cancel"); }

}  // namespace gamekeeper
