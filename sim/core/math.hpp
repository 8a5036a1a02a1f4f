// Vectors and trigonometry that give the same bits on every compiler and C library.
//
// Simulation code uses only these, the four operators, and the exactly specified std::sqrt, abs, floor, ceil, round
// and fmod. The C library's sin, atan2, hypot, pow and exp differ between versions.
#pragma once

#include <cmath>

namespace gamekeeper {

inline constexpr double pi = 3.141592653589793;  // NOLINT(modernize-use-std-numbers): spares every file a header
inline constexpr double tau = 2 * pi;

struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Vec2 operator/(Vec2 a, double divisor) { return {a.x / divisor, a.y / divisor}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }

  void describe(auto& archive) { archive(x, y); }
};

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` points to the left of `a`.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn from +x toward +y.
constexpr Vec2 leftOf(Vec2 a) { return {-a.y, a.x}; }
constexpr double lengthSquared(Vec2 a) { return dot(a, a); }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

/// Of length 1, or zero for the zero vector.
inline Vec2 normalised(Vec2 a) {
  const double size = length(a);
  return size > 0 ? a / size : Vec2{};
}

/// Shortened to `longest` if it is longer.
inline Vec2 capped(Vec2 a, double longest) {
  return lengthSquared(a) > longest * longest ? a * (longest / length(a)) : a;
}

/// `from` at fraction 0 and `to` at 1.
template <class T>
constexpr T mix(T from, T to, double fraction) {
  return from + (to - from) * fraction;
}

/// How far along the segment its nearest point to `point` lies, from 0 to 1.
constexpr double nearestFraction(Vec2 from, Vec2 to, Vec2 point) {
  const double along = dot(point - from, to - from);
  const double whole = lengthSquared(to - from);
  if (along <= 0) return 0;
  return along >= whole ? 1 : along / whole;
}

/// The cosine and sine of an angle in radians.
Vec2 unitVector(double angle);
/// Radians from +x toward +y, in (-pi, pi]; 0 for the zero vector.
double angleOf(Vec2 a);
/// The same angle in (-pi, pi].
inline double wrapAngle(double angle) {
  return angle > -pi && angle <= pi ? angle : angle - tau * std::ceil((angle - pi) / tau);
}

}  // namespace gamekeeper
