#include "server/rooms/shard.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "server/log.hpp"
#include "server/metrics/metrics.hpp"
#include "server/net/ring.hpp"
#include "server/secrets.hpp"

namespace gamekeeper {
namespace {

/// More would spread the work more evenly, but each costs a wake-up.
constexpr int beatsPerSecond = 400;
constexpr int mostBeatsPerPeriod = 20;

}  // namespace

Shard::Beat::Beat(Shard& shard, Time start, int tickRate)
    : metronome(start, tickRate),
      poller(shard.ring_.get()),
      timer(shard.worker_.loop(), [&shard, this] { shard.play(*this); }) {
  timer.set(metronome.nextDue());
}

Shard::Shard(FrontDesk& desk, Recordings& recordings, bool wantsRing) : desk_(desk), recordings_(recordings) {
  if (wantsRing) worker_.post([this] { ring_ = Ring::make(); });
}

Shard::~Shard() { worker_.stop(); }

void Shard::eachBeat(const auto& visit) {
  for (auto& [tickRate, beats] : beats_) {
    for (std::unique_ptr<Beat>& beat : beats) {
      if (beat) visit(beat);
    }
  }
}

void Shard::open(NewRoom wanted) {
  worker_.post([this, wanted = std::move(wanted)] {
    try {
      Beat& beat = quietestBeat(wanted.game->game->tickRate);
      place(beat, std::make_unique<Room>(wanted, newSeed(), Premises{beat.poller, desk_, &recordings_}));
    } catch (const std::exception& failed) {
      log(LogLevel::error, "cannot open a room", {{"game", wanted.game->game->name}, {"cause", failed.what()}});
      desk_.reportClosed(wanted.room, wanted.fence);
    }
  });
}

void Shard::restore(Revival revival, Clock::duration patience) {
  worker_.post([this, revival = std::move(revival), patience] {
    const std::string& code = revival.checkpoint.room;
    try {
      Beat& beat = quietestBeat(revival.game->game->tickRate);
      auto room = Room::restore(revival, {beat.poller, desk_, &recordings_}, Clock::now() + patience);
      if (room) {
        place(beat, std::move(*room));
        count(Counter::roomsRestored);
        return;
      }
      desk_.reportDamaged(code, revival.fence, room.error().message);
    } catch (const std::exception& failed) {
      // The machine is short of something, and the checkpoint may be sound, so it stays for the next adoption.
      log(LogLevel::error, "cannot restore a room", {{"game", revival.game->game->name}, {"cause", failed.what()}});
    }
    desk_.reportClosed(code, revival.fence);
  });
}

void Shard::place(Beat& beat, std::unique_ptr<Room> room) {
  beat.rooms.push_back(std::move(room));
  rooms_[beat.rooms.back()->code()] = beat.rooms.back().get();
}

void Shard::visit(std::string room, Visit visit) {
  worker_.post([this, room = std::move(room), visit = std::move(visit)]() mutable {
    const auto found = rooms_.find(room);
    visit(found != rooms_.end() ? found->second : nullptr);
  });
}

void Shard::admit(Arrival arrival) {
  std::string code = arrival.room;
  visit(std::move(code), [this, arrival = std::move(arrival)](Room* room) mutable {
    if (room != nullptr) {
      room->admit(std::move(arrival), Clock::now());
    } else {
      Error error = noSuchRoom(arrival.entry.type, arrival.room);
      desk_.turnAway(std::move(arrival), std::move(error));
    }
  });
}

void Shard::giveWay(std::string room, Fence fence, std::string url) {
  visit(std::move(room), [this, fence = std::move(fence), url = std::move(url)](Room* loser) {
    if (loser == nullptr || loser->fence() != fence) return;
    loser->giveWay(url);
    discard(*loser);
  });
}

void Shard::close(std::string room) {
  visit(std::move(room), [this](Room* closed) {
    if (closed == nullptr) return;
    closed->close(CloseCode::roomClosed, "room_closed: an admin closed the room");
    discard(*closed);
  });
}

void Shard::discard(const Room& room) {
  rooms_.erase(room.code());
  eachBeat([&](auto& beat) { std::erase_if(beat->rooms, [&](const auto& each) { return each.get() == &room; }); });
}

void Shard::replaceScripts(HostedGamePtr newer) {
  worker_.post([this, newer = std::move(newer)] {
    for (const auto& [code, room] : rooms_) {
      if (room->game().name != newer->game->name) continue;
      if (const auto replaced = room->replaceScript(*newer); !replaced) {
        log(LogLevel::warn, "a room keeps its old script",
            {{"game", newer->game->name}, {"cause", replaced.error().message}});
      }
    }
  });
}

void Shard::handOver(std::string url) {
  worker_.post([this, url = std::move(url)] {
    eachBeat([&](std::unique_ptr<Beat>& beat) {
      beat->poller.poll();
      for (const auto& room : beat->rooms) {
        if (tick(*room, Clock::now())) room->handOver(url);
      }
      beat.reset();
    });
    rooms_.clear();
    strain_.relax();
  });
}

Shard::Beat& Shard::quietestBeat(int tickRate) {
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
  return **quietest;
}

void Shard::play(Beat& beat) {
  const Time now = Clock::now();
  observe(Timing::lateness, now - beat.metronome.nextDue());
  const std::int64_t droppedBefore = beat.metronome.dropped();
  Time ended = now;
  for (int ticks = beat.metronome.take(now); ticks > 0; --ticks) {
    beat.poller.poll();
    count(Counter::ticks, beat.rooms.size());
    std::erase_if(beat.rooms, [&](const auto& room) {
      const bool goesOn = tick(*room, now);
      if (!goesOn) rooms_.erase(room->code());
      const Time began = std::exchange(ended, Clock::now());
      observe(Timing::tick, ended - began);
      return !goesOn;
    });
    beat.poller.finishFlushing();
    ended = Clock::now();
  }
  strain_.noteWork(now, ended);
  noteDroppedTicks((beat.metronome.dropped() - droppedBefore) * std::ssize(beat.rooms), now);

  if (!beat.rooms.empty()) {
    beat.timer.set(beat.metronome.nextDue());
    return;
  }
  if (rooms_.empty()) strain_.relax();
  eachBeat([&](std::unique_ptr<Beat>& each) {
    if (each.get() == &beat) each.reset();
  });
}

bool Shard::tick(Room& room, Time now) {
  try {
    room.tick(now);
  } catch (const ScriptFailure& failed) {
    log(LogLevel::error, "a script failed", {{"game", room.game().name}, {"cause", failed.what()}});
    room.fail(scriptFailedError());
    return false;
  } catch (const std::exception& failed) {
    log(LogLevel::error, "a room failed", {{"game", room.game().name}, {"cause", failed.what()}});
    room.close(CloseCode::internalError, "room_failed: the room met an error, which is in the server's log");
    return false;
  }
  if (!room.empty()) return true;
  room.close(CloseCode::roomClosed, "room_closed: the last player has left");
  return false;
}

void Shard::noteDroppedTicks(std::int64_t ticks, Time now) {
  count(Counter::droppedTicks, static_cast<std::uint64_t>(ticks));
  droppedTicks_ += ticks;
  if (droppedTicks_ == 0 || now < nextWarning_) return;
  log(LogLevel::warn, "rooms fell behind and dropped ticks", {{"ticks", std::exchange(droppedTicks_, 0)}});
  nextWarning_ = now + std::chrono::seconds(10);
}

}  // namespace gamekeeper
