// Decides whether a client may have the room that it asks for, and sends it there.
#pragma once

#include <string_view>
#include <vector>

#include "server/access/keys.hpp"
#include "server/cluster/cluster.hpp"
#include "server/rooms/rooms.hpp"

namespace gamekeeper {

/// It runs on its loop's thread. A client that gets no room goes back by way of `Rooms::takeBack`.
class Usher {
 public:
  /// All outlive it. `cluster` may be null.
  Usher(Loop& loop, const Catalogue& catalogue, Keys& keys, Rooms& rooms, Cluster* cluster);

  /// Reads a request for a room, and checks its credentials.
  Result<Arrival> vet(const Connection& connection, RequestType type, std::string_view text);
  /// For one that has its connection.
  void route(Arrival arrival);

 private:
  Result<> checkCredentials(const std::string& address, const Destination& destination, Entry& entry);
  void placeHere(Arrival arrival);
  void placeInCluster(Arrival arrival);
  void reserve(Arrival arrival);
  void follow(Arrival arrival, Result<Placement> placement);
  void open(Arrival arrival, std::string code);
  void enter(Arrival arrival, const Listing& listing);
  void postpone(Arrival arrival);
  void turnedAway(Arrival arrival, Error error);
  void refuse(Arrival arrival, Error error);

  const Catalogue& catalogue_;
  Keys& keys_;
  Rooms& rooms_;
  Cluster* cluster_;
  /// Those whose room is between nodes.
  std::vector<Arrival> postponed_;
  Timer retry_;
};

}  // namespace gamekeeper
