// Which web pages may use the server.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/core/result.hpp"

namespace gamekeeper {

class Origins {
 public:
  /// Each is an origin, in which `*` may stand for the subdomains or the port; or `null`; or `*` alone.
  static Result<Origins> make(const std::vector<std::string>& allowed);

  bool allowsAll() const { return patterns_.empty(); }
  /// From a request's Origin and Host. One with no origin is not from another site's page, and neither is one whose
  /// origin is the host itself.
  bool allows(std::string_view origin, std::string_view host) const;

 private:
  std::vector<std::string> patterns_;
};

}  // namespace gamekeeper
