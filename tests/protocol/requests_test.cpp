#include "protocol/requests.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "protocol/limits.hpp"
#include "protocol/replies.hpp"
#include "tests/support/games.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::HasSubstr;

std::string verdictOn(std::string_view text, Controls controls = Controls::pedals) {
  const Envelope envelope = readEnvelope(text, controls);
  return envelope.type ? "ok" : fmt::format("{}: {}", envelope.type.error().code, envelope.type.error().message);
}

GamePtr gameWithModes() { return gameFrom(R"({"rules": "stroll", "modes": [{"id": "boss"}, {"id": "calm"}]})"_json); }

Result<Entry> joinWith(const Json& fields, RequestType type = RequestType::join) {
  return readEntry(type, fields.dump(), *gameWithModes());
}

bool wantsTopic(const Subscriptions& subscriptions, const std::string& topic, const std::string& mode = "") {
  return subscriptions.wants({.topic = topic, .mode = mode});
}

}  // namespace

TEST(Envelope, ReadsEachKindOfControlInAnyKeyOrder) {
  const Envelope pedals =
      readEnvelope(R"({"steer":-0.5,"seq":3.0,"throttle":1,"x":{"brake":1},"type":"input"})", Controls::pedals);
  EXPECT_EQ(pedals.type, RequestType::input);
  EXPECT_EQ(pedals.seq, 3);
  EXPECT_EQ(std::tuple(pedals.input.throttle, pedals.input.brake, pedals.input.steer), std::tuple(1, 0, -0.5));
  EXPECT_EQ(readEnvelope(R"({"type":"input","move":"Left"})", Controls::move).input.move, Direction::left);
  EXPECT_EQ(readEnvelope(R"({"type":"input","move":"none"})", Controls::move).input.move, std::nullopt);
  EXPECT_EQ(readEnvelope(R"({"type":"input","turn":"right"})", Controls::turn).input.turn, Turn::right);
}

TEST(Envelope, AnAxisThatRoundingTookPastItsEndIsAtItsEnd) {
  const Input input = readEnvelope(R"({"type":"input","throttle":1.0000001,"brake":-1e-9})", Controls::pedals).input;
  EXPECT_EQ(std::pair(input.throttle, input.brake), std::pair(1.0, 0.0));
}

TEST(Envelope, ACourseIsCappedAtLengthOne) {
  const auto course = [](const std::string& move) {
    return readEnvelope(R"({"type":"input","move":)" + move + "}", Controls::course).input.course;
  };
  EXPECT_EQ(course("[0.25,-0.5]"), (Vec2{0.25, -0.5}));
  EXPECT_LT(length(course("[30,40]") - Vec2{0.6, 0.8}), 1e-12);
  EXPECT_LT(length(course("[3e300,4e300]") - Vec2{0.6, 0.8}), 1e-12);
}

TEST(Envelope, ABadInputNamesItsFieldAndTheRemedy) {
  EXPECT_EQ(verdictOn(R"({"type":"input","throttle":1.5})"), "bad_input: throttle is 1.5; use a number from 0 to 1");
  EXPECT_EQ(verdictOn(R"({"type":"input","steer":"left"})"),
            R"(bad_input: steer is "left"; use a number from -1 to 1)");
  EXPECT_EQ(verdictOn(R"({"type":"input","move":"up"})"),
            R"(bad_input: move is "up"; this game takes throttle, brake and steer)");
  EXPECT_THAT(verdictOn(R"({"type":"input","seq":3.5})"), HasSubstr("seq is 3.5; use a whole number"));
  EXPECT_THAT(verdictOn(R"({"type":"input","seq":9007199254740993})"), HasSubstr("bad_input: seq"));
  EXPECT_THAT(verdictOn(R"({"type":"input","move":"north"})", Controls::move),
              HasSubstr("use up, down, left, right or none"));
  for (const std::string move : {"[1]", "[1,2,3]", "[1,null]", "[[1,2]]", "[1,\"2\"]", R"({"x":1,"y":2})"}) {
    EXPECT_THAT(verdictOn(R"({"type":"input","move":)" + move + "}", Controls::course), HasSubstr("use two numbers"))
        << move;
  }
}

TEST(Envelope, AnExponentAtTheEndOfItsRangeDoesNotWrapRound) {
  for (const char* number : {"0.01e-2147483647", "100000000000000000000000e2147483647", "1e2147483648"}) {
    EXPECT_THAT(verdictOn(fmt::format(R"({{"type":"input","steer":{}}})", number)), HasSubstr("bad_json")) << number;
  }
}

TEST(Envelope, WhatIsNotARequestSaysWhy) {
  EXPECT_EQ(verdictOn(R"({"type":"jion"})"), R"(unknown_type: type is "jion"; did you mean "join"?)");
  EXPECT_THAT(verdictOn("{}"), HasSubstr("unknown_type: type is missing"));
  EXPECT_THAT(verdictOn("[1]"), HasSubstr("bad_json: the message is [1]; use a JSON object"));
  EXPECT_THAT(verdictOn(R"({"type":"ping")"), HasSubstr("bad_json: the message is not valid JSON"));
  EXPECT_THAT(verdictOn(R"({"type":"ping"} {})"), HasSubstr("bad_json"));
  EXPECT_THAT(verdictOn(R"({"type":"input","move":[1e999,0]})", Controls::course), HasSubstr("bad_input"));
  EXPECT_THAT(verdictOn(R"({"type":"ping","id":[]})"), HasSubstr("bad_request: id is a list"));
}

TEST(Envelope, DepthIsLimitedWhileParsing) {
  const auto nested = [](std::size_t depth) {
    return R"({"type":"ping","x":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
  };
  EXPECT_EQ(verdictOn(nested(deepestJson)), "ok");
  EXPECT_THAT(verdictOn(nested(deepestJson + 1)), HasSubstr("deeper than 32"));
  EXPECT_THAT(verdictOn(nested(8000)), HasSubstr("deeper than 32"));
}

TEST(Envelope, TheIdComesBackAsItWasSentEvenForABadRequest) {
  EXPECT_EQ(readEnvelope(R"({"id":"a\"b\n","type":"ping"})", {}).id, R"("a\"b\u000a")");
  EXPECT_EQ(readEnvelope(R"({"type":"nonsense","id":7.0})", {}).id, "7");
  EXPECT_EQ(readEnvelope(R"({"id":8,"type":)", {}).id, "8");
}

TEST(Requests, WhateverIsDoneToARequestItsErrorIsValidJson) {
  const GamePtr game = gameWithModes();
  const std::string good =
      R"({"type":"create","id":"é","game":"test","name":"Zoë","data":{"k":[1]},"subscribe":["mode.*"],"options":{"seats":2}})";
  checkProperty(1500, [&](std::uint64_t seed) {
    Random random(seed);
    std::string text = good;
    for (std::size_t edits = 1 + random.below(3); edits > 0; --edits) {
      const std::size_t at = random.below(text.size());
      text[at] = static_cast<char>(random.bits());
    }
    const Envelope envelope = readEnvelope(text, Controls::course);
    const auto entry =
        envelope.type ? readEntry(RequestType::create, text, *game) : std::unexpected(envelope.type.error());
    if (!entry) RC_ASSERT(Json::accept(errorReply(envelope.id, entry.error())));
  });
}

TEST(Requests, ARoomCodeIsReadAsPeopleTypeIt) {
  EXPECT_EQ(readDestination(RequestType::join, R"({"room":" abcd 23ef"})")->room, "ABCD23EF");
  EXPECT_THAT(readDestination(RequestType::join, R"({"gmae":"hunt"})").error().message,
              HasSubstr(R"(did you mean "game"?)"));
}

TEST(Requests, EveryWayInCanAskForCompactMotion) {
  for (const RequestType type : {RequestType::join, RequestType::create, RequestType::watch}) {
    EXPECT_EQ(joinWith(Json::object(), type)->motion, MotionForm::patch);
    EXPECT_EQ(joinWith({{"motion", "compact"}}, type)->motion, MotionForm::compact);
    EXPECT_THAT(joinWith({{"motion", "tiny"}}, type).error().message, HasSubstr("use patch or compact"));
  }
}

TEST(Envelope, KeepsNothingOfTheLastMessage) {
  for (const char* last : {R"({"type":"input","id":"a","seq":4,"brake":1})", R"({"brake":1,"x":[{"a\n)"}) {
    readEnvelope(last, Controls::pedals);
    const Envelope envelope = readEnvelope(R"({"type":"input"})", Controls::pedals);
    EXPECT_EQ(envelope.type, RequestType::input);
    EXPECT_EQ(envelope.id, "");
    EXPECT_FALSE(envelope.seq);
    EXPECT_EQ(envelope.input.brake, 0);
  }
}

TEST(Requests, PlayerDataLosesItsNullsAndHasALimit) {
  EXPECT_EQ(joinWith(R"({"data":{"skin":"red","hat":null,"pet":{"name":null}}})"_json)->applicant.data,
            R"({"pet":{},"skin":"red"})");
  EXPECT_THAT(joinWith(R"({"data":{"bag":[null]}})"_json).error().message, HasSubstr("holds a null"));
  EXPECT_THAT(joinWith({{"data", {{"text", std::string(largestPlayerDataBytes, 'x')}}}}).error().message,
              HasSubstr("use at most 1024"));
  EXPECT_THAT(joinWith(R"({"data":{"n":18446744073709551615}})"_json).error().message, HasSubstr("send it as text"));
  EXPECT_THAT(joinWith({{"name", std::string(65, 'x')}}).error().message, HasSubstr("use at most 64 bytes"));
}

TEST(Requests, OptionsCannotRaiseTheSeatsAboveTheGameFiles) {
  EXPECT_THAT(joinWith(R"({"options":{"seats":5}})"_json, RequestType::create).error().message,
              HasSubstr("options.seats is 5"));
  EXPECT_THAT(joinWith(R"({"options":{"seets":2}})"_json, RequestType::create).error().message,
              HasSubstr(R"(did you mean "seats"?)"));
}

TEST(Requests, AMisspeltTopicIsRefusedAndAnotherGamesTopicIsNot) {
  const auto verdict = [](const std::string& topic) {
    const auto entry = joinWith({{"subscribe", {topic}}});
    return entry ? "ok" : entry.error().message;
  };
  EXPECT_THAT(verdict("mode.complete"), HasSubstr(R"(did you mean "mode.completed"?)"));
  EXPECT_THAT(verdict("modes.*"), HasSubstr(R"(did you mean "mode.*"?)"));
  EXPECT_THAT(verdict("mode"), HasSubstr(R"(did you mean "mode.*"?)"));
  EXPECT_THAT(verdict("*.started"), HasSubstr("use a topic such as"));
  for (const std::string topic : {"*", "mode.*", "mode.ready", "race.lap", "game.*", "game.anything"})
    EXPECT_EQ(verdict(topic), "ok");
  EXPECT_THAT(
      readCommand(RequestType::subscribe, R"({"topics":["mode.*"],"modes":["bos"]})", *gameWithModes()).error().message,
      HasSubstr(R"(did you mean "boss"?)"));
}

TEST(Subscriptions, ModesNarrowOnlyTheEventsThatAreAboutAMode) {
  Subscriptions subscriptions;
  ASSERT_TRUE(subscriptions.set({{"*"}, {"boss"}}, true));
  EXPECT_TRUE(wantsTopic(subscriptions, "mode.started", "boss"));
  EXPECT_FALSE(wantsTopic(subscriptions, "mode.started", "calm"));
  EXPECT_TRUE(wantsTopic(subscriptions, "race.lap"));
}

TEST(Subscriptions, TheLatestRequestThatCoversAnEventDecides) {
  const std::vector<std::string> patterns{"*", "mode.*", "mode.started", "mode.ready"};
  const std::vector<std::string> modes{"boss", "calm"};
  checkProperty(300, [&](std::uint64_t seed) {
    Random random(seed);
    Subscriptions subscriptions;
    std::map<std::pair<std::string, std::string>, bool> expected;
    for (int request = 0; request < 12; ++request) {
      const std::string& pattern = patterns[random.below(patterns.size())];
      const auto narrowed = random.chance(0.5) ? std::vector{modes[random.below(2)]} : std::vector<std::string>{};
      const bool wanted = random.chance(0.5);
      RC_ASSERT(subscriptions.set({{pattern}, narrowed}, wanted).has_value());
      for (const std::string topic : {"mode.started", "mode.ready", "mode.failed"}) {
        for (const std::string& mode : modes) {
          if (topicMatches(pattern, topic) && (narrowed.empty() || narrowed[0] == mode))
            expected[{topic, mode}] = wanted;
          RC_ASSERT(wantsTopic(subscriptions, topic, mode) == (expected[{topic, mode}]));
        }
      }
    }
  });
}

TEST(Subscriptions, OneTooManyIsRefusedAndChangesNothing) {
  Subscriptions subscriptions;
  for (std::size_t index = 0; index < mostSubscriptions; ++index)
    ASSERT_TRUE(subscriptions.set({{fmt::format("game.{}", index)}}, true));
  EXPECT_EQ(subscriptions.set({{"game.more"}}, true).error().code, "too_many_subscriptions");
  EXPECT_FALSE(wantsTopic(subscriptions, "game.more"));
  EXPECT_TRUE(subscriptions.set({{"game.*"}}, true));
}

}  // namespace gamekeeper::testing
