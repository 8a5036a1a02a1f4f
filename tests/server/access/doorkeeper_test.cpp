#include "server/net/doorkeeper.hpp"

#include <gtest/gtest.h>

#include "sim/core/random.hpp"

namespace gamekeeper::testing {
namespace {

using Verdict = Admission::Verdict;
constexpr std::uint64_t gigabyte = std::uint64_t{1} << 30;

IpAddress ip(std::string_view text) { return ipAddressIn(text).value(); }

Doorkeeper keeperOf(const Doors& doors, std::int64_t descriptors = 1'000'000, std::uint64_t memory = gigabyte) {
  return Doorkeeper::make(doors, descriptors, memory).value();
}

}  // namespace

TEST(Proxies, AnAddressCountsAsItselfInIpv4AndAsItsNetworkInIpv6) {
  EXPECT_EQ(countedAs(ip("192.0.2.1")), "192.0.2.1");
  EXPECT_EQ(countedAs(ip("::ffff:192.0.2.1")), "192.0.2.1");
  EXPECT_EQ(countedAs(ip("2001:DB8:1:2:3:4:5:6")), "2001:db8:1:2::/64");
  EXPECT_EQ(countedAs(ip("fe80::1%eth0")), "fe80::/64");
}

TEST(Proxies, TheClientIsTheLastHopThatIsNotTrusted) {
  const Proxies proxies = Proxies::make({"10.0.0.0/8", "fd00::/8", "127.0.0.1"}).value();
  const auto client = [&](std::string_view peer, std::string_view hops) {
    return countedAs(proxies.clientBehind(ip(peer), hops));
  };
  EXPECT_EQ(client("192.0.2.1", "192.0.2.2"), "192.0.2.1");
  EXPECT_EQ(client("::ffff:10.1.2.3", "192.0.2.9, 192.0.2.2"), "192.0.2.2");
  EXPECT_EQ(client("127.0.0.1", "10.0.0.9,192.0.2.2:4711 ,\tfd00::1, 10.0.0.1"), "192.0.2.2");
  EXPECT_EQ(client("127.0.0.1", "[2001:db8::1]:4711"), "2001:db8::/64");
  EXPECT_EQ(client("127.0.0.1", "10.0.0.2, 10.0.0.1"), "10.0.0.2");
  for (const std::string_view junk : {"", ",", "[", "192.0.2.9, unknown", "192.0.2.9,", "abcd", "1.2.3", "1%."})
    EXPECT_EQ(client("127.0.0.1", junk), "127.0.0.1") << junk;
}

TEST(Proxies, ARangeHoldsTheAddressesThatShareItsFirstBits) {
  Random random(1);
  const auto dotted = [](std::uint64_t n) {
    return fmt::format("{}.{}.{}.{}", n >> 24, (n >> 16) & 255, (n >> 8) & 255, n & 255);
  };
  for (int trial = 0; trial < 2000; ++trial) {
    const std::uint64_t start = random.below(UINT32_MAX);
    const std::uint64_t other = start ^ (std::uint64_t{1} << random.below(32));
    const std::uint64_t bits = random.below(33);
    const Proxies proxies = Proxies::make({fmt::format("{}/{}", dotted(start), bits)}).value();
    ASSERT_EQ(proxies.trusts(ip(dotted(other))), start >> (32 - bits) == other >> (32 - bits));
    ASSERT_FALSE(proxies.trusts(ip("2001:db8::1")));
  }
}

TEST(Proxies, WhatIsNoAddressOrRangeIsRefused) {
  for (const std::string bad :
       {"caddy", "", "10.0.0.0/", "10.0.0.0/33", "10.0.0.0/-1", "::/129", "10.0.0.0/8x", "10/8"})
    EXPECT_FALSE(Proxies::make({bad})) << bad;
}

TEST(Origins, AListAllowsItsOwnTheServersAndClientsWithNone) {
  const Origins origins =
      Origins::make({"HTTPS://Game.example:443/", "https://*.pages.example", "http://localhost:*", "http://[::1]:3000"})
          .value();
  for (const std::string_view good : {"", "https://game.example", "https://a.b.pages.example", "http://localhost:5173",
                                      "http://[::1]:3000", "http://server.example:7350"})
    EXPECT_TRUE(origins.allows(good, "server.example:7350")) << good;
  for (const std::string_view bad :
       {"null", "http://game.example", "https://game.example:8443", "https://game.example.evil.example",
        "https://evilpages.example", "https://a.pages.example.evil.example", "http://localhost.evil.example:1",
        "http://server.example:7351"})
    EXPECT_FALSE(origins.allows(bad, "server.example:7350")) << bad;
  EXPECT_TRUE(Origins().allows("null", ""));
  EXPECT_TRUE(Origins::make({"*"})->allows("https://any.example", ""));
  EXPECT_TRUE(Origins::make({"null"})->allows("null", ""));
}

TEST(Origins, WhatCouldNeverMatchOrWouldMatchTooMuchIsRefused) {
  for (const std::string bad : {"game.example", "localhost:3000", "https://game.example/play", "https://*game.example",
                                "https://game.*", "https://", "https://a@game.example", "https://game.example?"})
    EXPECT_FALSE(Origins::make({bad})) << bad;
}

TEST(Doorkeeper, TheLimitInAllFollowsMemoryAndLeavesDescriptorsOver) {
  EXPECT_EQ(keeperOf({}).mostConnections(), 16'384);
  EXPECT_EQ(keeperOf({.mostConnections = 50'000}).mostConnections(), 50'000);
  for (const int descriptors : {16, 100, 1000}) {
    Doorkeeper keeper = keeperOf({.mostPerAddress = 0, .mostConnections = 50'000}, descriptors);
    std::vector<Admission> sockets;
    while (auto admission = keeper.admit(ip("192.0.2.1"))) sockets.push_back(std::move(*admission));
    EXPECT_EQ(descriptors - std::ssize(sockets), std::min(64, descriptors / 2));
    EXPECT_EQ(sockets.back().verdict, Verdict::serverFull);
    sockets.erase(sockets.begin());
    EXPECT_EQ(keeper.admit(ip("192.0.2.1"))->verdict, Verdict::admitted);
  }
}

TEST(Doorkeeper, OneAddressTakesNeitherAnothersPlaceNorItsChanceToHearWhy) {
  Doorkeeper keeper = keeperOf({.mostPerAddress = 2, .mostConnections = 3});
  std::vector<Admission> flood;
  while (auto admission = keeper.admit(ip("192.0.2.1"))) flood.push_back(std::move(*admission));
  EXPECT_EQ(flood.size(), 2 + mostBeingRefusedPerAddress);
  EXPECT_EQ(flood[2].verdict, Verdict::addressFull);
  const auto other = keeper.admit(ip("192.0.2.2"));
  EXPECT_EQ(other.value().verdict, Verdict::admitted);
  EXPECT_EQ(keeper.admit(ip("192.0.2.3")).value().verdict, Verdict::serverFull);
}

}  // namespace gamekeeper::testing
