// The parts of a running server that its HTTP routes reach, and the replies that they share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/net/http.hpp"
#include "server/recording/recordings.hpp"
#include "server/rooms/reception.hpp"

namespace gamekeeper {

struct Site {
  Loop& loop;
  const Catalogue& catalogue;
  Keys& keys;
  Rooms& rooms;
  const Reception& reception;
  Recordings& recordings;
  /// Null on a single server.
  Cluster* cluster = nullptr;
  /// Where clients reach this node.
  std::string url;

  NodeReport report() const;
  /// Those of the whole cluster.
  void listRooms(bool forAdmin, Respond respond) const;
  void listNodes(Cluster::Then<std::vector<Peer>> then) const;
};

HttpResponse jsonResponse(const Facts& facts, unsigned status = 200);
/// `{"key": [rows]}`, where each row is JSON already, with any other members.
HttpResponse listResponse(Key key, const std::vector<std::string>& rows, Facts others = {});
/// With the status that suits its code.
HttpResponse errorResponse(const Error& error);

}  // namespace gamekeeper
