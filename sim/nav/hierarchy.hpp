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

/// Its nodes are the subgoals, numbered by rank. A search climbs from both ends to the core at the top. A small core
/// with no doors has a table of all its paths. Any other, which holds every node at a door and all that the budget did
/// not reach, is crossed by A* with landmarks.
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
  std::size_t coreSize() const { return cells_.size() - firstOfCore_; }
  void spreadOverCore(Node source, OpenDoors open, Search& search) const;
  void tabulate();
  void placeLandmarks(OpenDoors allOpen);
  void eachCoreLink(Node node, OpenDoors open, auto follow) const;
  void climb(Search& search) const;
  void crossByTable(Search& search) const;
  void crossByLandmarks(Search& search, OpenDoors open) const;
  void unpack(Node from, Node via, Node to, std::vector<Cell>& waypoints) const;

  std::vector<Node> ranks_;
  std::vector<Cell> cells_;
  /// Below the core they lead upward only.
  Lists<Link> links_;
  Node firstOfCore_ = 0;
  /// The rest count from `firstOfCore_`.
  Lists<DoorLink> doorLinks_;
  std::vector<Bearings> bearings_;
  /// For each pair of nodes: the cost, and which of the second's links leads toward the first.
  std::vector<Cost> pairCosts_;
  std::vector<std::uint16_t> pairLinks_;
};

}  // namespace gamekeeper::routing
