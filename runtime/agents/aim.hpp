// Where a walker should head, given the next few cells of its way.
#pragma once
#include <array>
#include <cstddef>

#include <overland/follower.hpp>

#include "runtime/agents/cell_reader.hpp"

namespace overland::detail::agents {

// How many steps ahead a walker that moves freely aims.
inline constexpr std::size_t aim_steps = 6;

// The furthest cell of `way` that a straight line from `at` reaches over ground no dearer than the way's own up to
// there; `fallback` if there is none.
inline Point furthest_in_sight(CellReader& cells, Sheet sheet, Point at, std::span<const Point> way, Point fallback) {
  way = way.first(std::min(way.size(), aim_steps));
  std::array<std::uint8_t, aim_steps> dearest{};
  std::uint8_t so_far = cells.cost(sheet, at);
  for (std::size_t i = 0; i < way.size(); ++i) dearest[i] = so_far = std::max(so_far, cells.cost(sheet, way[i]));
  for (std::size_t i = way.size(); i-- > 0;)
    if (cells.sees(sheet, at, way[i], dearest[i])) return way[i];
  return fallback;
}

// Guidance that says to stay.
constexpr Guidance staying(FollowState state, Cell at) { return {.state = state, .next = at, .aim = at}; }

}  // namespace overland::detail::agents
