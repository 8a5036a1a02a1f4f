// Every room on the server: where it runs, how full it is, and which one a quick match should get.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "server/rooms/front_desk.hpp"

namespace gamekeeper {

inline constexpr std::size_t mostRooms = 20'000;

struct Listing {
  std::string code;
  HostedGamePtr game;
  bool isPublic = false;
  std::size_t shard = 0;
  /// Counts rooms in the order that they opened.
  std::uint64_t serial = 0;
  RoomStatus status;
  /// Arrivals on their way. Counting them is what makes simultaneous quick matches share rooms.
  std::vector<Claim> claims;
};

/// The front desk's thread owns it.
class Directory {
 public:
  explicit Directory(std::size_t shards) : loads_(shards) {}

  const Listing* find(const std::string& code) const;
  /// The oldest public room with a free seat, preferring those whose round has not begun.
  const Listing* quickMatch(const HostedGamePtr& game, std::optional<Team> team) const;
  /// Lists a new room on the least loaded shard.
  Result<const Listing*> open(HostedGamePtr game, const Entry& entry);
  void claim(const std::string& code, Claim claim);
  void update(const std::string& code, RoomStatus status, std::optional<Claim> settled);
  void close(const std::string& code);

  const std::map<std::string, Listing>& rooms() const { return rooms_; }

 private:
  /// The game, whether the round has begun, and the serial.
  using Rank = std::tuple<std::uintptr_t, bool, std::uint64_t>;

  static Rank rankOf(const Listing& listing);
  /// Changes a listing, and keeps the loads and the vacancies true.
  void change(const std::string& code, auto edit);

  std::map<std::string, Listing> rooms_;
  std::map<Rank, const Listing*> vacancies_;
  /// For each shard, its rooms and their clients.
  std::vector<std::int64_t> loads_;
  std::uint64_t opened_ = 0;
};

}  // namespace gamekeeper
