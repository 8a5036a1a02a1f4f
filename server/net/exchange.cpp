#include "server/net/exchange.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <boost/url/parse.hpp>

#include <mutex>
#include <optional>
#include <utility>

#include "server/log.hpp"
#include "server/metrics/metrics.hpp"
#include "server/net/connection.hpp"
#include "server/net/upgrade.hpp"

namespace gamekeeper {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
using boost::asio::ip::tcp;
using boost::system::error_code;
using RawRequest = http::request<http::string_body>;

/// A refusal at the door, which is told to a WebSocket in its close, since a browser shows its page no HTTP status.
struct Rebuff {
  std::string_view code;
  std::string_view message;
  CloseCode close;
  unsigned status;
};

constexpr Rebuff wrongOrigin{"origin_not_allowed", "this page's origin is not in the server's --allow-origin",
                             CloseCode::policyViolation, 403};
constexpr Rebuff addressFull{"too_many_connections", "this address has as many as --max-per-address allows",
                             CloseCode::policyViolation, 429};
constexpr Rebuff serverFull{"server_full", "the server has as many connections as it can take; try again shortly",
                            CloseCode::tryAgainLater, 503};

std::string bearerIn(std::string_view authorization) {
  constexpr std::string_view scheme = "Bearer ";
  if (!beast::iequals(authorization.substr(0, scheme.size()), scheme)) return {};
  const std::size_t start = authorization.find_first_not_of(' ', scheme.size());
  return std::string(authorization.substr(std::min(start, authorization.size())));
}

/// A proxy may add a line of its own, rather than add to the client's.
std::string forwardedFor(const RawRequest& raw) {
  std::string hops;
  for (auto [line, end] = raw.equal_range("X-Forwarded-For"); line != end; ++line)
    hops.append(",").append(line->value());
  return hops;
}

void warnOfUntrustedProxy(const IpAddress& peer) {
  static std::once_flag once;
  std::call_once(once, [&] {
    log(LogLevel::warn, "X-Forwarded-For is ignored; if this is your proxy, name it in --trusted-proxy",
        {{"from", countedAs(peer)}});
  });
}

std::optional<HttpRequest> decoded(const RawRequest& raw) {
  const auto url = boost::urls::parse_origin_form(raw.target());
  if (!url) return std::nullopt;
  HttpRequest request;
  request.method = raw.method() == http::verb::head ? "GET" : std::string(raw.method_string());
  request.path = url->path();
  for (const auto& parameter : url->params()) request.query.emplace(parameter.key, parameter.value);
  request.body = raw.body();
  request.bearer = bearerIn(raw[http::field::authorization]);
  return request;
}

HttpResponse preflight() {
  HttpResponse response;
  response.headers.emplace_back("Access-Control-Allow-Methods", "GET, HEAD, POST, DELETE");
  // The wildcard leaves Authorization out.
  response.headers.emplace_back("Access-Control-Allow-Headers", "Authorization, Content-Type, *");
  response.headers.emplace_back("Access-Control-Max-Age", "7200");
  return response;
}

class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Loop& loop, tcp::socket socket, const IpAddress& peer, Admission admission, Doorkeeper& doorkeeper,
           const HttpHandlers& handlers)
      : admission_(std::move(admission)),
        socket_(std::move(socket)),
        peer_(peer),
        doorkeeper_(doorkeeper),
        handlers_(handlers),
        deadline_(loop, [this] { socket_ = tcp::socket(socket_.get_executor()); }) {}

  void read() {
    if (proxied()) admission_.atAddress = {};
    response_ = {};
    parser_.emplace();
    parser_->header_limit(largestHttpHeadBytes);
    parser_->body_limit(largestHttpBodyBytes);
    deadline_.set(Clock::now() + (admitted() ? httpTimeout : refusalTimeout));
    http::async_read(socket_, buffer_, *parser_, [self = shared_from_this()](error_code error, std::size_t /*bytes*/) {
      if (error) {
        self->refuse(error);
      } else {
        self->answer();
      }
    });
  }

 private:
  const RawRequest& raw() const { return parser_->get(); }
  bool proxied() const { return doorkeeper_.proxies().trusts(peer_); }
  bool admitted() const { return admission_.verdict == Admission::Verdict::admitted; }
  bool originAllowed() const {
    const std::string_view forwardedHost = proxied() ? raw()["X-Forwarded-Host"] : "";
    return doorkeeper_.origins().allows(
        raw()[http::field::origin], forwardedHost.empty() ? std::string_view(raw()[http::field::host]) : forwardedHost);
  }

  void refuse(error_code error) {
    const bool isHttpError = error.category() == http::make_error_code(http::error::bad_method).category();
    if (!isHttpError || error == http::error::end_of_stream) return;
    unsigned status = 400;
    if (error == http::error::header_limit) status = 431;
    if (error == http::error::body_limit) status = 413;
    write(httpRefusal(status, "bad_request", "this is not a good HTTP request: " + error.message()));
  }

  void answer() {
    count(Counter::httpRequests);
    auto request = decoded(raw());
    if (!request) {
      write(httpRefusal(400, "bad_request", "the path or the query is not well formed; percent-encode it"));
      return;
    }
    request->address = findClient();
    const bool isUpgrade = request->path == webSocketPath && beast::websocket::is_upgrade(raw());
    const Rebuff* rebuff = rebuffFor(isUpgrade);
    if (isUpgrade) {
      upgrade(std::move(*request), rebuff);
    } else if (rebuff) {
      write(httpRefusal(rebuff->status, rebuff->code, rebuff->message));
    } else if (raw().method() == http::verb::options) {
      write(preflight());
    } else {
      route(std::move(*request));
    }
  }

  std::string findClient() {
    const std::string hops = forwardedFor(raw());
    std::string address = countedAs(doorkeeper_.proxies().clientBehind(peer_, hops));
    if (proxied()) {
      doorkeeper_.assign(admission_, address);
    } else if (!hops.empty()) {
      warnOfUntrustedProxy(peer_);
    }
    return address;
  }

  /// A full server still answers one plain request, or it would fail its health check and lock its operator out.
  const Rebuff* rebuffFor(bool isUpgrade) const {
    if (!originAllowed()) return &wrongOrigin;
    if (admission_.verdict == Admission::Verdict::addressFull) return &addressFull;
    return !admitted() && isUpgrade ? &serverFull : nullptr;
  }

  void route(HttpRequest request) {
    deadline_.set(Clock::now() + httpTimeout);
    try {
      handlers_.respond(std::move(request),
                        [self = shared_from_this()](HttpResponse response) { self->write(std::move(response)); });
    } catch (const std::exception& failed) {
      log(LogLevel::error, "an HTTP request failed", {{"cause", failed.what()}});
    }
  }

  void upgrade(HttpRequest request, const Rebuff* rebuff) {
    error_code error;
    Descriptor descriptor(socket_.release(error));
    if (error) return;
    Socket socket(std::move(descriptor), std::string(static_cast<const char*>(buffer_.data().data()), buffer_.size()));
    const std::string& ticket = request.query["ticket"];
    const Upgrade upgrade{raw(), request.address, ticket.size() <= longestTicketBytes ? ticket : std::string_view()};
    auto connection = std::make_unique<Connection>(std::move(socket), upgrade, Clock::now());
    connection->hold(std::move(admission_));
    if (rebuff) connection->close(rebuff->close, fmt::format("{}: {}", rebuff->code, rebuff->message));
    handlers_.connected(std::move(connection));
  }

  /// Nothing rests on cookies, so by default a page of any origin may read.
  void allowOrigin() {
    if (doorkeeper_.origins().allowsAll()) {
      response_.set(http::field::access_control_allow_origin, "*");
      return;
    }
    response_.set(http::field::vary, "Origin");
    if (raw().count(http::field::origin) != 0 && originAllowed())
      response_.set(http::field::access_control_allow_origin, raw()[http::field::origin]);
  }

  void write(HttpResponse response) {
    response_.result(response.status);
    response_.set(http::field::server, "Gamekeeper");
    response_.set(http::field::content_type, response.contentType);
    response_.set(http::field::cache_control, "no-store");
    response_.set("X-Content-Type-Options", "nosniff");
    if (response.status == 401) response_.set(http::field::www_authenticate, "Bearer");
    allowOrigin();
    for (const auto& [name, value] : response.headers) response_.set(name, value);
    response_.keep_alive(parser_->is_done() && raw().keep_alive() && admitted());
    response_.content_length(response.body.size());
    deadline_.set(Clock::now() + httpTimeout + std::chrono::seconds(response.body.size() / slowestHttpBytesPerSecond));
    if (raw().method() != http::verb::head) response_.body() = std::move(response.body);
    http::async_write(socket_, response_, [self = shared_from_this()](error_code error, std::size_t /*bytes*/) {
      if (!error && self->response_.keep_alive()) self->read();
    });
  }

  Admission admission_;
  tcp::socket socket_;
  IpAddress peer_;
  Doorkeeper& doorkeeper_;
  const HttpHandlers& handlers_;
  Timer deadline_;
  beast::flat_buffer buffer_{largestHttpHeadBytes + largestHttpBodyBytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
};

}  // namespace

void startExchange(Loop& loop, tcp::socket socket, Doorkeeper& doorkeeper, const HttpHandlers& handlers) {
  error_code gone;
  const auto peer = ipAddressIn(socket.remote_endpoint(gone).address().to_string());
  if (gone || !peer) return;
  if (auto admission = doorkeeper.admit(*peer)) {
    std::make_shared<Exchange>(loop, std::move(socket), *peer, std::move(*admission), doorkeeper, handlers)->read();
  } else {
    countRefusal("closed_unanswered");
  }
}

}  // namespace gamekeeper
