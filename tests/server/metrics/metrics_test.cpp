#include "server/metrics/metrics.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>
#include <thread>

#include "server/script_host.hpp"
#include "tests/server/metrics/samples.hpp"

namespace gamekeeper::testing {
namespace {

using namespace std::chrono_literals;

Samples scrape(const Gauges& gauges = {}) { return samplesIn(renderMetrics(gauges)); }

}  // namespace

TEST(Metrics, CountsFromAllThreadsAddUpAndOutliveThem) {
  const std::uint64_t before = totalOf(Counter::roomsRestored);
  count(Counter::roomsRestored, 5);
  {
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads) {
      thread = std::jthread([] {
        for (int times = 0; times < 100'000; ++times) count(Counter::roomsRestored);
      });
    }
    const std::uint64_t earlier = totalOf(Counter::roomsRestored);
    EXPECT_GE(totalOf(Counter::roomsRestored), earlier);
  }
  EXPECT_EQ(totalOf(Counter::roomsRestored), before + 400'005);
  EXPECT_EQ(scrape().at("gamekeeper_rooms_restored_total"), before + 400'005);
}

TEST(Metrics, ABucketHoldsEveryTimeUpToItsTop) {
  for (const std::chrono::nanoseconds time : {-5ns, 1'000'000ns, 1'000'001ns, 60'000'000'000ns})
    observe(Timing::commit, time);
  const Samples samples = scrape();
  const auto upTo = [&](std::string_view top) {
    return samples.at(fmt::format(R"(gamekeeper_commit_seconds_bucket{{le="{}"}})", top));
  };
  EXPECT_EQ(upTo("0.0005"), 1);
  EXPECT_EQ(upTo("0.001"), 2);
  EXPECT_EQ(upTo("2.5"), 3);
  EXPECT_EQ(upTo("+Inf"), 4);
  EXPECT_EQ(samples.at("gamekeeper_commit_seconds_count"), 4);
  EXPECT_DOUBLE_EQ(samples.at("gamekeeper_commit_seconds_sum"), 60.002000001);
  EXPECT_DOUBLE_EQ(secondsOf(Timing::commit), 60.002000001);
  EXPECT_EQ(samples.at("gamekeeper_tick_seconds_count"), 0);
}

TEST(Metrics, ACallInsideAScriptsCallIsNotTimedTwice) {
  const ScriptHost host = hostForScripts("game");
  for (const bool begins : {true, true, false, false, true, false}) host.noteCall(begins);
  EXPECT_EQ(scrape().at("gamekeeper_script_seconds_count"), 2);
}

TEST(Metrics, RefusalsHaveABoundedNumberOfPlainLabels) {
  countRefusal("room_full");
  countRefusal("a\"} 1\nforged");
  for (char first = 'a'; first <= 'z'; ++first) {
    for (char second = 'a'; second <= 'z'; ++second) countRefusal(std::string{first, second});
  }
  countRefusal("room_full");
  Samples samples = scrape();
  std::erase_if(samples, [](const auto& sample) { return !sample.first.starts_with("gamekeeper_refusals_total{"); });
  EXPECT_EQ(samples.size(), mostRefusalCodes);
  EXPECT_EQ(samples.at(R"(gamekeeper_refusals_total{code="room_full"})"), 2);
  EXPECT_EQ(samples.at(R"(gamekeeper_refusals_total{code="other"})"), 1 + 26 * 26 - (mostRefusalCodes - 2));
}

TEST(Metrics, TheProcessesOwnFiguresFollowWhatItUses) {
  const Samples before = scrape();
  const std::ifstream file("README.md");
  [[maybe_unused]] const std::string memory(std::size_t{32} << 20, 'a');
  const Samples after = scrape();
  EXPECT_EQ(after.at("process_open_fds"), before.at("process_open_fds") + 1);
  EXPECT_GT(after.at("process_resident_memory_bytes"), before.at("process_resident_memory_bytes") + 16e6);
  EXPECT_GT(after.at("process_cpu_seconds_total"), before.at("process_cpu_seconds_total"));
}

TEST(Metrics, PromtoolAcceptsThem) {
  const Outcome outcome = checkWithPromtool(renderMetrics({.rooms = 3, .checkpointAgeSeconds = 0.25}));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Metrics, EachIsInTheDocs) {
  std::ostringstream page;
  page << std::ifstream("docs/metrics.md").rdbuf();
  std::istringstream lines(renderMetrics({}));
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("# TYPE ")) continue;
    const std::string name = line.substr(7, line.rfind(' ') - 7);
    EXPECT_TRUE(page.view().contains("`" + name + "`")) << name;
  }
}

}  // namespace gamekeeper::testing
