#include "server/cluster/node_url.hpp"

#include <boost/url/parse.hpp>

#include "server/net/http.hpp"
#include "sim/core/names.hpp"

namespace gamekeeper {

Result<std::string> readNodeUrl(std::string_view typed) {
  using boost::urls::scheme;
  const auto url = boost::urls::parse_uri(typed);
  const bool plain = url && (url->scheme_id() == scheme::http || url->scheme_id() == scheme::ws);
  const bool secure = url && (url->scheme_id() == scheme::https || url->scheme_id() == scheme::wss);
  if ((!plain && !secure) || url->host().empty() || url->has_userinfo() || url->has_query() || url->has_fragment())
    return failure("bad_url", "--public-url is {}; use one such as https://play.example.com/node/a", quote(typed));
  std::string_view rest = typed.substr(typed.find(':'));
  if (url->encoded_path().ends_with(webSocketPath)) rest.remove_suffix(webSocketPath.size());
  if (rest.ends_with('/')) rest.remove_suffix(1);
  return std::string(secure ? "https" : "http").append(rest);
}

std::string webSocketAt(std::string_view url, std::string_view ticket) {
  return fmt::format("ws{}{}{}{}", url.substr(4), webSocketPath, ticket.empty() ? "" : "?ticket=", ticket);
}

}  // namespace gamekeeper
