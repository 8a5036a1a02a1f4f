// Accepts sockets, answers HTTP, and hands on those that become WebSockets.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/net/loop.hpp"
#include "sim/core/result.hpp"

namespace gamekeeper {

class Connection;

struct HttpRequest {
  /// HEAD arrives as GET.
  std::string_view method;
  /// Without the query.
  std::string_view path;
};

struct HttpResponse {
  unsigned status = 200;
  std::string body;
  std::string_view contentType = "application/json";
};

inline constexpr std::string_view webSocketPath = "/ws";
/// A request's head and body together must arrive in this time, and its reply must be taken in as much again.
inline constexpr std::chrono::seconds httpTimeout{10};
inline constexpr std::uint32_t largestHttpHeadBytes = 16'384;
inline constexpr std::uint32_t largestHttpBodyBytes = 65'536;

class HttpServer {
 public:
  struct Handlers {
    std::function<HttpResponse(const HttpRequest&)> respond;
    std::function<void(std::unique_ptr<Connection>)> connected;
  };

  /// It and its handlers must outlive the loop's run.
  HttpServer(Loop& loop, Handlers handlers);
  ~HttpServer();

  /// Gives the address as `host:port`. With port 0 the system picks one. With `mostPerAddress` 0 an address may
  /// have any number of WebSockets.
  Result<std::string> listen(const std::string& host, std::uint16_t port, unsigned mostPerAddress);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace gamekeeper
