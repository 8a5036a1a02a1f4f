// The working memory of a search over subgoals, and A* on it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "sim/nav/path.hpp"
#include "sim/nav/subgoals.hpp"

namespace gamekeeper::routing {

/// One way of a link between two nodes.
struct Link {
  Cost cost = 0;
  Node to = 0;
  /// A shortcut stands for two links that meet at this node.
  Node via = noNode;
};

/// The best known way to each node. Forgetting them costs no more than finding them did.
class Labels {
 public:
  struct Label {
    Cost cost = noCost;
    Node parent = noNode;
    /// Of the link from the parent.
    Node via = noNode;
  };

  void forget(std::size_t nodes) {
    for (const Node node : reached_) labels_[node].cost = noCost;
    reached_.clear();
    if (labels_.size() < nodes) labels_.resize(nodes);
  }

  /// Keeps the label if it is cheaper than the node's present one.
  bool improve(Node node, Label label) {
    if (label.cost >= labels_[node].cost) return false;
    if (labels_[node].cost == noCost) reached_.push_back(node);
    labels_[node] = label;
    return true;
  }

  const Label& operator[](Node node) const { return labels_[node]; }
  std::span<const Node> reached() const { return reached_; }

 private:
  std::vector<Label> labels_;
  std::vector<Node> reached_;
};

/// Nodes that wait their turn: the lowest key first, then the highest cost, then the lowest number.
class Frontier {
 public:
  struct Entry {
    Cost key = 0;
    Cost cost = 0;
    Node node = 0;
  };

  void clear() { heap_.clear(); }
  bool empty() const { return heap_.empty(); }
  const Entry& top() const { return heap_.front(); }
  void push(Entry entry) {
    heap_.push_back(entry);
    std::ranges::push_heap(heap_, later);
  }
  Entry pop() {
    std::ranges::pop_heap(heap_, later);
    const Entry entry = heap_.back();
    heap_.pop_back();
    return entry;
  }

 private:
  static constexpr auto later = [](const Entry& a, const Entry& b) {
    return a.key != b.key ? a.key > b.key : std::tie(b.cost, a.node) > std::tie(a.cost, b.node);
  };

  std::vector<Entry> heap_;
};

/// Labels spread from the start and from the goal, and the cheapest node that has both gives the path.
struct Search {
  Cell start;
  Cell goal;
  Labels forward;
  Labels backward;
  Frontier frontier;
  Cost best = noCost;
  Node meeting = noNode;
  std::int64_t work = 0;

  void begin(Cell from, Cell to, std::size_t nodes) {
    start = from;
    goal = to;
    forward.forget(nodes);
    backward.forget(nodes);
    best = noCost;
    work = 0;
  }

  void meetAt(Node node) {
    const Cost through = forward[node].cost + backward[node].cost;
    if (through >= best) return;
    best = through;
    meeting = node;
  }

  /// Runs A* from the forward labels of the nodes from `first` up, until `best` cannot be beaten. `estimate(node)` is
  /// never above the cost from there to the goal, and `eachLink(node, follow)` calls `follow(link)`.
  void pressOn(Node first, auto estimate, auto eachLink) {
    const auto enter = [&](Node node) {
      meetAt(node);
      const Cost key = forward[node].cost + estimate(node);
      if (key < best) frontier.push({key, forward[node].cost, node});
    };
    frontier.clear();
    for (const Node node : forward.reached()) {
      if (node >= first) enter(node);
    }
    while (!frontier.empty() && frontier.top().key < best) {
      const Frontier::Entry entry = frontier.pop();
      if (entry.cost != forward[entry.node].cost) continue;
      eachLink(entry.node, [&](const Link& link) {
        ++work;
        if (forward.improve(link.to, {entry.cost + link.cost, entry.node, link.via})) enter(link.to);
      });
    }
  }

  /// Lists the nodes from the start to the goal. `append(from, via, to)` adds the cells after `from` up to `to`.
  void trace(std::vector<Cell>& cells, auto cellOf, auto append) const {
    const auto followParents = [&](const Labels& labels) {
      for (Node node = meeting; labels[node].parent != noNode; node = labels[node].parent) {
        append(node, labels[node].via, labels[node].parent);
      }
    };
    cells.push_back(cellOf(meeting));
    followParents(forward);
    if (cells.back() != start) cells.push_back(start);
    std::ranges::reverse(cells);
    followParents(backward);
    if (cells.back() != goal) cells.push_back(goal);
  }
};

}  // namespace gamekeeper::routing
