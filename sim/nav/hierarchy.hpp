// The subgoal graph with shortcuts, and the search on it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/nav/contraction.hpp"
#include "sim/nav/doorways.hpp"

namespace gamekeeper::routing {

/// Its nodes are the subgoals, numbered by rank. Those at doors, and any that the budget did not reach, form the core
/// at the top. A search climbs from both ends, and crosses the core by A* with landmarks.
class Hierarchy {
 public:
  /// None if the graph is too large to keep. `budget` is as for `contract`.
  static std::optional<Hierarchy> build(const Subgoals& subgoals, const Doorways& doorways, std::int64_t budget);

  Node rankOf(Node subgoal) const { return ranks_[subgoal]; }
  /// Completes a search whose labels, by rank, hold the subgoals linked to its two ends. They must be connected.
  void finish(Search& search, OpenDoors open, std::vector<Cell>& waypoints) const;

 private:
  /// A list for each node, all in one block of memory.
  template <class Item>
  struct Lists {
    std::vector<Item> items;
    std::vector<std::uint32_t> starts{0};

    void endList() { starts.push_back(static_cast<std::uint32_t>(items.size())); }
    std::span<const Item> operator[](Node node) const {
      return {items.data() + starts[node], items.data() + starts[node + 1]};
    }
  };
  struct DoorLink {
    Link link;
    DoorId door = 0;
  };
  /// The costs from each landmark, with every door open. Closing doors only raises them.
  using Bearings = std::array<Cost, 8>;

  Hierarchy() = default;
  void placeLandmarks();
  void eachCoreLink(Node node, OpenDoors open, auto follow) const;
  void climb(Search& search) const;
  void crossCore(Search& search, OpenDoors open) const;
  void unpack(Node from, Node via, Node to, std::vector<Cell>& waypoints) const;

  std::vector<Node> ranks_;
  std::vector<Cell> cells_;
  /// Below the core they lead upward only.
  Lists<Link> links_;
  Node firstOfCore_ = 0;
  std::size_t doorCount_ = 0;
  /// These two count from `firstOfCore_`.
  Lists<DoorLink> doorLinks_;
  std::vector<Bearings> bearings_;
};

}  // namespace gamekeeper::routing
