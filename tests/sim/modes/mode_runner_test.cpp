#include "sim/modes/mode_runner.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <stdexcept>

#include "sim/core/archive.hpp"
#include "tests/sim/modes/journal.hpp"

namespace gamekeeper::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(ModeRunner, AModeIsIdleRunningPausedCompletedOrFailed) {
  Journal journal({{"a"}});
  std::vector<ModeStatus> seen{journal["a"].status};
  for (const ModeAction action :
       {ModeAction::start, ModeAction::pause, ModeAction::complete, ModeAction::start, ModeAction::fail}) {
    EXPECT_EQ(journal.tryTo(action, "a"), "ok");
    seen.push_back(journal["a"].status);
  }
  EXPECT_THAT(seen, ElementsAre(ModeStatus::idle, ModeStatus::running, ModeStatus::paused, ModeStatus::completed,
                                ModeStatus::running, ModeStatus::failed));
}

TEST(ModeRunner, EveryHookGetsTheCallersContext) {
  std::vector<const int*> contexts;
  const auto note = [&](int& context, auto... /*more*/) {
    contexts.push_back(&context);
    return true;
  };
  ModeRunner<int> runner(*defineModes<int>({{{.id = "a", .duration = 1}, {note, note, note, note}}}));
  int context = 0;
  ASSERT_TRUE(runner.start(context, "a"));
  ASSERT_TRUE(runner.tick(context, 1));
  EXPECT_EQ(contexts, std::vector<const int*>(4, &context));
}

TEST(ModeRunner, HooksAreOptionalAndRunnersOfOneSetAreApart) {
  const auto modes = *defineModes<int>({{{.id = "a", .duration = 2}}});
  ModeRunner<int> first(modes);
  ModeRunner<int> second(modes);
  int context = 0;
  ASSERT_TRUE(first.start(context, "a"));
  ASSERT_TRUE(first.pause(context, "a"));
  ASSERT_TRUE(first.resume(context, "a"));
  ASSERT_TRUE(first.tick(context, 2));
  EXPECT_EQ(first.get("a")->status, ModeStatus::completed);
  EXPECT_EQ(second.get("a")->status, ModeStatus::idle);
}

TEST(ModeRunner, ARefusedStartGivesItsReasonAndChangesNothing) {
  Journal journal({{.id = "active"},
                   {.id = "cooling", .cooldown = 5},
                   {.id = "high", .group = "g", .priority = 2},
                   {.id = "low", .group = "g", .priority = 1},
                   {.id = "vetoed", .group = "g", .priority = 3}});
  journal.vetoed = {"vetoed"};
  journal.start("active");
  journal.start("high");
  journal.start("cooling");
  journal.tryTo(ModeAction::complete, "cooling");
  journal.clear();
  const std::string before = save(journal.runner);

  EXPECT_EQ(journal.start("nothing"), "unknown_mode");
  EXPECT_EQ(journal.start("active"), "mode_active");
  EXPECT_EQ(journal.start("cooling"), "mode_cooling");
  EXPECT_EQ(journal.start("low"), "mode_blocked");
  EXPECT_EQ(journal.start("vetoed"), "mode_vetoed");
  EXPECT_THAT(journal.runner.start(journal, "activ").error().message, HasSubstr(R"(did you mean "active"?)"));
  EXPECT_THAT(journal.runner.start(journal, "low").error().message, HasSubstr(R"("high" holds the group "g")"));
  EXPECT_THAT(journal.runner.start(journal, "cooling").error().message, HasSubstr("another 5 seconds"));
  EXPECT_EQ(save(journal.runner), before);
  EXPECT_TRUE(journal.hooks.empty() && journal.events.empty());
}

TEST(ModeRunner, OtherCommandsNeedTheRightStatus) {
  Journal journal({{"a"}});
  EXPECT_EQ(journal.tryTo(ModeAction::pause, "a"), "mode_not_running");
  EXPECT_EQ(journal.tryTo(ModeAction::complete, "a"), "mode_not_active");
  EXPECT_EQ(journal.tryTo(ModeAction::fail, "a"), "mode_not_active");
  EXPECT_EQ(journal.tryTo(ModeAction::cancel, "a"), "mode_not_active");
  journal.start("a");
  EXPECT_EQ(journal.tryTo(ModeAction::resume, "a"), "mode_not_paused");
  journal.tryTo(ModeAction::pause, "a");
  EXPECT_EQ(journal.start("a"), "mode_active");
}

TEST(ModeRunner, AStartOfEqualOrHigherPriorityCancelsTheBlockerFirst) {
  Journal journal({{.id = "a", .group = "g"}, {.id = "b", .group = "g"}, {.id = "c", .group = "g", .priority = 1}});
  for (const char* id : {"a", "b", "c"}) EXPECT_EQ(journal.start(id), "ok");
  EXPECT_THAT(journal.hooks, ElementsAre("start a", "stop a cancelled", "start b", "stop b cancelled", "start c"));
  EXPECT_THAT(journal.events,
              ElementsAre("started a", "cancelled a preempted", "started b", "cancelled b preempted", "started c"));
}

TEST(ModeRunner, ModesOfNoGroupOrOfDifferentGroupsRunSideBySide) {
  Journal journal({{.id = "a", .priority = 9}, {"b"}, {.id = "c", .group = "g"}, {.id = "d", .group = "h"}});
  for (const char* id : {"a", "b", "c", "d"}) journal.start(id);
  EXPECT_EQ(journal.runner.active().size(), 4);
}

TEST(ModeRunner, PauseFreezesElapsedTimeAndResumeContinues) {
  Journal journal({{.id = "a", .duration = 10}});
  journal.start("a");
  journal.tick(4);
  journal.tryTo(ModeAction::pause, "a");
  journal.tick(100);
  EXPECT_EQ(journal["a"].elapsed, 4);
  journal.tryTo(ModeAction::resume, "a");
  journal.tick(1);
  EXPECT_EQ(journal["a"].remaining, 5);
  EXPECT_THAT(journal.hooks, ElementsAre("start a", "update a 4", "update a 1"));
}

TEST(ModeRunner, ReachingTheDurationCompletesAfterALastUpdateWithTheTimeLeft) {
  Journal journal({{.id = "a", .duration = 5}});
  journal.start("a");
  for (int tick = 0; tick < 3; ++tick) journal.tick(3);
  EXPECT_THAT(journal.hooks, ElementsAre("start a", "update a 3", "update a 2", "stop a completed"));
  EXPECT_EQ(journal["a"].elapsed, 5);
  EXPECT_EQ(journal["a"].remaining, 0);
}

TEST(ModeRunner, WithNoDurationAModeRunsOn) {
  Journal journal({{"a"}});
  journal.start("a");
  journal.tick(1e12);
  EXPECT_EQ(journal["a"].status, ModeStatus::running);
  EXPECT_EQ(journal["a"].remaining, std::nullopt);
}

TEST(ModeRunner, CompleteAndFailKeepTheirStatusAndBeginTheCooldown) {
  for (const auto& [action, status] :
       {std::pair(ModeAction::complete, ModeStatus::completed), std::pair(ModeAction::fail, ModeStatus::failed)}) {
    Journal journal({{.id = "a", .cooldown = 3}});
    journal.start("a");
    journal.tryTo(action, "a");
    journal.tick(2);
    EXPECT_EQ(journal["a"].cooldownRemaining, 1);
    EXPECT_EQ(journal.start("a"), "mode_cooling");
    journal.tick(1);
    EXPECT_EQ(journal.events.back(), "ready a");
    EXPECT_EQ(journal["a"].status, status);
    EXPECT_EQ(journal.start("a"), "ok");
  }
}

TEST(ModeRunner, CancelReturnsToIdleWithNoCooldown) {
  Journal journal({{.id = "a", .duration = 9, .cooldown = 3}});
  journal.start("a");
  journal.tick(2);
  journal.tryTo(ModeAction::cancel, "a");
  EXPECT_EQ(journal["a"].status, ModeStatus::idle);
  EXPECT_EQ(journal["a"].elapsed, 0);
  EXPECT_EQ(journal.events.back(), "cancelled a");
  EXPECT_EQ(journal.start("a"), "ok");
}

namespace {

int ticksToComplete(double duration, double dt) {
  ModeRunner<int> runner(*defineModes<int>({{{.id = "a", .duration = duration}}}));
  int ticks = 0;
  bool over = false;
  runner.onChange([&](const ModeEvent& event) { over = event.change == ModeChange::completed; });
  EXPECT_TRUE(runner.start(ticks, "a"));
  while (!over && runner.tick(ticks, dt)) ++ticks;
  return ticks;
}

}  // namespace

TEST(ModeRunner, TimeDoesNotDrift) {
  EXPECT_EQ(ticksToComplete(20, 1.0 / 60), 1200);
  EXPECT_EQ(ticksToComplete(20, 1.0F / 50), 1000);
  EXPECT_EQ(ticksToComplete(20.001, 1.0 / 60), 1201);
  EXPECT_EQ(ticksToComplete(3600, 1.0 / 30), 108'000);
  for (int rate = 1; rate <= 240; ++rate) EXPECT_EQ(ticksToComplete(3, 1.0 / rate), 3 * rate);
}

TEST(ModeRunner, ANegativeOrNonFiniteStepIsAnError) {
  Journal journal({{.id = "a", .duration = 1}});
  EXPECT_EQ(journal.tick(-1), "bad_dt");
  journal.start("a");
  for (const double dt : {-0.1, std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_EQ(journal.tick(dt), "bad_dt");
  }
  EXPECT_EQ(journal.tick(0), "ok");
  EXPECT_EQ(journal["a"].elapsed, 0);
}

TEST(ModeRunner, EachEventHasTheSnapshotOfItsMoment) {
  Journal journal({{.id = "a", .duration = 4, .cooldown = 2}});
  std::vector<std::string> heard;
  journal.runner.onChange([&](const ModeEvent& event) {
    heard.push_back(fmt::format("{} {} {} {} {}", nameOf(event.change), nameOf(event.mode.status), event.mode.elapsed,
                                *event.mode.remaining, event.mode.cooldownRemaining));
  });
  journal.start("a");
  journal.tick(1);
  for (const ModeAction action : {ModeAction::pause, ModeAction::resume, ModeAction::fail}) journal.tryTo(action, "a");
  journal.tick(2);
  journal.reactions["start a"] = [&] { journal.tryTo(ModeAction::complete, "a"); };
  journal.start("a");
  EXPECT_THAT(
      heard, ElementsAre("started running 0 4 0", "paused paused 1 3 0", "resumed running 1 3 0", "failed failed 1 3 2",
                         "ready failed 1 3 0", "started running 0 4 0", "completed completed 0 4 2"));
}

TEST(ModeRunner, ListIsInDefinitionOrderAndItsSnapshotsAreDetached) {
  Journal journal({{"c"}, {"a"}, {"b"}});
  journal.start("b");
  journal.start("c");
  journal.tryTo(ModeAction::pause, "c");
  const auto list = journal.runner.list();
  const auto active = journal.runner.active();
  journal.tick(1);
  ASSERT_EQ(list.size(), 3);
  EXPECT_EQ(list[0].id + list[1].id + list[2].id, "cab");
  ASSERT_EQ(active.size(), 2);
  EXPECT_EQ(active[0].id + active[1].id, "cb");
  EXPECT_EQ(list[2].elapsed, 0);
  EXPECT_EQ(journal["b"].elapsed, 1);
}

TEST(ModeRunner, AListenerCanUnsubscribeItselfOrAnotherAtAnyTime) {
  int calls = 0;
  Unsubscribe first;
  Unsubscribe second;
  {
    Journal journal({{"a"}, {"b"}});
    first = journal.runner.onChange([&](const ModeEvent& /*event*/) {
      first();
      second();
      ++calls;
    });
    second = journal.runner.onChange([&](const ModeEvent& /*event*/) { calls += 100; });
    journal.start("a");
    journal.start("b");
    EXPECT_EQ(journal.events.size(), 2);
  }
  first();
  EXPECT_EQ(calls, 1);
}

TEST(ModeRunner, EventsArriveInOrderWhenAListenerCallsTheRunner) {
  Journal journal({{"a"}, {"b"}});
  journal.reactions["started a"] = [&] {
    EXPECT_EQ(journal.start("b"), "ok");
    journal.tryTo(ModeAction::complete, "a");
  };
  std::vector<std::string> later;
  journal.runner.onChange([&](const ModeEvent& event) { later.push_back(Journal::lineOf(event)); });
  journal.start("a");
  EXPECT_THAT(later, ElementsAre("started a", "started b", "completed a"));
  EXPECT_EQ(journal.events, later);
}

TEST(ModeRunner, AModeStartedDuringATickGetsNoneOfItsTime) {
  Journal journal({{.id = "a", .duration = 1}, {.id = "b", .duration = 1}});
  journal.reactions["stop a completed"] = [&] { journal.start("b"); };
  journal.start("a");
  journal.tick(1);
  EXPECT_EQ(journal["b"].status, ModeStatus::running);
  EXPECT_EQ(journal["b"].elapsed, 0);
}

TEST(ModeRunner, AModeThatFailsInItsLastUpdateStopsOnce) {
  Journal journal({{.id = "a", .duration = 1}});
  journal.reactions["update a 1"] = [&] { journal.tryTo(ModeAction::fail, "a"); };
  journal.start("a");
  journal.tick(1);
  EXPECT_THAT(journal.hooks, ElementsAre("start a", "update a 1", "stop a failed"));
}

TEST(ModeRunner, APreemptedModeCannotTakeItsGroupBackAsItStops) {
  Journal journal({{.id = "a", .group = "g"}, {.id = "b", .group = "g"}});
  journal.reactions["stop a cancelled"] = [&] {
    EXPECT_EQ(journal.start("a"), "mode_blocked");
    EXPECT_EQ(journal.start("b"), "mode_active");
  };
  journal.start("a");
  EXPECT_EQ(journal.start("b"), "ok");
  EXPECT_THAT(journal.hooks, ElementsAre("start a", "stop a cancelled", "start b"));
}

TEST(ModeRunner, AnEndlessChainOfHooksOrListenersIsAnError) {
  for (const auto& [begun, ended] : {std::pair("start a", "stop a cancelled"), std::pair("started a", "cancelled a")}) {
    Journal journal({{"a"}, {"b"}});
    journal.reactions[begun] = [&] { journal.tryTo(ModeAction::cancel, "a"); };
    journal.reactions[ended] = [&] { journal.start("a"); };
    EXPECT_EQ(journal.start("a"), "endless_chain");
    EXPECT_EQ(journal.start("b"), "ok");
    EXPECT_EQ(journal.events.back(), "started b");
  }
}

TEST(ModeRunner, AHookCannotTickDuringATick) {
  Journal journal({{"a"}});
  journal.reactions["update a 1"] = [&] { journal.hooks.emplace_back(journal.tick(1)); };
  journal.start("a");
  journal.tick(1);
  EXPECT_THAT(journal.hooks, ElementsAre("start a", "update a 1", "nested_tick"));
}

TEST(ModeRunner, AHookThatThrowsLeavesItUsable) {
  Journal journal({{.id = "a", .duration = 1}, {"b"}});
  journal.reactions["stop a completed"] = [] { throw std::runtime_error("from a script"); };
  journal.start("a");
  EXPECT_THROW(journal.tick(1), std::runtime_error);
  journal.start("b");
  EXPECT_EQ(journal.tick(1), "ok");
  EXPECT_THAT(journal.events, ElementsAre("started a", "completed a", "started b"));
}

TEST(ModeRunner, RestoringFiresNoHookAndCarriesOn) {
  const std::vector<ModeDefinition> definitions{{.id = "a", .duration = 3}, {.id = "b", .cooldown = 3}};
  Journal original(definitions);
  original.start("a");
  original.start("b");
  original.tryTo(ModeAction::fail, "b");
  original.tick(1);

  Journal copy(definitions);
  ASSERT_TRUE(restore(copy.runner, save(original.runner)));
  EXPECT_TRUE(copy.hooks.empty() && copy.events.empty());
  copy.tick(2);
  EXPECT_THAT(copy.hooks, ElementsAre("update a 2", "stop a completed"));
  EXPECT_THAT(copy.events, ElementsAre("ready b", "completed a"));

  Journal other({{"a"}});
  EXPECT_FALSE(restore(other.runner, save(original.runner)));
}

TEST(ModeRunner, FinalBossPreemptsBossAndBlocksItEvenWhilePaused) {
  Journal journal({{.id = "double-score", .duration = 20},
                   {.id = "boss", .duration = 60, .group = "main", .priority = 1},
                   {.id = "final-boss", .duration = 90, .group = "main", .priority = 10}});
  for (const char* id : {"double-score", "boss", "final-boss"}) EXPECT_EQ(journal.start(id), "ok");
  EXPECT_EQ(journal["boss"].status, ModeStatus::idle);
  journal.tryTo(ModeAction::pause, "final-boss");
  journal.tick(20);
  EXPECT_EQ(journal["double-score"].status, ModeStatus::completed);
  EXPECT_EQ(journal.start("boss"), "mode_blocked");
  journal.tryTo(ModeAction::resume, "final-boss");
  journal.tick(90);
  EXPECT_EQ(journal.start("boss"), "ok");
}

TEST(ModeSet, RefusesDefinitionsThatMakeNoSense) {
  const auto refusal = [](std::vector<ModeDefinition> list) { return ModeSet::make(std::move(list)).error().message; };
  EXPECT_THAT(refusal({{"a"}, {"a"}}), HasSubstr(R"(two modes have the id "a")"));
  EXPECT_THAT(refusal({{""}}), HasSubstr("has no id"));
  EXPECT_THAT(refusal({{.id = "a", .duration = 0}}), HasSubstr("duration"));
  EXPECT_THAT(refusal({{.id = "a", .cooldown = -1}}), HasSubstr("cooldown"));
}

}  // namespace gamekeeper::testing
