#include "server/cli/loadtest.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <iomanip>

#include "server/load/capacity.hpp"
#include "server/load/guest.hpp"
#include "server/load/report.hpp"
#include "server/load/swarm.hpp"
#include "sim/core/names.hpp"

namespace gamekeeper {
namespace {

constexpr unsigned usualJoinsPerSecond = 200;
constexpr int longestTokenBytes = 8192;

volatile std::sig_atomic_t loadtestInterrupted = 0;

/// The first signal ends the test in good order, and the second ends the program.
void catchInterruptions() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { loadtestInterrupted = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
}

Result<std::vector<std::string>> playerTokens(const LoadtestOptions& options) {
  std::vector<std::string> tokens = options.tokens;
  if (!options.tokenFile.empty()) {
    std::ifstream file(options.tokenFile);
    const std::size_t needed = std::max(options.players, options.capacity ? options.mostPlayers : 0);
    for (std::string token; tokens.size() < needed && file >> std::setw(longestTokenBytes) >> token;)
      tokens.push_back(token);
    if (tokens.empty()) return failure("bad_auth", "--auth-file must name a file that has a JWT on each line");
  }
  if (!tokens.empty() && tokens.size() < options.players) {
    return failure("bad_auth",
                   "{} players need {} JWTs, and there are {}; a user has one seat, so give --auth-file with a line "
                   "for each player, or lower --players",
                   options.players, options.players, tokens.size());
  }
  return tokens;
}

std::string_view remedyForEntry(std::string_view code) {
  if (code == "cannot_connect" || code == "no_websocket") return "; check that the server runs, and the URL";
  if (code == "bad_certificate") return "; to trust a private authority, name its certificate in SSL_CERT_FILE";
  if (code == "tls_failed") return "; if the server has no TLS in front of it, use ws://";
  if (code == "auth_required") return "; give each player a JWT with --auth or --auth-file";
  return "";
}

class LoadTest {
 public:
  LoadTest(const LoadtestOptions& options, Outing outing)
      : options_(options),
        outing_(std::move(outing)),
        swarm_([this](std::size_t number) { return makeGuest(outing_, number); }, habits()) {}

  Result<LoadReport> run() {
    const Result<> scouted = scout();
    if (scouted) {
      report_.tickRate = *outing_.tickRate;
      options_.capacity ? search() : hold();
    }
    report_.interrupted = loadtestInterrupted != 0;
    report_.troubles = swarm_.troubles();
    swarm_.disband();
    if (!scouted) return std::unexpected(scouted.error());
    return report_;
  }

 private:
  Swarm::Habits habits() const {
    Swarm::Habits habits{options_.inputsPerSecond};
    if (options_.staySeconds > 0) habits.stay = std::chrono::seconds(options_.staySeconds);
    return habits;
  }

  /// One player goes first, so that a wrong URL, game or token is one clear error.
  Result<> scout() {
    const auto ready = [this] { return outing_.tickRate && (outing_.controls || !outing_.watch.empty()); };
    swarm_.resize(1, {});
    swarm_.play(2 * Visit::patience,
                [&] { return ready() || swarm_.troubles().total() > 0 || loadtestInterrupted != 0; });
    if (ready()) return {};
    if (swarm_.troubles().total() == 0) return failure("failed", "the test ended before its first player could play");
    const auto& [code, trouble] = *swarm_.troubles().byCode().begin();
    return failure("failed", "the first player could not enter: {}: {}{}", code, trouble.message, remedyForEntry(code));
  }

  void hold() {
    report_.readings = measure(options_.players);
    if (!keptUp(report_.readings)) report_.limit = LoadReport::blame(report_.readings, swarm_.troubles());
  }

  void search() {
    std::size_t most = std::max(options_.mostPlayers, options_.players);
    if (!outing_.tokens.empty()) most = std::min(most, outing_.tokens.size());
    report_.limit = "players";
    bool anyPassed = false;
    report_.capacity = findCapacity({.first = options_.players, .most = most}, [&](std::size_t players) {
      const Readings readings = measure(players);
      if (loadtestInterrupted != 0) return Trial::abandoned;
      const bool passed = keptUp(readings);
      fmt::print(stderr, "{}: {}\n", passed ? "kept up" : "fell short", summaryOf(readings));
      if (passed || !anyPassed) report_.readings = readings;
      if (!passed) report_.limit = LoadReport::blame(readings, swarm_.troubles());
      anyPassed = anyPassed || passed;
      return passed ? Trial::passed : Trial::failed;
    });
  }

  bool keptUp(const Readings& readings) const { return readings.keptUp(report_.tickRate); }

  Readings measure(std::size_t players) {
    using std::chrono::milliseconds;
    using std::chrono::seconds;
    const std::size_t newcomers = players - std::min(players, swarm_.size());
    const milliseconds ramp =
        options_.rampSeconds ? seconds(*options_.rampSeconds) : milliseconds(1000 * newcomers / usualJoinsPerSecond);
    swarm_.resize(players, ramp);
    play("joining", ramp);
    play("warming up", seconds(options_.warmupSeconds));
    play("measuring", seconds(options_.durationSeconds), true);
    return swarm_.readings();
  }

  /// On a terminal it redraws one line. Anywhere else it writes a line every few seconds.
  void play(std::string_view stage, std::chrono::milliseconds time, bool keepsReadings = false) {
    if (loadtestInterrupted != 0) return;
    const bool onTerminal = isatty(STDERR_FILENO) != 0;
    const std::chrono::milliseconds between(onTerminal ? 500 : 5000);
    swarm_.resetReadings();
    const Time end = Clock::now() + time;
    Time nextLine = Clock::now() + std::chrono::milliseconds(500);
    swarm_.play(time, [&] {
      if (const Time now = Clock::now(); now >= nextLine) {
        nextLine = now + between;
        fmt::print(stderr, "{}, {} s left: {}{}", stage, std::chrono::ceil<std::chrono::seconds>(end - now).count(),
                   summaryOf(swarm_.readings()), onTerminal ? "\033[K\r" : "\n");
        // While the players arrive, the figures since the start say little of the present.
        if (!keepsReadings) swarm_.resetReadings();
      }
      return loadtestInterrupted != 0;
    });
    if (onTerminal) std::fputs("\033[K", stderr);
  }

  const LoadtestOptions& options_;
  Outing outing_;
  Swarm swarm_;
  LoadReport report_;
};

}  // namespace

Result<> loadtest(const LoadtestOptions& options) {
  const auto endpoint = findEndpoint(options.url);
  if (!endpoint) return std::unexpected(endpoint.error());
  const auto tokens = playerTokens(options);
  if (!tokens) return std::unexpected(tokens.error());
  catchInterruptions();
  Outing outing{*endpoint, options.game, options.watch, *tokens, options.topics, options.compact};
  const auto report = LoadTest(options, std::move(outing)).run();
  if (!report) return std::unexpected(report.error());
  fmt::print("{}", options.json ? report->json() : report->text());
  std::fflush(stdout);
  if (report->interrupted) return failure("interrupted", "the test was interrupted");
  if (!report->readings.keptUp(report->tickRate)) return failure("fell_short", "the test fell short of its load");
  return {};
}

}  // namespace gamekeeper
