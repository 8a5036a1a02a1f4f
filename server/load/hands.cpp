#include "server/load/hands.hpp"

#include <fmt/core.h>

#include "sim/core/facts_json.hpp"

namespace gamekeeper {

std::string_view idleInput(Controls controls) {
  switch (controls) {
    case Controls::move: return R"("move":"none")";
    case Controls::course: return R"("move":[0,0])";
    case Controls::pedals: return R"("throttle":0)";
    case Controls::turn: return R"("turn":"straight")";
  }
  return {};
}

std::string_view Hands::next(Controls controls, const Pilot* pilot, const CarView& view) {
  if (controls == Controls::pedals && pilot != nullptr) {
    press(pilot->drive(view, near_));
  } else if (members_.empty() || random_.chance(0.05)) {
    improvise(controls);
  }
  return members_;
}

void Hands::press(const Input& pedals) {
  thread_local Facts facts;
  facts.clear();
  facts.hundredths("throttle", pedals.throttle);
  facts.hundredths("brake", pedals.brake);
  facts.thousandths("steer", pedals.steer);
  members_.clear();
  appendMembers(members_, facts);
  members_.pop_back();
}

void Hands::improvise(Controls controls) {
  const auto anyOf = [this](const auto& names) { return names[random_.below(names.size())]; };
  const Vec2 way = unitVector(random_.between(-3.14, 3.14));
  switch (controls) {
    case Controls::move: members_ = fmt::format(R"("move":"{}")", anyOf(allNames<Direction>)); break;
    case Controls::course: members_ = fmt::format(R"("move":[{:.2f},{:.2f}])", way.x, way.y); break;
    case Controls::pedals: press({.throttle = 1, .steer = way.x}); break;
    case Controls::turn: members_ = fmt::format(R"("turn":"{}")", anyOf(allNames<Turn>)); break;
  }
}

}  // namespace gamekeeper
