#include "protocol/broadcast.hpp"

#include <algorithm>
#include <utility>

#include "protocol/parts.hpp"
#include "protocol/patch.hpp"
#include "sim/rules/minds.hpp"
#include "sim/rules/show.hpp"

namespace gamekeeper {
namespace {

// Scratch for one client's turn. A thread's rooms share it, so that it stays in the cache.
thread_local Facts you;
thread_local std::string message;

}  // namespace

bool Feed::restart(std::optional<EventNumber> after) {
  syncedOn_.reset();
  justSnapped_ = false;
  ackSent_ = false;
  worldPartsSent_ = 0;
  // A client cannot have what was never sent to it, whatever it says.
  lastSent_ = std::min(after.value_or(lastSent_), std::max(lastSent_, maybeSent_));
  const bool missed = lastForgotten_ > lastSent_;
  lastSent_ = std::max(lastSent_, lastForgotten_);
  return missed;
}

void Feed::describe(Archive& archive) {
  archive(player_, seesEverything_, ack_, subscriptions_, events_, lastSent_, lastForgotten_);
  if (!archive.restoring()) return;
  archive.require(std::ranges::is_sorted(events_));
  maybeSent_ = events_.empty() ? lastForgotten_ : events_.back();
}

WorldParts encodeWorld(const Game& game) {
  Facts facts;
  facts.text("type", "world");
  facts.text("rules", game.rules);
  game.showWorld(facts);
  return splitIntoParts(toJson(facts));
}

std::vector<std::string> encodeMinds(const Match& match, bool withGuides) {
  Facts facts;
  facts.text("type", "minds");
  facts.integer("tick", match.stage().tick);
  showMinds(match, facts);
  if (withGuides) showGuides(match, facts);
  return splitIntoParts(toJson(facts));
}

Broadcast::Broadcast(const Match& match, const WorldParts& world, Tick keepTicks)
    : match_(match), world_(world), keepTicks_(keepTicks), state_(match) {}

void Broadcast::update() {
  state_.update();
  backlog_.forgetBefore(match_.stage().tick - keepTicks_);
  takeEvents(match_.events());
}

void Broadcast::rest() { takeEvents({}); }

void Broadcast::takeEvents(std::span<const Event> ofMatch) {
  matchEvents_ = ofMatch;
  std::swap(serverEvents_, announced_);
  announced_.clear();
  firstEvent_ = backlog_.newest() + 1;
  for (const auto events : {matchEvents_, serverEvents_.all()}) {
    for (const Event& event : events) backlog_.add(event, match_.stage().tick);
  }
}

void Broadcast::skipEventNumbers(std::int64_t crashes) {
  // Even with its store out of order, a room would have to raise 10,000 events a second for a day to use more.
  constexpr std::int64_t numbersPerCrash = 1'000'000'000;
  backlog_.skip(crashes * numbersPerCrash);
}

void Broadcast::noteEvents(Feed& feed, View view) {
  if (!feed.events_.empty() && feed.events_.front() <= backlog_.forgotten()) {
    const auto firstKept = std::ranges::upper_bound(feed.events_, backlog_.forgotten());
    feed.lastForgotten_ = *(firstKept - 1);
    feed.events_.erase(feed.events_.begin(), firstKept);
  }
  EventNumber number = firstEvent_;
  for (const auto events : {matchEvents_, serverEvents_.all()}) {
    for (const Event& event : events) {
      const bool isOwn = event.only != PlayerId::none && event.only == feed.player_;
      if (isOwn || (feed.subscriptions_.wants(event) && match_.sees(view, event))) {
        feed.events_.push_back(number);
        backlog_.markWanted(number);
      }
      ++number;
    }
  }
}

void Broadcast::write(Feed& feed, Outbox& outbox) {
  const View view = viewOf(feed);
  noteEvents(feed, view);
  // A large world goes out only as fast as the client takes it, so that it is never copied whole for each.
  while (feed.worldPartsSent_ < world_.size() && outbox.unsent() < backedUpBytes) {
    outbox.send(world_[feed.worldPartsSent_++]);
  }
  if (outbox.unsent() >= backedUpBytes) return;

  const bool unbroken = feed.view_ == view && feed.lastForgotten_ <= feed.lastSent_;
  if (unbroken && feed.syncedOn_ == match_.stage().tick) {
    writeTick(feed, false, outbox);
    return;
  }
  you.clear();
  if (const Player* player = match_.findPlayer(feed.player_)) showYou(match_, *player, you);
  const bool synced = unbroken && feed.syncedOn_ == match_.stage().tick - 1;
  feed.syncedOn_ = match_.stage().tick;
  feed.view_ = view;
  if (!synced) writeSnapshot(feed, outbox);
  // Events wait for the tick after a snapshot, unless the client is getting nothing but snapshots.
  const bool hasWaited = std::exchange(feed.justSnapped_, !synced);
  if (synced || hasWaited) writeTick(feed, synced, outbox);
  // Even with no change, since the keys of a script's facts last only a tick.
  std::swap(feed.you_, you);
}

void Broadcast::sendMessage(Outbox& outbox) {
  closeJson(message, '}');
  if (message.size() <= largestMessageBytes) {
    outbox.send(message);
  } else {
    for (const std::string& part : splitIntoParts(message)) outbox.send(part);
  }
}

void Broadcast::startMessage(std::string_view type) {
  message.assign(R"({"type":")").append(type).append(R"(","tick":)");
  appendInteger(message, match_.stage().tick);
  message += ',';
}

void Broadcast::writeSnapshot(Feed& feed, Outbox& outbox) {
  startMessage("snapshot");
  if (feed.lastForgotten_ > feed.lastSent_) {
    message += R"("missed":true,)";
    feed.lastSent_ = feed.lastForgotten_;
  }
  message += R"("state":{)";
  state_.appendSnapshot(message, feed.view_);
  message += R"("you":{)";
  appendMembers(message, you);
  closeJson(message, '}');
  message += '}';
  sendMessage(outbox);
}

void Broadcast::writeTick(Feed& feed, bool withPatch, Outbox& outbox) {
  startMessage("tick");
  const std::size_t bare = message.size();
  if (feed.ack_ && !std::exchange(feed.ackSent_, true)) {
    message += R"("ack":)";
    appendInteger(message, *feed.ack_);
    message += ',';
  }
  appendUnlessEmpty(message, "patch", [&] {
    if (!withPatch) return;
    message += state_.patch(feed.view_);
    appendUnlessEmpty(message, "you", [&] { appendPatchMembers(message, feed.you_, you); });
  });
  appendEvents(feed);
  if (message.size() > bare) sendMessage(outbox);
}

void Broadcast::appendEvents(Feed& feed) {
  if (feed.events_.empty() || feed.events_.back() <= feed.lastSent_) return;
  message += R"("events":[)";
  for (auto next = std::ranges::upper_bound(feed.events_, feed.lastSent_); next != feed.events_.end(); ++next) {
    message += backlog_.text(*next);
  }
  closeJson(message, ']');
  feed.lastSent_ = feed.events_.back();
}

}  // namespace gamekeeper
