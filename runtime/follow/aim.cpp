// Where a walker should head, given the next few cells of its way.
#include "runtime/follow/aim.hpp"

#include <algorithm>
#include <array>
#include <bitset>

#include "hpa/search/walk.hpp"

namespace overland::detail {

std::size_t steps_in_sight(CellReader& cells, Sheet sheet, Point at, std::span<const Point> way) {
  std::size_t steps = std::min(way.size(), aim_steps);
  std::array<std::uint8_t, aim_steps> dearest{};
  std::uint8_t so_far = cells.cost(sheet, at);
  for (std::size_t i = 0; i < steps; ++i) dearest[i] = so_far = std::max(so_far, cells.cost(sheet, way[i]));
  while (steps > 0 && !cells.sees(sheet, at, way[steps - 1], dearest[steps - 1])) --steps;
  return steps;
}

// Breadth first from `to`.
std::optional<Point> step_around(CellReader& cells, Sheet sheet, Point from, Point to) {
  constexpr int reach = 12;
  constexpr int side = 2 * reach + 1;
  std::bitset<side * side> seen;
  std::array<Point, side * side> queue;
  std::size_t count = 0;
  const auto visit = [&](Point point) {
    if (steps_between(from, point) > reach) return;
    const int index = (point.y - from.y + reach) * side + point.x - from.x + reach;
    if (!seen[index] && cells.open(sheet, point)) queue[count++] = point;
    seen[index] = true;
  };
  visit(to);
  for (std::size_t next = 0; next < count; ++next) {
    for (const Side towards : all_sides) {
      const Point neighbour = beside(queue[next], towards);
      if (neighbour == from) return queue[next];
      visit(neighbour);
    }
  }
  return std::nullopt;
}

}  // namespace overland::detail
