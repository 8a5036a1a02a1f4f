#include "tests/bench/workloads/colyseus.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "sim/core/random.hpp"

namespace gamekeeper::testing {
namespace {

/// The low five bits of a message's first byte, from `Protocol` in @colyseus/shared-types.
enum class ColyseusCode : std::uint8_t {
  joinRoom = 10,
  error = 11,
  leaveRoom = 12,
  state = 14,
  patch = 15,
  input = 19
};

/// It reserves a seat over HTTP and takes it up over a WebSocket, as the SDK's `joinOrCreate` does.
class ColyseusPlayer final : public Visitor {
 public:
  ColyseusPlayer(Endpoint server, std::size_t number) : server_(std::move(server)), random_(number) {}

  void begin(Visit& /*visit*/) override {
    reservation_.clear();
    http_.emplace(server_);
    http_->write(
        "POST /matchmake/joinOrCreate/race HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
        "Content-Length: 2\r\n\r\n{}");
  }

  void opened(Visit& /*visit*/) override {}

  void read(Visit& visit, std::string_view message) override {
    switch (static_cast<ColyseusCode>(message.at(0) & 0x1f)) {
      case ColyseusCode::patch: visit.noteFrame(message.size()); break;
      case ColyseusCode::joinRoom: say(visit, ColyseusCode::joinRoom); break;
      case ColyseusCode::state: visit.noteSeated(); break;
      case ColyseusCode::error: throw Mishap{"refused", std::string(message)};
      default: break;
    }
  }

  void act(Visit& visit) override {
    if (http_) awaitReservation(visit);
    if (!visit.seated()) return;
    // The SDK sends only the fields that changed, each as its index and a little-endian float: throttle and steer.
    say(visit, ColyseusCode::input, field(0, random_.between(0.5, 1)) + field(2, random_.between(-1, 1)));
  }

  void leave(Visit& visit) override { say(visit, ColyseusCode::leaveRoom); }

 private:
  static void say(Visit& visit, ColyseusCode code, const std::string& body = {}) {
    visit.send(static_cast<char>(code) + body, Link::Opcode::binary);
  }

  static std::string field(int index, double value) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<float>(value));
    return {static_cast<char>(0x80 | index), bytes[0], bytes[1], bytes[2], bytes[3]};
  }

  void awaitReservation(Visit& visit) {
    std::array<char, 2048> buffer;
    http_->flush();
    reservation_ += http_->read(buffer);
    if (!reservation_.ends_with('}')) return;
    http_.reset();
    const auto seat = nlohmann::json::parse(reservation_.substr(reservation_.find("\r\n\r\n")));
    if (!seat.contains("sessionId")) throw Mishap{"no_reservation", seat.dump()};
    Endpoint room = server_;
    room.target = fmt::format("/{}/{}?sessionId={}", seat.value("processId", ""), seat.value("roomId", ""),
                              seat.value("sessionId", ""));
    visit.dial(std::move(room));
  }

  Endpoint server_;
  Random random_;
  std::optional<Stream> http_;
  std::string reservation_;
};

}  // namespace

Contender startColyseus(const Rig& rig) {
  // It gets longer to warm up, for its compiler.
  Contender server{.name = "Colyseus", .joinsPerSecond = 500, .warmUp = std::chrono::seconds(4)};
  Words command = rig.onServerCore();
  command.insert(command.begin(), "NODE_ENV=production");
  command.insert(command.end(), {"node", GAMEKEEPER_ROOT "/tests/bench/colyseus/server.js"});
  server.process = std::make_unique<Process>(command);
  server.port = awaitPort(*server.process);
  server.casting = [endpoint = loopbackAt(server.port)](std::size_t number) {
    return std::make_unique<ColyseusPlayer>(endpoint, number);
  };
  return server;
}

}  // namespace gamekeeper::testing
