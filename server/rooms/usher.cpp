#include "server/rooms/usher.hpp"

#include <utility>

#include "protocol/replies.hpp"

namespace gamekeeper {
namespace {

/// Each try finds a different room, since a refusal updates the directory first.
constexpr int quickMatchTries = 8;
/// Longer than a dead node's rooms stay without an owner.
constexpr std::chrono::seconds longestWaitForRoom{6};
constexpr std::chrono::milliseconds lookAgainEvery{50};

/// Reads the request's fields as that version of the game has them.
Result<> bind(Arrival& arrival, const HostedGamePtr& game) {
  if (arrival.game == game) return {};
  auto entry = readEntry(arrival.entry.type, arrival.request, *game->game);
  if (!entry) return std::unexpected(entry.error());
  entry->isAdmin = arrival.entry.isAdmin;
  entry->applicant.userId = std::move(arrival.entry.applicant.userId);
  entry->applicant.claims = std::move(arrival.entry.applicant.claims);
  arrival.entry = std::move(*entry);
  arrival.game = game;
  return {};
}

}  // namespace

Usher::Usher(Loop& loop, const Catalogue& catalogue, Keys& keys, Rooms& rooms, Cluster* cluster)
    : catalogue_(catalogue), keys_(keys), rooms_(rooms), cluster_(cluster), retry_(loop, [this] {
        for (Arrival& arrival : std::exchange(postponed_, {})) route(std::move(arrival));
      }) {
  rooms.hooks.turnedAway = [this](Arrival arrival, Error error) { turnedAway(std::move(arrival), std::move(error)); };
}

Result<Arrival> Usher::vet(const Connection& connection, RequestType type, std::string_view text) {
  const auto destination = readDestination(type, text);
  if (!destination) return std::unexpected(destination.error());
  Arrival arrival;
  arrival.entry.type = type;
  arrival.room = destination->room;
  arrival.byCode = type == RequestType::resume || !arrival.room.empty();
  arrival.request = text;
  arrival.patientUntil = Clock::now() + longestWaitForRoom;

  // A token cannot be guessed, so a guesser at the same address keeps nobody from their seat here.
  const bool ownsToken = type == RequestType::resume && rooms_.directory().find(arrival.room) != nullptr;
  if (arrival.byCode && !ownsToken) {
    if (auto allowed = keys_.guesses.allow(connection.address(), Clock::now()); !allowed)
      return std::unexpected(allowed.error());
  }
  if (auto checked = checkCredentials(connection.address(), *destination, arrival.entry); !checked)
    return std::unexpected(checked.error());
  if (arrival.byCode) return arrival;

  const auto game = catalogue_.find(destination->game);
  if (!game) return std::unexpected(game.error());
  if (const auto bound = bind(arrival, *game); !bound) return std::unexpected(bound.error());
  if (type == RequestType::join) arrival.triesLeft = quickMatchTries;
  arrival.ticket = connection.ticket();
  return arrival;
}

Result<> Usher::checkCredentials(const std::string& address, const Destination& destination, Entry& entry) {
  if (entry.type == RequestType::resume) return {};
  if (!destination.admin.empty()) {
    const auto clearance = keys_.clear(address, destination.admin);
    if (!clearance) return std::unexpected(clearance.error());
    if (clearance != Clearance::admin) return failure("bad_auth", "admin is not this server's admin token");
    entry.isAdmin = true;
    return {};
  }
  auto identity = keys_.identify(address, destination.auth);
  if (!identity) return std::unexpected(identity.error());
  entry.applicant.userId = std::move(identity->userId);
  entry.applicant.claims = std::move(identity->claims);
  return {};
}

void Usher::route(Arrival arrival) {
  const Listing* listing = arrival.byCode ? rooms_.directory().find(arrival.room) : nullptr;
  if (listing != nullptr) {
    enter(std::move(arrival), *listing);
  } else if (cluster_ != nullptr) {
    placeInCluster(std::move(arrival));
  } else if (!arrival.byCode) {
    placeHere(std::move(arrival));
  } else if (rooms_.handedOver() || !rooms_.scribe().health().hasAdopted) {
    refuse(std::move(arrival), {"unavailable", "the server is restarting, and has not got its rooms yet; try again"});
  } else {
    Error error = noSuchRoom(arrival.entry.type, arrival.room);
    refuse(std::move(arrival), std::move(error));
  }
}

void Usher::placeHere(Arrival arrival) {
  const Listing* listing =
      arrival.triesLeft > 1 ? rooms_.directory().quickMatch(arrival.game, arrival.entry.applicant.team) : nullptr;
  if (listing != nullptr) {
    enter(std::move(arrival), *listing);
  } else {
    open(std::move(arrival), {});
  }
}

void Usher::placeInCluster(Arrival arrival) {
  if (arrival.byCode) {
    const std::string code = arrival.room;
    cluster_->locate(code, [this, arrival = std::move(arrival)](Result<Placement> placement) mutable {
      follow(std::move(arrival), std::move(placement));
    });
  } else if (arrival.ticket.empty()) {
    reserve(std::move(arrival));
  } else {
    const std::string ticket = arrival.ticket;
    const Wish wish = Wish::of(arrival.game, arrival.entry);
    cluster_->redeem(ticket, wish, [this, arrival = std::move(arrival)](Result<Placement> placement) mutable {
      if (placement && placement->url.empty()) {
        follow(std::move(arrival), std::move(placement));
      } else {
        reserve(std::move(arrival));
      }
    });
  }
}

void Usher::reserve(Arrival arrival) {
  arrival.ticket.clear();
  const Wish wish = Wish::of(arrival.game, arrival.entry);
  cluster_->reserve(wish, [this, arrival = std::move(arrival)](Result<Placement> placement) mutable {
    follow(std::move(arrival), std::move(placement));
  });
}

void Usher::follow(Arrival arrival, Result<Placement> placement) {
  if (!placement) {
    const Listing* nearby =
        arrival.triesLeft > 1 ? rooms_.directory().quickMatch(arrival.game, arrival.entry.applicant.team) : nullptr;
    if (nearby != nullptr) {
      enter(std::move(arrival), *nearby);
    } else if (placement.error().code == "room_moving") {
      postpone(std::move(arrival));
    } else {
      Error error =
          placement.error().code == "room_not_found" ? noSuchRoom(arrival.entry.type, arrival.room) : placement.error();
      refuse(std::move(arrival), std::move(error));
    }
    return;
  }
  if (!placement->url.empty()) {
    arrival.connection->send(redirectReply(arrival.id, webSocketAt(placement->url, placement->ticket)));
    rooms_.takeBack(std::move(arrival.connection));
    return;
  }
  arrival.ticket = placement->ticket;
  if (const Listing* listing = rooms_.directory().find(placement->room)) {
    enter(std::move(arrival), *listing);
  } else if (placement->unopened && !arrival.byCode) {
    open(std::move(arrival), placement->room);
  } else {
    // It has just closed, or has just been adopted. Redis and this node will soon agree.
    postpone(std::move(arrival));
  }
}

void Usher::open(Arrival arrival, std::string code) {
  NewRoom wanted{std::move(code), arrival.game, arrival.entry.choices, arrival.entry.isPublic};
  const auto opened = rooms_.open(std::move(wanted), arrival.connection->address());
  if (!opened) {
    refuse(std::move(arrival), opened.error());
    return;
  }
  // What a new room refuses, every room would.
  arrival.triesLeft = 0;
  rooms_.admit(std::move(arrival), **opened);
}

void Usher::enter(Arrival arrival, const Listing& listing) {
  if (const auto bound = bind(arrival, listing.game); !bound) {
    refuse(std::move(arrival), bound.error());
    return;
  }
  if (arrival.triesLeft > 0) --arrival.triesLeft;
  rooms_.admit(std::move(arrival), listing);
}

void Usher::postpone(Arrival arrival) {
  if (Clock::now() >= arrival.patientUntil) {
    refuse(std::move(arrival), roomIsMoving());
    return;
  }
  arrival.ticket.clear();
  if (postponed_.empty()) retry_.set(Clock::now() + lookAgainEvery);
  postponed_.push_back(std::move(arrival));
}

void Usher::turnedAway(Arrival arrival, Error error) {
  const bool roomWent = rooms_.directory().find(arrival.room) == nullptr;
  arrival.ticket.clear();
  if (arrival.triesLeft > 0 || (arrival.byCode && roomWent)) {
    route(std::move(arrival));
  } else if (roomWent) {
    refuse(std::move(arrival), {"unavailable", "the server could not open a room; try again"});
  } else {
    refuse(std::move(arrival), std::move(error));
  }
}

void Usher::refuse(Arrival arrival, Error error) {
  if (arrival.byCode) {
    const std::string& address = arrival.connection->address();
    // Otherwise a wrong or malformed resume would go on telling a guesser which rooms exist.
    if (const auto allowed = keys_.guesses.allow(address, Clock::now()); !allowed) {
      error = allowed.error();
    } else if (error.code == "room_not_found" || error.code == "bad_token") {
      keys_.guesses.noteWrong(address, Clock::now());
    }
  }
  sendRefusal(*arrival.connection, arrival.id, error);
  // Posted, so that a client with many refused requests waiting does not deepen the stack with each.
  rooms_.takeBack(std::move(arrival.connection));
}

}  // namespace gamekeeper
