// `ctx.modes`: the mode runner's calls.
#include "sim/rules/script/bindings.hpp"

namespace gamekeeper::scripting {
namespace {

const ModePlan& planOf(lua_State* lua) { return reachOf(lua).match.game().modes; }

std::size_t modeAt(lua_State* lua) {
  const auto mode = planOf(lua).set.find(textAt(lua, 1).substr(0, 100));
  if (!mode) raiseText(lua, mode.error().message);
  return *mode;
}

bool isBuff(lua_State* lua, std::size_t mode) { return planOf(lua).modes[mode].scope == ModeScope::entity; }

/// The room for a mode of the room's. For a buff, the second argument, or else the context's entity.
EntityId holderAt(lua_State* lua, Handle self, std::size_t mode) {
  if (!isBuff(lua, mode)) return {};
  const EntityId holder = lua_isnoneornil(lua, 2) ? entityIdOf(self) : entityAt(lua, 2);
  if (!holder) raiseError(lua, "{} is a buff; give its entity after its id", quote(planOf(lua).set[mode].id));
  return holder;
}

template <ModeAction Action>
int command(lua_State* lua, Handle self) {
  const std::size_t mode = modeAt(lua);
  const EntityId holder = holderAt(lua, self, mode);
  Machine::of(lua).charge(200 + std::ssize(planOf(lua).modes));
  const Result<> done = reachOf(lua).modes.command(Action, mode, holder);
  // A hook may have failed meanwhile.
  Machine::of(lua).stopIfFatal(LUA_OK);
  if (done) return push(lua, true);
  if (done.error().code == "endless_chain") raiseText(lua, done.error().message);
  push(lua, false);
  push(lua, done.error().code);
  return 2 + push(lua, done.error().message);
}

int pushSnapshot(lua_State* lua, std::size_t mode, EntityId holder) {
  const ModeReading reading = reachOf(lua).modes.read(mode, holder);
  lua_createtable(lua, 0, 5);
  put(lua, "id", planOf(lua).set[mode].id);
  put(lua, "status", reading.status);
  put(lua, "elapsed", reading.elapsed);
  put(lua, "remaining", reading.remaining);
  put(lua, "cooldownRemaining", reading.cooldownRemaining);
  return 1;
}

int get(lua_State* lua, Handle self) {
  const std::size_t mode = modeAt(lua);
  return pushSnapshot(lua, mode, holderAt(lua, self, mode));
}

/// The room's modes, and the buffs of the argument or else of the context's entity.
template <bool OnlyActive>
int list(lua_State* lua, Handle self) {
  const EntityId entity = lua_isnoneornil(lua, 1) ? entityIdOf(self) : entityAt(lua, 1);
  const auto holderOf = [&](std::size_t mode) { return isBuff(lua, mode) ? entity : EntityId{}; };
  Machine::of(lua).charge(std::ssize(planOf(lua).modes));
  std::vector<std::size_t> modes;
  for (std::size_t mode = 0; mode < planOf(lua).modes.size(); ++mode) {
    if (isBuff(lua, mode) && !entity) continue;
    const ModeStatus status = reachOf(lua).modes.read(mode, holderOf(mode)).status;
    if (!OnlyActive || status == ModeStatus::running || status == ModeStatus::paused) modes.push_back(mode);
  }
  return pushList(lua, modes, [&](std::size_t mode) { pushSnapshot(lua, mode, holderOf(mode)); });
}

constexpr std::array modesTable{
    method("start", command<ModeAction::start>),
    method("pause", command<ModeAction::pause>),
    method("resume", command<ModeAction::resume>),
    method("complete", command<ModeAction::complete>),
    method("fail", command<ModeAction::fail>),
    method("cancel", command<ModeAction::cancel>),
    method("get", get),
    method("list", list<false>),
    method("active", list<true>),
};

}  // namespace

std::span<const Member> modesMembers() { return modesTable; }

}  // namespace gamekeeper::scripting
