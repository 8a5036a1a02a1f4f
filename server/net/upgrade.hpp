// An HTTP request to become a WebSocket. It includes Beast, so only the files that need Beast include it.
#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include <string_view>

namespace gamekeeper {

struct Upgrade {
  const boost::beast::http::request<boost::beast::http::string_body>& request;
  std::string_view address = {};
  std::string_view ticket = {};
};

}  // namespace gamekeeper
