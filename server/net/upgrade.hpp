// An HTTP request to become a WebSocket. It includes Beast, so only the two files that need Beast include it.
#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

namespace gamekeeper {

struct Upgrade {
  const boost::beast::http::request<boost::beast::http::string_body>& request;
};

}  // namespace gamekeeper
