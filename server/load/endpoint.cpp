#include "server/load/endpoint.hpp"

#include <boost/url/parse.hpp>
#include <netdb.h>

#include <cstring>
#include <map>
#include <memory>

#include "server/net/http.hpp"

namespace gamekeeper {
namespace {

constexpr std::size_t mostKnownHosts = 1000;

Result<Endpoint> lookUp(const std::string& host, const std::string& port) {
  thread_local std::map<std::pair<std::string, std::string>, Endpoint> known;
  if (const auto before = known.find({host, port}); before != known.end()) return before->second;
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (const int error = getaddrinfo(host.c_str(), port.c_str(), &hints, &first))
    return failure("unknown_host", "cannot find the host {}: {}", host, gai_strerror(error));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> found(first, freeaddrinfo);

  // IPv4 if there is a choice, since `localhost` has both and `serve` listens on 127.0.0.1.
  const addrinfo* chosen = first;
  for (const addrinfo* other = first->ai_next; other != nullptr && chosen->ai_family != AF_INET;
       other = other->ai_next) {
    if (other->ai_family == AF_INET) chosen = other;
  }
  Endpoint endpoint{.host = host, .addressBytes = chosen->ai_addrlen};
  std::memcpy(&endpoint.address, chosen->ai_addr, chosen->ai_addrlen);
  if (known.size() < mostKnownHosts) known[{host, port}] = endpoint;
  return endpoint;
}

}  // namespace

Result<Endpoint> findEndpoint(std::string_view url) {
  using boost::urls::scheme;
  const auto parts = boost::urls::parse_uri(url);
  const scheme kind = parts ? parts->scheme_id() : scheme::none;
  const bool secure = kind == scheme::wss || kind == scheme::https;
  // The URL is not repeated, since it may hold a password or a ticket.
  if ((!secure && kind != scheme::ws && kind != scheme::http) || parts->host().empty() || parts->has_userinfo() ||
      (parts->has_port() && parts->port_number() == 0)) {
    return failure("bad_url", "that is not a server's URL; use one such as ws://127.0.0.1:7350 or https://example.com");
  }
  const std::string usualPort = secure ? "443" : "80";
  auto endpoint = lookUp(parts->host_address(), parts->has_port() ? std::string(parts->port()) : usualPort);
  if (!endpoint) return endpoint;
  endpoint->secure = secure;
  endpoint->authority = std::string_view(parts->encoded_host_and_port());
  std::string& target = endpoint->target = std::string_view(parts->encoded_path());
  if (target.ends_with('/')) target.pop_back();
  if (!target.ends_with(webSocketPath)) target += webSocketPath;
  if (parts->has_query()) target.append("?").append(std::string_view(parts->encoded_query()));
  return endpoint;
}

}  // namespace gamekeeper
