// The operator's settings for who may connect.
#pragma once

#include <string>
#include <vector>

namespace gamekeeper {

struct Doors {
  /// With none, a page of any origin may connect.
  std::vector<std::string> allowedOrigins;
  /// Addresses and CIDR ranges whose X-Forwarded-For is believed.
  std::vector<std::string> trustedProxies;
  /// Sockets from one address; 0 is any number.
  unsigned mostPerAddress = 256;
  /// Sockets in all; 0 is as many as the limits on descriptors and memory allow.
  unsigned mostConnections = 0;
};

}  // namespace gamekeeper
