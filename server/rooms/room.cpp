#include "server/rooms/room.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "protocol/limits.hpp"
#include "protocol/prefetch.hpp"
#include "protocol/replies.hpp"
#include "server/recording/recorder.hpp"
#include "server/script_host.hpp"
#include "server/secrets.hpp"

namespace gamekeeper {
namespace {

/// A client may be out of touch unnoticed, or behind, before its seat's hold even begins.
double backlogSeconds(const Game& game) { return game.holdSeconds + 2 * static_cast<double>(giveUpAfter.count()); }

}  // namespace

Room::Room(NewRoom wanted, std::uint64_t seed, Premises premises)
    : code_(std::move(wanted.room)),
      game_(std::move(wanted.game)),
      content_(game_->content),
      premises_(premises),
      fence_(std::move(wanted.fence)),
      isPublic_(wanted.isPublic),
      id_(randomLetters(16)),
      seed_(seed),
      match_(game_->game, seed, std::move(wanted.choices), hostForScripts(game_->game->name)),
      broadcast_(match_, game_->world, match_.stage().ticksIn(backlogSeconds(match_.game())),
                 [this](const Event& event) {
                   return std::ranges::any_of(members_, [&](const Member& each) { return each.feed.wants(event); });
                 }),
      expectsPlayerUntil_(match_.stage().ticksIn(wanted.waitSeconds)) {
  // A room that is being restored has taken over from another, and starts recording once it has its state.
  if (fence_.takeovers == 0) startRecording();
}

Room::~Room() = default;

Result<> Room::order(const Order& order) {
  if (recorder_) recorder_->note(order);
  mustStep_ |= !std::holds_alternative<orders::Steer>(order);
  return carryOut(match_, order);
}

void Room::admit(Arrival arrival, Time now) {
  const auto claim = claimOf(arrival);
  const bool resumes = arrival.entry.type == RequestType::resume;
  const auto admitted = resumes ? findByToken(arrival.entry.token) : enter(arrival.entry);
  if (!admitted) {
    reportStatus(claim);
    premises_.desk.turnAway(std::move(arrival), admitted.error());
    return;
  }
  Member& member = **admitted;
  const std::string token = resumes ? arrival.entry.token : newToken(code_);
  if (!resumes) member.tokenDigest = digestOf(token);
  seatsChanged_ |= !resumes && member.seated();
  if (member.connection) {
    member.connection->close(CloseCode::replaced, "replaced: another connection took this seat");
    release(member);
  }
  member.connection = std::move(arrival.connection);
  visited_ |= member.seated();
  member.awaited = false;
  member.mindsSentOn.reset();
  premises_.poller.add(*member.connection);
  if (member.seated() && !match_.findPlayer(member.feed.player())->connected)
    std::ignore = order(orders::SetConnected{member.feed.player(), true});
  const bool missed = member.feed.restart(arrival.entry.after);
  // Reported first, so that a client which has its welcome finds the room in the list.
  reportStatus(claim);
  member.connection->send(
      welcomeReply(arrival.id, {code_, &match_.game(), member.feed.player(), token, epoch_, missed}));
  member.connection->flush(now);
}

Result<Room::Member*> Room::enter(Entry& entry) {
  Member* member = nullptr;
  const auto sameUser = std::ranges::find(match_.players(), entry.applicant.userId, &Player::userId);
  if (entry.type == RequestType::watch) {
    if (spectators_ >= mostSpectators && !entry.isAdmin)
      return failure("room_full", "the room has {} spectators, which is the most", mostSpectators);
    ++spectators_;
    member = &members_.emplace_back();
    if (entry.isAdmin) member->feed.showEverything();
  } else if (!entry.applicant.userId.empty() && sameUser != match_.players().end()) {
    member = &memberOf(sameUser->id);
    member->feed = Feed(sameUser->id);
  } else {
    if (const auto joined = order(orders::Join{entry.applicant}); !joined) return std::unexpected(joined.error());
    expectsPlayerUntil_ = 0;
    member = &members_.emplace_back(Feed(match_.players().back().id));
  }
  member->feed.subscriptions() = std::move(entry.subscriptions);
  member->feed.setMotion(entry.motion);
  return member;
}

Result<Room::Member*> Room::findByToken(std::string_view token) {
  const std::string digest = digestOf(token);
  const auto found = std::ranges::find_if(
      members_, [&](const Member& member) { return !member.gone && sameSecret(member.tokenDigest, digest); });
  if (found == members_.end()) return std::unexpected(noSuchRoom(RequestType::resume, code_));
  return &*found;
}

Room::Member& Room::memberOf(PlayerId player) {
  return *std::ranges::find(members_, player, [](const Member& member) { return member.feed.player(); });
}

void Room::release(Member& member) {
  premises_.poller.remove(*member.connection);
  if (!member.connection->finished()) premises_.desk.takeBack(std::move(member.connection));
  member.connection.reset();
}

void Room::markAway(Member& member) {
  member.awaited = false;
  member.heldUntil = match_.stage().tick + match_.stage().ticksIn(match_.game().holdSeconds);
  if (member.seated()) std::ignore = order(orders::SetConnected{member.feed.player(), false});
  reportStatus();
}

void Room::remove(Member& member) {
  if (member.seated()) {
    scorecard_.noteLeaving(match_, member.feed.player());
    std::ignore = order(orders::Leave{member.feed.player()});
    seatsChanged_ = true;
  } else {
    --spectators_;
  }
  member.gone = true;
  reportStatus();
}

/// Whoever has crossed the line keeps their place in the result, however soon they go.
bool Room::holdIsOver(const Member& member) const {
  if (member.gone || member.awaited || match_.stage().tick < member.heldUntil) return false;
  return !member.seated() || !awaitsResult(match_, *match_.findPlayer(member.feed.player()));
}

void Room::tick(Time now) {
  prefetch();
  for (Member& member : members_) read(member);
  std::erase_if(members_, [](const Member& member) { return member.gone; });
  if (!resting(now) || mustStep_) {
    step();
    broadcast_.update();
  } else {
    broadcast_.rest();
  }
  for (Member& member : members_) write(member, now);
  saveIfDue(now);
}

bool Room::resting(Time now) {
  if (pausedUntil_ && now >= *pausedUntil_) pausedUntil_.reset();
  if (waitsUntil_ && (now >= *waitsUntil_ || std::ranges::none_of(members_, &Member::awaited))) {
    waitsUntil_.reset();
    for (Member& member : members_) {
      if (member.awaited) markAway(member);
    }
  }
  return pausedUntil_ || waitsUntil_;
}

void Room::step() {
  const Phase before = match_.stage().phase;
  scorecard_.noteTick(match_);
  match_.step();
  mustStep_ = false;
  if (recorder_) {
    recorder_->afterStep();
  } else {
    startRecording();
  }
  if (before == Phase::playing && match_.stage().phase == Phase::finished) writeResult();
  if (match_.stage().phase != reportedPhase_) reportStatus();
}

void Room::prefetch() const {
  gamekeeper::prefetch(std::span(this, 1));
  gamekeeper::prefetch(members_);
  broadcast_.prefetch();
  for (const Member& member : members_) member.feed.prefetch();
}

void Room::read(Member& member) {
  while (member.connection) {
    if (const auto text = member.connection->receive()) {
      answer(member, *text);
    } else if (member.connection->open()) {
      return;
    } else {
      release(member);
      markAway(member);
    }
  }
  if (holdIsOver(member)) remove(member);
}

void Room::write(Member& member, Time now) {
  if (!member.connection) {
    broadcast_.skip(member.feed);
    return;
  }
  broadcast_.write(member.feed, *member.connection);
  if (member.wantsMinds) writeMinds(member);
  premises_.poller.flush(*member.connection, now);
}

void Room::writeMinds(Member& member) {
  const Tick tick = match_.stage().tick;
  if (member.mindsSentOn == tick || member.connection->unsent() >= backedUpBytes) return;
  for (const std::string& part : encodeMinds(match_, !member.mindsSentOn)) member.connection->send(part);
  member.mindsSentOn = tick;
}

void Room::reportStatus(std::optional<Claim> settled) {
  RoomStatus status{.phase = match_.stage().phase,
                    .seats = match_.seats(),
                    .spectators = spectators_,
                    .teams = std::vector<int>(match_.game().outline().teams.size())};
  for (const Player& player : match_.players()) {
    ++status.players;
    if (player.connected) ++status.connected;
    if (player.team) ++status.teams[*player.team];
  }
  reportedPhase_ = status.phase;
  premises_.desk.report(code_, std::move(status), std::move(settled));
}

void Room::close(CloseCode code, std::string_view reason) {
  const bool forsaken = fence_.takeovers > 0 && !visited_ && empty();
  save(forsaken ? Checkpoint::Kind::forsaken : Checkpoint::Kind::closed);
  dismissAll(code, reason);
}

void Room::fail(const Error& error) {
  for (Member& member : members_) {
    if (member.connection) sendRefusal(*member.connection, {}, error);
  }
  close(CloseCode::internalError, fmt::format("{}: {}", error.code, error.message));
}

void Room::handOver(std::string_view url) {
  save(Checkpoint::Kind::handedOver);
  redirectAll(url);
  dismissAll(CloseCode::restarting, restartingReason);
}

void Room::redirectAll(std::string_view url) {
  for (Member& member : members_) {
    if (member.connection && !url.empty()) member.connection->send(redirectReply({}, url));
  }
}

void Room::giveWay(std::string_view url) {
  redirectAll(url);
  dismissAll(CloseCode::restarting, "room_moved: another node has the room; connect again and resume");
}

void Room::dismissAll(CloseCode code, std::string_view reason) {
  premises_.desk.reportClosed(code_, fence_);
  for (Member& member : members_) {
    if (!member.connection) continue;
    member.connection->close(code, reason);
    release(member);
  }
}

}  // namespace gamekeeper
