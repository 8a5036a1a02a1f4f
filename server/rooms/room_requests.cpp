// What a room's clients and admins ask of it.
#include <utility>

#include "protocol/replies.hpp"
#include "server/rooms/room.hpp"
#include "sim/core/facts_json.hpp"
#include "sim/rules/show.hpp"

namespace gamekeeper {

void Room::answer(Member& member, std::string_view text) {
  const Envelope request = readEnvelope(text, match_.game().outline().controls);
  Connection& connection = *member.connection;
  if (!request.type) {
    sendRefusal(connection, request.id, request.type.error());
  } else if (*request.type == RequestType::input && member.seated()) {
    std::ignore = order(orders::Steer{member.feed.player(), request.input});
    if (request.seq) member.feed.acknowledge(*request.seq);
  } else if (*request.type == RequestType::ping) {
    connection.send(pongReply(request.id, match_.stage().tick, pausedUntil_ || waitsUntil_));
  } else if (*request.type == RequestType::leave) {
    connection.send(okReply(request.id));
    leave(member);
  } else if (const Result<> done = obey(member, *request.type, text)) {
    connection.send(okReply(request.id));
  } else {
    sendRefusal(connection, request.id, done.error());
  }
}

void Room::leave(Member& member) {
  member.tokenDigest.clear();
  member.heldUntil = 0;
  if (holdIsOver(member)) {
    remove(member);
  } else {
    markAway(member);
    member.heldUntil = 0;
  }
  release(member);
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
  if (type == RequestType::minds) {
    if (!member.feed.seesEverything()) return failure("forbidden", "minds needs a watch with the admin token as admin");
    member.wantsMinds = command->on;
    member.mindsSentOn.reset();
    return {};
  }
  if (!member.seated()) return failure("spectator", "a spectator cannot send {}; join the room to play", nameOf(type));
  if (pausedUntil_) return failure("paused", "an admin has paused the room");
  if (type == RequestType::action) return order(orders::Act{member.feed.player(), command->name, command->data});

  if (member.feed.player() != match_.host()) return failure("not_host", "only the host may send {}", nameOf(type));
  return direct(type, *command, Commander::host);
}

Result<> Room::direct(RequestType type, const Command& command, Commander commander) {
  if (type == RequestType::mode) return order(orders::CommandMode{command.modeAction, command.name, commander});
  if (type == RequestType::difficulty) return order(orders::SetDifficulty{command.difficulty, command.team});
  return order(orders::Start{});
}

Result<> Room::command(RequestType type, std::string_view text) {
  const auto command = readCommand(type, text, match_.game());
  if (!command) return std::unexpected(command.error());
  return direct(type, *command, Commander::admin);
}

Result<> Room::kick(PlayerId player) {
  if (match_.findPlayer(player) == nullptr)
    return failure("player_not_found", "the room has no player {}", std::to_underlying(player));
  Member& member = memberOf(player);
  remove(member);
  if (!member.connection) return {};
  member.connection->close(CloseCode::kicked, "kicked: an admin removed you from the room");
  release(member);
  return {};
}

void Room::stepOnce(Time now) {
  pause(now);
  mustStep_ = true;
}

std::string Room::inspect() const {
  Facts facts;
  facts.text("room", code_);
  facts.text("game", game().name);
  facts.flag("public", isPublic_);
  facts.integer("tick", match_.stage().tick);
  facts.integer("epoch", epoch_);
  facts.flag("paused", pausedUntil_ || waitsUntil_);
  {
    const auto seats = facts.list("seats");
    for (const Player& player : match_.players()) {
      const auto seat = facts.object();
      facts.id("player", player.id);
      facts.text("name", player.name);
      if (!player.userId.empty()) facts.text("userId", player.userId);
      facts.flag("connected", player.connected);
    }
  }
  {
    const auto state = facts.object("state");
    showRoom(match_, facts);
    const auto entities = facts.object("entities");
    for (const Entity& entity : match_.stage().world.slots()) {
      if (!entity.id || entity.hidden) continue;
      const auto members = facts.object(Key(static_cast<PlayerId>(entity.id.generation)));
      showEntity(match_, entity, facts);
    }
  }
  return toJson(facts);
}

}  // namespace gamekeeper
