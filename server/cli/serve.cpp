#include "server/cli/serve.hpp"

#include <csignal>
#include <cstdio>
#include <thread>

#include "server/cluster/redis_store.hpp"
#include "server/game_shelf.hpp"
#include "server/machine.hpp"
#include "server/net/http_server.hpp"
#include "server/secrets.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/sqlite_store.hpp"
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

/// An error that stops the server from starting.
template <class T>
T orThrow(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return std::move(*result);
}

/// One that was not given is generated and kept, and in a cluster is the same on every node.
std::string settleToken(const std::string& given, const std::filesystem::path& file, Cluster* cluster) {
  if (!given.empty()) return given;
  const std::string own = orThrow(keptToken(file));
  return cluster == nullptr ? own : orThrow(keptToken(file, cluster->agreeOn(file.filename(), own)));
}

/// Everything that a running server is made of. The order of its members is the order in which they may be built.
class Server {
 public:
  Server(const ServeOptions& options, const Additions& additions, Catalogue catalogue)
      : options_(options),
        catalogue_(std::move(catalogue)),
        identities_(
            orThrow(Identities::make(options.jwtSecret, options.jwtPublicKey, options.jwtAudience, options.jwtIssuer))),
        redis_(options.redis.empty() ? std::nullopt : std::optional(orThrow(RedisAddress::from(options.redis)))),
        publicUrl_(options.publicUrl.empty() ? "" : orThrow(readNodeUrl(options.publicUrl))),
        lock_(orThrow(takeDataFolder(data_))),
        cluster_(redis_ ? std::make_unique<Cluster>(loop_, *redis_, node_) : nullptr),
        keys_{{}, identities_, Guesses(options.doors.mostPerAddress != 0)},
        recordings_(data_ / "recordings", std::uint64_t{options.recordingsMb} << 20),
        reviver_(additions),
        rooms_(loop_,
               {node_, options.threads != 0 ? options.threads : usableCores(), options.mostRooms,
                options.doors.mostPerAddress, !options.noIoUring},
               redis_ ? makeRedisStore(*redis_, node_) : makeSqliteStore(data_ / "gamekeeper.db", node_), reviver_,
               recordings_),
        usher_(loop_, catalogue_, keys_, rooms_, cluster_.get()),
        reception_(loop_, usher_),
        site_{loop_, catalogue_, keys_, rooms_, reception_, recordings_, cluster_.get(), {}},
        admin_(site_),
        http_(loop_, {[this](HttpRequest request, Respond respond) {
                        routeHttp(site_, admin_, std::move(request), std::move(respond));
                      },
                      [this](std::unique_ptr<Connection> client) { reception_.receive(std::move(client)); }}),
        deadline_(loop_, [this] { loop_.stop(); }) {
    rooms_.hooks.returned = [this](std::unique_ptr<Connection> client) { reception_.receive(std::move(client)); };
    reviver_.share(catalogue_);
    loop_.onStopSignal([this] { stop(); });
  }

  /// Clients that connect meanwhile wait in the kernel, and so find their rooms restored.
  void start() {
    const std::string address = orThrow(http_.listen(options_.host, options_.port, options_.doors));
    site_.url = publicUrl_.empty() ? "http://" + address : publicUrl_;
    if (cluster_ && publicUrl_.empty() && (address.starts_with("0.0.0.0:") || address.starts_with("[::]:")))
      throw std::runtime_error("--redis needs --public-url, since other nodes must know where clients reach this one");
    keys_.tokens.admin = settleToken(options_.adminToken, data_ / adminTokenFile, cluster_.get());
    keys_.tokens.read = settleToken(options_.readToken, data_ / readTokenFile, cluster_.get());
    if (cluster_) joinCluster();
    const std::size_t restored = rooms_.start();
    log(LogLevel::info, "listening",
        {{"address", address},
         {"node", node_},
         {"games", std::ssize(catalogue_.games())},
         {"shards", static_cast<std::int64_t>(rooms_.shards())},
         {"sockets", rooms_.usesIoUring() ? "io_uring" : "one call each"},
         {"connections", http_.mostConnections()},
         {"restored", static_cast<std::int64_t>(restored)}});
    printAddress(address, catalogue_);
  }

  /// For the watcher's thread.
  void takeUp(Catalogue newer, std::vector<HostedGamePtr> loaded) {
    reviver_.share(newer);
    loop_.post([this, newer = std::move(newer), loaded = std::move(loaded)] {
      catalogue_ = newer;
      for (const HostedGamePtr& hosted : loaded) {
        if (options_.dev) rooms_.replaceScripts(hosted);
        log(LogLevel::info, "game loaded", {{"game", hosted->game->name}});
      }
    });
  }

  Result<> run() {
    loop_.run();
    const Result<> stored = rooms_.finish();
    if (cluster_) cluster_->leave();
    log(LogLevel::info, "stopped");
    return stored;
  }

 private:
  void joinCluster() {
    rooms_.hooks.changed = [this](const Listing& listing, const std::string& ticket) {
      cluster_->publish(listing, ticket);
    };
    cluster_->hooks.report = [this] { return site_.report(); };
    cluster_->hooks.republish = [this] {
      for (const auto& [code, listing] : rooms_.directory().rooms()) cluster_->publish(listing, {});
    };
    cluster_->hooks.respond = [this](HttpRequest request, Respond respond) {
      admin_.answer(std::move(request), std::move(respond), true);
    };
    cluster_->start(site_.url);
  }

  void stop() {
    if (reception_.stopping()) return;
    log(LogLevel::info, "stopping", {{"rooms", std::ssize(rooms_.directory().rooms())}});
    // It listens to the end, so that /readyz can say so, and new clients must not put the end off.
    deadline_.set(Clock::now() + lingerFor + std::chrono::milliseconds(500));
    rooms_.handOver(cluster_ ? cluster_->refuge() : "");
    reception_.stop([this] { loop_.stop(); });
  }

  const ServeOptions& options_;
  const std::filesystem::path data_ = options_.data;
  /// New at each start, so that a restarted server is never taken for the one that crashed.
  const std::string node_ = randomLetters(8);
  Catalogue catalogue_;
  Identities identities_;
  std::optional<RedisAddress> redis_;
  std::string publicUrl_;
  Descriptor lock_;
  Loop loop_;
  std::unique_ptr<Cluster> cluster_;
  Keys keys_;
  Recordings recordings_;
  Reviver reviver_;
  Rooms rooms_;
  Usher usher_;
  Reception reception_;
  Site site_;
  AdminApi admin_;
  HttpServer http_;
  Timer deadline_;
};

}  // namespace

Result<> serve(const ServeOptions& options, const Additions& additions) {
  configureLog(options.logLevel, options.logFormat);
  // Whoever was reading the log may go away, and a file may reach the size that it is allowed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  GameShelf shelf(options.paths, additions);
  if (const auto problems = shelf.refresh().problems; !problems.empty()) return std::unexpected(problems.front());
  raiseDescriptorLimit();

  Server server(options, additions, shelf.catalogue());
  server.start();
  const auto takeUp = [&](const GameShelf::Changes& changes) { server.takeUp(shelf.catalogue(), changes.loaded); };
  const std::jthread watcher = options.paths.empty() ? std::jthread() : std::jthread(watch, std::ref(shelf), takeUp);
  return server.run();
}

}  // namespace gamekeeper
