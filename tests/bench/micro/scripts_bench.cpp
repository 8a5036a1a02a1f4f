// What Lua scripts cost a room, in time and in memory.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include "tests/support/games.hpp"

namespace gamekeeper::testing {
namespace {

/// An open field of 128 by 128, with NPCs four cells apart.
GamePtr fieldGame(const std::optional<std::string>& script, std::int64_t npcs = 0) {
  Json file = R"({"rules": "sandbox", "roundSeconds": 86400, "countdownSeconds": 0, "npcs": [{"at": []}]})"_json;
  file["map"] = std::vector(128, std::string(128, '.'));
  for (std::int64_t index = 0; index < npcs; ++index)
    file["npcs"][0]["at"].push_back({index % 32 * 4 + 2, index / 32 * 4 + 2});
  if (npcs == 0) file.erase("npcs");
  if (script) file["script"] = "rules.lua";
  if (script && npcs > 0) file["npcs"][0]["behaviour"] = "simple";
  return gameFrom(file, {{"rules.lua", script.value_or("")}});
}

std::unique_ptr<Match> inPlay(const GamePtr& game) {
  auto match = matchOf(game);
  std::ignore = match->start();
  stepUntil(*match, Phase::playing);
  return match;
}

/// The whole step, with the check of saved state once a second. Each behaviour counts, reads its place and turns.
void scriptedNpcsTick(benchmark::State& state) {
  const std::string script = R"(game.behaviours.simple = {
    init = function(ctx) ctx.state.ticks = 0 end,
    update = function(ctx)
      local state, entity = ctx.state, ctx.entity
      state.ticks = state.ticks + 1
      if entity.x > 0 then entity.heading = state.ticks * ctx.dt end
    end})";
  const auto match = inPlay(fieldGame(state.range(1) != 0 ? std::optional(script) : std::nullopt, state.range(0)));
  while (state.KeepRunning()) match->step();
}

/// `roomBytes` is the heap that one more room takes after a second of play.
void emptyScriptTick(benchmark::State& state) {
  const GamePtr game = fieldGame(state.range(0) != 0 ? std::optional("") : std::nullopt);
  std::vector<std::unique_ptr<Match>> matches(100);
  const std::size_t before = mallinfo2().uordblks;
  for (auto& match : matches) stepTimes(*(match = inPlay(game)), 20);
  state.counters["roomBytes"] =
      static_cast<double>(mallinfo2().uordblks - before) / static_cast<double>(matches.size());
  while (state.KeepRunning()) matches.front()->step();
}

/// From the start of the tick until the script has been stopped.
void endlessScriptStop(benchmark::State& state) {
  constexpr auto loops =
      words("while true do end", "while true do local t = {ctx.tick} end", "while true do pcall(error) end",
            "string.find(('a'):rep(99), ('a*'):rep(99) .. 'b')", "while true do local s = ctx.dt .. '' end");
  const GamePtr game =
      fieldGame(fmt::format("function game.onTick(ctx) {} end", loops.at(static_cast<std::size_t>(state.range(0)))));
  while (state.KeepRunning()) {
    state.PauseTiming();
    const auto match = inPlay(game);
    state.ResumeTiming();
    try {
      match->step();
      state.SkipWithError("the loop ended");
    } catch (const ScriptFailure& failure) {
      benchmark::DoNotOptimize(failure.what());
    }
  }
}

void flagsTick(benchmark::State& state) {
  const auto match = matchOf(bundledGame("flags"));
  while (state.KeepRunning()) {
    if (match->stage().phase == Phase::lobby) std::ignore = match->start();
    match->step();
  }
}

// The NPCs, and whether each has a behaviour.
BENCHMARK(scriptedNpcsTick)->ArgsProduct({{100, 1000}, {0, 1}})->Unit(benchmark::kMicrosecond);
// Without a script, and with an empty one.
BENCHMARK(emptyScriptTick)->Arg(0)->Arg(1);
BENCHMARK(endlessScriptStop)->DenseRange(0, 4)->Unit(benchmark::kMillisecond);
BENCHMARK(flagsTick)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace gamekeeper::testing
