#include "server/net/http_server.hpp"

#include <utility>

#include "server/log.hpp"
#include "server/machine.hpp"
#include "server/net/exchange.hpp"

namespace gamekeeper {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

std::string addressOf(const tcp::endpoint& endpoint) {
  const std::string host = endpoint.address().to_string();
  return fmt::format("{}:{}", endpoint.address().is_v6() ? "[" + host + "]" : host, endpoint.port());
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(Loop& loop, Handlers handlers)
      : loop_(loop), handlers_(std::move(handlers)), acceptor_(loop.context()), retry_(loop, [this] { accept(); }) {}

  Result<std::string> listen(const std::string& host, std::uint16_t port, const Doors& doors) {
    auto doorkeeper = Doorkeeper::make(doors, descriptorLimit() - openDescriptors(), usableMemory());
    if (!doorkeeper) return std::unexpected(doorkeeper.error());
    doorkeeper_ = std::move(*doorkeeper);
    if (mostConnections() < doors.mostConnections) {
      log(LogLevel::warn, "there are too few descriptors for --max-connections; raise `ulimit -n`",
          {{"connections", mostConnections()}});
    }
    try {
      tcp::resolver resolver(loop_.context());
      const auto found = resolver.resolve(host, std::to_string(port), tcp::resolver::passive);
      acceptor_ = tcp::acceptor(loop_.context(), found.begin()->endpoint());
    } catch (const boost::system::system_error& failed) {
      if (failed.code() == asio::error::address_in_use) {
        return failure("port_in_use",
                       "port {} is already in use on {}; stop what is using it, or choose another with --port", port,
                       host);
      }
      return failure("cannot_listen", "cannot listen on {} port {}: {}; check --host and --port", host, port,
                     failed.code().message());
    }
    accept();
    return addressOf(acceptor_.local_endpoint());
  }

  unsigned mostConnections() const { return doorkeeper_.mostConnections(); }

 private:
  void accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (error == asio::error::operation_aborted) return;
      if (!error) {
        failing_ = false;
        startExchange(loop_, std::move(socket), doorkeeper_, handlers_);
        accept();
        return;
      }
      // Out of descriptors, an immediate retry would fail in the same way for ever.
      if (!std::exchange(failing_, true))
        log(LogLevel::warn, "cannot accept connections", {{"cause", error.message()}});
      retry_.set(Clock::now() + std::chrono::milliseconds(100));
    });
  }

  Loop& loop_;
  Handlers handlers_;
  Doorkeeper doorkeeper_;
  tcp::acceptor acceptor_;
  Timer retry_;
  bool failing_ = false;
};

HttpServer::HttpServer(Loop& loop, Handlers handlers)
    : listener_(std::make_unique<Listener>(loop, std::move(handlers))) {}
HttpServer::~HttpServer() = default;

Result<std::string> HttpServer::listen(const std::string& host, std::uint16_t port, const Doors& doors) {
  return listener_->listen(host, port, doors);
}

unsigned HttpServer::mostConnections() const { return listener_->mostConnections(); }

}  // namespace gamekeeper
