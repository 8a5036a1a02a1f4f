#include "server/metrics/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "server/machine.hpp"

namespace gamekeeper {
namespace {

struct Metric {
  std::string_view name;
  std::string_view help;
};

/// In the order of `Counter`.
constexpr auto counterMetrics = std::to_array<Metric>({
    {"gamekeeper_ticks_total", "Ticks that rooms have run."},
    {"gamekeeper_dropped_ticks_total", "Ticks that were skipped because the server was too far behind."},
    {"gamekeeper_sent_bytes_total", "Bytes sent on WebSockets."},
    {"gamekeeper_received_bytes_total", "Bytes received on WebSockets."},
    {"gamekeeper_sent_frames_total", "Messages sent on WebSockets."},
    {"gamekeeper_received_messages_total", "Messages received on WebSockets."},
    {"gamekeeper_connections_opened_total", "WebSockets opened."},
    {"gamekeeper_connections_closed_total", "WebSockets closed."},
    {"gamekeeper_http_requests_total", "HTTP requests, including those for a WebSocket."},
    {"gamekeeper_checkpoints_total", "Checkpoints of rooms saved."},
    {"gamekeeper_checkpoint_bytes_total", "Bytes of checkpoints saved."},
    {"gamekeeper_store_failures_total", "Writes to the store that failed."},
    {"gamekeeper_results_saved_total", "Results of rounds saved."},
    {"gamekeeper_rooms_restored_total", "Rooms restored from a checkpoint."},
});

/// In the order of `Timing`.
constexpr auto timingMetrics = std::to_array<Metric>({
    {"gamekeeper_tick_seconds", "How long a tick took."},
    {"gamekeeper_tick_lateness_seconds", "How long after it was due a tick began."},
    {"gamekeeper_script_seconds", "How long a call into a script took."},
    {"gamekeeper_commit_seconds", "How long a write to the store took."},
});

/// The top of each bucket but the last, which has none.
constexpr auto bucketNanoseconds = std::to_array<std::uint64_t>(
    {10'000, 25'000, 50'000, 100'000, 250'000, 500'000, 1'000'000, 2'500'000, 5'000'000, 10'000'000, 25'000'000,
     50'000'000, 100'000'000, 250'000'000, 500'000'000, 1'000'000'000, 2'500'000'000});

// All numbers lie in one row of cells: the counters, and then each timing's buckets and its sum.
constexpr std::size_t sumCell = bucketNanoseconds.size() + 1;
constexpr std::size_t firstCellOf(std::size_t timing) { return counterMetrics.size() + timing * (sumCell + 1); }
constexpr std::size_t cellCount = firstCellOf(timingMetrics.size());

using Totals = std::array<std::uint64_t, cellCount>;

class ThreadCells;

struct Ledger {
  std::mutex mutex;
  std::vector<const ThreadCells*> threads;
  Totals ofEndedThreads{};
  std::map<std::string, std::uint64_t, std::less<>> refusals{{"other", 0}};
};

Ledger& ledger() {
  static Ledger instance;
  return instance;
}

class ThreadCells {
 public:
  ThreadCells() {
    const std::scoped_lock lock(ledger().mutex);
    ledger().threads.push_back(this);
  }

  ~ThreadCells() {
    const std::scoped_lock lock(ledger().mutex);
    addTo(ledger().ofEndedThreads);
    std::erase(ledger().threads, this);
  }

  /// There is one writer, so it needs no locked instruction.
  void add(std::size_t cell, std::uint64_t amount) {
    cells_[cell].store(cells_[cell].load(std::memory_order_relaxed) + amount, std::memory_order_relaxed);
  }

  void addTo(Totals& totals) const {
    for (std::size_t cell = 0; cell < cellCount; ++cell) totals[cell] += cells_[cell].load(std::memory_order_relaxed);
  }

 private:
  std::array<std::atomic<std::uint64_t>, cellCount> cells_{};
};

ThreadCells& ownCells() {
  thread_local ThreadCells cells;
  return cells;
}

Totals sumOfThreads() {
  const std::scoped_lock lock(ledger().mutex);
  Totals totals = ledger().ofEndedThreads;
  for (const ThreadCells* thread : ledger().threads) thread->addTo(totals);
  return totals;
}

double inSeconds(std::uint64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e9; }

void writeHeading(std::string& text, const Metric& metric, std::string_view type) {
  text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", metric.name, metric.help, type);
}

void writeNumber(std::string& text, const Metric& metric, auto value) {
  writeHeading(text, metric, metric.name.ends_with("_total") ? "counter" : "gauge");
  text += fmt::format("{} {}\n", metric.name, value);
}

void writeHistogram(std::string& text, std::size_t timing, const Totals& totals) {
  const std::string_view name = timingMetrics[timing].name;
  writeHeading(text, timingMetrics[timing], "histogram");
  std::size_t cell = firstCellOf(timing);
  std::uint64_t soFar = 0;
  for (const std::uint64_t top : bucketNanoseconds) {
    soFar += totals[cell++];
    text += fmt::format("{}_bucket{{le=\"{}\"}} {}\n", name, inSeconds(top), soFar);
  }
  text += fmt::format("{0}_bucket{{le=\"+Inf\"}} {1}\n{0}_sum {2}\n{0}_count {1}\n", name, soFar + totals[cell],
                      inSeconds(totals[cell + 1]));
}

void writeRefusals(std::string& text) {
  constexpr Metric metric{"gamekeeper_refusals_total", "Requests and connections refused, by error code."};
  writeHeading(text, metric, "counter");
  const std::scoped_lock lock(ledger().mutex);
  for (const auto& [code, times] : ledger().refusals)
    text += fmt::format("{}{{code=\"{}\"}} {}\n", metric.name, code, times);
}

void writeGauges(std::string& text, const Gauges& gauges, const Totals& totals) {
  const std::uint64_t opened = totals[std::to_underlying(Counter::connectionsOpened)];
  const std::uint64_t closed = totals[std::to_underlying(Counter::connectionsClosed)];
  writeNumber(text, {"gamekeeper_connections", "Open WebSockets."}, opened - std::min(opened, closed));
  writeNumber(text, {"gamekeeper_rooms", "Open rooms."}, gauges.rooms);
  writeNumber(text, {"gamekeeper_players", "Seats that people hold, connected or not."}, gauges.players);
  writeNumber(text, {"gamekeeper_connected_players", "Players who are connected."}, gauges.connectedPlayers);
  writeNumber(text, {"gamekeeper_spectators", "Spectators."}, gauges.spectators);
  writeNumber(text, {"gamekeeper_waiting_results", "Results that are not yet saved."}, gauges.waitingResults);
  writeNumber(text, {"gamekeeper_checkpoint_age_seconds", "How far the store is behind the rooms."},
              gauges.checkpointAgeSeconds);
  writeNumber(text, {"gamekeeper_store_up", "1 while the store takes writes, otherwise 0."}, gauges.storeWell ? 1 : 0);
  writeNumber(text, {"gamekeeper_usable_cores", "Cores that the server may use."}, usableCores());
  writeNumber(text, {"gamekeeper_usable_memory_bytes", "Memory that the server may use."}, usableMemory());
  writeHeading(text, {"gamekeeper_build_info", "Always 1, with the version as a label."}, "gauge");
  text += "gamekeeper_build_info{version=\"" GAMEKEEPER_VERSION "\"} 1\n";
}

const auto processStart = std::chrono::system_clock::now();

void writeProcess(std::string& text) {
  writeNumber(text, {"process_cpu_seconds_total", "User and system processor time."}, processorSeconds());
  writeNumber(text, {"process_resident_memory_bytes", "Resident memory."}, residentMemory());
  writeNumber(text, {"process_open_fds", "Open file descriptors."}, openDescriptors());
  writeNumber(text, {"process_max_fds", "The limit on file descriptors."}, descriptorLimit());
  writeNumber(text, {"process_start_time_seconds", "When the process started, in Unix time."},
              std::chrono::system_clock::to_time_t(processStart));
}

}  // namespace

void count(Counter counter, std::uint64_t amount) { ownCells().add(std::to_underlying(counter), amount); }

void observe(Timing timing, std::chrono::nanoseconds time) {
  const auto nanoseconds = static_cast<std::uint64_t>(std::max<std::int64_t>(time.count(), 0));
  std::size_t bucket = 0;
  while (bucket < bucketNanoseconds.size() && nanoseconds > bucketNanoseconds[bucket]) ++bucket;
  ThreadCells& cells = ownCells();
  cells.add(firstCellOf(std::to_underlying(timing)) + bucket, 1);
  cells.add(firstCellOf(std::to_underlying(timing)) + sumCell, nanoseconds);
}

std::uint64_t totalOf(Counter counter) { return sumOfThreads()[std::to_underlying(counter)]; }

double secondsOf(Timing timing) { return inSeconds(sumOfThreads()[firstCellOf(std::to_underlying(timing)) + sumCell]); }

void countRefusal(std::string_view code) {
  const std::scoped_lock lock(ledger().mutex);
  auto& refusals = ledger().refusals;
  if (const auto known = refusals.find(code); known != refusals.end()) {
    ++known->second;
    return;
  }
  const bool isWord = !code.empty() && code.size() <= 40 &&
                      code.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string_view::npos;
  ++refusals[std::string(isWord && refusals.size() < mostRefusalCodes ? code : "other")];
}

std::string renderMetrics(const Gauges& gauges) {
  const Totals totals = sumOfThreads();
  std::string text;
  writeGauges(text, gauges, totals);
  for (std::size_t counter = 0; counter < counterMetrics.size(); ++counter)
    writeNumber(text, counterMetrics[counter], totals[counter]);
  writeRefusals(text);
  for (std::size_t timing = 0; timing < timingMetrics.size(); ++timing) writeHistogram(text, timing, totals);
  writeProcess(text);
  return text;
}

}  // namespace gamekeeper
