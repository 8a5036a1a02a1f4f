#include "server/cli/serve.hpp"

#include <csignal>
#include <cstdio>

#include "server/machine.hpp"
#include "server/net/http_server.hpp"
#include "server/rooms/reception.hpp"
#include "server/web/routes.hpp"

namespace gamekeeper {
namespace {

void printAddress(const std::string& address, const Catalogue& catalogue) {
  std::string names;
  for (const HostedGamePtr& hosted : catalogue.games()) names += (names.empty() ? "" : ", ") + hosted->game->name;
  fmt::print("Gamekeeper is serving on http://{}\n  WebSocket: ws://{}{}\n  Games:     {}\n", address, address,
             webSocketPath, names);
  std::fflush(stdout);
}

}  // namespace

Result<> serve(const ServeOptions& options) {
  configureLog(options.logLevel, options.logFormat);
  // Whoever was reading the log may go away.
  std::signal(SIGPIPE, SIG_IGN);
  const auto catalogue = Catalogue::load(options.paths);
  if (!catalogue) return std::unexpected(catalogue.error());
  const unsigned shards = options.threads != 0 ? options.threads : usableCores();
  const std::int64_t descriptors = raiseDescriptorLimit();

  Loop loop;
  Reception reception(loop, *catalogue, shards);
  HttpServer http(loop,
                  {.respond = [&](const HttpRequest& request) { return respond(request, *catalogue, reception); },
                   .connected = [&](std::unique_ptr<Connection> client) { reception.receive(std::move(client)); }});
  loop.onStopSignal([&] {
    log(LogLevel::info, "stopping", {{"rooms", std::ssize(reception.directory().rooms())}});
    http.stopListening();
    reception.stop([&] { loop.stop(); });
  });
  const auto address = http.listen(options.host, options.port);
  if (!address) return std::unexpected(address.error());

  log(LogLevel::info, "listening",
      {{"address", *address},
       {"games", std::ssize(catalogue->games())},
       {"shards", shards},
       {"descriptors", descriptors}});
  printAddress(*address, *catalogue);
  loop.run();
  log(LogLevel::info, "stopped");
  return {};
}

}  // namespace gamekeeper
