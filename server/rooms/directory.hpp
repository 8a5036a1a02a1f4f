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

struct Listing {
  std::string code;
  HostedGamePtr game;
  bool isPublic = false;
  Fence fence;
  /// The address that opened it, if a client did on this server.
  std::string opener;
  std::size_t shard = 0;
  /// Counts rooms in the order that they opened.
  std::uint64_t serial = 0;
  RoomStatus status;
  /// Arrivals on their way. Counting them is what makes simultaneous quick matches share rooms.
  std::vector<Claim> claims;

  /// If it also has a free seat.
  bool takesQuickMatches() const;
  /// Its row in a list of rooms, as JSON.
  std::string row(bool forAdmin) const;
};

/// Over all rooms.
struct Census {
  std::int64_t players = 0;
  std::int64_t connected = 0;
  std::int64_t spectators = 0;
};

/// The front desk's thread owns it.
class Directory {
 public:
  explicit Directory(std::size_t shards) : loads_(shards) {}

  const Listing* find(const std::string& code) const;
  /// The oldest public room with a free seat, preferring those whose round has not begun.
  const Listing* quickMatch(const HostedGamePtr& game, std::optional<Team> team) const;
  /// The shards, the least loaded first.
  std::vector<std::size_t> shardsByLoad() const;
  /// Gives it its serial. Its code is not listed yet.
  const Listing& add(Listing listing);
  void claim(const std::string& code, Claim claim);
  void update(const std::string& code, RoomStatus status, std::optional<Claim> settled);
  void close(const std::string& code);

  std::size_t roomsOpenedBy(const std::string& address) const;
  const Census& census() const { return census_; }
  const std::map<std::string, Listing>& rooms() const { return rooms_; }

 private:
  /// The game, whether the round has begun, and the serial.
  using Rank = std::tuple<std::uintptr_t, bool, std::uint64_t>;

  static Rank rankOf(const Listing& listing);
  /// Adds a listing to the counts and the vacancies, or with -1 takes it out.
  void tally(const Listing& listing, std::int64_t sign);
  void change(const std::string& code, auto edit);

  std::map<std::string, Listing> rooms_;
  std::map<Rank, const Listing*> vacancies_;
  /// For each shard, its rooms and their clients.
  std::vector<std::int64_t> loads_;
  std::map<std::string, std::size_t> roomsByOpener_;
  Census census_;
  std::uint64_t opened_ = 0;
};

}  // namespace gamekeeper
