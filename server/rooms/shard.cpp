#include "server/rooms/shard.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "server/log.hpp"

namespace gamekeeper {
namespace {

/// More would spread the work more evenly, but each costs a wake-up.
constexpr int beatsPerSecond = 400;
constexpr int mostBeatsPerPeriod = 20;

}  // namespace

Shard::Beat::Beat(Shard& shard, Time start, int tickRate)
    : metronome(start, tickRate), timer(shard.loop_, [&shard, this] { shard.play(*this); }) {
  timer.set(metronome.nextDue());
}

Shard::Shard(FrontDesk& desk) : desk_(desk), thread_([this] { loop_.run(); }) {}

Shard::~Shard() { stop(); }

void Shard::open(Arrival arrival) {
  loop_.post([this, arrival = std::move(arrival)]() mutable { openHere(std::move(arrival)); });
}

void Shard::admit(Arrival arrival) {
  loop_.post([this, arrival = std::move(arrival)]() mutable { admitHere(std::move(arrival)); });
}

void Shard::replaceScripts(HostedGamePtr newer) {
  loop_.post([this, newer = std::move(newer)] {
    for (const auto& [code, room] : rooms_) {
      if (room->game().name != newer->game->name) continue;
      if (const auto replaced = room->replaceScript(*newer->game); !replaced) {
        log(LogLevel::warn, "a room keeps its old script",
            {{"game", newer->game->name}, {"cause", replaced.error().message}});
      }
    }
  });
}

void Shard::stop() {
  if (!thread_.joinable()) return;
  loop_.post([this] {
    while (!rooms_.empty()) close(*rooms_.begin()->second, CloseCode::goingAway, stoppingReason);
    beats_.clear();
    loop_.stop();
  });
  thread_.join();
}

std::unique_ptr<Shard::Beat>& Shard::quietestBeat(int tickRate) {
  auto& beats = beats_[tickRate];
  beats.resize(static_cast<std::size_t>(std::clamp(beatsPerSecond / tickRate, 1, mostBeatsPerPeriod)));
  const auto quietest =
      std::ranges::min_element(beats, {}, [](const auto& beat) { return beat ? beat->rooms.size() : 0; });
  if (!*quietest) {
    const auto period = std::chrono::nanoseconds(std::chrono::seconds(1)) / tickRate;
    const auto offset = period * (quietest - beats.begin()) / std::ssize(beats);
    const auto sinceStart = Clock::now() - started_;
    const Time periodBegan = started_ + sinceStart - sinceStart % period;
    const Time first = periodBegan + offset + (offset < sinceStart % period ? period : Clock::duration{});
    *quietest = std::make_unique<Beat>(*this, first, tickRate);
  }
  return *quietest;
}

void Shard::openHere(Arrival arrival) {
  try {
    Beat& beat = *quietestBeat(arrival.game->game->tickRate);
    beat.rooms.push_back(std::make_unique<Room>(arrival.room, arrival.game, arrival.entry.choices, beat.poller, desk_));
    rooms_[arrival.room] = beat.rooms.back().get();
  } catch (const std::exception& failed) {
    log(LogLevel::error, "cannot open a room", {{"game", arrival.game->game->name}, {"cause", failed.what()}});
    desk_.reportClosed(arrival.room);
    desk_.turnAway(std::move(arrival), {"server_full", "the server could not open a room; try again later"});
    return;
  }
  admitHere(std::move(arrival));
}

void Shard::admitHere(Arrival arrival) {
  if (const auto room = rooms_.find(arrival.room); room != rooms_.end()) {
    room->second->admit(std::move(arrival), Clock::now());
  } else {
    Error error = noSuchRoom(arrival.entry.type, arrival.room);
    desk_.turnAway(std::move(arrival), std::move(error));
  }
}

void Shard::play(Beat& beat) {
  const Time now = Clock::now();
  const std::int64_t droppedBefore = beat.metronome.dropped();
  for (int ticks = beat.metronome.take(now); ticks > 0; --ticks) {
    beat.poller.poll();
    std::erase_if(beat.rooms, [&](const auto& room) { return !tick(*room, now); });
  }
  noteDroppedTicks((beat.metronome.dropped() - droppedBefore) * std::ssize(beat.rooms), now);

  if (!beat.rooms.empty()) {
    beat.timer.set(beat.metronome.nextDue());
    return;
  }
  for (auto& [tickRate, beats] : beats_) {
    const auto place = std::ranges::find(beats, &beat, &std::unique_ptr<Beat>::get);
    if (place != beats.end()) place->reset();
  }
}

bool Shard::tick(Room& room, Time now) {
  try {
    room.tick(now);
  } catch (const ScriptFailure& failed) {
    log(LogLevel::error, "a script failed", {{"game", room.game().name}, {"cause", failed.what()}});
    const Error error = scriptFailedError();
    room.fail(error);
    close(room, CloseCode::internalError, fmt::format("{}: {}", error.code, error.message));
    return false;
  } catch (const std::exception& failed) {
    log(LogLevel::error, "a room failed", {{"game", room.game().name}, {"cause", failed.what()}});
    close(room, CloseCode::internalError, "room_failed: the room met an error, which is in the server's log");
    return false;
  }
  if (!room.empty()) return true;
  close(room, CloseCode::roomClosed, "room_closed: the last player has left");
  return false;
}

void Shard::close(Room& room, CloseCode code, std::string_view reason) {
  room.close(code, reason);
  rooms_.erase(room.code());
}

void Shard::noteDroppedTicks(std::int64_t count, Time now) {
  droppedTicks_ += count;
  if (droppedTicks_ == 0 || now < nextWarning_) return;
  log(LogLevel::warn, "rooms fell behind and dropped ticks", {{"ticks", std::exchange(droppedTicks_, 0)}});
  nextWarning_ = now + std::chrono::seconds(10);
}

}  // namespace gamekeeper
