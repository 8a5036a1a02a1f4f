// An HTTP request and its reply, as the routes see them.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gamekeeper {

class Connection;

inline constexpr std::string_view webSocketPath = "/ws";
/// A request's head and body together must arrive in this time. Its reply must be ready in as much again, and then
/// has this long to be taken, and a second more for each `slowestHttpBytesPerSecond`.
inline constexpr std::chrono::seconds httpTimeout{10};
inline constexpr std::size_t slowestHttpBytesPerSecond = 65'536;
/// How long a socket that is past a limit has to send the request whose answer will say so.
inline constexpr std::chrono::seconds refusalTimeout{2};
inline constexpr std::uint32_t largestHttpHeadBytes = 16'384;
inline constexpr std::uint32_t largestHttpBodyBytes = 65'536;
inline constexpr std::size_t longestTicketBytes = 128;

/// The path and the query are percent-decoded, so they may hold any bytes.
struct HttpRequest {
  /// HEAD arrives as GET. OPTIONS is answered before the routes.
  std::string method;
  std::string path;
  std::map<std::string, std::string, std::less<>> query;
  std::string body;
  /// The token in `Authorization: Bearer`.
  std::string bearer;
  /// The client's, as limits count it.
  std::string address;
};

struct HttpResponse {
  unsigned status = 200;
  std::string body;
  std::string_view contentType = "application/json";
  /// Each replaces any usual header of its name.
  std::vector<std::pair<std::string, std::string>> headers = {};
};

/// Call it once, now or later, or destroy it to close the socket. Do either on the loop's thread.
using Respond = std::move_only_function<void(HttpResponse)>;

struct HttpHandlers {
  std::function<void(HttpRequest, Respond)> respond;
  /// One that was refused comes already closed, and needs flushing like any other.
  std::function<void(std::unique_ptr<Connection>)> connected;
};

/// `{code, message}`, which is also counted among the refusals.
HttpResponse httpRefusal(unsigned status, std::string_view code, std::string_view message);

}  // namespace gamekeeper
