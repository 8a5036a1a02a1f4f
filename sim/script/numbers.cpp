#include "sim/script/numbers.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

#include "sim/core/math.hpp"
#include "sim/script/library.hpp"

namespace gamekeeper::scripting {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
// The logarithm of 2 in two parts, of which the first times any exponent is exact.
constexpr double ln2High = 0x1.62e42feep-1;  // NOLINT(modernize-use-std-numbers): it is cut short on purpose
constexpr double ln2Low = 0x1.a39ef35793c76p-33;

double exponential(double x) {
  if (std::isnan(x)) return x;
  x = std::clamp(x, -750.0, 750.0);
  const double twos = std::round(x / std::numbers::ln2);
  const double rest = x - twos * ln2High - twos * ln2Low;
  double sum = 1;
  for (int term = 16; term > 0; --term) sum = 1 + sum * rest / term;
  return std::ldexp(sum, static_cast<int>(twos));
}

double logarithm(double x) {
  if (x == 0) return -infinity;
  if (x < 0 || !std::isfinite(x)) return x > 0 ? x : notANumber;
  int twos = 0;
  double near1 = std::frexp(x, &twos);
  if (near1 < std::numbers::sqrt2 / 2) {
    near1 *= 2;
    --twos;
  }
  // The series of 2 atanh(ratio).
  const double ratio = (near1 - 1) / (near1 + 1);
  double sum = 0;
  for (int odd = 25; odd > 0; odd -= 2) sum = sum * ratio * ratio + 2.0 / odd;
  return twos * ln2High + (sum * ratio + twos * ln2Low);
}

/// Exact where `x` is a whole power of the base.
double logarithmTo(double base, double x) {
  const double quotient = logarithm(x) / logarithm(base);
  return power(base, std::round(quotient)) == x ? std::round(quotient) : quotient;
}

Vec2 onCircle(double angle) { return std::abs(angle) < 1e15 ? unitVector(angle) : Vec2{notANumber, notANumber}; }

double angleTo(double x, double y) {
  if (std::isnan(x) || std::isnan(y)) return notANumber;
  return angleOf({std::clamp(x, -1e300, 1e300), std::clamp(y, -1e300, 1e300)});
}

double sine(double angle) { return onCircle(angle).y; }
double cosine(double angle) { return onCircle(angle).x; }
double tangent(double angle) { return sine(angle) / cosine(angle); }
double arcSine(double y) { return angleTo(std::sqrt((1 - y) * (1 + y)), y); }
double arcCosine(double x) { return angleTo(x, std::sqrt((1 - x) * (1 + x))); }

int give(lua_State* lua, double result) {
  Machine::of(lua).charge(15);
  lua_pushnumber(lua, result);
  return 1;
}

template <double (*Function)(double)>
int ofOneNumber(lua_State* lua) {
  return give(lua, Function(luaL_checknumber(lua, 1)));
}

int arcTangent(lua_State* lua) {
  const double y = luaL_checknumber(lua, 1);
  return give(lua, angleTo(luaL_optnumber(lua, 2, 1), y));
}

int anyLogarithm(lua_State* lua) {
  const double x = luaL_checknumber(lua, 1);
  return give(lua, lua_isnoneornil(lua, 2) ? logarithm(x) : logarithmTo(luaL_checknumber(lua, 2), x));
}

int draw(lua_State* lua) {
  Random* random = Machine::of(lua).random;
  if (random == nullptr) {
    raiseText(lua, "math.random is not available while the script loads; draw in a hook, such as game.onLobby");
  }
  const int arguments = lua_gettop(lua);
  if (arguments == 0) return give(lua, random->unit());
  const lua_Integer least = arguments == 1 ? 1 : luaL_checkinteger(lua, 1);
  const lua_Integer most = luaL_checkinteger(lua, arguments == 1 ? 1 : 2);
  luaL_argcheck(lua, least <= most, arguments, "interval is empty");
  const std::uint64_t count = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least) + 1;
  const std::uint64_t drawn = static_cast<std::uint64_t>(least) + (count == 0 ? random->bits() : random->below(count));
  Machine::of(lua).charge(5);
  lua_pushinteger(lua, static_cast<lua_Integer>(drawn));
  return 1;
}

}  // namespace

double power(double base, double exponent) {
  const bool whole = exponent == std::floor(exponent);
  if (whole && std::abs(exponent) <= 1024) {
    double product = 1;
    for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits != 0; bits /= 2, base *= base) {
      if (bits % 2 == 1) product *= base;
    }
    return exponent < 0 ? 1 / product : product;
  }
  if (exponent == 0.5) return std::sqrt(base);
  if (base == 1) return 1;
  if (base < 0 && whole) return (std::abs(std::fmod(exponent, 2)) == 1 ? -1 : 1) * power(-base, exponent);
  return exponential(exponent * logarithm(base));
}

void openNumbers(lua_State* lua) {
  luaL_requiref(lua, "math", luaopen_math, 1);
  replaceFunctions(lua, {{"sin", ofOneNumber<sine>},
                         {"cos", ofOneNumber<cosine>},
                         {"tan", ofOneNumber<tangent>},
                         {"asin", ofOneNumber<arcSine>},
                         {"acos", ofOneNumber<arcCosine>},
                         {"atan", arcTangent},
                         {"exp", ofOneNumber<exponential>},
                         {"log", anyLogarithm},
                         {"max", chargedByArguments},
                         {"min", chargedByArguments},
                         {"randomseed", nullptr}});
  // Unlike a replacement, it must not keep Lua's own generator within reach.
  lua_pushcfunction(lua, draw);
  lua_setfield(lua, -2, "random");
  // Debian's build keeps these from Lua 5.2.
  for (const char* old : {"atan2", "cosh", "sinh", "tanh", "pow", "frexp", "ldexp", "log10"}) {
    replaceFunctions(lua, {{old, nullptr}});
  }
  lua_pop(lua, 1);
}

}  // namespace gamekeeper::scripting
