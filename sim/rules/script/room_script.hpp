// One room's script: calls its hooks at their places in the tick, and saves what it keeps.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "sim/rules/match.hpp"
#include "sim/rules/npcs.hpp"
#include "sim/rules/script/ledger.hpp"
#include "sim/rules/script/program.hpp"
#include "sim/rules/script/touches.hpp"
#include "sim/script/handles.hpp"

namespace gamekeeper::scripting {

/// One place in the game file that names one of the script's strategies.
struct StrategyUse {
  std::string name;
  /// Unique in the game.
  int number = 0;
  /// A JSON object, or empty.
  std::string props;
};

/// The tables that a script's saved data hangs from. All but `room` are keyed by a handle.
enum class Store : std::uint8_t { room, entities, props, strategies, players };
constexpr auto namesOf(Store /*tag*/) { return words("room", "entities", "props", "strategies", "players"); }

/// No call throws. After a failure each does nothing, until `endStep` reports it.
class RoomScript final : public ModeWatcher {
 public:
  /// The parts of a match that a script may change. They outlive it.
  struct Reach {
    const Match& match;
    Stage& stage;
    Rules& rules;
    RoomModes& modes;
    RoomRoads& roads;
    /// Null unless the game is on a grid.
    Npcs* npcs = nullptr;
  };

  RoomScript(Reach parts, ScriptHost host);

  // A step, in order.

  /// Grants a budget, for a step or a command.
  void begin();
  /// Around all movement, so that paces and freezes apply to it.
  void beforeMoving();
  void afterMoving();
  /// Touches, behaviours and `onTick`.
  void play();
  void lobbyOpened();
  void call(Hook hook);
  /// Meets new entities, and hears the events that it has not yet.
  void catchUp();
  /// Throws ScriptFailure if the script has failed.
  void endStep();

  // Commands.

  void playerJoined(PlayerId player);
  void playerLeaving(PlayerId player);
  /// Null if the script has none of that name.
  const Program::Handler* findAction(std::string_view name) const;
  Result<> act(const Program::Handler& action, PlayerId player, std::string_view data);
  Result<> replace(const Game& newer);

  Vec2 course(const StrategyUse& use, EntityId entity, bool afresh);

  bool canStart(std::size_t mode, EntityId holder) override;
  void onStart(std::size_t mode, EntityId holder) override;
  void onUpdate(std::size_t mode, EntityId holder, double dt) override;
  void onStop(std::size_t mode, EntityId holder, ModeChange how) override;

  const Program& program() const { return *program_; }
  /// Null if nothing is shown for that player.
  const PlayerDisplays* displaysOf(PlayerId player) const;
  /// Adds its behaviour's name, and what the script has set it to do.
  void showMind(const Entity& entity, Mind& mind) const;
  /// Saving a script that keeps state in the wrong place fails it, and what is saved is the failure.
  void describe(Archive& archive);

  // For the bindings, inside a call.

  static RoomScript& of(lua_State* lua) { return *static_cast<RoomScript*>(Machine::of(lua).owner); }
  void pushStore(Store store) const;
  /// Pushes the table that a store has for a handle, which starts empty.
  void pushKept(Store store, Handle owner) const;
  PlayerDisplays& displaysFor(PlayerId player);
  /// Gives an entity a behaviour and calls its `init`. With `props`, that is the stack index of its new props.
  void behave(EntityId entity, std::string_view behaviour, std::optional<int> props);
  /// The strategy that is being asked for a course, if any.
  const StrategyUse* strategyInHand() const { return strategyInHand_; }

  const Reach reach;
  Ledger ledger;
  Retired retired;

 private:
  lua_State* lua() const { return program_->machine.lua(); }
  /// Pushes a function and its context, unless there is no function.
  bool pushCall(Function function, Handle context) const;
  /// The same, and calls it with no more.
  void callWith(Function function, Handle context) const;
  bool pushModeCall(ModeHook hook, std::size_t mode, EntityId holder) const;
  void callForPlayer(Hook hook, PlayerId player);
  void adopt(Program& program, std::string_view data);
  void openLobbyIfDue();
  void meetNewEntities();
  void hearEvents();
  void reportTouches();
  void touch(EntityId entity, EntityId other);
  void steerPilots();
  void forgetTheGone();
  void forget(Store store, Handle owner) const;
  /// Checks that all state is where it can be saved, and gives its bytes.
  std::string audit();
  bool isSound() const;

  ScriptHost host_;
  std::shared_ptr<const ScriptPlan> plan_;
  std::unique_ptr<Program> program_;
  Touches touches_;
  bool lobbyDue_ = false;
  /// The generation of the newest entity that it has met.
  std::uint32_t met_ = 0;

  // These matter only within a step.
  std::size_t heard_ = 0;
  const StrategyUse* strategyInHand_ = nullptr;
  /// The speed factors that `beforeMoving` changed.
  std::vector<std::pair<EntityId, double>> speeds_;
  std::vector<EntityId> scratch_;
};

}  // namespace gamekeeper::scripting
