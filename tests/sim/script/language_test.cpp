// Scripts are ordinary Lua, apart from what would vary from run to run.
#include <cmath>

#include "sim/script/numbers.hpp"
#include "tests/sim/script/sandboxed.hpp"

namespace gamekeeper::testing {

TEST(Language, WhatWasReplacedStillAnswersAsLuaDoes) {
  for (const char* chunk : {
           "return 2^3^2 .. ' ' .. -2^2 .. ' ' .. 2^-1 .. ' ' .. 3 ^ 2 + 1 .. ' ' .. '2'^'3' .. ' ' .. 2^20 .. ' ' .. "
           "2^2.0",
           "local t = {1, 2, 3} return#t * 2 - -#t + 2^#t + #'a#^' + #[==[]]#]==] --[[ # ^ ]] + #{#t} -- #",
           R"(return '#\'^' .. "\"#" .. #setmetatable({}, {__len = function() return 7 end}))",
           "local t = {1, 2} table.insert(t, 9) table.insert(t, 1, 8) table.remove(t, 2) return table.concat(t, ',')",
           "return tostring(table.remove({})) .. select('#', table.unpack({1, 2, 3}, 2)) .. table.pack(1, nil).n",
           "return table.concat(table.move({1, 2, 3}, 1, 3, 2), '-', 2) .. rawlen({1, 2}) .. rawlen('abc')",
           "local t = {5, 3, 9, 1, 7, 2, 8} table.sort(t) return table.concat(t)",
           "local t = {'b', 'c', 'a'} table.sort(t, function(a, b) return a > b end) return table.concat(t)",
           "return select(2, xpcall(error, function(e) return e .. '!' end, 'x', 0)) .. select(3, xpcall(math.modf, "
           "print, 1.5))",
           "return select('#', pcall(select, 1, 1, nil, 3)) .. tostring(pcall(error))",
           "return ('%5.2f|%-4s|%d|%%|%q'):format(1.5, true, 3, 'a') .. ('ab'):rep(2, '-') .. ('  x "
           "'):match('^%s*(.-)%s*$')",
           "return ('a.b'):find('.', 1, true) .. ('abc'):find('b', -2) .. ('x y'):gsub('%w', string.upper) .. "
           "utf8.len('é')",
           "return math.log(8, 2) .. math.log(1000, 10) .. math.exp(0) .. math.log(1) .. math.atan(0, -1) .. 10^-2 .. "
           "(-8)^3",
           "local t = {a = 1, b = 2} for k in pairs(t) do t[k] = nil end return next(t)",
       }) {
    EXPECT_EQ(outcomeOf(chunk), stockOutcomeOf(chunk)) << chunk;
  }
}

TEST(Language, PairsAndNextGoInTheOrderOfTheKeys) {
  const std::string table = "local t, keys = {z = 0, [true] = 0, a = 0, [1.5] = 0, [10] = 0, [2] = 0, [-1] = 0}, '' ";
  for (const std::string walk : {"pairs(t)", "next, t"}) {
    EXPECT_EQ(outcomeOf(fmt::format("{}for k in {} do keys = keys .. tostring(k) .. ' ' end return keys", table, walk)),
              "-1 2 10 1.5 a z true ");
  }
  EXPECT_THAT(outcomeOf("pairs({[{}] = 1})"), HasSubstr("a table as a key has no fixed order"));
}

TEST(Language, TheLengthOfAListWithHolesDoesNotDependOnHowItWasFilled) {
  const std::string chunk = "local a, b = {1, nil, 3}, {} b[1] = 1 b[3] = 3 return #a == #b";
  EXPECT_EQ(stockOutcomeOf(chunk), "false");
  EXPECT_EQ(outcomeOf(chunk), "true");
}

TEST(Language, SortingIsStableAndSurvivesAnUnsoundOrder) {
  EXPECT_EQ(
      outcomeOf("local t = {} for i = 1, 300 do t[i] = i end "
                "table.sort(t, function(a, b) return a % 2 < b % 2 end) return t[1] .. ' ' .. t[150] .. ' ' .. t[151]"),
      "2 300 1");
  EXPECT_EQ(outcomeOf("local t = {1, 2, 3, 4, 5} table.sort(t, function() return true end) return #t"), "5");
}

TEST(Language, NoTextHoldsAnAddress) {
  EXPECT_EQ(outcomeOf("return tostring({}) .. tostring(print) .. ('%s%5s'):format({}, type) .. tostring(0/0)"),
            "tablefunctiontablefunctionnan");
  EXPECT_THAT(outcomeOf("return ('%8p'):format({})"), HasSubstr("%p is not available"));
}

TEST(Language, RandomNumbersComeFromTheGivenGenerator) {
  EXPECT_THAT(outcomeOf("return math.random()"), HasSubstr("while the script loads"));
  Random given(5);
  Machine machine({}, {});
  machine.random = &given;
  EXPECT_EQ(outcomeIn(machine, "return math.random(10, 1000)"), std::to_string(10 + Random(5).below(991)));
}

TEST(Language, MathsAgreesWithTheCLibraryToTwelveDigits) {
  Random random(3);
  for (int trial = 0; trial < 40; ++trial) {
    const double x = random.between(0.001, 1);
    const double y = random.between(-30, 30);
    for (const std::string call : {"math.sin(y)", "math.cos(y)", "math.tan(x)", "math.asin(x)", "math.acos(-x)",
                                   "math.atan(y, -x)", "math.exp(y)", "math.log(x)", "math.log(x, 7)", "x^y"}) {
      const std::string chunk = fmt::format("local x, y = {}, {} return {}", x, y, call);
      const double expected = std::stod(stockOutcomeOf(chunk));
      EXPECT_NEAR(std::stod(outcomeOf(chunk)), expected, 1e-12 * std::max(1.0, std::abs(expected))) << chunk;
    }
  }
  EXPECT_EQ(scripting::power(0, 1.5), 0);
  EXPECT_EQ(scripting::power(2, 5000), HUGE_VAL);
  EXPECT_TRUE(std::isnan(scripting::power(-1, 0.3)));
}

TEST(Language, ASyntaxErrorNamesItsLine) {
  EXPECT_EQ(outcomeOf("local a = 1\r\nlocal b = = 2"), "test.lua:2: unexpected symbol near '='");
  EXPECT_THAT(outcomeOf("\nreturn #nil"), ::testing::StartsWith("test.lua:2: attempt to get length of a nil value"));
}

}  // namespace gamekeeper::testing
