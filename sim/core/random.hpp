// Seeded random numbers, the same on every platform.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace gamekeeper {

/// Blackman and Vigna's xoshiro256**, seeded through SplitMix64. Not for secrets.
///
/// Draw at most once per expression: compilers evaluate a call's arguments in different orders.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) {
    for (std::uint64_t& word : state_) {
      seed += 0x9e3779b97f4a7c15;
      word = (seed ^ (seed >> 30)) * 0xbf58476d1ce4e5b9;
      word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
      word ^= word >> 31;
    }
  }

  std::uint64_t bits() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t drawn = std::rotl(b * 5, 7) * 9;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return drawn;
  }

  /// In [0, 1).
  double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  /// In [least, most).
  double between(double least, double most) { return least + (most - least) * unit(); }
  /// In [0, count), for a count above 0.
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(bits() % count); }
  bool chance(double probability) { return unit() < probability; }

  void describe(auto& archive) { archive(state_); }

 private:
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace gamekeeper
