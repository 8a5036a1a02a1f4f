#include "tests/bench/workloads/floor.hpp"

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <array>
#include <thread>

#include "server/machine.hpp"
#include "tests/harness/ports.hpp"

namespace gamekeeper::testing {
namespace {

class FloorClient final : public Visitor {
 public:
  FloorClient(Endpoint server, bool inputs) : server_(std::move(server)), inputs_(inputs) {}

  void begin(Visit& visit) override { visit.dial(server_); }
  void opened(Visit& visit) override { visit.noteSeated(); }
  void read(Visit& visit, std::string_view message) override { visit.noteFrame(message.size()); }
  void act(Visit& visit) override {
    if (inputs_ && visit.seated()) visit.send(R"({"type":"input","seq":100,"throttle":1,"brake":0,"steer":0.125})");
  }
  void leave(Visit& visit) override { visit.hangUp(); }

 private:
  Endpoint server_;
  bool inputs_;
};

}  // namespace

Contender startFloor(const Rig& rig, std::size_t frameBytes, bool inputs) {
  Contender server{.name = inputs ? "floor" : "send only", .warmUp = std::chrono::milliseconds(500)};
  Words command = rig.onServerCore();
  command.insert(command.end(), {std::filesystem::read_symlink("/proc/self/exe"), "--serve-floor",
                                 std::to_string(frameBytes), inputs ? "1" : "0"});
  server.process = std::make_unique<Process>(command);
  server.port = awaitPort(*server.process);
  server.casting = [inputs, endpoint = loopbackAt(server.port)](std::size_t /*number*/) {
    return std::make_unique<FloorClient>(endpoint, inputs);
  };
  return server;
}

void serveFloor(std::size_t frameBytes, bool inputs) {
  raiseDescriptorLimit();
  std::uint16_t port = 0;
  const Descriptor listener = listenOnLoopback(port);
  const int on = 1;
  setsockopt(listener.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  fmt::print("ws://127.0.0.1:{}/ws\n", port);
  std::fflush(stdout);

  constexpr std::string_view handshake = "HTTP/1.1 101 Switching Protocols\r\n\r\n";
  std::string frame{'\x81', '\x7e', static_cast<char>(frameBytes >> 8), static_cast<char>(frameBytes)};
  frame.append(frameBytes, 'x');
  std::vector<Descriptor> clients;
  std::array<char, 4096> input;
  for (Time tick = Clock::now();; tick += std::chrono::milliseconds(50)) {
    std::this_thread::sleep_until(tick);
    for (int client = 0; (client = accept4(listener.get(), nullptr, nullptr, SOCK_NONBLOCK)) >= 0;) {
      clients.emplace_back(client);
      send(client, handshake.data(), handshake.size(), MSG_NOSIGNAL);
    }
    for (const Descriptor& client : clients) {
      if (inputs) recv(client.get(), input.data(), input.size(), 0);
      send(client.get(), frame.data(), frame.size(), MSG_NOSIGNAL);
    }
  }
}

}  // namespace gamekeeper::testing
