#include "sim/nav/hierarchy.hpp"

#include <bit>

namespace gamekeeper::routing {
namespace {

// These keep the memory for building to a few hundred megabytes.
constexpr std::size_t mostNodes = 1'000'000;
constexpr std::size_t mostLinks = 8'000'000;
/// Its table takes 10 bytes for each pair.
constexpr std::size_t largestTabledCore = 700;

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
  const std::size_t tabled = doorways.doorCount() == 0 ? largestTabledCore : 0;
  std::vector<Node> order = contract(*graph, atDoor, tabled, budget);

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
      built.doorLinks_.items.push_back(
          {{octile(cell, to), built.rankOf(subgoals.nodeAt(to))}, *doorways.doorAt(doorCell)});
    });
    built.doorLinks_.endList();
  }
  if (built.coreSize() <= tabled) {
    built.tabulate();
  } else {
    built.placeLandmarks(std::vector<std::uint8_t>(doorways.doorCount(), 1));
  }
  return built;
}

void Hierarchy::eachCoreLink(Node node, OpenDoors open, auto follow) const {
  for (const Link& link : links_[node]) follow(link);
  for (const auto& [link, door] : doorLinks_[node - firstOfCore_]) {
    if (open[door] != 0) follow(link);
  }
}

/// Labels every node of the core that can be reached.
void Hierarchy::spreadOverCore(Node source, OpenDoors open, Search& search) const {
  search.begin({}, {}, cells_.size());
  search.forward.improve(source, {0});
  search.pressOn(
      firstOfCore_, [](Node /*node*/) { return Cost{0}; },
      [&](Node node, auto follow) { eachCoreLink(node, open, follow); });
}

void Hierarchy::tabulate() {
  pairCosts_.assign(coreSize() * coreSize(), noCost);
  pairLinks_.resize(pairCosts_.size());
  Search search;
  for (Node source = firstOfCore_; source < cells_.size(); ++source) {
    spreadOverCore(source, {}, search);
    for (const Node node : search.forward.reached()) {
      const std::size_t pair = (source - firstOfCore_) * coreSize() + (node - firstOfCore_);
      const auto links = links_[node];
      pairCosts_[pair] = search.forward[node].cost;
      pairLinks_[pair] =
          static_cast<std::uint16_t>(std::ranges::find(links, search.forward[node].parent, &Link::to) - links.begin());
    }
  }
}

void Hierarchy::placeLandmarks(OpenDoors allOpen) {
  bearings_.resize(coreSize());
  Search search;
  std::vector<Cost> nearest(bearings_.size(), noCost);
  // Measures from one node, and returns the node that is furthest from all those measured from.
  const auto measureFrom = [&](Node source, std::size_t landmark) {
    spreadOverCore(source, allOpen, search);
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
  if (firstOfCore_ > 0) climb(search);
  if (bearings_.empty()) {
    crossByTable(search);
  } else {
    crossByLandmarks(search, open);
  }
  search.trace(
      waypoints, [&](Node node) { return cells_[node]; },
      [&](Node from, Node via, Node to) { unpack(from, via, to, waypoints); });
}

/// Links only lead upward, so taking the nodes in order of rank settles each without a heap.
void Hierarchy::climb(Search& search) const {
  static thread_local RisingRanks kept;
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

void Hierarchy::crossByTable(Search& search) const {
  struct Exit {
    Cost cost = 0;
    Node node = 0;
  };
  static thread_local std::vector<Exit> kept;
  std::vector<Exit>& exits = kept;
  exits.clear();
  for (const Node node : search.backward.reached()) {
    if (node >= firstOfCore_) exits.push_back({search.backward[node].cost, node});
  }
  const auto pairOf = [&](Node from, Node to) { return (from - firstOfCore_) * coreSize() + (to - firstOfCore_); };
  Node entry = noNode;
  for (const Node node : search.forward.reached()) {
    const Cost cost = search.forward[node].cost;
    if (node < firstOfCore_ || cost + octile(cells_[node], search.goal) >= search.best) continue;
    search.work += std::ssize(exits);
    for (const Exit& exit : exits) {
      const Cost through = cost + pairCosts_[pairOf(node, exit.node)] + exit.cost;
      if (through >= search.best) continue;
      search.best = through;
      search.meeting = exit.node;
      entry = node;
    }
  }
  if (entry == noNode) return;

  // Labels the way across, back to the entry or to a node that was reached as cheaply already.
  for (Node node = search.meeting; node != entry;) {
    const Link& link = links_[node][pairLinks_[pairOf(entry, node)]];
    const Cost cost = search.forward[entry].cost + pairCosts_[pairOf(entry, node)];
    if (!search.forward.improve(node, {cost, link.to, link.via})) break;
    node = link.to;
  }
}

void Hierarchy::crossByLandmarks(Search& search, OpenDoors open) const {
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
