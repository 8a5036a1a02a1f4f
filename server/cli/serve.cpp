#include "server/cli/serve.hpp"

#include <csignal>
#include <cstdio>
#include <thread>

#include "server/game_shelf.hpp"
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

/// On a thread of its own, since loading a game can take a second.
void watch(const std::stop_token& stop, GameShelf& shelf,
           const std::function<void(const GameShelf::Changes&)>& takeUp) {
  constexpr std::chrono::milliseconds lookEvery{250};
  for (std::this_thread::sleep_for(lookEvery); !stop.stop_requested(); std::this_thread::sleep_for(lookEvery)) {
    try {
      const GameShelf::Changes changes = shelf.refresh();
      if (!changes.loaded.empty() || !changes.removed.empty()) takeUp(changes);
      for (const std::string& name : changes.removed) log(LogLevel::info, "game removed", {{"game", name}});
      for (const Error& problem : changes.problems)
        log(LogLevel::warn, "a game has an error, so its last good version stays", {{"cause", problem.message}});
    } catch (const std::exception& failed) {
      log(LogLevel::error, "cannot reload games", {{"cause", failed.what()}});
    }
  }
}

}  // namespace

Result<> serve(const ServeOptions& options, const Additions& additions) {
  configureLog(options.logLevel, options.logFormat);
  // Whoever was reading the log may go away.
  std::signal(SIGPIPE, SIG_IGN);
  GameShelf shelf(options.paths, additions);
  if (const auto problems = shelf.refresh().problems; !problems.empty()) return std::unexpected(problems.front());
  Catalogue catalogue = shelf.catalogue();
  const unsigned shards = options.threads != 0 ? options.threads : usableCores();
  const std::int64_t descriptors = raiseDescriptorLimit();

  Loop loop;
  Reception reception(loop, catalogue, shards);
  HttpServer http(
      loop,
      {.respond = [&](const HttpRequest& request, Respond reply) { reply(respond(request, catalogue, reception)); },
       .connected = [&](std::unique_ptr<Connection> client) { reception.receive(std::move(client)); }});
  // It listens to the end, so that /readyz can say so, and new clients must not put the end off.
  Timer deadline(loop, [&] { loop.stop(); });
  loop.onStopSignal([&] {
    log(LogLevel::info, "stopping", {{"rooms", std::ssize(reception.directory().rooms())}});
    if (!reception.stopping()) deadline.set(Clock::now() + lingerFor + std::chrono::seconds(1));
    reception.stop([&] { loop.stop(); });
  });
  const auto address = http.listen(options.host, options.port, options.doors);
  if (!address) return std::unexpected(address.error());

  log(LogLevel::info, "listening",
      {{"address", *address},
       {"games", std::ssize(catalogue.games())},
       {"shards", shards},
       {"descriptors", descriptors}});
  printAddress(*address, catalogue);
  const auto takeUp = [&](const GameShelf::Changes& changes) {
    loop.post([&, newer = shelf.catalogue(), loaded = changes.loaded] {
      catalogue = newer;
      for (const HostedGamePtr& hosted : loaded) {
        if (options.dev) reception.replaceScripts(hosted);
        log(LogLevel::info, "game loaded", {{"game", hosted->game->name}});
      }
    });
  };
  const std::jthread watcher = options.paths.empty() ? std::jthread() : std::jthread(watch, std::ref(shelf), takeUp);
  loop.run();
  log(LogLevel::info, "stopped");
  return {};
}

}  // namespace gamekeeper
