#include "protocol/patch.hpp"

#include <gtest/gtest.h>

#include "protocol/parts.hpp"
#include "tests/harness/mirror.hpp"
#include "tests/support/games.hpp"
#include "tests/support/property.hpp"

namespace gamekeeper::testing {
namespace {

constexpr auto someKeys = words("a", "b", "c\"\\", "d,:", "rows", "{e");

/// Few keys and values, so that two random objects have much in common.
void addRandomFacts(Facts& facts, Random& random, int depth, bool inList = false) {
  const std::size_t first = random.below(someKeys.size());
  for (std::size_t index = 0; index < someKeys.size(); ++index) {
    const Key key = inList ? Key() : Key(someKeys[(first + index) % someKeys.size()]);
    switch (random.below(depth > 0 ? 7 : 4)) {
      case 0: break;
      case 1: facts.integer(key, static_cast<std::int64_t>(random.below(2))); break;
      case 2: facts.hundredths(key, static_cast<double>(random.below(2)) - 0.25); break;
      case 3: facts.text(key, someKeys[random.below(someKeys.size())]); break;
      case 4: {
        const auto list = facts.list(key);
        addRandomFacts(facts, random, 0, true);
        break;
      }
      default: {
        const auto object = facts.object(key);
        if (random.chance(0.8)) addRandomFacts(facts, random, depth - 1);
      }
    }
  }
}

std::string patchBetween(const Facts& before, const Facts& after) {
  std::string patch = "{";
  appendPatchMembers(patch, before, after);
  closeJson(patch, '}');
  return patch;
}

}  // namespace

TEST(Patch, AppliedByAnotherLibraryItGivesTheNewState) {
  checkProperty(500, [](std::uint64_t seed) {
    Random random(seed);
    Facts before;
    Facts after;
    addRandomFacts(before, random, 2);
    addRandomFacts(after, random, 2);
    Json state = jsonOf(before);
    state.merge_patch(Json::parse(patchBetween(before, after)));
    RC_ASSERT(state.dump() == jsonOf(after).dump());
    RC_ASSERT(patchBetween(after, after) == "{}");
  });
}

TEST(Patch, HoldsOnlyWhatChanged) {
  const auto car = [](double x, bool lit) {
    Facts facts;
    facts.text("phase", "playing");
    const auto object = facts.object("car");
    facts.hundredths("x", x);
    facts.hundredths("y", 2);
    if (lit) facts.flag("lit", true);
    return facts;
  };
  EXPECT_EQ(patchBetween(car(1, true), car(1.5, false)), R"({"car":{"x":1.5,"lit":null}})");
  EXPECT_EQ(patchBetween(car(1, true), car(1.001, true)), "{}");
}

TEST(Parts, JoinedTheyAreTheMessageAndEachIsWithinTheLimit) {
  checkProperty(200, [](std::uint64_t seed) {
    Random random(seed);
    Facts facts;
    facts.text("type", "tick");
    facts.integer("tick", 7);
    addRandomFacts(facts, random, 3);
    {
      const auto events = facts.list("events");
      for (std::size_t left = random.below(40); left > 0; --left) {
        const auto event = facts.object();
        addRandomFacts(facts, random, 0);
      }
    }
    const std::size_t limit = 170 + random.below(300);
    const auto parts = splitIntoParts(toJson(facts), limit);
    Json whole;
    for (const std::string& text : parts) {
      Json part = Json::parse(text);
      RC_ASSERT(text.size() <= limit);
      RC_ASSERT((part.erase("more") == 1) == (&text != &parts.back()));
      RC_ASSERT(part["type"] == "tick" && part["tick"] == 7);
      joinPart(whole, part);
    }
    RC_ASSERT(whole.dump() == jsonOf(facts).dump());
  });
}

TEST(Parts, AListThatClientsDoNotJoinIsNeverSplit) {
  const Json message{{"type", "tick"}, {"standings", std::vector<int>(100, 1)}};
  EXPECT_THROW(splitIntoParts(message.dump(), 100), std::length_error);
}

}  // namespace gamekeeper::testing
