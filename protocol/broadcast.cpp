#include "protocol/broadcast.hpp"

#include <algorithm>
#include <utility>

#include "protocol/parts.hpp"
#include "protocol/patch.hpp"
#include "protocol/prefetch.hpp"
#include "sim/core/facts_jotter.hpp"
#include "sim/rules/minds.hpp"
#include "sim/rules/show.hpp"

namespace gamekeeper {
namespace {

// Scratch for one client's turn. A thread's rooms share it, so that it stays in the cache.
thread_local Facts youScratch;
thread_local std::string messageScratch;

/// `opening` ends where the tick's number goes.
std::string& startMessage(std::string_view opening, Tick tick) {
  std::string& message = messageScratch;
  message.clear();
  Jotter jotter(message);
  jotter.put(opening);
  jotter.integer(tick);
  jotter.put(',');
  return jotter.flush();
}

void sendMessage(std::string& message, Outbox& outbox) {
  closeJson(message, '}');
  if (message.size() <= largestMessageBytes) {
    outbox.send(message);
  } else {
    for (const std::string& part : splitIntoParts(message)) outbox.send(part);
  }
}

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

void Feed::prefetch() const {
  gamekeeper::prefetch(you_);
  gamekeeper::prefetch(std::span(events_).first(events_.empty() ? 0 : 1));
  gamekeeper::prefetch(std::span(events_).last(events_.empty() ? 0 : 1));
}

void Feed::describe(Archive& archive) {
  archive(player_, seesEverything_, motion_, ack_, subscriptions_, events_, lastSent_, lastForgotten_);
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

Broadcast::Broadcast(const Match& match, const WorldParts& world, Tick keepTicks, Demand demand)
    : match_(match), world_(world), keepTicks_(keepTicks), demand_(std::move(demand)), state_(match) {}

void Broadcast::prefetch() const {
  gamekeeper::prefetch(match_.players());
  gamekeeper::prefetch(match_.stage().world.slots());
  state_.prefetch();
}

void Broadcast::update() {
  state_.update();
  backlog_.forgetBefore(match_.stage().tick - keepTicks_);
  takeEvents(match_.events());
}

void Broadcast::rest() { takeEvents({}); }

void Broadcast::takeEvents(std::span<const Event> ofMatch) {
  std::swap(serverEvents_, announced_);
  announced_.clear();
  news_.clear();
  for (const auto events : {ofMatch, serverEvents_.all()}) {
    for (const Event& event : events) {
      if (demand_(event)) {
        backlog_.add(event, match_.stage().tick);
        news_.emplace_back(backlog_.newest(), &event);
      } else {
        backlog_.skip(1);
      }
    }
  }
}

void Broadcast::skipEventNumbers(std::int64_t crashes) {
  // Even with its store out of order, a room would have to raise 10,000 events a second for a day to use more.
  constexpr std::int64_t numbersPerCrash = 1'000'000'000;
  backlog_.skip(crashes * numbersPerCrash);
}

void Broadcast::noteEvents(Feed& feed, const Outlook& outlook) {
  if (!feed.events_.empty() && feed.events_.front() <= backlog_.forgotten()) {
    const auto firstKept = std::ranges::upper_bound(feed.events_, backlog_.forgotten());
    feed.lastForgotten_ = *(firstKept - 1);
    feed.events_.erase(feed.events_.begin(), firstKept);
  }
  for (const auto& [number, event] : news_) {
    if (feed.wants(*event) && (event->only != PlayerId::none || state_.sees(outlook, *event))) {
      feed.events_.push_back(number);
    }
  }
}

const Facts& Broadcast::freshYou(const Feed& feed) const {
  Facts& you = youScratch;
  you.clear();
  const Player* player = match_.findPlayer(feed.player_);
  if (player == nullptr) return you;
  showYou(match_, *player, you);
  const int place = match_.game().viewRadius ? state_.horizon().placeOf(player->entity) : 0;
  if (place > 0) you.integer("place", place);
  return you;
}

void Broadcast::write(Feed& feed, Outbox& outbox) {
  const Outlook outlook = outlookFor(feed);
  noteEvents(feed, outlook);
  // A large world goes out only as fast as the client takes it, so that it is never copied whole for each.
  while (feed.worldPartsSent_ < world_.size() && outbox.unsent() < backedUpBytes) {
    outbox.send(world_[feed.worldPartsSent_++]);
  }
  if (outbox.unsent() >= backedUpBytes) return;

  const bool unbroken = feed.outlook_ == outlook && feed.lastForgotten_ <= feed.lastSent_;
  if (unbroken && feed.syncedOn_ == match_.stage().tick) {
    writeTick(feed, false, outbox);
    return;
  }
  const bool synced = unbroken && feed.syncedOn_ == match_.stage().tick - 1;
  feed.syncedOn_ = match_.stage().tick;
  feed.outlook_ = outlook;
  if (!synced) writeSnapshot(feed, outbox);
  // Events wait for the tick after a snapshot, unless the client is getting nothing but snapshots.
  const bool hasWaited = std::exchange(feed.justSnapped_, !synced);
  if (synced || hasWaited) writeTick(feed, synced, outbox);
}

void Broadcast::writeSnapshot(Feed& feed, Outbox& outbox) {
  std::string& message = startMessage(R"({"type":"snapshot","tick":)", match_.stage().tick);
  if (feed.lastForgotten_ > feed.lastSent_) {
    message += R"("missed":true,)";
    feed.lastSent_ = feed.lastForgotten_;
  }
  message += R"("state":{)";
  state_.appendSnapshot(message, feed.outlook_);
  message += R"("you":{)";
  feed.you_.assign(freshYou(feed));
  appendMembers(message, feed.you_);
  closeJson(message, '}');
  message += '}';
  sendMessage(message, outbox);
}

void Broadcast::writeTick(Feed& feed, bool withPatch, Outbox& outbox) {
  std::string& message = startMessage(R"({"type":"tick","tick":)", match_.stage().tick);
  const std::size_t bare = message.size();
  if (feed.ack_ && !std::exchange(feed.ackSent_, true)) {
    Jotter jotter(message);
    jotter.key("ack");
    jotter.integer(*feed.ack_);
    jotter.put(',');
    jotter.flush();
  }
  if (withPatch) appendChanges(message, feed);
  appendEvents(message, feed);
  if (message.size() > bare) sendMessage(message, outbox);
}

void Broadcast::appendChanges(std::string& message, Feed& feed) {
  const StateEncoder::Changes& changes = state_.changes(feed.outlook_, feed.motion_);
  appendUnlessEmpty(message, "patch", [&] {
    message += changes.patch;
    const Facts& you = freshYou(feed);
    if (!you.identical(feed.you_)) appendUnlessEmpty(message, "you", [&] { catchUp(message, feed.you_, you); });
  });
  if (changes.motion.empty()) return;
  message.append(R"("motion":[)").append(changes.motion).back() = ']';
  message += ',';
}

void Broadcast::appendEvents(std::string& message, Feed& feed) {
  if (feed.events_.empty() || feed.events_.back() <= feed.lastSent_) return;
  message += R"("events":[)";
  for (auto next = std::ranges::upper_bound(feed.events_, feed.lastSent_); next != feed.events_.end(); ++next) {
    message += backlog_.text(*next);
  }
  closeJson(message, ']');
  feed.lastSent_ = feed.events_.back();
}

}  // namespace gamekeeper
