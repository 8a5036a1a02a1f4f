// Nothing that a script does escapes its budgets, or reaches outside.
#include "sim/core/names.hpp"
#include "sim/script/pattern_cost.hpp"
#include "tests/sim/script/sandboxed.hpp"

namespace gamekeeper::testing {

TEST(Budget, EveryEndlessLoopIsStopped) {
  for (const char* endless : {
           "while true do end",
           "::again:: goto again",
           "local function f() return f() end f()",
           "while true do pcall(function() while true do end end) end",
           "while true do pcall(error) end",
           "while true do xpcall(error, function() while true do end end) end",
           "xpcall(function() while true do end end, function() while true do end end)",
           "local x <close> = setmetatable({}, {__close = function() while true do end end}) while true do end",
           "pcall(string.find, ('a'):rep(40), ('a*'):rep(40) .. 'b')",
           "pcall(string.match, ('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40) .. 'b')",
           "pcall(string.gsub, ('a'):rep(9999), '.-.-.-b', '')",
           "for _ in ('a'):rep(9999):gmatch('(.-)%1.-b') do end",
           "pcall(string.match, ('('):rep(9999), '%b()')",
           "pcall(string.find, ('a'):rep(60000), ('a'):rep(30000) .. 'b', 1, true)",
           "pcall(string.gsub, ('a'):rep(9999), '.+', ('%0'):rep(9999))",
           "pcall(string.rep, '', math.maxinteger)",
           "pcall(string.rep, 'x', 1e9)",
           "pcall(table.move, {}, 1, math.maxinteger - 1, 2)",
           "pcall(table.concat, setmetatable({}, {__index = type}), '', 1, 1e15)",
           "pcall(table.unpack, {}, 1, 900000)",
           "pcall(table.insert, setmetatable({}, {__len = function() return 1e15 end}), 1, 0)",
           "pcall(table.remove, setmetatable({}, {__len = function() return 1e15 end}), 1)",
           "pcall(table.sort, setmetatable({}, {__len = function() return 1e15 end}))",
           "table.sort({1, 2, 3}, function() while true do end end)",
           "local s = 'x' while true do pcall(function() s = s .. s end) end",
           "local t = {} while true do t[#t + 1] = {} end",
           "tostring(setmetatable({}, {__tostring = function() while true do end end}))",
       }) {
    EXPECT_THAT(outcomeOf(endless, {.steps = 100'000}), HasSubstr("more than its 100000 steps")) << endless;
  }
}

TEST(Budget, AStopNamesTheLineAndTheCallers) {
  EXPECT_THAT(outcomeOf("local function spin()\n  while true do end\nend\nspin()", {.steps = 10'000}),
              ::testing::AllOf(::testing::StartsWith("test.lua:2: "), HasSubstr("test.lua:2: in function 'spin'"),
                               HasSubstr("test.lua:4: in main chunk")));
}

TEST(Budget, RunawayMemoryIsStoppedEvenInsidePcall) {
  Machine machine({.steps = 100'000'000, .bytes = 1 << 20}, {});
  EXPECT_THAT(outcomeIn(machine, "local t = {}\npcall(function() for i = 1, 1e9 do t[i] = i end end) return 'caught'"),
              ::testing::StartsWith("test.lua:2: the script needs more than its 1 MB"));
  EXPECT_LE(machine.bytesInUse(), 1 << 20);
  EXPECT_THAT(outcomeOf("pcall(string.rep, 'x', 2e6)", {.steps = 9'000'000, .bytes = 1 << 20}), HasSubstr("its 1 MB"));
}

TEST(Budget, GarbageDoesNotCountAgainstMemory) {
  EXPECT_EQ(outcomeOf("for i = 1, 40000 do local t = {i, i} end return 'done'", {.steps = 9'000'000, .bytes = 1 << 20}),
            "done");
}

TEST(Budget, EndlessRecursionIsStopped) {
  EXPECT_THAT(outcomeOf("local function f() return 1 + f() end pcall(f)"), HasSubstr("nest more than 1000 deep"));
  EXPECT_THAT(outcomeOf("local t = setmetatable({}, {__index = function(t, k) return t[k] .. '' end}) return t.x"),
              HasSubstr("stack overflow"));
}

TEST(Budget, TheHostsClockStopsInstructionsThatCostFarMoreThanAStep) {
  double seconds = 0;
  Machine machine({}, {.cpuSeconds = [&] { return seconds += 0.01; }});
  EXPECT_THAT(outcomeIn(machine, "pcall(function() while true do end end)"), HasSubstr("took more than 0.25 s"));
}

TEST(Budget, PrintingIsBoundedAndIsText) {
  std::vector<std::string> lines;
  Machine machine({}, {.print = [&](std::string_view line) { lines.emplace_back(line); }});
  outcomeIn(machine, R"(print(1, nil, {}, "\xff") for i = 1, 100 do print(("x"):rep(5000)) end)");
  ASSERT_EQ(lines.size(), Machine::mostPrintedLines + 1);
  EXPECT_EQ(lines[0], "1\tnil\ttable\t?");
  EXPECT_EQ(lines[1].size(), Machine::longestPrintedLine);
  EXPECT_THAT(lines.back(), HasSubstr("dropped"));
}

TEST(Sandboxing, ThereAreNoFilesClocksLoadersOrCollectorHooks) {
  EXPECT_EQ(
      outcomeOf(
          "local names = {} for name in pairs(_G) do names[#names + 1] = name end return table.concat(names, ' ')"),
      "_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen rawset select "
      "setmetatable string table tonumber tostring type utf8 xpcall");
  EXPECT_EQ(outcomeOf("return string.dump or math.randomseed or getmetatable('')"), "false");
  EXPECT_THAT(outcomeOf("\x1bLuaT"), HasSubstr("compiled Lua"));
  EXPECT_THAT(outcomeOf("local mt = {}\nmt.__mode = 'k'"), HasSubstr("test.lua:2: __mode is not available"));
  EXPECT_THAT(outcomeOf("setmetatable({}, {['__g' .. 'c'] = print})"), HasSubstr("__gc is not available"));
}

TEST(PatternCost, TheRehearsalFindsWhatLuaDoes) {
  constexpr auto pieces = words("a", "b", ".", "%a", "%S", "[ab]", "[^a]", "[a-c]", "[]a]", "[%]]", "*", "+", "-", "?",
                                "(", ")", "()", "%1", "%bab", "%f[a]", "^", "$", " ", "%");
  Random random(7);
  int compared = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    std::string pattern;
    std::string subject;
    for (std::size_t count = random.below(6); count > 0; --count) pattern += pieces[random.below(pieces.size())];
    for (std::size_t count = random.below(10); count > 0; --count) subject += "aab c]"[random.below(6)];
    const auto found = scripting::rehearse(subject, 0, pattern, scripting::Search::replace, [](std::int64_t) {});
    const std::string stock = stockOutcomeOf(fmt::format("return select(2, ('{}'):gsub('{}', ''))", subject, pattern));
    if (stock.contains(':')) continue;
    ++compared;
    EXPECT_EQ(std::to_string(found), stock) << pattern << " on " << subject;
  }
  EXPECT_GT(compared, 900);
}

}  // namespace gamekeeper::testing
