// Where entrances are, and how a graph lists them.
#include "hpa/graph/entrances.hpp"

#include <algorithm>

namespace overland::detail {

bool set_border(EntranceGraph& graph, Side side, std::span<const Entrance> border) {
  const std::span<const Entrance> old = border_of(graph, side);
  const auto same = [](const Entrance& a, const Entrance& b) {
    return a.offset == b.offset && a.cost_sum == b.cost_sum;
  };
  if (std::ranges::equal(old, border, same)) return false;

  const auto growth = static_cast<std::uint32_t>(border.size() - old.size());  // may wrap, as the sums below undo
  const auto first = graph.entrances.begin() + graph.side_starts[side];
  const auto gap = graph.entrances.erase(first, first + std::ssize(old));
  const auto inserted = graph.entrances.insert(gap, border.begin(), border.end());
  for (Entrance& entrance : std::span(inserted, border.size())) entrance.side = side;
  for (int later = side + 1; later <= 4; ++later) graph.side_starts[later] += growth;
  return true;
}

std::uint32_t index_below(const Entrance& entrance, const EntranceGraph& graph, Level level) {
  const std::int32_t offset = entrance.offset & (side_of(level) - 1);
  const std::span<const Entrance> border = border_of(graph, entrance.side);
  const auto found = std::ranges::lower_bound(border, offset, {}, &Entrance::offset);
  if (found == border.end() || found->offset != offset) throw_mismatched_pages();
  return graph.side_starts[entrance.side] + static_cast<std::uint32_t>(found - border.begin());
}

void throw_mismatched_pages() {
  throw Failure(ErrorCode::bad_data, "the world's graph pages contradict each other; `overland verify` names them");
}

}  // namespace overland::detail
