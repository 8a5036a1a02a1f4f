#include "sim/core/math.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace gamekeeper {
namespace {

/// The coefficients of an alternating series in x squared, highest power first.
template <std::size_t Terms>
consteval std::array<double, Terms> alternating(auto divisorOfTerm) {
  std::array<double, Terms> coefficients{};
  for (std::size_t term = 0; term < Terms; ++term) {
    coefficients[Terms - 1 - term] = (term % 2 == 0 ? 1 : -1) / divisorOfTerm(term);
  }
  return coefficients;
}

constexpr double factorial(std::size_t n) { return n < 2 ? 1 : static_cast<double>(n) * factorial(n - 1); }

// Taylor series, long enough for full precision up to pi/4 (sine, cosine) and tan(pi/12) (arctangent).
constexpr auto sineSeries = alternating<8>([](std::size_t term) { return factorial(2 * term + 1); });
constexpr auto cosineSeries = alternating<9>([](std::size_t term) { return factorial(2 * term); });
constexpr auto arctangentSeries = alternating<13>([](std::size_t term) { return static_cast<double>(2 * term + 1); });

template <std::size_t Terms>
double evaluate(const std::array<double, Terms>& series, double x) {
  const double square = x * x;
  double sum = 0;
#pragma GCC unroll 16
  for (const double coefficient : series) sum = sum * square + coefficient;
  return sum;
}

/// For a ratio from 0 to 1.
double arctangent(double ratio) {
  using std::numbers::sqrt3;
  if (ratio <= 2 - sqrt3) return ratio * evaluate(arctangentSeries, ratio);
  const double fromThirtyDegrees = (ratio * sqrt3 - 1) / (ratio + sqrt3);
  return pi / 6 + fromThirtyDegrees * evaluate(arctangentSeries, fromThirtyDegrees);
}

}  // namespace

Vec2 unitVector(double angle) {
  angle = wrapAngle(angle);
  const auto quarters = static_cast<std::int32_t>(angle * (2 / pi) + (angle < 0 ? -0.5 : 0.5));
  const double rest = angle - quarters * (pi / 2);
  const Vec2 near{evaluate(cosineSeries, rest), rest * evaluate(sineSeries, rest)};
  switch (quarters & 3) {
    case 0: return near;
    case 1: return leftOf(near);
    case 2: return -near;
    default: return -leftOf(near);
  }
}

double angleOf(Vec2 a) {
  const double across = std::abs(a.x);
  const double up = std::abs(a.y);
  if (across == 0 && up == 0) return 0;
  const double inQuadrant = up <= across ? arctangent(up / across) : pi / 2 - arctangent(across / up);
  const double inHalf = a.x < 0 ? pi - inQuadrant : inQuadrant;
  return a.y < 0 ? -inHalf : inHalf;
}

}  // namespace gamekeeper
