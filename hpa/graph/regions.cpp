// Reachability by steps, without search: labels followed up the levels.
#include "hpa/graph/regions.hpp"

#include <algorithm>
#include <bit>

#include "hpa/graph/entrances.hpp"

namespace overland::detail {
namespace {

// A component of one square, on its way up. It is closed once it reaches no entrance.
struct Component {
  ClusterCoord square;
  std::uint32_t label = 0;
  bool closed = false;
  friend bool operator==(const Component&, const Component&) = default;
};

Component component_in_chunk(const Chunk& chunk, Point point) {
  const ClusterCoord square = as_cluster(chunk_of(point));
  const BitGrid reached = flood(chunk.ground, spot_of(point));
  for (std::uint32_t node = 0; node < chunk.graph.size(); ++node)
    if (has(reached, spot_of(chunk.graph.entrances[node]))) return {square, node, false};
  const auto* top_row = std::ranges::find_if(reached, [](std::uint32_t row) { return row != 0; });
  const Spot first{std::countr_zero(*top_row), static_cast<int>(top_row - reached.data())};
  return {square, static_cast<std::uint32_t>(first.index()), true};
}

std::uint32_t label_in(const Components& components, std::size_t child, std::uint32_t entrance) {
  if (child + 1 >= components.child_starts.size() ||
      entrance >= components.child_starts[child + 1] - components.child_starts[child])
    throw_mismatched_pages();
  return components.labels[components.child_starts[child] + entrance];
}

Component climb(PageView& view, Sheet sheet, const RootPage& root, const Component& component) {
  const ClusterCoord square = component.square;
  if (square.level == root.children.first.level) {
    if (!root.children.contains(square)) throw_mismatched_pages();
    return {
        {0, 0, above(square.level)}, label_in(root.components, root.children.index_of(square), component.label), true};
  }
  const ClusterPage& parent = view.cluster(sheet, parent_of(square));
  const std::uint32_t label = label_in(parent.components, index_in_parent(square), component.label);
  return {parent_of(square), label, label >= parent.graph.size()};
}

RegionKey close(PageView& view, Sheet sheet, Component component) {
  const RootPage& root = view.root(sheet);
  while (!component.closed) component = climb(view, sheet, root, component);
  return {component.square, component.label, sheet.layer};
}

}  // namespace

std::optional<RegionKey> region_of(PageView& view, Sheet sheet, Point point) {
  const Chunk& chunk = view.chunk(sheet, chunk_of(point));
  if (!chunk.ground.open(spot_of(point))) return std::nullopt;
  return close(view, sheet, component_in_chunk(chunk, point));
}

RegionKey region_of_entrance(PageView& view, Sheet sheet, ClusterCoord square, std::uint32_t entrance) {
  return close(view, sheet, {square, entrance, false});
}

bool connected(PageView& view, Sheet sheet, Point a, Point b) {
  Component one = component_in_chunk(view.chunk(sheet, chunk_of(a)), a);
  Component other = component_in_chunk(view.chunk(sheet, chunk_of(b)), b);
  const RootPage& root = view.root(sheet);
  while (one != other) {
    if (one.closed || other.closed) return false;
    one = climb(view, sheet, root, one);
    other = climb(view, sheet, root, other);
  }
  return true;
}

}  // namespace overland::detail
