#include "server/rooms/rooms.hpp"

#include <utility>

#include "server/log.hpp"
#include "server/machine.hpp"
#include "server/secrets.hpp"

namespace gamekeeper {

Rooms::Rooms(Loop& loop, Settings settings, std::unique_ptr<Store> store, Reviver& reviver, Recordings& recordings)
    : loop_(loop),
      settings_(std::move(settings)),
      directory_(settings_.shards),
      usableMemory_(usableMemory()),
      scribe_(std::move(store), reviver, scribeListener()) {
  while (shards_.size() < settings_.shards)
    shards_.push_back(std::make_unique<Shard>(*this, recordings, settings_.ioUring));
}

Rooms::~Rooms() = default;

Scribe::Listener Rooms::scribeListener() {
  const auto resultSaved = [this](const std::string& code, const RoundResult& result) {
    loop_.post([this, code, id = result.id] {
      const Listing* listing = directory_.find(code);
      if (listing == nullptr) return;
      shardOf(*listing).visit(code, [id](Room* room) {
        if (room != nullptr) room->noteResultSaved(id);
      });
    });
  };
  const auto outranked = [this](Outranked loss) {
    loop_.post([this, loss = std::move(loss)] {
      const Listing* listing = directory_.find(loss.room);
      if (listing == nullptr || listing->fence != loss.fence) return;
      log(LogLevel::warn, "a room stops here, since another node has it", {{"game", listing->game->game->name}});
      shardOf(*listing).giveWay(loss.room, loss.fence, loss.url);
    });
  };
  const auto adopted = [this](std::vector<Revival> revivals) {
    loop_.post([this, revivals = std::move(revivals)]() mutable { takeOver(std::move(revivals)); });
  };
  return {resultSaved, outranked, adopted};
}

std::size_t Rooms::start() {
  std::vector<Revival> revivals = scribe_.start();
  for (Revival& revival : revivals) restore(std::move(revival), patienceAfterRestart);
  for (const auto& shard : shards_) shard->settle();
  return revivals.size();
}

void Rooms::takeOver(std::vector<Revival> revivals) {
  log(LogLevel::info, "rooms taken over", {{"rooms", std::ssize(revivals)}});
  for (Revival& revival : revivals) {
    const bool handed = revival.checkpoint.kind == Checkpoint::Kind::handedOver;
    restore(std::move(revival), handed ? patienceAfterHandover : patienceAfterRestart);
  }
  if (handedOver_) handOver({});
}

void Rooms::restore(Revival revival, Clock::duration patience) {
  const std::string code = revival.checkpoint.room;
  if (const Listing* stale = directory_.find(code)) {
    shardOf(*stale).giveWay(code, stale->fence, {});
    directory_.close(code);
  }
  const Listing& listing = directory_.add({.code = code,
                                           .game = revival.game,
                                           .isPublic = revival.checkpoint.isPublic,
                                           .fence = revival.fence,
                                           .shard = directory_.shardsByLoad().front()});
  shardOf(listing).restore(std::move(revival), patience);
}

bool Rooms::shortOfMemory() {
  if (const Time now = Clock::now(); now - memoryCheckedAt_ > std::chrono::milliseconds(100)) {
    memoryCheckedAt_ = now;
    shortOfMemory_ = static_cast<double>(residentMemory()) > mostMemoryShare * static_cast<double>(usableMemory_);
  }
  return shortOfMemory_;
}

Result<std::size_t> Rooms::vacantShard() {
  if (handedOver_) return failure("unavailable", "this server is handing its rooms over; try again");
  if (directory_.rooms().size() >= settings_.mostRooms)
    return failure("server_full", "the server has {} rooms, which is the most", settings_.mostRooms);
  if (shortOfMemory()) return failure("server_busy", "the server has no memory for another room; try again later");
  if (const auto health = scribe_.health();
      health.waitingResults + health.waitingRooms >= mostWaitingForStore + directory_.rooms().size())
    return failure("unavailable", "the server cannot store results just now, and so opens no rooms; try again later");
  for (const std::size_t shard : directory_.shardsByLoad()) {
    if (!shards_[shard]->overloaded()) return shard;
  }
  return failure("server_busy", "another room would make the server's running ones late; try again later");
}

Result<const Listing*> Rooms::open(NewRoom wanted, const std::string& opener) {
  const auto shard = vacantShard();
  if (!shard) return std::unexpected(shard.error());
  if (settings_.mostPerAddress != 0 && directory_.roomsOpenedBy(opener) >= settings_.mostPerAddress) {
    return failure("too_many_rooms", "this address has opened {} rooms that are still running, which is the most",
                   settings_.mostPerAddress);
  }
  while (wanted.room.empty() || directory_.find(wanted.room) != nullptr) wanted.room = newRoomCode();
  wanted.fence = {0, settings_.node};
  Listing listing{wanted.room, wanted.game, wanted.isPublic, wanted.fence, opener, *shard};
  listing.status.seats = static_cast<int>(wanted.choices[wanted.game->game->seatsOption]);
  const Listing& added = directory_.add(std::move(listing));
  log(LogLevel::debug, "room opened",
      {{"room", static_cast<std::int64_t>(added.serial)}, {"game", added.game->game->name}});
  if (hooks.changed) hooks.changed(added, {});
  shardOf(added).open(std::move(wanted));
  return &added;
}

void Rooms::admit(Arrival arrival, const Listing& listing) {
  arrival.room = listing.code;
  if (const auto claim = claimOf(arrival)) directory_.claim(listing.code, *claim);
  shardOf(listing).admit(std::move(arrival));
}

void Rooms::replaceScripts(const HostedGamePtr& newer) {
  for (const auto& shard : shards_) shard->replaceScripts(newer);
}

void Rooms::handOver(const std::string& url) {
  handedOver_ = true;
  scribe_.stopAdopting();
  for (const auto& shard : shards_) shard->handOver(url);
  for (const auto& shard : shards_) shard->settle();
}

Result<> Rooms::finish() { return scribe_.finish(); }

void Rooms::report(std::string room, RoomStatus status, std::optional<Claim> settled) {
  loop_.post([this, room = std::move(room), status = std::move(status), settled = std::move(settled)]() mutable {
    directory_.update(room, std::move(status), settled);
    const Listing* listing = directory_.find(room);
    if (listing != nullptr && hooks.changed) hooks.changed(*listing, settled ? settled->ticket : "");
  });
}

void Rooms::reportClosed(std::string room, Fence fence) {
  loop_.post([this, room = std::move(room), fence = std::move(fence)] {
    const Listing* listing = directory_.find(room);
    if (listing == nullptr || listing->fence != fence) return;
    log(LogLevel::debug, "room closed", {{"room", static_cast<std::int64_t>(listing->serial)}});
    directory_.close(room);
  });
}

void Rooms::reportDamaged(std::string room, Fence fence, std::string cause) {
  scribe_.setAside(std::move(room), std::move(fence), std::move(cause));
}

void Rooms::turnAway(Arrival arrival, Error error) {
  loop_.post([this, arrival = std::move(arrival), error = std::move(error)]() mutable {
    hooks.turnedAway(std::move(arrival), std::move(error));
  });
}

void Rooms::takeBack(std::unique_ptr<Connection> connection) {
  loop_.post([this, connection = std::move(connection)]() mutable { hooks.returned(std::move(connection)); });
}

}  // namespace gamekeeper
