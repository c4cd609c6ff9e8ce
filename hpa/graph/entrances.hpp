// Where entrances are, and how a graph lists them.
#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "chunks/base/failure.hpp"
#include "chunks/grid/steps.hpp"
#include "chunks/pages/pages.hpp"

namespace overland::detail {

// The entrances of one side of a square, by offset.
using Border = std::vector<Entrance>;

inline std::span<const Entrance> border_of(const EntranceGraph& graph, Side side) {
  return std::span(graph.entrances)
      .subspan(graph.side_starts[side], graph.side_starts[side + 1] - graph.side_starts[side]);
}

// Replaces the entrances of one side, whichever side they name. Returns whether that changed them.
bool set_border(EntranceGraph& graph, Side side, std::span<const Entrance> border);

// The cell of a chunk's entrance that is inside the chunk.
constexpr Spot spot_of(const Entrance& entrance) { return edge_spot(entrance.side, entrance.offset); }

// The cell of an entrance that is inside its square.
constexpr Point point_of(const Entrance& entrance, ClusterCoord square) {
  const Point origin = origin_of(square);
  const Point within = on_side(entrance.side, entrance.offset, side_of(square.level));
  return {origin.x + within.x, origin.y + within.y};
}

// From either cell of an entrance to the middle of its step.
constexpr std::uint32_t half_step(const Entrance& entrance) { return step_ticks(false, entrance.cost_sum) / 2; }

// The child of a cluster that is at `position` along one of its sides.
constexpr int child_along(Side side, int position) {
  const Point place = on_side(side, position, fan);
  return place.y * fan + place.x;
}

// The child that holds an entrance of a cluster.
constexpr ClusterCoord child_at(const Entrance& entrance, ClusterCoord cluster) {
  return child_of(cluster, child_along(entrance.side, entrance.offset >> shift_of(below(cluster.level))));
}

// The index, in the graph of a square of `level` that holds it, of an entrance of a higher level.
std::uint32_t index_below(const Entrance& entrance, const EntranceGraph& graph, Level level);

// For pages that are each well formed, but cannot be of one world.
[[noreturn]] void throw_mismatched_pages();

}  // namespace overland::detail
