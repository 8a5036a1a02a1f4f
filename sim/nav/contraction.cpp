#include "sim/nav/contraction.hpp"

namespace gamekeeper::routing {
namespace {
/// A search for another way round gives up after this many nodes. That can only add a needless shortcut.
constexpr int mostWitnessNodes = 30;
/// Taking out a node with more links than this costs more than it saves.
constexpr std::size_t mostLinksToContract = 200;
/// What a step on the heap costs, against a look at one link.
constexpr std::int64_t workOfPush = 4;
constexpr std::int64_t workOfPop = 8;

class Contraction {
 public:
  explicit Contraction(Graph& graph) : graph_(graph), depths_(graph.size()), wanted_(graph.size(), -1) {}

  std::vector<Node> run(const std::vector<bool>& pinned, std::size_t fewest, std::int64_t budget) {
    Frontier waiting;
    for (Node node = 0; node < graph_.size(); ++node) {
      // With a middling guess, easy nodes go at first sight, so even a small budget gets somewhere.
      if (!pinned[node]) waiting.push({.key = importanceOf(node, graph_[node].size() / 2), .node = node});
    }
    std::vector<Node> order;
    while (!waiting.empty() && order.size() + fewest < graph_.size() && work_ < budget) {
      const Node node = waiting.pop().node;
      if (graph_[node].size() > mostLinksToContract) continue;
      // Keys go stale as neighbours are taken out, so each is checked when its turn comes.
      const auto putOff = [&](std::size_t shortcuts) {
        const Cost key = importanceOf(node, shortcuts);
        if (waiting.empty() || key <= waiting.top().key) return false;
        waiting.push({.key = key, .node = node});
        return true;
      };
      if (putOff(0)) continue;
      findShortcuts(node);
      if (putOff(shortcuts_.size())) continue;
      takeOut(node);
      order.push_back(node);
    }
    return order;
  }

 private:
  struct Shortcut {
    Node from = 0;
    Link link;
  };

  /// Low for a node that leaves the graph smaller, and that has few layers of shortcuts under it.
  Cost importanceOf(Node node, std::size_t shortcuts) const {
    const auto links = static_cast<Cost>(graph_[node].size());
    return 100 * depths_[node] + 10 * links + 400 * static_cast<Cost>(shortcuts) / std::max<Cost>(links, 1);
  }

  void findShortcuts(Node node) {
    shortcuts_.clear();
    const std::span<const Link> links = graph_[node];
    for (std::size_t first = 0; first + 1 < links.size(); ++first) {
      const auto others = links.subspan(first + 1);
      for (const Link& other : others) wanted_[other.to] = links[first].cost + other.cost;
      strikeWitnessed(links[first].to, node, others);
      for (const Link& other : others) {
        const Cost cost = std::exchange(wanted_[other.to], -1);
        if (cost >= 0) shortcuts_.push_back({links[first].to, {cost, other.to, node}});
      }
    }
  }

  /// Strikes from `wanted_` each of the targets that can be reached as cheaply without passing `avoided`.
  void strikeWitnessed(Node from, Node avoided, std::span<const Link> targets) {
    Cost furthest = 0;
    for (const Link& target : targets) furthest = std::max(furthest, wanted_[target.to]);
    std::size_t left = targets.size();
    labels_.forget(graph_.size());
    labels_.improve(avoided, {0});
    labels_.improve(from, {0});
    frontier_.clear();
    frontier_.push({.node = from});
    for (int settled = 0; settled < mostWitnessNodes && left > 0 && !frontier_.empty();) {
      const Frontier::Entry entry = frontier_.pop();
      if (entry.key != labels_[entry.node].cost) continue;
      ++settled;
      work_ += std::ssize(graph_[entry.node]) + workOfPop;
      for (const Link& link : graph_[entry.node]) {
        const Cost cost = entry.key + link.cost;
        if (cost > furthest || !labels_.improve(link.to, {cost})) continue;
        frontier_.push({.key = cost, .node = link.to});
        work_ += workOfPush;
        if (cost > wanted_[link.to]) continue;
        wanted_[link.to] = -1;
        --left;
      }
    }
  }

  void takeOut(Node node) {
    for (const Link& link : graph_[node]) {
      std::erase_if(graph_[link.to], [&](const Link& back) { return back.to == node; });
      depths_[link.to] = std::max(depths_[link.to], depths_[node] + 1);
    }
    for (const auto& [from, link] : shortcuts_) {
      join(from, link);
      join(link.to, {link.cost, from, link.via});
    }
  }

  void join(Node from, Link link) {
    const auto found = std::ranges::find(graph_[from], link.to, &Link::to);
    if (found == graph_[from].end()) {
      graph_[from].push_back(link);
    } else {
      *found = link;
    }
  }

  Graph& graph_;
  std::vector<Cost> depths_;
  /// The cost of the shortcut that each node would need, or -1.
  std::vector<Cost> wanted_;
  std::vector<Shortcut> shortcuts_;
  Labels labels_;
  Frontier frontier_;
  std::int64_t work_ = 0;
};

}  // namespace

std::vector<Node> contract(Graph& graph, const std::vector<bool>& pinned, std::size_t fewest, std::int64_t budget) {
  return Contraction(graph).run(pinned, fewest, budget);
}

}  // namespace gamekeeper::routing
