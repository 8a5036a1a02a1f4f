#include "server/rooms/reception.hpp"

#include <utility>

#include "protocol/replies.hpp"

namespace gamekeeper {
namespace {

constexpr std::chrono::milliseconds sweepEvery{100};

}  // namespace

Reception::Reception(Loop& loop, Usher& usher)
    : loop_(loop),
      usher_(usher),
      watch_(loop, poller_.descriptor(),
             [this] {
               for (Connection* connection : poller_.poll()) serve(*connection);
             }),
      sweeper_(loop, [this] { sweep(); }) {}

void Reception::receive(std::unique_ptr<Connection> connection) {
  Connection& received = *connection;
  if (stopping_) received.close(CloseCode::restarting, restartingReason);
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
      usher_.route(std::move(*arrival));
      return;
    }
  }
  connection.flush(now);
  if (connection.finished()) release(connection);
}

std::optional<Arrival> Reception::answer(Connection& connection, std::string_view text) {
  const Envelope request = readEnvelope(text, std::nullopt);
  if (!request.type) {
    sendRefusal(connection, request.id, request.type.error());
  } else if (*request.type == RequestType::ping) {
    connection.send(pongReply(request.id, std::nullopt));
  } else if (!isEntry(*request.type)) {
    const std::string cause =
        fmt::format("{} needs a room; send join, create, watch or resume first", nameOf(*request.type));
    sendRefusal(connection, request.id, {"not_in_room", cause});
  } else if (auto arrival = usher_.vet(connection, *request.type, text)) {
    arrival->id = request.id;
    return std::move(*arrival);
  } else {
    sendRefusal(connection, request.id, arrival.error());
  }
  return std::nullopt;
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

void Reception::stop(Task done) {
  if (std::exchange(stopping_, true)) return;
  for (const auto& [connection, guest] : guests_) connection->close(CloseCode::restarting, restartingReason);
  // This runs after the connections that the shards have just handed back are received.
  loop_.post([this, done = std::move(done)]() mutable {
    onStopped_ = std::move(done);
    sweep();
  });
}

}  // namespace gamekeeper
