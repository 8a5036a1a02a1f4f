#include "server/net/connection.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/socket.h>

#include "protocol/limits.hpp"
#include "sim/core/random.hpp"
#include "tests/harness/wire.hpp"
#include "tests/server/socket_pair.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A connection over a pair of real sockets, on a clock that the test moves.
struct Link {
  Link() { connection = connectPair(peer, now); }

  /// What an owner does at each tick. Gives the messages that came.
  std::vector<std::string> turn(Clock::duration passed = 50ms) {
    now += passed;
    connection->markReadable();
    std::vector<std::string> messages;
    while (const auto message = connection->receive()) messages.emplace_back(*message);
    connection->flush(now);
    return messages;
  }

  void peerSends(std::string_view bytes) const { sendAll(peer.get(), bytes); }

  /// The frames of one kind that have reached the peer.
  std::vector<std::string> peerGets(Opcode opcode) const {
    std::string bytes;
    receiveSome(peer.get(), bytes, 0ms);
    std::vector<std::string> payloads;
    for (std::string_view rest = bytes; const auto frame = takeFrame(rest);) {
      if (frame->opcode == opcode) payloads.emplace_back(frame->payload);
    }
    return payloads;
  }

  Time now;
  Descriptor peer;
  std::unique_ptr<Connection> connection;
};

}  // namespace

TEST(Connection, MessagesArriveWholeHoweverTheirBytesAreCut) {
  checkProperty(60, [](std::uint64_t seed) {
    Random random(seed);
    std::vector<std::string> sent;
    std::string bytes;
    for (char letter = 'a'; letter < 'g'; ++letter) {
      const std::string& message = sent.emplace_back(random.below(random.chance(0.7) ? 200 : 5000), letter);
      const std::size_t cut = random.below(message.size() + 1);
      bytes += clientFrame(random.chance(0.5) ? Opcode::text : Opcode::binary, message.substr(0, cut), false);
      if (random.chance(0.5)) bytes += clientFrame(Opcode::ping, "between");
      bytes += clientFrame(Opcode::continuation, message.substr(cut));
    }
    Link link;
    std::vector<std::string> received;
    for (std::string_view rest = bytes; !rest.empty();) {
      const std::size_t count = std::min(rest.size(), 1 + random.below(random.chance(0.5) ? 8 : 4000));
      link.peerSends(rest.substr(0, count));
      rest.remove_prefix(count);
      std::ranges::move(link.turn(), std::back_inserter(received));
    }
    RC_ASSERT(received == sent);
  });
}

TEST(Connection, EachFrameThatEndsItGetsTheRightCloseCode) {
  using namespace std::string_literals;
  const std::string begun = clientFrame(Opcode::text, "{", false);
  const std::vector<std::pair<std::string, int>> endings{
      {clientFrame(Opcode::close, ""), 1000},
      {clientFrame(Opcode::close, "\x0f\xa0 bye"), 4000},
      {clientFrame(Opcode::close, "\x03"), 1002},
      {clientFrame(Opcode::close, "\x03\xed"), 1002},
      {clientFrame(Opcode::close, "\x03\xe8\xff"), 1007},
      {clientFrame(Opcode{3}, "{}"), 1002},
      {clientFrame(Opcode{11}, ""), 1002},
      {clientFrame(Opcode{0x41}, "a reserved bit"), 1002},
      {clientFrame(Opcode::continuation, "{}"), 1002},
      {begun + clientFrame(Opcode::text, "}"), 1002},
      {clientFrame(Opcode::ping, "", false), 1002},
      {clientFrame(Opcode::ping, std::string(126, 'x')), 1002},
      {"\x81\x02{}", 1002},
      {"\x81\xfe\0\x02mask{}"s, 1002},
      {"\x81\xff\0\0\0\0\0\0\x01\0"s, 1002},
      {"\x81\xff\xff\xff\xff\xff\xff\xff\xff\xff", 1009},
      {begun + clientFrame(Opcode::continuation, std::string(largestRequestBytes, ' ')), 1009},
      {clientFrame(Opcode::text, "eight or more, then \xed\xa0\x80 and more"), 1007},
      {begun + clientFrame(Opcode::continuation, "\xc3"), 1007},
  };
  for (const auto& [bytes, code] : endings) {
    Link link;
    link.peerSends(bytes + clientFrame(Opcode::text, "{}"));
    EXPECT_THAT(link.turn(), IsEmpty());
    const std::string wanted{static_cast<char>(code >> 8), static_cast<char>(code)};
    EXPECT_THAT(link.peerGets(Opcode::close), ElementsAre(::testing::StartsWith(wanted)))
        << ::testing::PrintToString(bytes);
  }
}

TEST(Connection, ALetterMayBeCutBetweenFragmentsAndAMessageMayBeTheLargest) {
  Link link;
  const std::string largest(largestRequestBytes, 'x');
  link.peerSends(clientFrame(Opcode::text, "\xc3", false) + clientFrame(Opcode::continuation, "\xa9") +
                 clientFrame(Opcode::binary, "\xff") + clientFrame(Opcode::text, largest));
  EXPECT_THAT(link.turn(), ElementsAre("é", "\xff", largest));
}

TEST(Connection, ItSendsSomethingEveryFewSecondsEvenToAClientThatKeepsSending) {
  Link link;
  for (int stretch = 0; stretch < 10; ++stretch) {
    for (int second = 0; second < 7; ++second) {
      link.peerSends(clientFrame(Opcode::text, "{}"));
      link.turn(1s);
    }
    EXPECT_THAT(link.peerGets(Opcode::ping), ::testing::Not(IsEmpty()));
  }
  EXPECT_TRUE(link.connection->open());
}

TEST(Connection, PongsKeepItOpenAndSilenceClosesIt) {
  Link link;
  for (int second = 0; second < 60; ++second) {
    if (!link.peerGets(Opcode::ping).empty() || second == 59) link.peerSends(clientFrame(Opcode::pong, ""));
    link.turn(1s);
  }
  link.turn(giveUpAfter);
  EXPECT_TRUE(link.connection->open());
  link.turn(1s);
  EXPECT_THAT(link.peerGets(Opcode::close), ElementsAre(HasSubstr("timed_out")));
  EXPECT_FALSE(link.connection->finished());
  link.turn(lingerFor);
  EXPECT_TRUE(link.connection->finished());
}

TEST(Connection, AClientThatSendsButNeverReadsIsCutOffInTime) {
  Link link;
  while (link.connection->unsent() == 0) {
    link.connection->send(std::string(1000, 'x'));
    link.turn(0s);
  }
  for (auto waited = 0s; waited <= giveUpAfter; waited += 1s) {
    EXPECT_TRUE(link.connection->open());
    link.peerSends(clientFrame(Opcode::text, "{}"));
    link.turn(1s);
  }
  EXPECT_FALSE(link.connection->open());
  link.turn(lingerFor);
  EXPECT_TRUE(link.connection->finished());
}

TEST(Connection, PingsThatAreNeverReadCannotGrowItsOutputWithoutLimit) {
  Link link;
  std::string pings;
  while (pings.size() < readBudgetBytes / 2) pings += clientFrame(Opcode::ping, std::string(125, 'x'));
  for (int turn = 0; turn < 1000 && link.connection->open(); ++turn) {
    link.peerSends(pings);
    link.turn(0s);
  }
  EXPECT_FALSE(link.connection->open());
  EXPECT_LT(link.connection->unsent(), mostUnsentBytes + 2 * readBudgetBytes);
}

TEST(Connection, AThousandMessagesASecondPassAndAFloodDoesNot) {
  Link link;
  const auto sendEachTick = [&](int count, int ticks) {
    std::string bytes;
    for (; count > 0; --count) bytes += clientFrame(Opcode::text, "{}");
    for (; ticks > 0 && link.connection->open(); --ticks) {
      link.peerSends(bytes);
      link.turn();
    }
  };
  sendEachTick(50, 200);
  EXPECT_TRUE(link.connection->open());
  sendEachTick(2000, 3);
  EXPECT_THAT(link.peerGets(Opcode::close), ElementsAre(HasSubstr("rate_limited")));
}

}  // namespace gamekeeper::testing
