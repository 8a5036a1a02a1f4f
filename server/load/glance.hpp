// Follows a client's own entity by searching each message's text, since parsing it would cost more than making it did.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/load/pilot.hpp"

namespace gamekeeper {

inline bool hasMoreParts(std::string_view message) { return message.ends_with(R"("more":true})"); }
/// Of a snapshot or a tick, or 0.
std::uint64_t tickIn(std::string_view message);
std::optional<std::uint64_t> ackIn(std::string_view tick);

class Glance {
 public:
  static constexpr std::size_t mostGatheredBytes = 16 << 20;

  explicit Glance(bool compact = false) : compact_(compact) {}

  /// Takes a snapshot or a tick, or a part of one. Returns whether the entity moved.
  bool read(std::string_view message);
  const CarView& view() const { return view_; }

 private:
  void findEntity(std::string_view message);
  void readPatch(std::string_view message);
  void readSteps(std::string_view message);

  bool compact_;
  std::string parts_;
  std::int64_t entity_ = 0;
  /// `"7":{`, with which its changes start.
  std::string key_;
  CarView view_;
};

}  // namespace gamekeeper
