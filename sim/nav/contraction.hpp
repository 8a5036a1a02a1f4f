// Ranks a graph's nodes and adds shortcuts, so that a search need only climb: a contraction hierarchy (Geisberger,
// Sanders, Schultes and Delling, 2008).
#pragma once

#include <cstdint>
#include <vector>

#include "sim/nav/search.hpp"

namespace gamekeeper::routing {

/// Each node's links. Every link is listed from both its ends.
using Graph = std::vector<std::vector<Link>>;

/// Takes nodes out of the graph, the least important first, and returns them in that order. Each keeps its links to the
/// nodes that were left, and shortcuts keep the costs between those as they were. It takes no node that is `pinned`,
/// and stops once `fewest` are left or it has looked at `budget` links.
std::vector<Node> contract(Graph& graph, const std::vector<bool>& pinned, std::size_t fewest, std::int64_t budget);

}  // namespace gamekeeper::routing
