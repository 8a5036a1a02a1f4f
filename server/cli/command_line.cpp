#include "server/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <cstdio>

#include "server/cli/check.hpp"
#include "server/cli/init.hpp"
#include "server/cli/path.hpp"
#include "server/cli/serve.hpp"
#include "server/cli/simulate.hpp"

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

/// --log-level is also GAMEKEEPER_LOG_LEVEL.
void readFlagsFromEnvironment(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr() || option->get_lnames().empty()) continue;
    std::string name = "GAMEKEEPER_" + option->get_lnames().front();
    std::ranges::transform(name, name.begin(), [](char letter) { return letter == '-' ? '_' : std::toupper(letter); });
    option->envname(name);
  }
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
  addNumber(command, "--max-per-address", options->mostPerAddress, 0U, 1'000'000U,
            "The most WebSockets from one address (default: 0, any number)");
  command.add_flag("--dev", options->dev, "Give running rooms a changed script at once, keeping their state");
  addChoice<LogLevel>(command, "--log-level", options->logLevel, "debug, info, warn or error (default: info)");
  addChoice<LogFormat>(command, "--log-format", options->logFormat,
                       "text or json (default: text on a terminal, otherwise json)");
  readFlagsFromEnvironment(command);
  command.callback([&, options] { result = serve(*options, additions); });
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

std::string usageProblem(const CLI::App* app, const CLI::Error& error) {
  std::string problem = error.what();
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
