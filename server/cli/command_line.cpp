#include "server/cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdio>

#include "server/access/tokens.hpp"
#include "server/cli/check.hpp"
#include "server/cli/health.hpp"
#include "server/cli/init.hpp"
#include "server/cli/loadtest.hpp"
#include "server/cli/path.hpp"
#include "server/cli/replay.hpp"
#include "server/cli/serve.hpp"
#include "server/cli/simulate.hpp"
#include "server/cli/token.hpp"

namespace gamekeeper {
namespace {

constexpr int failed = 1;
constexpr int wrongUsage = 2;

/// CLI11 alone would read 010 as octal and wrap -1 around.
template <class Number>
CLI::Option* addNumber(CLI::App& command, const std::string& flag, Number& number, Number least, Number most,
                       const std::string& help) {
  const auto read = [=, &number](const std::string& text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || number < least || number > most) {
      throw CLI::ValidationError(
          fmt::format("{} is {}; use a whole number from {} to {}", flag, quote(text), least, most));
    }
  };
  return command.add_option_function<std::string>(flag, read, help)->type_name("N");
}

template <class Enum, class Target>
CLI::Option* addChoice(CLI::App& command, const std::string& flag, Target& choice, const std::string& help) {
  const auto read = [=, &choice](const std::string& text) {
    const auto found = named<Enum>(text);
    if (!found)
      throw CLI::ValidationError(fmt::format("{} is {}; {}", flag, quote(text), suggestName(allNames<Enum>, text)));
    const Enum chosen = *found;
    choice = chosen;
  };
  return command.add_option_function<std::string>(flag, read, help)->type_name("WORD");
}

/// Given more than once, or with commas between.
void addList(CLI::App& command, const std::string& flag, std::vector<std::string>& list, const std::string& help) {
  const auto read = [&list](const std::vector<std::string>& items) {
    for (const std::string& item : items) {
      if (std::string word = CLI::detail::trim_copy(item); !word.empty()) list.push_back(std::move(word));
    }
  };
  command.add_option_function<std::vector<std::string>>(flag, read, help)
      ->type_name("LIST")
      ->delimiter(',')
      ->allow_extra_args(false);
}

CLI::Option* addFileText(CLI::App& command, const std::string& flag, std::string& text, const std::string& help) {
  const auto read = [=, &text](const std::string& path) {
    // The path is not repeated, in case it is the secret itself, given to the wrong flag.
    if (access(path.c_str(), R_OK) != 0) {
      throw CLI::ValidationError(
          fmt::format("{} must name a file that can be read: {}", flag, std::generic_category().message(errno)));
    }
    const auto found = readSecret(path);
    if (!found) throw CLI::ValidationError(fmt::format("{} {}", flag, found.error().message));
    text = *found;
  };
  return command.add_option_function<std::string>(flag, read, help)->type_name("FILE");
}

/// Other users of a machine can read a command line, so each secret may come from a file instead.
void addSecret(CLI::App& command, const std::string& flag, std::string& secret, const std::string& help) {
  CLI::Option* direct = command.add_option(flag, secret, help);
  addFileText(command, flag + "-file", secret, "The same, from a file")->excludes(direct);
}

/// --log-level is also GAMEKEEPER_LOG_LEVEL. Only the command that is run looks at the environment.
void readFlagsFromEnvironment(CLI::App& command) {
  command.preparse_callback([&command, options = command.get_options()](std::size_t /*arguments*/) {
    for (CLI::Option* option : options) {
      if (option == command.get_help_ptr() || option->get_lnames().empty()) continue;
      std::string name = "GAMEKEEPER_" + option->get_lnames().front();
      std::ranges::transform(name, name.begin(),
                             [](char letter) { return letter == '-' ? '_' : std::toupper(letter); });
      // Kubernetes sets GAMEKEEPER_PORT=tcp://ADDRESS:PORT in every pod beside a Service named gamekeeper.
      const char* value = std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe): there is one thread so far
      if (name == "GAMEKEEPER_PORT" && value != nullptr && std::string_view(value).starts_with("tcp://")) continue;
      option->envname(name);
    }
  });
}

void addTokenFlags(CLI::App& command, std::string& data, std::string& admin, std::string& read) {
  command.add_option("--data", data, "The folder for saved rooms, results and tokens (default: gamekeeper-data)")
      ->type_name("DIR");
  addSecret(command, "--admin-token", admin, "Opens the admin API (default: one is made, and kept in the data folder)");
  addSecret(command, "--read-token", read, "Opens only results and /metrics (default: likewise)");
}

void addAccessFlags(CLI::App& command, ServeOptions& options) {
  addSecret(command, "--jwt-secret", options.jwtSecret, "Require of every player a JWT signed with this, by HS256");
  addFileText(command, "--jwt-public-key", options.jwtPublicKey,
              "Require of every player a JWT signed for a key in this PEM file, by RS256, ES256 or EdDSA");
  command.add_option("--jwt-audience", options.jwtAudience, "What a JWT's aud must be (default: anything)");
  command.add_option("--jwt-issuer", options.jwtIssuer, "What a JWT's iss must be (default: anything)");
  addList(command, "--allow-origin", options.doors.allowedOrigins,
          "Origins whose pages may connect, such as https://*.example.com (default: all)");
  addList(command, "--trusted-proxy", options.doors.trustedProxies,
          "Addresses or CIDR ranges whose X-Forwarded-For is believed (default: none)");
  addNumber(command, "--max-per-address", options.doors.mostPerAddress, 0U, 1'000'000U,
            "The most connections from one address; 0 lifts every limit on an address (default: 256)");
  addNumber(command, "--max-connections", options.doors.mostConnections, 1U, 100'000'000U,
            "The most connections in all (default: what memory and descriptors allow)");
  addNumber(command, "--max-rooms", options.mostRooms, 1U, 100'000'000U, "The most rooms (default: 20000)");
}

void checkTokens(const ServeOptions& options) {
  if (!fitsHeader(options.adminToken) || !fitsHeader(options.readToken))
    throw CLI::ValidationError("a token goes in an HTTP header, so use visible ASCII with no spaces");
  if (!options.readToken.empty() && options.readToken == options.adminToken)
    throw CLI::ValidationError("the read-only token is the same as the admin token; use two different ones");
}

void addServe(CLI::App& app, const Additions& additions, Result<>& result) {
  auto options = std::make_shared<ServeOptions>();
  CLI::App& command = *app.add_subcommand("serve", "Host games over WebSocket");
  command.add_option("PATH", options->paths, "Game files, or folders of them (default: the bundled games)");
  command.add_option("--host", options->host, "The address to listen on (default: 127.0.0.1)");
  addNumber<std::uint16_t>(command, "--port", options->port, 0, UINT16_MAX,
                           "The port, or 0 for any that is free (default: 7350)");
  addNumber(command, "--threads", options->threads, 1U, 1024U,
            "Threads that run rooms (default: one for each usable core)");
  addTokenFlags(command, options->data, options->adminToken, options->readToken);
  addAccessFlags(command, *options);
  addSecret(command, "--redis", options->redis, "Join the cluster at redis://user:password@host:port/db");
  command.add_option("--public-url", options->publicUrl, "Where clients reach this node of a cluster")
      ->type_name("URL");
  addNumber(command, "--recordings-mb", options->recordingsMb, 1U, 100'000'000U,
            "The most that recordings take on disk; the oldest go first (default: 1024)");
  command.add_flag("--no-io-uring", options->noIoUring,
                   "Use one system call for each socket, even where io_uring is allowed");
  command.add_flag("--dev", options->dev, "Give running rooms a changed script at once, keeping their state");
  addChoice<LogLevel>(command, "--log-level", options->logLevel, "debug, info, warn or error (default: info)");
  addChoice<LogFormat>(command, "--log-format", options->logFormat,
                       "text or json (default: text on a terminal, otherwise json)");
  readFlagsFromEnvironment(command);
  command.callback([&, options] {
    checkTokens(*options);
    result = serve(*options, additions);
  });
}

void addHealth(CLI::App& app, Result<>& result) {
  auto options = std::make_shared<HealthOptions>();
  CLI::App& command = *app.add_subcommand("health", "Exit 0 if a running server answers /healthz");
  command.add_option("--host", options->host, "The server's address (default: 127.0.0.1)");
  addNumber<std::uint16_t>(command, "--port", options->port, 1, UINT16_MAX, "Its port (default: 7350)");
  readFlagsFromEnvironment(command);
  command.add_flag("--ready", options->ready, "Ask /readyz instead");
  command.callback([&, options] { result = checkHealth(*options); });
}

void addToken(CLI::App& app, Result<>& result) {
  auto options = std::make_shared<TokenOptions>();
  CLI::App& command = *app.add_subcommand("token", "Print a server's admin token");
  addTokenFlags(command, options->data, options->adminToken, options->readToken);
  readFlagsFromEnvironment(command);
  command.add_flag("--read", options->read, "Print its read-only token instead");
  command.callback([&, options] { result = printToken(*options); });
}

void addInit(CLI::App& app, Result<>& result) {
  auto options = std::make_shared<InitOptions>();
  CLI::App& command = *app.add_subcommand("init", "Write a game to start from");
  command.add_option("DIR", options->folder, "The new game's folder, which is also its name")->required();
  command.add_option("--rules", options->rules, "Its rule set (default: sandbox)")
      ->transform(CLI::IsMember(starterNames(), CLI::ignore_case));
  command.callback([&, options] { result = init(*options); });
}

void addCheck(CLI::App& app, const Additions& additions, Result<>& result) {
  auto options = std::make_shared<CheckOptions>();
  CLI::App& command = *app.add_subcommand("check", "Say how a game, a map or a track is understood");
  command.add_option("FILE", options->file, "A game, a map or a track, or a bundled game's name")->required();
  command.add_flag("--json", options->json, "Print JSON");
  command.add_option("--svg", options->svg, "Draw it in this file")->type_name("OUT");
  command.callback([&, options] { result = check(*options, additions); });
}

void addSimulate(CLI::App& app, const Additions& additions, Result<>& result) {
  auto options = std::make_shared<SimulateOptions>();
  CLI::App& command = *app.add_subcommand("simulate", "Play a match of bots only, at full speed");
  command.add_option("GAME", options->game, "A game file or folder, or a bundled game's name")->required();
  addNumber<std::uint64_t>(command, "--seed", options->seed, 0, UINT64_MAX,
                           "The same seed plays the same match (default: 1)");
  addNumber<std::uint64_t>(command, "--matches", options->matches, 1, 10'000'000,
                           "Play this many, on seeds from --seed up, and report win rates and mean figures");
  addNumber(command, "--threads", options->threads, 1U, 1024U,
            "Threads for --matches (default: one for each usable core)");
  addChoice<Difficulty>(command, "--difficulty", options->difficulty, "dumb, normal or smart, for every bot");
  command.add_flag("--rotate", options->rotate, "Pass the bots' difficulties one starting place along with each seed");
  command.add_option("--svg", options->svg, "Draw the first match in this file")->type_name("OUT");
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([&, options] { result = simulate(*options, additions); });
}

CLI::Option* addCell(CLI::App& command, const std::string& flag, Cell& cell, const std::string& help) {
  const auto read = [=, &cell](const std::string& text) {
    const auto found = cellIn(text);
    if (!found)
      throw CLI::ValidationError(fmt::format("{} is {}; use a column and a row, such as 3,7", flag, quote(text)));
    cell = *found;
  };
  return command.add_option_function<std::string>(flag, read, help)->type_name("X,Y");
}

void addPath(CLI::App& app, Result<>& result) {
  auto options = std::make_shared<PathOptions>();
  CLI::App& command = *app.add_subcommand("path", "Print the lengths of shortest paths on a map");
  command.add_option("MAP", options->map, "A text, Tiled or Moving AI map")->required();
  CLI::Option* from = addCell(command, "--from", options->from, "The start's column and row, counted from 0");
  CLI::Option* to = addCell(command, "--to", options->to, "The goal's column and row")->needs(from);
  from->needs(to);
  command.add_option("--scen", options->scenario, "A Moving AI scenario: one trip on each row")
      ->type_name("FILE")
      ->excludes(from, to);
  command.add_flag("--json", options->json, "Print JSON, with the waypoints");
  command.callback([&result, options, from] {
    if (!options->scenario && from->empty()) throw CLI::ValidationError("give --scen FILE, or --from X,Y and --to X,Y");
    result = printPaths(*options);
  });
}

void addLoadtest(CLI::App& app, Result<>& result) {
  auto options = std::make_shared<LoadtestOptions>();
  auto ramp = std::make_shared<unsigned>();
  CLI::App& command = *app.add_subcommand("loadtest", "Play on a server of yours with many simulated players");
  command.add_option("URL", options->url, "The server, such as ws://127.0.0.1:7350")->required();
  CLI::Option* game = command.add_option("--game", options->game, "The game to quick match into (default: race)");
  command.add_option("--watch", options->watch, "Be spectators of this room instead")
      ->type_name("CODE")
      ->excludes(game);
  addNumber(command, "--players", options->players, 1U, 100'000U, "How many (default: 100)");
  const CLI::Option* rampGiven =
      addNumber(command, "--ramp", *ramp, 0U, 3600U, "Seconds over which they join (default: 200 join a second)");
  addNumber(command, "--warmup", options->warmupSeconds, 0U, 3600U, "Seconds to play before measuring (default: 5)");
  addNumber(command, "--duration", options->durationSeconds, 1U, 86'400U, "Seconds to measure (default: 20)");
  addNumber(command, "--rate", options->inputsPerSecond, 1U, 240U, "Inputs a second from each player (default: 20)");
  addNumber(command, "--stay", options->staySeconds, 1U, 86'400U, "Leave after so many seconds, and join again");
  CLI::Option* capacity =
      command.add_flag("--capacity", options->capacity, "Search for the most players, starting from --players");
  addNumber(command, "--max-players", options->mostPlayers, 1U, 100'000U, "Where that search ends (default: 20000)")
      ->needs(capacity);
  addList(command, "--auth", options->tokens, "JWTs, one for each player");
  command.add_option("--auth-file", options->tokenFile, "The same, one on each line of a file")->type_name("FILE");
  addList(command, "--subscribe", options->topics, "Topics for every player, such as mode.* (default: none)");
  command.add_flag("--compact", options->compact, "Ask for compact motion");
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([&result, options, ramp, rampGiven] {
    if (!rampGiven->empty()) options->rampSeconds = *ramp;
    result = loadtest(*options);
  });
}

void addReplay(CLI::App& app, const Additions& additions, Result<>& result) {
  auto options = std::make_shared<ReplayOptions>();
  CLI::App& command = *app.add_subcommand("replay", "Summarise a recording, or verify it");
  command.add_option("FILE", options->file, "A recording")->required();
  command.add_flag("--verify", options->verify, "Simulate it again, and name the first tick that differs");
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([&, options] { result = replay(*options, additions); });
}

std::string usageProblem(const CLI::App* app, const CLI::Error& error) {
  std::string problem = error.what();
  // What follows a misspelt flag may be a secret.
  for (const std::string& word : app->remaining(true)) {
    const std::size_t at = problem.find(word);
    if (word.contains('=') && at != std::string::npos) problem.replace(at, word.size(), word, 0, word.find('='));
  }
  for (const CLI::App* command : app->get_subcommands()) {
    const CLI::Option* option = command->get_option_no_throw(problem.substr(0, problem.find(' ')));
    if (option == nullptr || option->get_envname().empty()) continue;
    problem += fmt::format(" (the flag is also read from {})", option->get_envname());
  }
  if (app->get_subcommands().empty() && !app->remaining().empty()) {
    std::vector<std::string_view> names;
    for (const CLI::App* command : app->get_subcommands({})) names.emplace_back(command->get_name());
    const std::string given = app->remaining().front();
    problem = fmt::format("{} is not a command; {}", quote(given), suggestName(names, given));
  }
  return fmt::format("gamekeeper: {}\nRun with --help for the commands and their flags.\n", problem);
}

}  // namespace

int runCommandLine(int argc, const char* const* argv, const Additions& additions) {
  Result<> result;
  try {
    CLI::App app("Gamekeeper: a multiplayer game server with the AI built in", "gamekeeper");
    app.set_version_flag("--version", "gamekeeper " GAMEKEEPER_VERSION);
    app.require_subcommand(1);
    app.failure_message(usageProblem);
    addServe(app, additions, result);
    addInit(app, result);
    addCheck(app, additions, result);
    addSimulate(app, additions, result);
    addPath(app, result);
    addLoadtest(app, result);
    addReplay(app, additions, result);
    addHealth(app, result);
    addToken(app, result);
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? 0 : wrongUsage;
    }
  } catch (const std::exception& error) {
    result = failure("failed", "{}", error.what());
  }
  if (result) return 0;
  fmt::print(stderr, "gamekeeper: {}\n", result.error().message);
  return failed;
}

}  // namespace gamekeeper
