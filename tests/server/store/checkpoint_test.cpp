#include "server/store/checkpoint.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "server/cluster/node_url.hpp"
#include "server/cluster/redis.hpp"
#include "server/store/in_tray.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {

TEST(Checkpoint, AnyChangedBitOrCutIsNoticed) {
  const ContentPtr game = Content::of("a", {{"/a.json", "{}"}});
  const std::string sealed = seal({"ROOM", {3, "A"}, Checkpoint::Kind::handedOver, true, "the state", game});
  ASSERT_EQ(unseal(sealed, game->hash())->fence, (Fence{3, "A"}));
  EXPECT_FALSE(unseal(sealed, "another game"));
  for (std::size_t bit = 0; bit < sealed.size() * 8; ++bit) {
    std::string changed = sealed;
    changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ (1 << (bit % 8)));
    EXPECT_EQ(unseal(changed, game->hash()).error().code, "damaged");
    EXPECT_EQ(unseal(sealed.substr(0, bit / 8), game->hash()).error().code, "damaged");
  }
}

TEST(Content, ItsHashFollowsTheNameAndBytesButNotThePlace) {
  const auto hashOfGame = [](const std::string& name, const std::string& folder, const std::string& map) {
    return Content::of(name, {{folder + "game.json", "{}"}, {folder + "map.txt", map}})->hash();
  };
  EXPECT_EQ(hashOfGame("a", "/here/", "."), hashOfGame("a", "there/", "."));
  EXPECT_NE(hashOfGame("a", "/here/", "."), hashOfGame("b", "/here/", "."));
  EXPECT_NE(hashOfGame("a", "/here/", "."), hashOfGame("a", "/here/", "#"));
}

TEST(InTray, WhateverFailsEachRoomsLastStateAndEveryResultComeOutOnceInOrder) {
  checkProperty(100, [](const std::vector<std::uint8_t>& moves) {
    InTray tray;
    std::vector<Checkpoint> taken;
    std::map<std::string, std::pair<std::string, std::string>> expected;
    for (int number = 0; const std::uint8_t move : moves) {
      const std::string room(1, static_cast<char>('A' + move % 3));
      const std::string id = std::to_string(++number) + ",";
      if (move / 3 % 4 == 0) {
        tray.putBack(std::exchange(taken, {}));
        taken = tray.take();
        continue;
      }
      Checkpoint checkpoint{.room = room};
      checkpoint.state = expected[room].first = id;
      if (move / 3 % 4 == 1) {
        checkpoint.results.emplace_back(id);
        expected[room].second += id;
      }
      tray.add(std::move(checkpoint));
    }
    tray.putBack(taken);
    RC_ASSERT(tray.rooms() == expected.size());
    std::size_t results = tray.results();
    for (const Checkpoint& checkpoint : tray.take()) {
      std::string ids;
      for (const RoundResult& result : checkpoint.results) ids += result.id;
      results -= checkpoint.results.size();
      RC_ASSERT(std::pair(checkpoint.state, ids) == expected.at(checkpoint.room));
    }
    RC_ASSERT(results == 0U);
  });
}

TEST(RedisAddress, ItIsReadAsRedisCliReadsItAndAnErrorHoldsNoPassword) {
  const auto partsOf = [](std::string_view url) {
    const RedisAddress address = RedisAddress::from(url).value();
    return fmt::format("{}|{}|{}|{}|{}", address.user, address.password, address.host, address.port, address.database);
  };
  EXPECT_EQ(partsOf("redis://cache"), "||cache|6379|");
  EXPECT_EQ(partsOf("redis://app:p%40ss@[::1]:7000/3"), "app|p@ss|::1|7000|3");
  EXPECT_EQ(partsOf("redis://:secret@cache/"), "|secret|cache|6379|");
  EXPECT_EQ(partsOf("valkey://secret@cache"), "|secret|cache|6379|");
  const auto errorOf = [](std::string_view url) {
    const auto address = RedisAddress::from(url);
    return address ? std::string(url) : address.error().message;
  };
  for (const std::string_view bad : {"secret@cache", "rediss://:secret@cache", "redis://:secret/x@cache",
                                     "redis://:secret@cache:99999", "redis://secret#x@cache"})
    EXPECT_THAT(errorOf(bad), ::testing::Not(::testing::HasSubstr("secret"))) << bad;
}

TEST(NodeUrl, EveryWayOfWritingItLeadsToOneWebSocket) {
  for (const std::string_view typed :
       {"https://a.example/n", "https://a.example/n/", "wss://a.example/n/ws", "HTTPS://a.example/n"})
    EXPECT_EQ(webSocketAt(readNodeUrl(typed).value(), "T"), "wss://a.example/n/ws?ticket=T") << typed;
  EXPECT_EQ(webSocketAt(readNodeUrl("ws://ws").value()), "ws://ws/ws");
  for (const std::string_view bad : {"a.example", "a.example:80", "ftp://a.example", "https://a.example/?x=1"})
    EXPECT_FALSE(readNodeUrl(bad)) << bad;
}

}  // namespace gamekeeper::testing
