#include "sim/rules/sandbox/doors.hpp"

#include <algorithm>

namespace gamekeeper::sandbox {

Doors::Doors(const Settings& settings, Stage& stage, Npcs& npcs, const RoomModes& modes)
    : settings_(settings),
      stage_(stage),
      npcs_(npcs),
      modes_(modes),
      ground_(npcs.scene().ground()),
      unlocked_(ground_.map()) {}

void Doors::setUpRound() {
  leaves_.clear();
  for (DoorId door = 0; door < settings_.doors.size(); ++door) {
    const auto& [cells, startsOpen] = settings_.map.doors[door];
    Entity& entity = stage_.world.spawn(doorKind, centreOf(cells[cells.size() / 2]));
    entity.name = settings_.doors[door].id;
    leaves_.add({entity.id, startsOpen});
    unlocked_.setDoor(door, startsOpen || !settings_.doors[door].locked);
  }
}

/// Calls `visit(door, offset)` for each cell of a door around the player's own.
void Doors::eachBeside(const Entity& player, auto visit) const {
  for (const Cell step : kingSteps) {
    const Cell cell = cellAt(player.position) + step;
    if (const auto door = ground_.map().doorAt(cell)) visit(*door, centreOf(cell) - player.position);
  }
}

void Doors::set(DoorId door, bool open, EntityId by) {
  const DoorRule& rule = settings_.doors[door];
  Leaf& leaf = leaves_[door];
  leaf.closesAt.reset();
  if (open && rule.closeAfterSeconds) leaf.closesAt = stage_.tick + stage_.ticksIn(*rule.closeAfterSeconds);
  ground_.setDoor(door, open);
  unlocked_.setDoor(door, open || !rule.locked);
  if (std::exchange(leaf.open, open) == open) return;
  stage_.events.emit(open ? doorOpenedTopic : doorClosedTopic, leaf.entity).facts.id("by", by);
}

bool Doors::isBlocked(DoorId door) const {
  return std::ranges::any_of(stage_.world.slots(), [&](const Entity& entity) {
    return (entity.inPlay || npcs_.find(entity.id)) && ground_.map().doorAt(cellAt(entity.position)) == door;
  });
}

void Doors::update() {
  if (leaves_.empty()) return;
  for (const Entity& entity : stage_.world.slots()) {
    if (!entity.inPlay) continue;
    eachBeside(entity, [&](DoorId door, Vec2 /*offset*/) {
      if (settings_.doors[door].automatic) set(door, true, entity.id);
    });
  }
  for (DoorId door = 0; door < leaves_.size(); ++door) {
    const Leaf& leaf = leaves_[door];
    if (ground_.doorIsOpen(door) != leaf.open) set(door, !leaf.open);
    const auto mode = settings_.doors[door].openWhile;
    const bool wanted = mode ? modes_.isActive(*mode) : leaf.open && (!leaf.closesAt || stage_.tick < *leaf.closesAt);
    if (wanted != leaf.open && (wanted || !isBlocked(door))) set(door, wanted);
  }
}

Result<> Doors::work(const Entity& player) {
  std::optional<std::pair<double, DoorId>> nearest;
  eachBeside(player, [&](DoorId door, Vec2 offset) {
    if (!nearest || lengthSquared(offset) < nearest->first) nearest = {lengthSquared(offset), door};
  });
  if (const auto under = ground_.map().doorAt(cellAt(player.position))) nearest = {0, *under};
  if (!nearest) return failure("no_door", "there is no door beside you");
  const DoorId door = nearest->second;
  if (settings_.doors[door].locked) return failure("door_locked", "this door is locked");
  if (ground_.doorIsOpen(door) && isBlocked(door)) return failure("door_blocked", "somebody is in the doorway");
  set(door, !ground_.doorIsOpen(door), player.id);
  return {};
}

void Doors::openAhead(const Entity& player, Vec2 course) {
  if (leaves_.empty()) return;
  eachBeside(player, [&](DoorId door, Vec2 offset) {
    const bool ahead = dot(normalised(course), normalised(offset)) > 0.5;
    if (ahead && !ground_.doorIsOpen(door) && !settings_.doors[door].locked) set(door, true, player.id);
  });
}

std::optional<DoorId> Doors::doorOf(EntityId entity) const {
  const std::size_t index = leaves_.indexOf(entity);
  return index < leaves_.size() ? std::optional(static_cast<DoorId>(index)) : std::nullopt;
}

void Doors::show(DoorId door, Facts& facts) const {
  facts.integer("door", door);
  facts.flag("open", ground_.doorIsOpen(door));
  if (settings_.doors[door].locked) facts.flag("locked", true);
}

void Doors::describe(Archive& archive) {
  archive(unlocked_, leaves_);
  archive.require(leaves_.size() == settings_.doors.size());
}

}  // namespace gamekeeper::sandbox
