#include "server/load/swarm.hpp"

#include <sys/epoll.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <thread>

#include "server/machine.hpp"

namespace gamekeeper {
namespace {

using namespace std::chrono_literals;

/// Clients act at this many points between two inputs.
constexpr std::size_t actingSlots = 50;
/// It shares no factor with the number of slots, and parts those who joined together.
constexpr std::size_t slotStride = 21;
/// A turn that takes longer than this spoils the timing of what arrived meanwhile.
constexpr auto longestTurn = 20ms;

double secondsIn(Clock::duration time) { return std::chrono::duration<double>(time).count(); }

}  // namespace

Swarm::Swarm(Casting casting, Habits habits)
    : casting_(std::move(casting)),
      slotLength_(Clock::duration(1s) / static_cast<std::int64_t>(habits.inputsPerSecond * actingSlots)),
      venue_{.epoll = Descriptor(epoll_create1(EPOLL_CLOEXEC)), .now = Clock::now(), .stay = habits.stay},
      nextSlot_(venue_.now) {
  if (venue_.epoll.get() < 0) throw std::system_error(errno, std::generic_category(), "epoll_create1");
  raiseDescriptorLimit();
  resetReadings();
}

void Swarm::resize(std::size_t clients, Clock::duration ramp) {
  while (visits_.size() < clients) visits_.push_back(std::make_unique<Visit>(venue_, casting_(visits_.size())));
  const Time now = Clock::now();
  for (std::size_t index = wanted_; index < clients; ++index) {
    const auto spacing = ramp / static_cast<std::int64_t>(clients - wanted_);
    visits_[index]->invite(now + spacing * static_cast<std::int64_t>(index - wanted_));
  }
  for (std::size_t index = clients; index < wanted_; ++index) visits_[index]->dismiss();
  wanted_ = clients;
}

void Swarm::play(Clock::duration time, const std::function<bool()>& done) {
  Time turnBegan = Clock::now();
  const Time end = turnBegan + time;
  for (Time nextAsk = turnBegan; turnBegan < end;) {
    receive();
    act();
    if (done && turnBegan >= nextAsk) {
      if (done()) return;
      nextAsk = turnBegan + 100ms;
    }
    std::this_thread::sleep_until(turnBegan + 1ms);
    const Time now = Clock::now();
    if (now - turnBegan > longestTurn) venue_.readings.stalledSeconds += secondsIn(now - turnBegan);
    turnBegan = now;
  }
}

void Swarm::disband() {
  resize(0, {});
  play(2 * Visit::patience, [this] { return std::ranges::all_of(visits_, &Visit::resting); });
}

std::size_t Swarm::seated() const { return static_cast<std::size_t>(std::ranges::count_if(visits_, &Visit::seated)); }

void Swarm::resetReadings() {
  venue_.readings = {};
  for (const auto& visit : visits_) visit->resetCounts();
  readingsBegan_ = Clock::now();
  busyBefore_ = processorSeconds();
}

Readings Swarm::readings() const {
  Readings readings = venue_.readings;
  readings.churning = venue_.stay.has_value();
  readings.seconds = secondsIn(Clock::now() - readingsBegan_);
  readings.busySeconds = processorSeconds() - busyBefore_;
  for (const auto& visit : visits_) visit->addTo(readings);
  return readings;
}

void Swarm::receive() {
  std::array<epoll_event, 64> events;
  // No more than one for each client, so that a flood cannot hold up the inputs.
  for (std::size_t served = 0; served <= visits_.size(); served += events.size()) {
    const auto ready =
        static_cast<std::size_t>(std::max(epoll_wait(venue_.epoll.get(), events.data(), events.size(), 0), 0));
    venue_.now = Clock::now();
    for (const epoll_event& event : std::span(events).first(ready))
      static_cast<Visit*>(event.data.ptr)->serve((event.events & (EPOLLRDHUP | EPOLLERR | EPOLLHUP)) != 0);
    if (ready < events.size()) return;
  }
}

void Swarm::act() {
  const Time now = Clock::now();
  // After a stall each client acts once, and not once for each input that it missed.
  nextSlot_ = std::max(nextSlot_, now - slotLength_ * static_cast<std::int64_t>(actingSlots - 1));
  for (; nextSlot_ <= now; nextSlot_ += slotLength_) {
    venue_.now = Clock::now();
    slot_ = (slot_ + slotStride) % actingSlots;
    for (std::size_t index = slot_; index < visits_.size(); index += actingSlots) visits_[index]->act();
  }
}

}  // namespace gamekeeper
