#include "server/rooms/room.hpp"

#include <algorithm>
#include <utility>

#include "protocol/replies.hpp"
#include "server/script_host.hpp"
#include "server/secrets.hpp"

namespace gamekeeper {
namespace {

/// A room lives and ends with its process, so it never goes back in time.
constexpr std::int64_t epoch = 1;

/// A client may be out of touch unnoticed, or behind, before its seat's hold even begins.
double backlogSeconds(const Game& game) { return game.holdSeconds + 2 * static_cast<double>(giveUpAfter.count()); }

}  // namespace

Room::Room(std::string code, HostedGamePtr game, Choices choices, Poller& poller, FrontDesk& desk)
    : code_(std::move(code)),
      game_(std::move(game)),
      poller_(poller),
      desk_(desk),
      match_(game_->game, newSeed(), std::move(choices), hostForScripts(game_->game->name)),
      broadcast_(match_, game_->world, match_.stage().ticksIn(backlogSeconds(match_.game()))) {}

void Room::admit(Arrival arrival, Time now) {
  const auto claim = claimOf(arrival.entry);
  const auto admitted =
      arrival.entry.type == RequestType::resume ? findByToken(arrival.entry.token) : enter(arrival.entry);
  if (!admitted) {
    reportStatus(claim);
    desk_.turnAway(std::move(arrival), admitted.error());
    return;
  }
  Member& member = **admitted;
  if (member.connection) {
    member.connection->close(CloseCode::replaced, "replaced: another connection resumed with this token");
    release(member);
  }
  member.connection = std::move(arrival.connection);
  poller_.add(*member.connection);
  if (member.seated()) match_.setConnected(member.feed.player(), true);
  const bool missed = member.feed.restart(arrival.entry.after);
  // Reported first, so that a client which has its welcome finds the room in the list.
  reportStatus(claim);
  member.connection->send(
      welcomeReply(arrival.id, {code_, &match_.game(), member.feed.player(), member.token, epoch, missed}));
  member.connection->flush(now);
}

Result<Room::Member*> Room::enter(Entry& entry) {
  PlayerId player = PlayerId::none;
  if (entry.type != RequestType::watch) {
    const auto joined = match_.join(entry.applicant);
    if (!joined) return std::unexpected(joined.error());
    player = *joined;
  } else if (spectators_ < mostSpectators) {
    ++spectators_;
  } else {
    return failure("room_full", "the room has {} spectators, which is the most", mostSpectators);
  }
  Member& member = members_.emplace_back(Feed(player), newToken(code_));
  member.feed.subscriptions() = std::move(entry.subscriptions);
  return &member;
}

Result<Room::Member*> Room::findByToken(std::string_view token) {
  const auto found =
      std::ranges::find_if(members_, [&](const Member& member) { return sameSecret(member.token, token); });
  if (found == members_.end()) return std::unexpected(noSuchRoom(RequestType::resume, code_));
  return &*found;
}

void Room::release(Member& member) {
  poller_.remove(*member.connection);
  if (!member.connection->finished()) desk_.takeBack(std::move(member.connection));
  member.connection.reset();
}

void Room::drop(Member& member) {
  release(member);
  member.heldUntil = match_.stage().tick + match_.stage().ticksIn(match_.game().holdSeconds);
  if (member.seated()) match_.setConnected(member.feed.player(), false);
  reportStatus();
}

void Room::remove(Member& member) {
  if (member.seated()) {
    match_.leave(member.feed.player());
  } else {
    --spectators_;
  }
  member.gone = true;
  reportStatus();
}

void Room::tick(Time now) {
  for (Member& member : members_) read(member);
  std::erase_if(members_, [](const Member& member) { return member.gone; });
  match_.step();
  if (match_.stage().phase != reportedPhase_) reportStatus();
  broadcast_.update();
  for (Member& member : members_) write(member, now);
}

void Room::read(Member& member) {
  while (member.connection) {
    if (const auto text = member.connection->receive()) {
      answer(member, *text);
    } else if (member.connection->open()) {
      return;
    } else {
      drop(member);
    }
  }
  if (!member.gone && match_.stage().tick >= member.heldUntil) remove(member);
}

void Room::answer(Member& member, std::string_view text) {
  const Envelope request = readEnvelope(text, match_.game().outline().controls);
  Connection& connection = *member.connection;
  if (!request.type) {
    connection.send(errorReply(request.id, request.type.error()));
  } else if (*request.type == RequestType::input && member.seated()) {
    match_.steer(member.feed.player(), request.input);
    if (request.seq) member.feed.acknowledge(*request.seq);
  } else if (*request.type == RequestType::ping) {
    connection.send(pongReply(request.id, match_.stage().tick));
  } else if (*request.type == RequestType::leave) {
    connection.send(okReply(request.id));
    remove(member);
    release(member);
  } else {
    const Result<> done = obey(member, *request.type, text);
    connection.send(done ? okReply(request.id) : errorReply(request.id, done.error()));
  }
}

Result<> Room::obey(Member& member, RequestType type, std::string_view text) {
  if (isEntry(type)) return failure("already_in_room", "this connection is in room {}; send leave first", code_);
  const auto command = readCommand(type, text, match_.game());
  if (!command) return std::unexpected(command.error());

  if (type == RequestType::subscribe || type == RequestType::unsubscribe) {
    return member.feed.subscriptions().set(command->topics, type == RequestType::subscribe);
  }
  if (type == RequestType::resync) {
    member.feed.askForSnapshot();
    return {};
  }
  if (!member.seated()) return failure("spectator", "a spectator cannot send {}; join the room to play", nameOf(type));
  if (type == RequestType::action) return match_.act(member.feed.player(), command->name, command->data);

  if (member.feed.player() != match_.host()) return failure("not_host", "only the host may send {}", nameOf(type));
  if (type == RequestType::mode) return match_.commandMode(command->modeAction, command->name);
  if (type == RequestType::difficulty) return match_.setDifficulty(command->difficulty, command->team);
  return match_.start();
}

void Room::write(Member& member, Time now) {
  if (!member.connection) {
    broadcast_.skip(member.feed);
    return;
  }
  broadcast_.write(member.feed, *member.connection);
  member.connection->flush(now);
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
  desk_.report(code_, std::move(status), settled);
}

void Room::fail(const Error& error) {
  for (Member& member : members_) {
    if (member.connection) member.connection->send(errorReply({}, error));
  }
}

void Room::close(CloseCode code, std::string_view reason) {
  desk_.reportClosed(code_);
  for (Member& member : members_) {
    if (!member.connection) continue;
    member.connection->close(code, reason);
    release(member);
  }
}

}  // namespace gamekeeper
