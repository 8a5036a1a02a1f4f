// The four numbers that a moving entity changes on every tick, and the two forms in which their changes are sent.
#pragma once

#include <cstdint>
#include <string>

#include "sim/core/names.hpp"
#include "sim/core/world.hpp"

namespace gamekeeper {

/// In the merge patch with all else, or as steps in a list of their own (docs/compact-motion.md).
enum class MotionForm : std::uint8_t { patch, compact };
constexpr auto namesOf(MotionForm /*tag*/) { return words("patch", "compact"); }

/// In hundredths, and the heading in thousandths.
struct Motion {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t heading = 0;
  std::int64_t speed = 0;

  friend bool operator==(const Motion&, const Motion&) = default;
};

Motion motionOf(const Entity& entity);
/// Whether a client can get these whole numbers back from the decimals in its state, and so add steps to them.
bool takesSteps(const Motion& motion);

/// Appends `"x":1.5,` and so on, for all four.
void appendMotion(std::string& out, const Motion& motion);
/// Opens an entity's member of a patch, `"7":{`, and appends those that differ.
void openMotionPatch(std::string& out, std::uint32_t id, const Motion& before, const Motion& now);
/// Appends five numbers to the compact list: the step from the last id in it, and the four changes.
void appendMotionSteps(std::string& out, std::int64_t idStep, const Motion& before, const Motion& now);

}  // namespace gamekeeper
