// The admin API's routes for rooms.
#include <charconv>
#include <utility>

#include "server/admin/admin_api.hpp"

namespace gamekeeper {
namespace {

Result<std::string> emptyBodyIf(const Result<>& done) {
  if (!done) return std::unexpected(done.error());
  return "{}";
}

Result<NewRoom> readNewRoom(std::string_view body, const Catalogue& catalogue) {
  const auto destination = readDestination(RequestType::create, body);
  if (!destination) return std::unexpected(destination.error());
  const auto game = catalogue.find(destination->game);
  if (!game) return std::unexpected(game.error());
  const auto entry = readEntry(RequestType::create, body, *(*game)->game);
  if (!entry) return std::unexpected(entry.error());
  return NewRoom{{}, *game, entry->choices, entry->isPublic, {}, adminRoomWaitsSeconds};
}

}  // namespace

void AdminApi::listRooms(Call call) { site_.listRooms(true, std::move(call.respond)); }

void AdminApi::createRoom(Call call) {
  auto wanted = readNewRoom(call.request.body, site_.catalogue);
  if (!wanted) {
    call.refuse(wanted.error());
    return;
  }
  if (site_.cluster == nullptr) {
    createHere(std::move(call), std::move(*wanted));
    return;
  }
  const Wish wish{.game = wanted->game, .seats = static_cast<int>(wanted->choices[wanted->game->game->seatsOption])};
  const std::string ticket = call.passedOn ? call.request.query["ticket"] : "";
  auto follow = [this, call = std::move(call),
                 wanted = std::move(*wanted)](const Result<Placement>& placement) mutable {
    if (!placement) {
      call.refuse(placement.error().message.empty() ? roomIsMoving() : placement.error());
    } else if (placement->url.empty()) {
      wanted.room = placement->room;
      call.request.query["ticket"] = placement->ticket;
      createHere(std::move(call), std::move(wanted));
    } else {
      call.request.query["ticket"] = placement->ticket;
      passOn(std::move(call), placement->node);
    }
  };
  if (ticket.empty()) {
    site_.cluster->reserve(wish, std::move(follow));
  } else {
    site_.cluster->redeem(ticket, wish, std::move(follow));
  }
}

void AdminApi::createHere(Call call, NewRoom wanted) {
  const auto opened = site_.rooms.open(std::move(wanted), {});
  if (!opened) {
    call.refuse(opened.error());
    return;
  }
  // Nobody is coming on the ticket's seat.
  if (site_.cluster != nullptr) site_.cluster->publish(**opened, call.request.query["ticket"]);
  Facts facts;
  facts.text("room", (*opened)->code);
  call.respond(jsonResponse(facts, 201));
}

const Listing* AdminApi::findRoom(Call& call) {
  const std::string code = roomCode(call.names[0]);
  if (const Listing* listing = site_.rooms.directory().find(code)) return listing;
  if (site_.cluster == nullptr) {
    call.refuse(noSuchRoom(RequestType::watch, code));
    return nullptr;
  }
  site_.cluster->locate(code, [this, code, call = std::move(call)](const Result<Placement>& placement) mutable {
    if (placement && !placement->url.empty() && !call.passedOn) {
      passOn(std::move(call), placement->node);
    } else if (placement || placement.error().code == "room_moving") {
      postpone(std::move(call));
    } else {
      call.refuse(placement.error().code == "room_not_found" ? noSuchRoom(RequestType::watch, code)
                                                             : placement.error());
    }
  });
  return nullptr;
}

void AdminApi::inRoom(Call call, std::function<Result<std::string>(Room&)> work) {
  const Listing* listing = findRoom(call);
  if (listing == nullptr) return;
  auto visit = [this, code = listing->code, respond = std::move(call.respond),
                work = std::move(work)](Room* room) mutable {
    Result<std::string> body = room != nullptr ? work(*room) : std::unexpected(noSuchRoom(RequestType::watch, code));
    site_.loop.post([respond = std::move(respond), body = std::move(body)]() mutable {
      respond(body ? HttpResponse{200, *body + '\n'} : errorResponse(body.error()));
    });
  };
  site_.rooms.shardOf(*listing).visit(listing->code, std::move(visit));
}

void AdminApi::inspectRoom(Call call) {
  inRoom(std::move(call), [](const Room& room) { return room.inspect(); });
}

void AdminApi::closeRoom(Call call) {
  const Listing* listing = findRoom(call);
  if (listing == nullptr) return;
  Shard& shard = site_.rooms.shardOf(*listing);
  shard.close(listing->code);
  // By way of the shard, so that the room has left the list when the caller hears.
  shard.visit(listing->code, [this, respond = std::move(call.respond)](Room* /*room*/) mutable {
    site_.loop.post([respond = std::move(respond)]() mutable { respond(jsonResponse({})); });
  });
}

void AdminApi::kickPlayer(Call call) {
  const std::string_view id = call.names[1];
  std::uint32_t number = 0;
  if (std::from_chars(id.begin(), id.end(), number).ptr != id.end()) {
    call.refuse({"bad_request", "a player's id is a whole number, as in the room's players"});
    return;
  }
  inRoom(std::move(call), [number](Room& room) { return emptyBodyIf(room.kick(static_cast<PlayerId>(number))); });
}

void AdminApi::directRoom(Call call) {
  const std::string verb = call.names[1];
  const std::string body = call.request.body.empty() ? "{}" : call.request.body;
  constexpr auto verbs = words("mode", "difficulty", "start", "pause", "resume", "step");
  if (std::ranges::count(verbs, verb) == 0) {
    call.refuse({"not_found", fmt::format("a room has no such command; {}", suggestName(verbs, verb))});
    return;
  }
  inRoom(std::move(call), [verb, body](Room& room) {
    if (verb == "pause") {
      room.pause(Clock::now());
    } else if (verb == "resume") {
      room.unpause();
    } else if (verb == "step") {
      room.stepOnce(Clock::now());
    } else {
      return emptyBodyIf(room.command(*named<RequestType>(verb), body));
    }
    return emptyBodyIf({});
  });
}

}  // namespace gamekeeper
