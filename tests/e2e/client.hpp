// A client of the real server, over a real socket.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "tests/harness/mirror.hpp"
#include "tests/harness/process.hpp"
#include "tests/harness/wire.hpp"

namespace gamekeeper::testing {

/// `gamekeeper serve` on a free port. When it goes it is stopped, and must exit 0, which a sanitizer's report prevents.
class Server {
 public:
  /// Serves these game files by name, or with none the bundled games.
  explicit Server(const std::map<std::string, Json>& games = {}, const Words& flags = {"--threads", "2"});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  std::uint16_t port() const { return port_; }
  Process& process() { return process_; }
  const Folder& folder() const { return folder_; }
  Json rooms() const { return Json::parse(httpGet(port_, "/api/rooms").body).at("rooms"); }
  /// Polls the room list until it passes the test, or throws.
  Json awaitRooms(const std::function<bool(const Json&)>& test) const;

 private:
  Folder folder_;
  Process process_;
  std::uint16_t port_;
};

/// Whatever waits throws if the connection closes first, or after a time that only a hang would reach.
class Client : public Mirror {
 public:
  explicit Client(const Server& server, int receiveBufferBytes = 0, const std::string& headers = {});

  void sendBytes(std::string_view bytes) { sendAll(socket_.get(), bytes); }
  void sendText(std::string_view text) { sendBytes(clientFrame(Opcode::text, text)); }
  void send(const Json& message) { sendText(message.dump()); }
  /// Sends it with a new id, and gives the reply.
  Json request(Json message);
  /// The `code` of the reply, or its `type` if it is no error.
  std::string outcomeOf(Json message);
  /// Sends a join, create, watch or resume, and waits for the snapshot.
  Client& enter(Json message);
  /// What resumes this client's seat after the last event that it has.
  Json resumption() const;

  /// The next whole message, or nothing once the connection has closed.
  std::optional<Json> next();
  Json nextOf(const std::string& type);
  void until(const std::function<bool()>& test);
  void untilPhase(const std::string& phase);
  /// Reads all that the room sent up to a tick after now.
  void catchUp();
  /// Takes this many bytes off the socket as fast as they come, to be parsed later.
  void gulp(std::size_t bytes);
  /// Reads to the end, and gives the close's code and reason, such as "1009 too_large: ...".
  std::string closing();

  /// Vanishes with a TCP reset.
  void reset();
  void reconnect();

  /// Every byte of every message.
  std::string transcript;

 private:
  void showLife();

  std::uint16_t port_;
  Descriptor socket_;
  std::string unread_;
  std::string closing_;
  int requests_ = 0;
  std::chrono::steady_clock::time_point deadline_;
  std::chrono::steady_clock::time_point nextPong_;
};

}  // namespace gamekeeper::testing
