#include "protocol/state_encoder.hpp"

#include <algorithm>
#include <utility>

#include "protocol/patch.hpp"
#include "protocol/prefetch.hpp"
#include "sim/rules/show.hpp"

namespace gamekeeper {
namespace {

/// A thread's rooms share it, so that it stays in the cache.
thread_local Facts freshFacts;

/// Entities and players are both keyed by a number in quotes.
Key keyOf(std::uint32_t generation) { return Key(static_cast<PlayerId>(generation)); }

void appendRemoval(std::string& out, EntityId entity) {
  appendKey(out, keyOf(entity.generation));
  out += "null,";
}

}  // namespace

void StateEncoder::prefetch() const {
  // A larger room stays in the cache between its turns, or does not fit anyway.
  constexpr std::size_t mostSlots = 64;
  if (slots_.size() > mostSlots) return;
  gamekeeper::prefetch(slots_);
  gamekeeper::prefetch(views_);
  gamekeeper::prefetch(room_);
  for (const Slot& slot : slots_) {
    if (slot.shownIn == edition_) gamekeeper::prefetch(slot.traits);
  }
  for (const Viewed& viewed : views_) {
    gamekeeper::prefetch(viewed.now);
    gamekeeper::prefetch(viewed.before);
    for (const Changes& changes : viewed.changes) gamekeeper::prefetch(changes.patch);
  }
}

void StateEncoder::update() {
  ++edition_;
  pieces_.clear();
  Facts& fresh = freshFacts;
  fresh.clear();
  showRoom(match_, fresh);
  catchUp(pieces_, room_, fresh);
  roomChanges_ = pieceFrom(0);

  horizon_.update();
  slots_.resize(std::max(slots_.size(), match_.stage().world.slots().size()));
  std::erase_if(views_, [&](const Viewed& viewed) { return viewed.listedIn < edition_ - 1; });
}

StateEncoder::Piece StateEncoder::pieceFrom(std::size_t start) const {
  return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(pieces_.size() - start)};
}

StateEncoder::Viewed& StateEncoder::listed(const Outlook& outlook) {
  auto viewed = std::ranges::lower_bound(views_, outlook, {}, &Viewed::outlook);
  if (viewed == views_.end() || viewed->outlook != outlook) viewed = views_.insert(viewed, Viewed{outlook});
  if (std::exchange(viewed->listedIn, edition_) != edition_) {
    viewed->before.swap(viewed->now);
    horizon_.list(outlook, viewed->before, viewed->now);
  }
  return *viewed;
}

StateEncoder::Slot& StateEncoder::shown(EntityId entity) {
  Slot& slot = slots_[entity.slot];
  if (slot.shownIn == edition_) return slot;
  Facts& fresh = freshFacts;
  fresh.clear();
  showAllButMotion(match_, match_.stage().world[entity], fresh);
  const std::size_t start = pieces_.size();
  // No client has anything older, and a script's keys would be gone.
  if (slot.shownIn == edition_ - 1 && slot.generation == entity.generation) {
    catchUp(pieces_, slot.traits, fresh);
  } else {
    slot.traits.assign(fresh);
  }
  slot.shownIn = edition_;
  slot.generation = entity.generation;
  slot.traitChanges = pieceFrom(start);
  slot.member = {};
  slot.before = std::exchange(slot.motion, motionOf(match_.stage().world[entity]));
  return slot;
}

const StateEncoder::Changes& StateEncoder::changes(const Outlook& outlook, MotionForm form) {
  Viewed& viewed = listed(outlook);
  Changes& changes = viewed.changes[std::to_underlying(form)];
  if (std::exchange(viewed.assembledIn[std::to_underlying(form)], edition_) != edition_) {
    changes.patch = textOf(roomChanges_);
    changes.motion.clear();
    appendUnlessEmpty(changes.patch, "entities", [&] { appendEntityChanges(viewed, form, changes); });
  }
  return changes;
}

void StateEncoder::appendEntityChanges(const Viewed& viewed, MotionForm form, Changes& changes) {
  auto had = viewed.before.begin();
  std::uint32_t lastMoved = 0;
  for (const EntityId entity : viewed.now) {
    while (had != viewed.before.end() && had->slot <= entity.slot && *had != entity) {
      appendRemoval(changes.patch, *had++);
    }
    Slot& slot = shown(entity);
    if (had == viewed.before.end() || *had != entity) {
      appendWhole(changes.patch, slot);
      continue;
    }
    ++had;
    if (form == MotionForm::compact && takesSteps(slot.before) && takesSteps(slot.motion)) {
      appendCompact(changes, slot, lastMoved);
    } else {
      appendMerged(changes.patch, slot);
    }
  }
  while (had != viewed.before.end()) appendRemoval(changes.patch, *had++);
}

void StateEncoder::appendMerged(std::string& out, Slot& slot) {
  if (slot.member.size > 0) {
    out += textOf(slot.member);
    return;
  }
  if (slot.motion == slot.before && slot.traitChanges.size == 0) return;
  const std::size_t start = out.size();
  openMotionPatch(out, slot.generation, slot.before, slot.motion);
  if (slot.traitChanges.size > 0) out += textOf(slot.traitChanges);
  out.back() = '}';
  out += ',';
  if (views_.size() == 1) return;
  const std::size_t kept = pieces_.size();
  pieces_.append(out, start);
  slot.member = pieceFrom(kept);
}

void StateEncoder::appendCompact(Changes& changes, const Slot& slot, std::uint32_t& lastMoved) const {
  if (slot.traitChanges.size > 0) {
    appendUnlessEmpty(changes.patch, keyOf(slot.generation), [&] { changes.patch += textOf(slot.traitChanges); });
  }
  if (slot.motion == slot.before) return;
  const std::int64_t idStep = std::int64_t{slot.generation} - std::exchange(lastMoved, slot.generation);
  appendMotionSteps(changes.motion, idStep, slot.before, slot.motion);
}

void StateEncoder::appendWhole(std::string& out, const Slot& slot) {
  appendUnlessEmpty(out, keyOf(slot.generation), [&] {
    const auto traits = slot.traits.all();
    for (std::size_t index = 0; index < traits.size(); index += traits[index].span()) {
      appendFact(out, slot.traits, traits[index]);
      if (index == 0) appendMotion(out, slot.motion);
    }
  });
}

void StateEncoder::appendSnapshot(std::string& out, const Outlook& outlook) {
  appendMembers(out, room_);
  out += R"("entities":{)";
  for (const EntityId entity : listed(outlook).now) appendWhole(out, shown(entity));
  closeJson(out, '}');
  out += ',';
}

bool StateEncoder::sees(const Outlook& outlook, const Event& event) {
  if (!match_.sees(outlook.view, event)) return false;
  if (!outlook.around || event.announced) return true;
  const Viewed& viewed = listed(outlook);
  const Entity* subject = match_.stage().world.find(event.subject);
  if (subject == nullptr) return Horizon::holds(viewed.before, event.subject);
  return subject->hidden ? horizon_.reaches(outlook, subject->position) : Horizon::holds(viewed.now, event.subject);
}

}  // namespace gamekeeper
