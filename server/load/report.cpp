#include "server/load/report.hpp"

#include <fmt/core.h>

#include "sim/core/facts_json.hpp"

namespace gamekeeper {
namespace {

std::string percentilesOf(const Delays& delays) {
  if (delays.empty()) return "none";
  return fmt::format("p50 {:.1f}, p90 {:.1f}, p99 {:.1f}, max {:.1f} ms", delays.percentile(0.5),
                     delays.percentile(0.9), delays.percentile(0.99), delays.percentile(1));
}

void showPercentiles(Facts& facts, Key key, const Delays& delays) {
  if (delays.empty()) return;
  const auto object = facts.object(key);
  facts.hundredths("p50", delays.percentile(0.5));
  facts.hundredths("p90", delays.percentile(0.9));
  facts.hundredths("p99", delays.percentile(0.99));
  facts.hundredths("max", delays.percentile(1));
}

double shareOfTime(double seconds, const Readings& readings) {
  return readings.seconds > 0 ? seconds / readings.seconds : 0;
}

}  // namespace

std::string_view LoadReport::blame(const Readings& readings, const Troubles& troubles) {
  const auto met = [&](const char* code) {
    return readings.seated < readings.wanted && troubles.byCode().contains(code);
  };
  if (met("too_many_connections") || met("too_many_rooms")) return "address";
  return met("out_of_sockets") || readings.generatorStrained() ? "generator" : "server";
}

std::string_view LoadReport::advice() const {
  if (limit == "address") {
    return "the server limits each address, and all these players have the same one; for the test, start it with "
           "--max-per-address 0";
  }
  if (limit == "generator") {
    return "this generator ran short of processor time or sockets, so the server may take more; give it a core of its "
           "own, or share the players among several generators";
  }
  if (limit == "players") return "the server kept up with as many players as --max-players and the tokens allow";
  if (limit == "server") return "the server did not seat every player, or its frames were too few or too late";
  return "the server kept up";
}

std::string LoadReport::text() const {
  std::string lines;
  const auto line = [&](std::string_view name, const std::string& value) {
    lines += fmt::format("{:<20}{}\n", name, value);
  };
  if (capacity) line("capacity", fmt::format("{} players", *capacity));
  line("players",
       fmt::format("{} of {} in rooms, {} of them moving", readings.seated, readings.wanted, readings.moved));
  line("measured", fmt::format("{:.1f} s{}", readings.seconds, interrupted ? ", until interrupted" : ""));
  line("frames a second", fmt::format("{:.2f} mean, {:.2f} for the worst-served, at {} ticks a second",
                                      readings.meanFrameRate(), readings.worstFrameRate, tickRate));
  line("gap between frames", percentilesOf(readings.gaps));
  line("input to ack", percentilesOf(readings.acks));
  line("bytes", fmt::format("{:.0f} a frame; {:.0f} received and {:.0f} sent a second", readings.bytesPerFrame(),
                            readings.perSecond(readings.bytesReceived), readings.perSecond(readings.bytesSent)));
  line("joins a second", fmt::format("{:.1f}", readings.perSecond(readings.joins)));
  line("generator", fmt::format("{:.0f}% busy, {:.1f}% stalled", 100 * shareOfTime(readings.busySeconds, readings),
                                100 * shareOfTime(readings.stalledSeconds, readings)));
  line("errors", std::to_string(troubles.total()));
  for (const auto& [code, trouble] : troubles.byCode())
    line("", fmt::format("{} {}: {}", trouble.times, code, trouble.message));
  line(capacity ? "limit" : "verdict", std::string(advice()));
  return lines;
}

std::string LoadReport::json() const {
  Facts facts;
  const auto count = [&](Key key, std::uint64_t number) { facts.integer(key, static_cast<std::int64_t>(number)); };
  if (capacity) count("capacity", *capacity);
  facts.flag("keptUp", readings.keptUp(tickRate));
  if (!limit.empty()) facts.text("limit", limit);
  facts.text("advice", advice());
  if (interrupted) facts.flag("interrupted", true);
  count("players", readings.wanted);
  count("seated", readings.seated);
  count("moving", readings.moved);
  facts.hundredths("seconds", readings.seconds);
  facts.hundredths("tickRate", tickRate);
  count("frames", readings.frames);
  count("quietTicks", readings.quietTicks);
  facts.hundredths("meanFrameRate", readings.meanFrameRate());
  facts.hundredths("worstFrameRate", readings.worstFrameRate);
  showPercentiles(facts, "gapMs", readings.gaps);
  showPercentiles(facts, "ackMs", readings.acks);
  facts.hundredths("bytesPerFrame", readings.bytesPerFrame());
  count("bytesReceived", readings.bytesReceived);
  count("bytesSent", readings.bytesSent);
  count("joins", readings.joins);
  facts.thousandths("generatorBusy", shareOfTime(readings.busySeconds, readings));
  facts.thousandths("generatorStalled", shareOfTime(readings.stalledSeconds, readings));
  {
    const auto errors = facts.object("errors");
    for (const auto& [code, trouble] : troubles.byCode()) {
      const auto error = facts.object(Key(code));
      count("count", trouble.times);
      facts.text("message", trouble.message);
    }
  }
  return toJson(facts) + '\n';
}

std::string summaryOf(const Readings& readings) {
  return fmt::format("{}/{} in rooms, {:.1f} frames/s, p99 gap {:.0f} ms, p99 ack {:.0f} ms, {} errors",
                     readings.seated, readings.wanted, readings.meanFrameRate(), readings.gaps.percentile(0.99),
                     readings.acks.percentile(0.99), readings.errors);
}

}  // namespace gamekeeper
