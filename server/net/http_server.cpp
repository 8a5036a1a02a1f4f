#include "server/net/http_server.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include <optional>
#include <utility>

#include "server/log.hpp"
#include "server/net/connection.hpp"
#include "server/net/upgrade.hpp"

namespace gamekeeper {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using boost::system::error_code;

/// One socket's requests, until it closes or becomes a WebSocket.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Loop& loop, tcp::socket socket, const HttpServer::Handlers& handlers, AddressLimit& addresses)
      : socket_(std::move(socket)),
        handlers_(handlers),
        addresses_(addresses),
        deadline_(loop, [this] { socket_ = tcp::socket(socket_.get_executor()); }) {}

  void read() {
    parser_.emplace();
    parser_->header_limit(largestHttpHeadBytes);
    parser_->body_limit(largestHttpBodyBytes);
    deadline_.set(Clock::now() + httpTimeout);
    http::async_read(socket_, buffer_, *parser_,
                     [self = shared_from_this()](error_code error, std::size_t /*bytes*/) { self->answer(error); });
  }

 private:
  void answer(error_code error) {
    if (error) {
      const bool isHttpError = error.category() == http::make_error_code(http::error::bad_method).category();
      if (isHttpError && error != http::error::end_of_stream) refuse(error);
      return;
    }
    const auto& request = parser_->get();
    const std::string_view target = request.target();
    const std::string_view path = target.substr(0, target.find('?'));
    if (path == webSocketPath && beast::websocket::is_upgrade(request)) {
      upgrade();
      return;
    }
    const bool isHead = request.method() == http::verb::head;
    write(handlers_.respond({isHead ? "GET" : std::string_view(request.method_string()), path}), request.keep_alive(),
          isHead);
  }

  void refuse(error_code error) {
    unsigned status = 400;
    if (error == http::error::header_limit) status = 431;
    if (error == http::error::body_limit) status = 413;
    write({status, "Bad HTTP request: " + error.message() + "\n", "text/plain"}, false, false);
  }

  void upgrade() {
    error_code error;
    auto pass = addresses_.admit(socket_.remote_endpoint(error).address().to_string());
    Descriptor descriptor(socket_.release(error));
    if (error) return;
    Socket socket(std::move(descriptor), std::string(static_cast<const char*>(buffer_.data().data()), buffer_.size()));
    auto connection = std::make_unique<Connection>(std::move(socket), Upgrade{parser_->get()}, Clock::now());
    if (pass) {
      connection->hold(std::move(*pass));
    } else {
      connection->close(CloseCode::policyViolation, "too_many_connections: this address has as many as it may");
    }
    handlers_.connected(std::move(connection));
  }

  void write(HttpResponse response, bool keepAlive, bool isHead) {
    response_ = {};
    response_.result(response.status);
    response_.set(http::field::server, "Gamekeeper");
    response_.set(http::field::content_type, response.contentType);
    response_.set(http::field::cache_control, "no-store");
    response_.set("X-Content-Type-Options", "nosniff");
    // Nothing rests on cookies, so a page of any origin may read.
    response_.set(http::field::access_control_allow_origin, "*");
    response_.set(http::field::access_control_allow_headers, "*");
    response_.set(http::field::allow, "GET, HEAD, OPTIONS");
    response_.keep_alive(keepAlive);
    response_.content_length(response.body.size());
    if (!isHead) response_.body() = std::move(response.body);
    deadline_.set(Clock::now() + httpTimeout);
    http::async_write(socket_, response_, [self = shared_from_this()](error_code error, std::size_t /*bytes*/) {
      if (!error && self->response_.keep_alive()) self->read();
    });
  }

  tcp::socket socket_;
  const HttpServer::Handlers& handlers_;
  AddressLimit& addresses_;
  Timer deadline_;
  beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
};

std::string addressOf(const tcp::endpoint& endpoint) {
  const std::string host = endpoint.address().to_string();
  return fmt::format("{}:{}", endpoint.address().is_v6() ? "[" + host + "]" : host, endpoint.port());
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(Loop& loop, Handlers handlers)
      : loop_(loop), handlers_(std::move(handlers)), acceptor_(loop.context()), retry_(loop, [this] { accept(); }) {}

  Result<std::string> listen(const std::string& host, std::uint16_t port, unsigned mostPerAddress) {
    addresses_ = AddressLimit(mostPerAddress);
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

 private:
  void accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (error == asio::error::operation_aborted) return;
      if (!error) {
        failing_ = false;
        std::make_shared<Exchange>(loop_, std::move(socket), handlers_, addresses_)->read();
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
  AddressLimit addresses_{0};
  tcp::acceptor acceptor_;
  Timer retry_;
  bool failing_ = false;
};

HttpServer::HttpServer(Loop& loop, Handlers handlers)
    : listener_(std::make_unique<Listener>(loop, std::move(handlers))) {}
HttpServer::~HttpServer() = default;

Result<std::string> HttpServer::listen(const std::string& host, std::uint16_t port, unsigned mostPerAddress) {
  return listener_->listen(host, port, mostPerAddress);
}

}  // namespace gamekeeper
