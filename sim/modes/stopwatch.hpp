// Adds up steps of time without drifting.
#pragma once

#include <algorithm>

namespace gamekeeper {

class Stopwatch {
 public:
  double seconds() const { return seconds_; }

  /// Adds `dt`, and says whether that reaches `limit`, where it then stops.
  bool advance(double dt, double limit) {
    // Kahan's summation: what rounding drops from one step is given back in the next.
    const double step = dt - excess_;
    const double sum = seconds_ + step;
    excess_ = (sum - seconds_) - step;
    seconds_ = sum;
    // A step such as 1/60 is itself rounded, and the caller may have kept it in a float.
    if (limit - seconds_ > std::min(limit * 1e-7, dt * 1e-2)) return false;
    seconds_ = limit;
    excess_ = 0;
    return true;
  }

  /// Whether restored bytes could have come from a stopwatch with this limit.
  bool within(double limit) const {
    return seconds_ >= 0 && seconds_ <= limit && std::max(excess_, -excess_) <= seconds_ * 1e-15;
  }
  void describe(auto& archive) { archive(seconds_, excess_); }

 private:
  double seconds_ = 0;
  double excess_ = 0;
};

}  // namespace gamekeeper
