// The routes under /api/admin/.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/net/worker.hpp"
#include "server/web/site.hpp"

namespace gamekeeper {

inline constexpr std::string_view adminPrefix = "/api/admin/";
inline constexpr std::size_t mostResultsInPage = 1000;
/// How long a room that an admin made waits for its first player.
inline constexpr double adminRoomWaitsSeconds = 300;

/// It runs on the site's loop, and checks no token. Its routes for rooms are in room_routes.cpp.
class AdminApi {
 public:
  /// The site outlives it.
  explicit AdminApi(const Site& site);

  /// One that another node passed on is about this node alone.
  void answer(HttpRequest request, Respond respond, bool passedOn = false);

 private:
  struct Call {
    HttpRequest request;
    Respond respond;
    bool passedOn = false;
    /// The parts of the path that stood for a `*`.
    std::vector<std::string> names;
    void (AdminApi::*answer)(Call) = nullptr;
    Time began = Clock::now();

    void refuse(const Error& error) { respond(errorResponse(error)); }
  };

  void listRooms(Call call);
  void createRoom(Call call);
  void createHere(Call call, NewRoom wanted);
  void inspectRoom(Call call);
  void closeRoom(Call call);
  void kickPlayer(Call call);
  void directRoom(Call call);
  /// Null if the room is not on this node, and then the call is taken care of.
  const Listing* findRoom(Call& call);
  /// Answers it again shortly, for a room that is between nodes.
  void postpone(Call call);
  /// `work` runs on the room's shard, and gives the reply's body.
  void inRoom(Call call, std::function<Result<std::string>(Room&)> work);
  void passOn(Call call, const std::string& node) const;

  void listResults(Call call);
  void forgetResults(Call call);
  /// `work` runs on the scribe's thread.
  void inStore(Call call, std::function<HttpResponse(Store&)> work);

  void listRecordings(Call call);
  void listOwnRecordings(Respond respond);
  /// Gives the rows of every node's, each with the node's `url`.
  void gatherRecordings(Cluster::Then<std::string> then);
  void readRecording(Call call);

  void listNodes(Call call);
  void drainNode(Call call);

  const Site& site_;
  std::vector<Call> postponed_;
  Timer retry_;
  /// Reads recordings, which may be large.
  Worker disk_;
};

}  // namespace gamekeeper
