#include "protocol/state_encoder.hpp"

#include <algorithm>
#include <utility>

#include "protocol/patch.hpp"
#include "sim/rules/show.hpp"

namespace gamekeeper {
namespace {

/// Entities and players are both keyed by a number in quotes.
Key keyOf(std::uint32_t generation) { return Key(static_cast<PlayerId>(generation)); }

void appendEntity(std::string& out, std::uint32_t generation, const Facts& facts) {
  appendUnlessEmpty(out, keyOf(generation), [&] { appendMembers(out, facts); });
}

}  // namespace

void StateEncoder::update() {
  nextRoom_.clear();
  showRoom(match_, nextRoom_);
  roomPatch_.clear();
  appendPatchMembers(roomPatch_, room_, nextRoom_);
  std::swap(room_, nextRoom_);

  const auto entities = match_.stage().world.slots();
  if (slots_.size() < entities.size()) slots_.resize(entities.size());
  fragments_.clear();
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    if (index < entities.size() && entities[index].id && !entities[index].hidden) {
      updateSlot(slots_[index], entities[index]);
    } else {
      slots_[index].generation = 0;
    }
  }

  std::erase_if(views_, [&](const Viewed& viewed) { return viewed.tick < match_.stage().tick - 1; });
}

void StateEncoder::updateSlot(Slot& slot, const Entity& entity) {
  nextEntity_.clear();
  showEntity(match_, entity, nextEntity_);
  slot.fragmentStart = static_cast<std::uint32_t>(fragments_.size());
  if (slot.generation == entity.id.generation) {
    appendUnlessEmpty(fragments_, keyOf(slot.generation),
                      [&] { appendPatchMembers(fragments_, slot.facts, nextEntity_); });
  }
  slot.fragmentSize = static_cast<std::uint32_t>(fragments_.size()) - slot.fragmentStart;
  slot.generation = entity.id.generation;
  std::swap(slot.facts, nextEntity_);
}

StateEncoder::Viewed& StateEncoder::refreshed(View view) {
  auto viewed = std::ranges::lower_bound(views_, view, {}, &Viewed::view);
  if (viewed == views_.end() || viewed->view != view) viewed = views_.insert(viewed, Viewed{.view = view});
  if (viewed->tick != match_.stage().tick) {
    viewed->tick = match_.stage().tick;
    viewed->patch = roomPatch_;
    appendUnlessEmpty(viewed->patch, "entities", [&] { appendEntityChanges(*viewed); });
  }
  return *viewed;
}

void StateEncoder::appendEntityChanges(Viewed& viewed) {
  const auto entities = match_.stage().world.slots();
  viewed.known.resize(slots_.size());
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const Slot& slot = slots_[index];
    const bool seen = slot.generation != 0 && match_.sees(viewed.view, entities[index]);
    const std::uint32_t known = std::exchange(viewed.known[index], seen ? slot.generation : 0);
    if (seen && known == slot.generation) {
      viewed.patch.append(fragments_.data() + slot.fragmentStart, slot.fragmentSize);
      continue;
    }
    if (known != 0) {
      appendKey(viewed.patch, keyOf(known));
      viewed.patch += "null,";
    }
    if (seen) appendEntity(viewed.patch, slot.generation, slot.facts);
  }
}

void StateEncoder::appendSnapshot(std::string& out, View view) {
  const Viewed& viewed = refreshed(view);
  appendMembers(out, room_);
  out += R"("entities":{)";
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    if (viewed.known[index] != 0) appendEntity(out, slots_[index].generation, slots_[index].facts);
  }
  closeJson(out, '}');
  out += ',';
}

}  // namespace gamekeeper
