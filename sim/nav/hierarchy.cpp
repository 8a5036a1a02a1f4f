#include "sim/nav/hierarchy.hpp"

#include <bit>

namespace gamekeeper::routing {
namespace {

// These keep the memory for building to a few hundred megabytes.
constexpr std::size_t mostNodes = 1'000'000;
constexpr std::size_t mostLinks = 8'000'000;

std::optional<Graph> linkUp(const Subgoals& subgoals) {
  if (subgoals.size() > mostNodes) return std::nullopt;
  Graph graph(subgoals.size());
  std::vector<Link> found;
  std::size_t links = 0;
  for (Node from = 0; from < graph.size(); ++from) {
    const Cell cell = subgoals.cellOf(from);
    found.clear();
    subgoals.eachLink(cell, [&](Node to) { found.push_back({octile(cell, subgoals.cellOf(to)), to}); });
    graph[from] = found;
    links += found.size();
    if (links > mostLinks) return std::nullopt;
  }
  return graph;
}

/// A set of ranks that is emptied from the lowest up. Only higher ones are added meanwhile.
class RisingRanks {
 public:
  void begin(std::size_t ranks) {
    if (words_.size() <= ranks / 64) words_.resize(ranks / 64 + 1);
    lowest_ = words_.size();
    highest_ = 0;
  }
  void add(Node rank) {
    words_[rank / 64] |= std::uint64_t{1} << (rank % 64);
    lowest_ = std::min<std::size_t>(lowest_, rank / 64);
    highest_ = std::max<std::size_t>(highest_, rank / 64);
  }
  void drain(auto visit) {
    for (std::size_t word = lowest_; word <= highest_; ++word) {
      while (words_[word] != 0) {
        const int bit = std::countr_zero(words_[word]);
        words_[word] &= words_[word] - 1;
        visit(static_cast<Node>(word * 64) + static_cast<Node>(bit));
      }
    }
  }

 private:
  std::vector<std::uint64_t> words_;
  std::size_t lowest_ = 0;
  std::size_t highest_ = 0;
};

}  // namespace

std::optional<Hierarchy> Hierarchy::build(const Subgoals& subgoals, const Doorways& doorways, std::int64_t budget) {
  auto graph = linkUp(subgoals);
  if (!graph) return std::nullopt;
  std::vector<bool> atDoor(graph->size());
  for (Node node = 0; node < graph->size(); ++node) {
    subgoals.eachDoorStep(subgoals.cellOf(node), [&](Cell /*to*/, Cell /*doorCell*/) { atDoor[node] = true; });
  }
  std::vector<Node> order = contract(*graph, atDoor, budget);

  Hierarchy built;
  built.firstOfCore_ = static_cast<Node>(order.size());
  built.ranks_.assign(graph->size(), noNode);
  for (Node rank = 0; rank < order.size(); ++rank) built.ranks_[order[rank]] = rank;
  for (Node node = 0; node < graph->size(); ++node) {
    if (built.ranks_[node] != noNode) continue;
    built.ranks_[node] = static_cast<Node>(order.size());
    order.push_back(node);
  }
  for (const Node node : order) {
    const Cell cell = built.cells_.emplace_back(subgoals.cellOf(node));
    for (const Link& link : std::exchange((*graph)[node], {})) {
      built.links_.items.push_back(
          {link.cost, built.rankOf(link.to), link.via == noNode ? noNode : built.rankOf(link.via)});
    }
    built.links_.endList();
    if (built.rankOf(node) < built.firstOfCore_) continue;
    subgoals.eachDoorStep(cell, [&](Cell to, Cell doorCell) {
      const DoorId door = *doorways.doorAt(doorCell);
      built.doorLinks_.items.push_back({{octile(cell, to), built.rankOf(subgoals.nodeAt(to))}, door});
      built.doorCount_ = std::max<std::size_t>(built.doorCount_, door + 1);
    });
    built.doorLinks_.endList();
  }
  built.placeLandmarks();
  return built;
}

void Hierarchy::eachCoreLink(Node node, OpenDoors open, auto follow) const {
  for (const Link& link : links_[node]) follow(link);
  for (const auto& [link, door] : doorLinks_[node - firstOfCore_]) {
    if (open[door] != 0) follow(link);
  }
}

void Hierarchy::placeLandmarks() {
  bearings_.resize(cells_.size() - firstOfCore_);
  if (bearings_.empty()) return;
  const std::vector<std::uint8_t> allOpen(doorCount_, 1);
  Search search;
  std::vector<Cost> nearest(bearings_.size(), noCost);
  // Measures from one node, and returns the node that is furthest from all those measured from.
  const auto measureFrom = [&](Node source, std::size_t landmark) {
    search.begin({}, {}, cells_.size());
    search.forward.improve(source, {0});
    search.pressOn(
        firstOfCore_, [](Node /*node*/) { return Cost{0}; },
        [&](Node node, auto follow) { eachCoreLink(node, allOpen, follow); });
    for (const Node node : search.forward.reached()) {
      bearings_[node - firstOfCore_][landmark] = search.forward[node].cost;
      nearest[node - firstOfCore_] = std::min(nearest[node - firstOfCore_], search.forward[node].cost);
    }
    return std::ranges::max(search.forward.reached(), {}, [&](Node node) { return nearest[node - firstOfCore_]; });
  };
  // The best linked node is all but sure to be in the main part of the map. Other parts go without landmarks.
  Node next = firstOfCore_;
  for (Node node = next; node < cells_.size(); ++node) {
    if (links_[node].size() > links_[next].size()) next = node;
  }
  next = measureFrom(next, 0);
  std::ranges::fill(nearest, noCost);
  for (std::size_t landmark = 0; landmark < Bearings{}.size(); ++landmark) next = measureFrom(next, landmark);
}

void Hierarchy::finish(Search& search, OpenDoors open, std::vector<Cell>& waypoints) const {
  climb(search);
  if (!bearings_.empty()) crossCore(search, open);
  search.trace(
      waypoints, [&](Node node) { return cells_[node]; },
      [&](Node from, Node via, Node to) { unpack(from, via, to, waypoints); });
}

/// Links only lead upward, so taking the nodes in order of rank settles each without a heap.
void Hierarchy::climb(Search& search) const {
  thread_local RisingRanks kept;
  RisingRanks& waiting = kept;
  waiting.begin(cells_.size());
  for (const Node node : search.forward.reached()) waiting.add(node);
  for (const Node node : search.backward.reached()) waiting.add(node);

  const auto spread = [&](Node node, Labels& labels, Cell otherEnd) {
    const Cost cost = labels[node].cost;
    if (cost == noCost || cost + octile(cells_[node], otherEnd) >= search.best) return;
    const auto links = links_[node];
    search.work += std::ssize(links);
    // No shortest path climbs through a node that is cheaper to reach from above.
    if (std::ranges::any_of(links, [&](const Link& link) { return labels[link.to].cost + link.cost < cost; })) return;
    for (const Link& link : links) {
      if (labels.improve(link.to, {cost + link.cost, node, link.via})) waiting.add(link.to);
    }
  };
  waiting.drain([&](Node node) {
    search.meetAt(node);
    if (node >= firstOfCore_) return;
    spread(node, search.forward, search.goal);
    spread(node, search.backward, search.start);
  });
}

void Hierarchy::crossCore(Search& search, OpenDoors open) const {
  Bearings goal;
  goal.fill(noCost);
  for (const Node node : search.backward.reached()) {
    if (node < firstOfCore_) continue;
    for (std::size_t landmark = 0; landmark < goal.size(); ++landmark) {
      goal[landmark] = std::min(goal[landmark], bearings_[node - firstOfCore_][landmark] + search.backward[node].cost);
    }
  }
  if (goal[0] == noCost) return;
  const auto estimate = [&](Node node) {
    Cost least = octile(cells_[node], search.goal);
    for (std::size_t landmark = 0; landmark < goal.size(); ++landmark) {
      least = std::max(least, std::abs(goal[landmark] - bearings_[node - firstOfCore_][landmark]));
    }
    return least;
  };
  search.pressOn(firstOfCore_, estimate, [&](Node node, auto follow) { eachCoreLink(node, open, follow); });
}

void Hierarchy::unpack(Node from, Node via, Node to, std::vector<Cell>& waypoints) const {
  if (via == noNode) {
    waypoints.push_back(cells_[to]);
    return;
  }
  const auto viaToward = [&](Node end) { return std::ranges::find(links_[via], end, &Link::to)->via; };
  unpack(from, viaToward(from), via, waypoints);
  unpack(via, viaToward(to), to, waypoints);
}

}  // namespace gamekeeper::routing
