// One layer of a world as a plain array, which is what the peers search.
#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <overland/snapshot.hpp>

namespace overland::tools {

// Cells keep the world's coordinates.
struct CostGrid {
  Rect bounds;
  Moves moves = Moves::eight;
  std::vector<std::uint8_t> costs;  // row by row

  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y - bounds.y) * static_cast<std::size_t>(bounds.width) +
           static_cast<std::size_t>(cell.x - bounds.x);
  }
  [[nodiscard]] Cell cell_at(std::size_t index) const {
    const auto width = static_cast<std::size_t>(bounds.width);
    return {bounds.x + static_cast<std::int32_t>(index % width), bounds.y + static_cast<std::int32_t>(index / width)};
  }
  // Everything outside the bounds is blocked.
  [[nodiscard]] std::uint8_t cost(Cell cell) const { return bounds.contains(cell) ? costs[index_of(cell)] : blocked; }
};

inline constexpr std::int64_t cost_grid_cell_limit = std::int64_t{1} << 28;

// Layer 0 as the default profile sees it. Throws a Failure beyond the limit.
CostGrid cost_grid_of(const Snapshot& snapshot);

// The costs that passable cells have, rising.
std::vector<std::uint8_t> distinct_costs(const CostGrid& grid);

struct LineCost {
  double cost = 0;            // the integral of cell cost; a blocked cell counts as 1
  double inside_blocked = 0;  // the length that lies inside blocked cells
};
// Follows a line through any points. Along the edge between two cells it takes the cheaper passable one.
LineCost cost_along(const CostGrid& grid, std::span<const Vec2> points);

}  // namespace overland::tools
