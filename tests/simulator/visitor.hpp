// One simulated client, which checks what it is told as it reads.
#pragma once

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>

#include "sim/rules/topics.hpp"
#include "tests/harness/mirror.hpp"
#include "tests/harness/wire.hpp"

namespace gamekeeper::testing {

inline void expect(bool holds, std::string_view broken) {
  if (!holds) throw std::runtime_error(std::string(broken));
}

/// What any client has been told, over all of a room's lives.
struct Hearsay {
  std::map<std::int64_t, Json> eventsByNumber;
  std::vector<std::string> savedResults;
  std::int64_t epoch = 0;
};

struct Visitor : Mirror {
  Descriptor socket;
  /// It reads nothing for this many more turns.
  int stalledFor = 0;

  bool connected() const { return socket.get() >= 0; }
  void hangUp() {
    socket = Descriptor();
    unread_.clear();
  }
  void send(const Json& message) const {
    if (connected()) sendAll(socket.get(), clientFrame(Opcode::text, message.dump()));
  }

  /// Returns whether a state or a patch came.
  bool read(Hearsay& hearsay) {
    const std::int64_t before = tick;
    bool open = connected();
    for (std::size_t had = SIZE_MAX; open && had != unread_.size();) {
      had = unread_.size();
      open = receiveSome(socket.get(), unread_, std::chrono::milliseconds(0));
    }
    std::string_view rest = unread_;
    while (const auto frame = takeFrame(rest)) {
      if (frame->opcode == Opcode::close) open = false;
      if (frame->opcode == Opcode::ping) sendAll(socket.get(), clientFrame(Opcode::pong, ""));
      if (frame->opcode != Opcode::text) continue;
      if (const auto message = take(frame->payload)) check(*message, hearsay);
    }
    unread_.erase(0, unread_.size() - rest.size());
    if (!open) hangUp();
    return tick > before;
  }

 private:
  void check(const Json& message, Hearsay& hearsay) {
    if (message.contains("missed")) lastPhase_.reset();
    if (message.at("type") == "welcome") {
      if (std::exchange(epoch_, message.at("epoch")) != epoch_) lastPhase_.reset();
      hearsay.epoch = std::max(hearsay.epoch, epoch_);
    }
    for (const Json& event : message.value("events", Json::array())) {
      expect(hearsay.eventsByNumber.emplace(event.at("n"), event).first->second == event,
             "an event number was used twice");
      const std::string topic = event.at("topic");
      if (topic == resultSavedTopic) hearsay.savedResults.push_back(event.at("result"));
      const auto phase = static_cast<std::size_t>(std::ranges::find(phaseTopics, topic) - phaseTopics.begin());
      if (phase == phaseTopics.size()) continue;
      expect(!lastPhase_ || phase == (*lastPhase_ + 1) % phaseTopics.size(), "an event was lost or repeated");
      lastPhase_ = phase;
    }
  }

  std::string unread_;
  std::int64_t epoch_ = 0;
  /// Phases go round in one order, so a gap in their events shows.
  std::optional<std::size_t> lastPhase_;
};

}  // namespace gamekeeper::testing
