#include "tests/e2e/client.hpp"

#include <gtest/gtest.h>
#include <sys/socket.h>

#include <stdexcept>
#include <thread>

namespace gamekeeper::testing {
namespace {

using std::chrono::steady_clock;
constexpr std::chrono::seconds longestTest{150};

std::map<std::string, std::string> filesOf(const std::map<std::string, Json>& games) {
  std::map<std::string, std::string> files;
  for (const auto& [name, game] : games) files[name + ".json"] = game.dump();
  return files;
}

Words serveCommand(Words flags, const std::optional<std::string>& folder) {
  flags.insert(flags.begin(), {"serve", "--port", "0"});
  if (folder) flags.push_back(*folder);
  return gamekeeperWith(flags);
}

}  // namespace

Server::Server(const std::map<std::string, Json>& games, const Words& flags)
    : folder_(filesOf(games)),
      process_(serveCommand(flags, games.empty() ? std::nullopt : std::optional(folder_ / ""))),
      port_(awaitPort(process_)) {}

Server::~Server() {
  if (process_.id() == 0) return;
  const Outcome outcome = process_.stop();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_FALSE(outcome.err.contains(R"("level":"error")")) << outcome.err;
}

Json Server::awaitRooms(const std::function<bool(const Json&)>& test) const {
  for (const auto deadline = steady_clock::now() + longestTest; steady_clock::now() < deadline;) {
    if (Json listed = rooms(); test(listed)) return listed;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  throw std::runtime_error("the room list stayed " + rooms().dump());
}

Client::Client(const Server& server, int receiveBufferBytes, const std::string& headers)
    : port_(server.port()),
      socket_(connectTo(port_, receiveBufferBytes)),
      deadline_(steady_clock::now() + longestTest) {
  shakeHands(socket_.get(), headers);
}

void Client::reset() {
  const linger atOnce{.l_onoff = 1, .l_linger = 0};
  setsockopt(socket_.get(), SOL_SOCKET, SO_LINGER, &atOnce, sizeof atOnce);
  socket_ = Descriptor();
}

void Client::reconnect() {
  socket_ = connectTo(port_);
  unread_.clear();
  closing_.clear();
  shakeHands(socket_.get());
}

std::optional<Json> Client::next() {
  while (closing_.empty()) {
    if (steady_clock::now() > deadline_) throw std::runtime_error("waited too long; the state is " + state.dump());
    showLife();
    std::string_view rest = unread_;
    const auto frame = takeFrame(rest);
    if (!frame) {
      if (!receiveSome(socket_.get(), unread_, std::chrono::seconds(1))) closing_ = "1006";
      continue;
    }
    const std::string payload(frame->payload);
    unread_.erase(0, unread_.size() - rest.size());
    if (frame->opcode == Opcode::pong) return Json{{"type", "pong frame"}, {"payload", payload}};
    if (frame->opcode == Opcode::close) {
      const int code = static_cast<unsigned char>(payload.at(0)) * 256 + static_cast<unsigned char>(payload.at(1));
      closing_ = std::to_string(code) + " " + payload.substr(2);
      socket_ = Descriptor();
    }
    if (frame->opcode != Opcode::text) continue;
    transcript += payload;
    if (auto message = take(payload)) return message;
  }
  return std::nullopt;
}

Json Client::nextOf(const std::string& type) {
  while (auto message = next()) {
    if (message->at("type") == type) return *message;
  }
  throw std::runtime_error("closed while waiting for " + type + ": " + closing_);
}

void Client::until(const std::function<bool()>& test) {
  while (!test()) {
    if (!next()) throw std::runtime_error("closed: " + closing_);
  }
}

void Client::untilPhase(const std::string& phase) {
  until([&] { return state.contains("phase") && state["phase"] == phase; });
}

Json Client::request(Json message) {
  message["id"] = ++requests_;
  send(message);
  while (auto reply = next()) {
    if (reply->value("id", Json()) == requests_) return *reply;
  }
  throw std::runtime_error("closed while waiting for the reply to " + message.dump() + ": " + closing_);
}

std::string Client::outcomeOf(Json message) {
  const Json reply = request(std::move(message));
  return reply.value("code", reply.at("type").get<std::string>());
}

Client& Client::enter(Json message) {
  const Json reply = request(std::move(message));
  if (reply.at("type") != "welcome") throw std::runtime_error("not welcome: " + reply.dump());
  nextOf("snapshot");
  return *this;
}

Json Client::resumption() const {
  return {{"type", "resume"},
          {"token", welcome.at("token")},
          {"epoch", welcome.at("epoch")},
          {"after", events.empty() ? Json(0) : events.back().at("n")}};
}

void Client::catchUp() {
  // A request is answered before its tick is written, and the events after a snapshot come a tick later.
  request({{"type", "ping"}});
  request({{"type", "ping"}});
  request({{"type", "ping"}});
}

void Client::gulp(std::size_t bytes) {
  while (unread_.size() < bytes && receiveSome(socket_.get(), unread_, std::chrono::seconds(1))) showLife();
}

/// Unasked, since under a sanitizer a ping can wait behind megabytes that are still to be parsed.
void Client::showLife() {
  if (steady_clock::now() < nextPong_) return;
  sendBytes(clientFrame(Opcode::pong, ""));
  nextPong_ = steady_clock::now() + std::chrono::seconds(2);
}

std::string Client::closing() {
  while (next()) {
  }
  return closing_;
}

}  // namespace gamekeeper::testing
