// The calls that a room makes to its script. What the script keeps is in room_script_state.cpp.
#include "sim/rules/script/room_script.hpp"

#include <algorithm>

#include "sim/rules/script/bindings.hpp"
#include "sim/rules/script/script_plan.hpp"
#include "sim/script/utf8.hpp"

namespace gamekeeper::scripting {

RoomScript::RoomScript(Reach parts, ScriptHost host)
    : reach(parts),
      host_(std::move(host)),
      plan_(reach.match.game().script),
      program_(std::make_unique<Program>(*plan_, reach.match.game(), host_)) {
  adopt(*program_, {});
  reach.modes.watch(*this);
  if (reach.npcs) reach.npcs->scene().host = this;
}

bool RoomScript::pushCall(Function function, Handle context) const {
  if (!function) return false;
  program_->machine.charge(10);
  lua_rawgeti(lua(), LUA_REGISTRYINDEX, function.reference);
  pushHandle(lua(), context);
  return true;
}

void RoomScript::callWith(Function function, Handle context) const {
  if (pushCall(function, context)) lua_call(lua(), 1, 0);
}

void RoomScript::call(Hook hook) {
  if (!program_->hook(hook)) return;
  program_->machine.run([&] { callWith(program_->hook(hook), handleOf(Kind::hookContext, {})); });
}

void RoomScript::begin() {
  program_->machine.refill();
  openLobbyIfDue();
}

// The call waits, so that a match which is made only to be restored into runs none of the script.
void RoomScript::lobbyOpened() {
  lobbyDue_ = true;
  for (PlayerDisplays& displays : ledger.players) displays.hud.clear(retired);
}

void RoomScript::openLobbyIfDue() {
  if (std::exchange(lobbyDue_, false)) call(Hook::onLobby);
}

void RoomScript::beforeMoving() {
  for (const Role& role : ledger.roles) {
    const bool frozen = reach.stage.tick <= role.frozenUntil;
    Entity* entity = frozen || role.pace != 1 ? reach.stage.world.find(role.entity) : nullptr;
    if (entity == nullptr) continue;
    speeds_.emplace_back(role.entity, entity->effects.speed);
    entity->effects.speed = frozen ? 0 : std::min(entity->effects.speed * role.pace, speedFactors.most);
    if (frozen && hasSeat(*entity)) reach.rules.halt(role.entity);
  }
}

void RoomScript::afterMoving() {
  for (const auto& [id, speed] : speeds_) {
    if (Entity* entity = reach.stage.world.find(id)) entity->effects.speed = speed;
  }
  speeds_.clear();
}

void RoomScript::play() {
  program_->machine.run([&] {
    meetNewEntities();
    reportTouches();
    // By index, since a behaviour may add rows.
    for (std::size_t row = 0, rows = ledger.roles.size(); row < rows; ++row) {
      const Role& role = ledger.roles[row];
      if (!role.behaviour || !reach.stage.world.alive(role.entity)) continue;
      callWith(program_->behaviours[*role.behaviour].update, handleOf(Kind::behaviourContext, role.entity));
    }
    callWith(program_->hook(Hook::onTick), handleOf(Kind::hookContext, {}));
  });
  steerPilots();
}

void RoomScript::steerPilots() {
  for (Pilot& pilot : ledger.pilots) {
    const Entity* entity = reach.stage.world.find(pilot.entity);
    if (entity == nullptr || !entity->bot || pilot.agent.status() == NavStatus::idle) continue;
    const Role* role = ledger.roles.find(pilot.entity);
    const double speed = reach.rules.walkingSpeed() * entity->effects.speed * (role ? role->pace : 1);
    const double stride = std::max(speed * reach.stage.secondsPerTick(), 1e-6);
    const Vec2 course = pilot.agent.course(reach.npcs->scene().ground(), {entity->position, entity->radius}, stride);
    reach.rules.overrule(pilot.entity, {.course = course});
  }
}

void RoomScript::reportTouches() {
  const Function onTouch = program_->hook(Hook::onTouch);
  const auto feels = [](const Program::Routine& behaviour) { return static_cast<bool>(behaviour.touch); };
  if (!onTouch && std::ranges::none_of(program_->behaviours, feels)) return;
  const World& world = reach.stage.world;
  scratch_.clear();
  for (const Entity& entity : world.slots()) {
    const Role* role = entity.id ? ledger.roles.find(entity.id) : nullptr;
    const bool ownTouch = role && role->behaviour && feels(program_->behaviours[*role->behaviour]);
    if (ownTouch || (onTouch && entity.inPlay)) scratch_.push_back(entity.id);
  }
  std::ranges::sort(scratch_);
  for (auto [first, second] : touches_.findNew(world, scratch_)) {
    touch(first, second);
    touch(second, first);
    if (!world.alive(first) || !world.alive(second)) continue;
    if (!world[first].inPlay) std::swap(first, second);
    if (!world[first].inPlay || !pushCall(onTouch, handleOf(Kind::hookContext, first))) continue;
    pushEntity(lua(), first);
    pushEntity(lua(), second);
    lua_call(lua(), 3, 0);
  }
}

void RoomScript::touch(EntityId entity, EntityId other) {
  const Role* role = ledger.roles.find(entity);
  if (!role || !role->behaviour || !reach.stage.world.alive(entity) || !reach.stage.world.alive(other)) return;
  if (!pushCall(program_->behaviours[*role->behaviour].touch, handleOf(Kind::behaviourContext, entity))) return;
  pushEntity(lua(), other);
  lua_call(lua(), 2, 0);
}

void RoomScript::catchUp() {
  openLobbyIfDue();
  program_->machine.run([&] {
    meetNewEntities();
    hearEvents();
  });
}

void RoomScript::meetNewEntities() {
  const World& world = reach.stage.world;
  while (met_ < world.spawned()) {
    scratch_.clear();
    for (const Entity& entity : world.slots()) {
      if (entity.id.generation > met_) scratch_.push_back(entity.id);
    }
    program_->machine.charge(std::ssize(world.slots()) / 4);
    met_ = world.spawned();
    std::ranges::sort(scratch_);
    for (const EntityId id : scratch_) {
      const Npc* npc = reach.npcs ? reach.npcs->find(id) : nullptr;
      const Role* role = ledger.roles.find(id);
      if (npc && !reach.npcs->breedOf(*npc).behaviour.empty() && (!role || !role->behaviour)) {
        behave(id, reach.npcs->breedOf(*npc).behaviour, std::nullopt);
      }
      if (!world.alive(id) || !pushCall(program_->hook(Hook::onSpawn), handleOf(Kind::hookContext, id))) continue;
      pushEntity(lua(), id);
      lua_call(lua(), 2, 0);
    }
  }
}

void RoomScript::behave(EntityId entity, std::string_view behaviour, std::optional<int> props) {
  const auto& behaviours = program_->behaviours;
  const auto found = std::ranges::find(behaviours, behaviour, &Program::Routine::name);
  if (found == behaviours.end()) {
    raiseError(lua(), "{} is not a behaviour; {}", quote(behaviour), suggestBehaviour(*plan_, behaviour));
  }
  rowOf(ledger.roles, entity).behaviour = static_cast<std::uint32_t>(found - behaviours.begin());
  if (props) setProps(lua(), entity, *props);
  callWith(found->init, handleOf(Kind::behaviourContext, entity));
}

void RoomScript::hearEvents() {
  // A handler may emit more, which may move the earlier ones.
  for (const Events& events = reach.stage.events; heard_ < events.all().size(); ++heard_) {
    for (const Program::Handler& handler : program_->events) {
      const Event& event = events.all()[heard_];
      if (!topicMatches(handler.name, event.topic)) continue;
      pushCall(handler.function, handleOf(Kind::hookContext, event.subject));
      pushEvent(lua(), event);
      lua_call(lua(), 2, 0);
    }
  }
}

void RoomScript::endStep() {
  const Stage& stage = reach.stage;
  heard_ = 0;
  forgetTheGone();
  // Soon after each phase begins, too, so that a developer meets a misplaced variable at once.
  if (stage.tick % stage.tickRate == 0 || stage.tick - stage.phaseBegan <= 1) audit();
  if (stage.tick % stage.tickRate == 0) program_->machine.allowPrinting();
  retired.age();
  if (const auto& failure = program_->machine.failure()) throw ScriptFailure(*failure);
}

void RoomScript::callForPlayer(Hook hook, PlayerId player) {
  program_->machine.run([&] {
    if (!pushCall(program_->hook(hook), playerHandle(Kind::playerContext, player))) return;
    pushPlayer(lua(), player);
    lua_call(lua(), 2, 0);
  });
}

void RoomScript::playerJoined(PlayerId player) {
  callForPlayer(Hook::onJoin, player);
  program_->machine.run([&] { meetNewEntities(); });
}

void RoomScript::playerLeaving(PlayerId player) {
  begin();
  callForPlayer(Hook::onLeave, player);
  program_->machine.run([&] { forget(Store::players, playerHandle(Kind::player, player)); });
  reach.modes.applyEffects();
  PlayerDisplays& displays = displaysFor(player);
  displays.custom.clear(retired);
  displays.hud.clear(retired);
  std::erase_if(ledger.players, [&](const PlayerDisplays& each) { return each.player == player; });
}

const Program::Handler* RoomScript::findAction(std::string_view name) const {
  const auto found = std::ranges::find_if(
      program_->actions, [&](const Program::Handler& each) { return findName(words(each.name), name).has_value(); });
  return found != program_->actions.end() ? &*found : nullptr;
}

Result<> RoomScript::act(const Program::Handler& action, PlayerId player, std::string_view data) {
  begin();
  Result<> result;
  const bool sound = program_->machine.run([&] {
    pushCall(action.function, playerHandle(Kind::playerContext, player));
    pushJson(lua(), data);
    lua_call(lua(), 2, 2);
    if (!lua_isboolean(lua(), -2) || lua_toboolean(lua(), -2) != 0) return;
    const bool explained = lua_type(lua(), -1) == LUA_TSTRING;
    result = failure("refused", "{}",
                     explained ? asUtf8(textAt(lua(), -1).substr(0, 1000)) : "the game refused " + action.name);
  });
  reach.modes.applyEffects();
  return sound ? result : std::unexpected(scriptFailedError());
}

Vec2 RoomScript::course(const StrategyUse& use, EntityId entity, bool afresh) {
  Vec2 course;
  strategyInHand_ = &use;
  program_->machine.run([&] {
    const auto& strategy = *std::ranges::find(program_->strategies, use.name, &Program::Routine::name);
    const Handle context = handleOf(Kind::strategyContext, entity);
    if (afresh) {
      rowOf(ledger.roles, entity);
      pushKept(Store::strategies, handleOf(Kind::entity, entity));
      lua_createtable(lua(), 0, 2);
      lua_newtable(lua());
      lua_setfield(lua(), -2, "state");
      pushJson(lua(), use.props);
      lua_setfield(lua(), -2, "props");
      lua_rawseti(lua(), -2, use.number);
      lua_settop(lua(), 0);
      callWith(strategy.init, context);
    }
    if (!pushCall(strategy.update, context)) return;
    lua_call(lua(), 1, 2);
    int index = 1;
    if (!lua_isnil(lua(), 1))
      course = takeVector(lua(), index, fmt::format("what game.strategies.{} returns", use.name));
  });
  strategyInHand_ = nullptr;
  return course;
}

bool RoomScript::pushModeCall(ModeHook hook, std::size_t mode, EntityId holder) const {
  return pushCall(program_->modes[mode][static_cast<std::size_t>(hook)], handleOf(Kind::hookContext, holder));
}

bool RoomScript::canStart(std::size_t mode, EntityId holder) {
  bool allowed = true;
  program_->machine.run([&] {
    if (!pushModeCall(ModeHook::canStart, mode, holder)) return;
    lua_call(lua(), 1, 1);
    allowed = lua_toboolean(lua(), -1) != 0;
  });
  return allowed;
}

void RoomScript::onStart(std::size_t mode, EntityId holder) {
  program_->machine.run([&] {
    if (pushModeCall(ModeHook::onStart, mode, holder)) lua_call(lua(), 1, 0);
  });
}

void RoomScript::onUpdate(std::size_t mode, EntityId holder, double dt) {
  program_->machine.run([&] {
    if (!pushModeCall(ModeHook::onUpdate, mode, holder)) return;
    lua_pushnumber(lua(), dt);
    lua_call(lua(), 2, 0);
  });
}

void RoomScript::onStop(std::size_t mode, EntityId holder, ModeChange how) {
  program_->machine.run([&] {
    if (!pushModeCall(ModeHook::onStop, mode, holder)) return;
    pushText(lua(), nameOf(how));
    lua_call(lua(), 2, 0);
  });
}

}  // namespace gamekeeper::scripting
