// What every store promises, checked on SQLite and on a real Redis.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "server/cluster/redis_store.hpp"
#include "server/store/sqlite_store.hpp"
#include "tests/harness/ports.hpp"
#include "tests/harness/process.hpp"

namespace gamekeeper::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using Kind = Checkpoint::Kind;

ContentPtr gameNamed(const std::string& name) {
  return Content::of(name, {{"/" + name + ".json", std::string("{\0}", 3)}});
}

Checkpoint checkpointOf(std::string room, Fence fence, Kind kind, std::string state = "state",
                        const std::string& game = "a") {
  return {std::move(room), std::move(fence), kind, true, std::move(state), gameNamed(game)};
}

Checkpoint withResults(Checkpoint checkpoint, const std::vector<int>& rounds) {
  for (const int round : rounds) {
    const std::string id = checkpoint.room + std::to_string(round);
    checkpoint.results.emplace_back(id, round, id);
  }
  return checkpoint;
}

}  // namespace

class EachStore : public ::testing::TestWithParam<std::string> {
 protected:
  EachStore() {
    if (GetParam() != "Redis") return;
    port_ = freePort();
    redis_.emplace(Words{"redis-server", "--bind", "127.0.0.1", "--port", std::to_string(port_), "--save", ""});
    redis_->awaitOutput("Ready to accept");
  }

  std::unique_ptr<Store> storeOf(const std::string& node) const {
    return redis_ ? makeRedisStore({"127.0.0.1", port_}, node) : makeSqliteStore(folder_ / "test.db", node);
  }

  static std::vector<Outranked> commit(Store& store, const std::vector<Checkpoint>& checkpoints) {
    return store.commit(checkpoints);
  }
  static std::vector<std::string> allResults(Store& store) { return store.results("", 1000)->results; }

 private:
  Folder folder_;
  std::uint16_t port_ = 0;
  std::optional<Process> redis_;
};

INSTANTIATE_TEST_SUITE_P(Stores, EachStore, ::testing::Values("Sqlite", "Redis"),
                         [](const auto& each) { return each.param; });

TEST_P(EachStore, TheNextNodeGetsARoomsLastCheckpointAndItsGameUnderAHigherFence) {
  const std::string state("\0any\xff bytes", 11);
  commit(*storeOf("A"), {checkpointOf("R", {0, "A"}, Kind::running, "older")});
  commit(*storeOf("A"), {checkpointOf("R", {0, "A"}, Kind::handedOver, state)});

  const auto next = storeOf("B");
  const auto rooms = next->adopt();
  ASSERT_THAT(rooms, SizeIs(1));
  EXPECT_EQ(rooms[0].fence, (Fence{1, "B"}));
  EXPECT_EQ(unseal(rooms[0].sealed, rooms[0].contentHash)->state, state);
  EXPECT_EQ(next->content(rooms[0].contentHash), save(*gameNamed("a")));
  EXPECT_THAT(next->adopt(), IsEmpty());
}

TEST_P(EachStore, ALowerFenceChangesNothingAndItsResultsAreNotKept) {
  const auto store = storeOf("A");
  commit(*store, {checkpointOf("R", {2, "M"}, Kind::handedOver, "winner")});
  for (const Fence& lower : {Fence{1, "Z"}, Fence{2, "L"}}) {
    for (const Kind kind : {Kind::running, Kind::closed}) {
      EXPECT_THAT(commit(*store, {checkpointOf("S", lower, Kind::closed),
                                  withResults(checkpointOf("R", lower, kind, "loser"), {1})}),
                  ::testing::Contains(Field(&Outranked::room, "R")));
    }
  }
  EXPECT_THAT(allResults(*store), IsEmpty());
  const auto rooms = storeOf("B")->adopt();
  ASSERT_THAT(rooms, SizeIs(1));
  EXPECT_EQ(unseal(rooms[0].sealed, rooms[0].contentHash)->state, "winner");
  EXPECT_THAT(commit(*store, {checkpointOf("R", {2, "M"}, Kind::running)}), SizeIs(1));
  EXPECT_THAT(commit(*store, {checkpointOf("R", {3, "C"}, Kind::running)}), IsEmpty());
}

TEST_P(EachStore, ACopyThatClosedEndsNoHigherOneNorAnyIfNobodyCameToIt) {
  const auto store = storeOf("A");
  commit(*store, {checkpointOf("R", {0, "A"}, Kind::closed), checkpointOf("S", {1, "B"}, Kind::forsaken)});
  EXPECT_THAT(
      commit(*store, {checkpointOf("R", {1, "B"}, Kind::handedOver), checkpointOf("S", {0, "A"}, Kind::handedOver)}),
      IsEmpty());
  EXPECT_THAT(storeOf("C")->adopt(), SizeIs(2));
}

TEST_P(EachStore, CommittingAgainDoublesNoResult) {
  const auto store = storeOf("A");
  for (int times = 0; times < 2; ++times)
    commit(*store, {withResults(checkpointOf("R", {0, "A"}, Kind::running), {1, 2})});
  for (int times = 0; times < 2; ++times)
    commit(*store, {withResults(checkpointOf("R", {0, "A"}, Kind::closed), {1, 2, 3})});
  EXPECT_THAT(allResults(*store), ElementsAre("R1", "R2", "R3"));
}

TEST_P(EachStore, PagesGiveEachResultOnceInOrderAndACursorOutlivesWhatIsForgotten) {
  const auto store = storeOf("A");
  std::string cursor = store->results("", 2)->next;
  std::vector<std::string> seen;
  for (const std::string room : {"Z", "A", "M"}) {
    commit(*store, {withResults(checkpointOf(room, {0, "A"}, Kind::running), {1, 2, 3})});
    for (ResultPage page; !(page = *store->results(cursor, 2)).results.empty(); cursor = page.next) {
      EXPECT_LE(page.results.size(), 2);
      seen.insert(seen.end(), page.results.begin(), page.results.end());
    }
    if (room != "M") {
      EXPECT_TRUE(store->forgetResults(cursor));
    }
  }
  EXPECT_THAT(seen, ElementsAre("Z1", "Z2", "Z3", "A1", "A2", "A3", "M1", "M2", "M3"));
  EXPECT_TRUE(store->forgetResults(store->results("", 1)->next));
  EXPECT_THAT(allResults(*store), ElementsAre("M2", "M3"));
  for (const std::string bad : {"x", "-1", "1-", "1;2", "99999999999999999999999"}) {
    EXPECT_FALSE(store->results(bad, 1)) << bad;
    EXPECT_FALSE(store->forgetResults(bad)) << bad;
  }
}

TEST(SqliteStore, ACursorFromBeforeTheFileWasLostSkipsNoNewResult) {
  const Folder folder;
  const auto store = makeSqliteStore(folder / "new.db", "A");
  store->adopt();
  store->commit(std::vector{withResults(checkpointOf("R", {0, "A"}, Kind::running), {1})});
  const std::string aMinuteAgo = std::to_string((std::time(nullptr) - 60) * 1000);
  EXPECT_THAT(store->results(aMinuteAgo, 1)->results, ElementsAre("R1"));
}

TEST_P(EachStore, AGameIsKeptForAsLongAsARoomUsesIt) {
  const auto store = storeOf("A");
  const Fence fence{0, "A"};
  const auto isKept = [&](const std::string& game) { return store->content(gameNamed(game)->hash()).has_value(); };
  commit(*store, {checkpointOf("R", fence, Kind::running)});
  commit(*store, {checkpointOf("R", fence, Kind::closed), checkpointOf("S", fence, Kind::running)});
  EXPECT_TRUE(isKept("a"));
  commit(*store, {checkpointOf("S", fence, Kind::running, "state", "b")});
  EXPECT_FALSE(isKept("a"));
  EXPECT_TRUE(isKept("b"));
  commit(*store, {checkpointOf("S", fence, Kind::closed)});
  EXPECT_FALSE(isKept("b"));
  EXPECT_THAT(storeOf("B")->adopt(), IsEmpty());
}

TEST_P(EachStore, ARoomThatIsSetAsideIsNotAdoptedAgainAndKeepsItsGame) {
  commit(*storeOf("A"), {checkpointOf("R", {0, "A"}, Kind::handedOver), checkpointOf("S", {0, "A"}, Kind::handedOver)});
  const auto store = storeOf("B");
  ASSERT_THAT(store->adopt(), SizeIs(2));
  store->setAside("R", {1, "B"}, "a test");
  commit(*store, {checkpointOf("S", {1, "B"}, Kind::closed)});
  EXPECT_THAT(storeOf("C")->adopt(), IsEmpty());
  EXPECT_TRUE(store->content(gameNamed("a")->hash()));
}

TEST_P(EachStore, ManyLargeRoomsAreAllKept) {
  std::vector<Checkpoint> batch;
  batch.reserve(40);
  for (int room = 0; room < 40; ++room)
    batch.push_back(checkpointOf(std::to_string(room), {0, "A"}, Kind::handedOver, std::string(200'000, 'x')));
  EXPECT_THAT(commit(*storeOf("A"), batch), IsEmpty());
  EXPECT_THAT(storeOf("B")->adopt(), SizeIs(40));
}

}  // namespace gamekeeper::testing
