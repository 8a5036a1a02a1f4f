#include "server/rooms/reception.hpp"

#include <utility>

#include "protocol/replies.hpp"
#include "server/log.hpp"

namespace gamekeeper {
namespace {

constexpr std::chrono::milliseconds sweepEvery{100};
/// Each try finds a different room, since a refusal updates the directory first.
constexpr int quickMatchTries = 8;

}  // namespace

Reception::Reception(Loop& loop, const Catalogue& catalogue, std::size_t shards)
    : loop_(loop),
      catalogue_(catalogue),
      directory_(shards),
      watch_(loop, poller_.descriptor(),
             [this] {
               for (Connection* connection : poller_.poll()) serve(*connection);
             }),
      sweeper_(loop, [this] { sweep(); }) {
  while (shards_.size() < shards) shards_.push_back(std::make_unique<Shard>(*this));
}

void Reception::receive(std::unique_ptr<Connection> connection) {
  Connection& received = *connection;
  if (stopping_) received.close(CloseCode::goingAway, stoppingReason);
  guests_[&received] = {std::move(connection), Clock::now()};
  poller_.add(received);
  if (!std::exchange(sweepSet_, true)) sweeper_.set(Clock::now() + sweepEvery);
  serve(received);
}

std::unique_ptr<Connection> Reception::release(Connection& connection) {
  poller_.remove(connection);
  return std::move(guests_.extract(&connection).mapped().connection);
}

void Reception::serve(Connection& connection) {
  const Time now = Clock::now();
  while (const auto text = connection.receive()) {
    guests_[&connection].lastMessage = now;
    if (auto arrival = answer(connection, *text)) {
      // What the client sent after this request stays unread, and its room will read it.
      arrival->connection = release(connection);
      route(std::move(*arrival));
      return;
    }
  }
  connection.flush(now);
  if (connection.finished()) release(connection);
}

std::optional<Arrival> Reception::answer(Connection& connection, std::string_view text) {
  const Envelope request = readEnvelope(text, std::nullopt);
  if (!request.type) {
    connection.send(errorReply(request.id, request.type.error()));
  } else if (*request.type == RequestType::ping) {
    connection.send(pongReply(request.id, std::nullopt));
  } else if (!isEntry(*request.type)) {
    const std::string cause =
        fmt::format("{} needs a room; send join, create, watch or resume first", nameOf(*request.type));
    connection.send(errorReply(request.id, {"not_in_room", cause}));
  } else if (auto arrival = readArrival(*request.type, text)) {
    arrival->id = request.id;
    return std::move(*arrival);
  } else {
    connection.send(errorReply(request.id, arrival.error()));
  }
  return std::nullopt;
}

Result<Arrival> Reception::readArrival(RequestType type, std::string_view text) const {
  const auto destination = readDestination(type, text);
  if (!destination) return std::unexpected(destination.error());
  Arrival arrival{.room = destination->room};
  if (type == RequestType::create || (type == RequestType::join && arrival.room.empty())) {
    const auto game = catalogue_.find(destination->game);
    if (!game) return std::unexpected(game.error());
    arrival.game = *game;
    if (type == RequestType::join) arrival.triesLeft = quickMatchTries;
  } else if (const Listing* listing = directory_.find(arrival.room)) {
    arrival.game = listing->game;
  } else {
    return std::unexpected(noSuchRoom(type, arrival.room));
  }
  auto entry = readEntry(type, text, *arrival.game->game);
  if (!entry) return std::unexpected(entry.error());
  arrival.entry = std::move(*entry);
  return arrival;
}

void Reception::route(Arrival arrival) {
  const Listing* listing = directory_.find(arrival.room);
  if (arrival.triesLeft > 0) {
    --arrival.triesLeft;
    listing = arrival.triesLeft > 0 ? directory_.quickMatch(arrival.game, arrival.entry.applicant.team) : nullptr;
  }
  const bool isNew = listing == nullptr;
  if (isNew) {
    const auto opened = directory_.open(arrival.game, arrival.entry);
    if (!opened) {
      refuse(std::move(arrival), opened.error());
      return;
    }
    listing = *opened;
    // What a new room refuses, every room would.
    arrival.triesLeft = 0;
    log(LogLevel::debug, "room opened",
        {{"room", static_cast<std::int64_t>(listing->serial)}, {"game", arrival.game->game->name}});
  }
  arrival.room = listing->code;
  if (const auto claim = claimOf(arrival.entry)) directory_.claim(listing->code, *claim);
  if (isNew) {
    shards_[listing->shard]->open(std::move(arrival));
  } else {
    shards_[listing->shard]->admit(std::move(arrival));
  }
}

void Reception::refuse(Arrival arrival, const Error& error) {
  arrival.connection->send(errorReply(arrival.id, error));
  // Posted, so that a client with many refused requests waiting does not deepen the stack with each.
  takeBack(std::move(arrival.connection));
}

void Reception::sweep() {
  const Time now = Clock::now();
  for (auto next = guests_.begin(); next != guests_.end();) {
    const auto& [connection, guest] = *next++;
    if (now - guest.lastMessage > longestIdleOutsideRoom) {
      connection->close(CloseCode::timedOut, fmt::format("idle: join a room, or send a ping every {} seconds",
                                                         longestIdleOutsideRoom.count()));
    }
    connection->flush(now);
    if (connection->finished()) release(*connection);
  }
  sweepSet_ = !guests_.empty();
  if (sweepSet_) {
    sweeper_.set(now + sweepEvery);
  } else if (onStopped_) {
    std::exchange(onStopped_, nullptr)();
  }
}

void Reception::replaceScripts(const HostedGamePtr& newer) {
  for (const auto& shard : shards_) shard->replaceScripts(newer);
}

void Reception::stop(Task done) {
  if (std::exchange(stopping_, true)) return;
  for (const auto& [connection, guest] : guests_) connection->close(CloseCode::goingAway, stoppingReason);
  for (const auto& shard : shards_) shard->stop();
  // This runs after the connections that the shards have just handed back are received.
  loop_.post([this, done = std::move(done)]() mutable {
    onStopped_ = std::move(done);
    sweep();
  });
}

void Reception::report(std::string room, RoomStatus status, std::optional<Claim> settled) {
  loop_.post([this, room = std::move(room), status = std::move(status), settled]() mutable {
    directory_.update(room, std::move(status), settled);
  });
}

void Reception::reportClosed(std::string room) {
  loop_.post([this, room = std::move(room)] {
    if (const Listing* listing = directory_.find(room)) {
      log(LogLevel::debug, "room closed", {{"room", static_cast<std::int64_t>(listing->serial)}});
    }
    directory_.close(room);
  });
}

void Reception::turnAway(Arrival arrival, Error error) {
  loop_.post([this, arrival = std::move(arrival), error = std::move(error)]() mutable {
    if (stopping_) {
      receive(std::move(arrival.connection));
    } else if (arrival.triesLeft > 0) {
      route(std::move(arrival));
    } else {
      refuse(std::move(arrival), error);
    }
  });
}

void Reception::takeBack(std::unique_ptr<Connection> connection) {
  loop_.post([this, connection = std::move(connection)]() mutable { receive(std::move(connection)); });
}

}  // namespace gamekeeper
