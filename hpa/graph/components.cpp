// Labels what is connected within a rectangle of squares.
#include "hpa/graph/components.hpp"

#include <algorithm>
#include <limits>

#include "hpa/graph/entrances.hpp"

namespace overland::detail {
namespace {

// Union-find in which the root of a set is always its first member.
std::uint32_t first_of(std::vector<std::uint32_t>& parents, std::uint32_t member) {
  while (parents[member] != member) member = parents[member] = parents[parents[member]];
  return member;
}

void join_border(Components& components, std::span<const BorderLabels> children, std::size_t child,
                 std::size_t neighbour, Side side) {
  const auto& here = children[child].side_starts;
  const auto& there = children[neighbour].side_starts;
  const std::uint32_t count = here[side + 1] - here[side];
  if (count != there[opposite(side) + 1] - there[opposite(side)]) throw_mismatched_pages();
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t a = first_of(components.labels, components.child_starts[child] + here[side] + i);
    const std::uint32_t b = first_of(components.labels, components.child_starts[neighbour] + there[opposite(side)] + i);
    components.labels[std::max(a, b)] = std::min(a, b);
  }
}

}  // namespace

BorderLabels border_labels(const Chunk& chunk) {
  const EntranceGraph& graph = chunk.graph;
  BorderLabels labelled{graph.side_starts, std::vector<std::uint32_t>(graph.size())};
  for (std::size_t node = 0; node < graph.size(); ++node)
    while (graph.row(node)[labelled.labels[node]] >= no_way) ++labelled.labels[node];
  return labelled;
}

BorderLabels border_labels(const ClusterPage& cluster) { return {cluster.graph.side_starts, cluster.entrance_labels}; }

Components join(std::span<const BorderLabels> children, int width) {
  Components components;
  components.child_starts.push_back(0);
  for (const BorderLabels& child : children) {
    const std::uint32_t start = components.child_starts.back();
    for (const std::uint32_t label : child.labels) {
      if (start + label > components.labels.size()) throw_mismatched_pages();
      components.labels.push_back(start + label);
    }
    components.child_starts.push_back(static_cast<std::uint32_t>(components.labels.size()));
  }
  for (std::size_t child = 0; child < children.size(); ++child) {
    if ((child + 1) % width != 0) join_border(components, children, child, child + 1, east);
    if (child + width < children.size()) join_border(components, children, child, child + width, south);
  }
  for (std::uint32_t& label : components.labels) label = components.labels[label];  // parents come first
  return components;
}

void name_by_entrances(Components& components, std::span<const std::uint32_t> places) {
  constexpr std::uint32_t unnamed = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> names(components.labels.size(), unnamed);
  auto next_closed = static_cast<std::uint32_t>(places.size());
  for (std::uint32_t entrance = next_closed; entrance-- > 0;) names[components.labels[places[entrance]]] = entrance;
  for (std::uint32_t& label : components.labels) {
    if (names[label] == unnamed) names[label] = next_closed++;
    label = names[label];
  }
}

}  // namespace overland::detail
