#include "server/net/proxies.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

#include "sim/core/names.hpp"

namespace gamekeeper {
namespace {

constexpr IpAddress mappedIpv4{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
constexpr unsigned mappedPrefixBits = 96;

IpAddress firstBitsOf(IpAddress address, unsigned bits) {
  for (std::uint8_t& byte : address) {
    const unsigned kept = std::min(bits, 8U);
    byte &= static_cast<std::uint8_t>(0xff00U >> kept);
    bits -= kept;
  }
  return address;
}

/// Some proxies add the client's port, as in 192.0.2.1:4711 and [2001:db8::1]:4711.
std::optional<IpAddress> hopIn(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  if (text.starts_with('[')) return ipAddressIn(text.substr(1, text.find(']') - 1));
  return ipAddressIn(std::ranges::count(text, ':') == 1 ? text.substr(0, text.find(':')) : text);
}

}  // namespace

std::optional<IpAddress> ipAddressIn(std::string_view text) {
  const std::string bare(text.substr(0, text.find('%')));
  IpAddress address = mappedIpv4;
  if (inet_pton(AF_INET, bare.c_str(), &address[mappedPrefixBits / 8]) != 1 &&
      inet_pton(AF_INET6, bare.c_str(), address.data()) != 1) {
    return std::nullopt;
  }
  return address;
}

std::string countedAs(IpAddress address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (firstBitsOf(address, mappedPrefixBits) == mappedIpv4)
    return inet_ntop(AF_INET, &address[mappedPrefixBits / 8], text.data(), text.size());
  return std::string(inet_ntop(AF_INET6, firstBitsOf(address, 64).data(), text.data(), text.size())) + "/64";
}

Result<Proxies> Proxies::make(const std::vector<std::string>& ranges) {
  Proxies proxies;
  for (const std::string_view range : ranges) {
    const std::string_view start = range.substr(0, range.find('/'));
    const unsigned mostBits = start.contains(':') ? 128 : 32;
    unsigned bits = mostBits;
    bool readable = true;
    if (start.size() < range.size()) {
      const auto [end, error] = std::from_chars(range.data() + start.size() + 1, range.data() + range.size(), bits);
      readable = error == std::errc{} && end == range.data() + range.size() && bits <= mostBits;
    }
    const auto address = ipAddressIn(start);
    if (!address || !readable) {
      return failure("bad_flag", "--trusted-proxy is {}; use an IP address, or a range such as 10.0.0.0/8",
                     quote(range));
    }
    bits += 128 - mostBits;
    proxies.ranges_.push_back({firstBitsOf(*address, bits), bits});
  }
  return proxies;
}

bool Proxies::trusts(const IpAddress& address) const {
  return std::ranges::any_of(ranges_,
                             [&](const Range& range) { return firstBitsOf(address, range.bits) == range.first; });
}

IpAddress Proxies::clientBehind(IpAddress peer, std::string_view forwardedFor) const {
  while (trusts(peer)) {
    const std::size_t comma = forwardedFor.rfind(',');
    const auto hop = hopIn(forwardedFor.substr(comma + 1));
    if (!hop) break;
    peer = *hop;
    forwardedFor = forwardedFor.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  return peer;
}

}  // namespace gamekeeper
