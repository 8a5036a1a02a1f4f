// The HTTP routes that are open to all.
#pragma once

#include "server/catalogue.hpp"
#include "server/net/http_server.hpp"

namespace gamekeeper {

class Reception;

HttpResponse respond(const HttpRequest& request, const Catalogue& catalogue, const Reception& reception);

}  // namespace gamekeeper
