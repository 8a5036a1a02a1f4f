// Finds a client's address, which may lie behind proxies that the operator trusts.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/result.hpp"

namespace gamekeeper {

/// IPv6, with IPv4 mapped into it.
using IpAddress = std::array<std::uint8_t, 16>;

std::optional<IpAddress> ipAddressIn(std::string_view text);
/// What limits are counted by: an IPv4 address, or the /64 of an IPv6 one, since a single home has a whole /64.
std::string countedAs(IpAddress address);

class Proxies {
 public:
  /// Each is an address or a CIDR range.
  static Result<Proxies> make(const std::vector<std::string>& ranges);

  bool trusts(const IpAddress& address) const;
  /// The last address in the chain that is no trusted proxy. A client can forge only what comes before its own.
  IpAddress clientBehind(IpAddress peer, std::string_view forwardedFor) const;

 private:
  struct Range {
    IpAddress first;
    unsigned bits;
  };

  std::vector<Range> ranges_;
};

}  // namespace gamekeeper
