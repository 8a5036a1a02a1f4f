#include "protocol/motion.hpp"

#include <algorithm>
#include <cstdlib>

#include "sim/core/facts_jotter.hpp"

namespace gamekeeper {
namespace {

template <std::uint32_t Scale>
[[gnu::always_inline]] inline void jotChange(Jotter& jotter, std::string_view opening, std::int64_t before,
                                             std::int64_t now) {
  if (before == now) return;
  jotter.put(opening);
  jotter.decimal<Scale>(now);
  jotter.put(',');
}

void jotChanges(Jotter& jotter, const Motion& before, const Motion& now) {
  jotChange<100>(jotter, R"("x":)", before.x, now.x);
  jotChange<100>(jotter, R"("y":)", before.y, now.y);
  jotChange<1000>(jotter, R"("heading":)", before.heading, now.heading);
  jotChange<100>(jotter, R"("speed":)", before.speed, now.speed);
}

}  // namespace

Motion motionOf(const Entity& entity) {
  return {Facts::rounded(entity.position.x * 100), Facts::rounded(entity.position.y * 100),
          Facts::rounded(entity.heading * 1000), Facts::rounded(entity.speed * 100)};
}

bool takesSteps(const Motion& motion) {
  constexpr std::int64_t largest = std::int64_t{1} << 48;
  return std::max({std::abs(motion.x), std::abs(motion.y), std::abs(motion.heading), std::abs(motion.speed)}) < largest;
}

void appendMotion(std::string& out, const Motion& motion) {
  constexpr Motion unlikeAny{INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX};
  Jotter jotter(out);
  jotChanges(jotter, unlikeAny, motion);
  jotter.flush();
}

void openMotionPatch(std::string& out, std::uint32_t id, const Motion& before, const Motion& now) {
  Jotter jotter(out);
  jotter.id(id);
  jotter.put(":{");
  jotChanges(jotter, before, now);
  jotter.flush();
}

void appendMotionSteps(std::string& out, std::int64_t idStep, const Motion& before, const Motion& now) {
  Jotter jotter(out);
  for (const std::int64_t step :
       {idStep, now.x - before.x, now.y - before.y, now.heading - before.heading, now.speed - before.speed}) {
    jotter.integer(step);
    jotter.put(',');
  }
  jotter.flush();
}

}  // namespace gamekeeper
