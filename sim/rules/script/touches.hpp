// Finds which entities have just come into contact.
#pragma once

#include <compare>
#include <span>
#include <vector>

#include "sim/core/archive.hpp"
#include "sim/core/world.hpp"

namespace gamekeeper::scripting {

class Touches {
 public:
  struct Pair {
    /// One of the watchers. Of two watchers, the older.
    EntityId first;
    EntityId second;

    friend auto operator<=>(Pair, Pair) = default;
    void describe(Archive& archive) { archive(first, second); }
  };

  /// Beyond this many in contact at once, the rest go unnoticed, so that a heap costs bounded time.
  static constexpr std::size_t mostPairs = 20'000;

  /// The pairs with a watcher in them whose paths met during this tick and not during the last, in order. `watchers`
  /// are alive, and in rising order. It lasts until the next call.
  std::span<const Pair> findNew(const World& world, std::span<const EntityId> watchers);

  void describe(Archive& archive) { archive(touching_); }

 private:
  std::vector<Pair> touching_;
  std::vector<Pair> before_;
  std::vector<Pair> new_;
};

}  // namespace gamekeeper::scripting
