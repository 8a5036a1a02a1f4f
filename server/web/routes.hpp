// The HTTP routes that are open to all, and the door to those that are not.
#pragma once

#include "server/admin/admin_api.hpp"

namespace gamekeeper {

void routeHttp(const Site& site, AdminApi& admin, HttpRequest request, Respond respond);

}  // namespace gamekeeper
