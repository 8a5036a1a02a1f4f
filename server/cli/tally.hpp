// Win rates and mean figures over many matches, with 95% confidence intervals.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/rules/match.hpp"

namespace gamekeeper {

struct Interval {
  double low = 0;
  double high = 0;
};

/// Wilson's score interval, which stays sound for few trials and for rates near 0 or 1.
Interval rateInterval(std::int64_t successes, std::int64_t trials);

/// Bots are grouped by team and difficulty. Those in one match affect each other, so a match is one sample.
class Tally {
 public:
  struct Figure {
    std::string name;
    double sum = 0;
    std::int64_t count = 0;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
  };

  /// How one group did in one match.
  struct Showing {
    std::int64_t bots = 0;
    bool first = false;
    std::vector<Figure> figures;
  };
  using Outcome = std::map<std::string, Showing>;

  /// From a finished match's results.
  static Outcome outcomeOf(const Match& match);

  void add(const Outcome& outcome);
  /// Adds `matches`, `draws`, and the lists `groups` and `figures`.
  void show(Facts& facts) const;

 private:
  struct Series {
    std::string name;
    std::int64_t samples = 0;
    double mean = 0;
    /// The sum of squared distances from the mean, kept by Welford's method.
    double spread = 0;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
  };

  struct Group {
    std::int64_t bots = 0;
    std::int64_t wins = 0;
    std::vector<Series> series;
  };

  std::map<std::string, Group> groups_;
  std::int64_t matches_ = 0;
  std::int64_t draws_ = 0;
};

}  // namespace gamekeeper
