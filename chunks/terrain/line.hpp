// Straight lines at any angle between cell centres: the cells that they touch, and what they cost.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "chunks/grid/steps.hpp"
#include "chunks/pages/page_view.hpp"

namespace overland::detail {

// Shares of a line between two cell centres are counted in whole parts, of which it has this many.
constexpr std::int64_t line_parts(std::int64_t across, std::int64_t down) {
  return 2 * std::max<std::int64_t>(across, 1) * std::max<std::int64_t>(down, 1);
}

// Calls `visit(point, parts)` for each cell that the line touches, in order, both ends included, until it returns
// false; gives whether it never did. A cell touched only at a corner has 0 parts.
template <class Visit>
bool walk_line(Point from, Point to, Visit&& visit) {
  const std::int64_t across = std::abs(std::int64_t{to.x} - from.x);
  const std::int64_t down = std::abs(std::int64_t{to.y} - from.y);
  const int dx = sign(std::int64_t{to.x} - from.x);
  const int dy = sign(std::int64_t{to.y} - from.y);
  const std::int64_t whole = line_parts(across, down);
  // How far along the line the next vertical and horizontal cell edges are.
  std::int64_t next_x = across == 0 ? whole : std::max<std::int64_t>(down, 1);
  std::int64_t next_y = down == 0 ? whole : std::max<std::int64_t>(across, 1);
  const std::int64_t stride_x = 2 * next_x;
  const std::int64_t stride_y = 2 * next_y;
  std::int64_t entered = 0;
  for (Point at = from; at != to;) {
    const std::int64_t left = std::min(next_x, next_y);
    if (!visit(at, left - entered)) return false;
    entered = left;
    if (next_x == next_y && !(visit(Point{at.x + dx, at.y}, 0) && visit(Point{at.x, at.y + dy}, 0))) return false;
    if (next_x == left) {
      at.x += dx;
      next_x += stride_x;
    }
    if (next_y == left) {
      at.y += dy;
      next_y += stride_y;
    }
  }
  return visit(to, whole - entered);
}

inline double line_length(Point from, Point to) {
  const double across = static_cast<double>(to.x) - from.x;
  const double down = static_cast<double>(to.y) - from.y;
  return std::sqrt(across * across + down * down);
}

struct LineTrace {
  bool clear = true;  // whether it touches no blocked cell, not even at a corner
  Point last;         // the last passable cell that it runs through, or its start
  Point hit;          // if not clear: the first blocked cell
  double cost = 0;    // if clear: the integral of cell cost along it
};

// These three may relieve the view.
LineTrace trace_line(PageView& view, Sheet sheet, Point from, Point to);
// The same as `trace_line(...).clear`, a run of cells at a time.
bool line_is_clear(PageView& view, Sheet sheet, Point from, Point to);
// The cost of stepping along a row, column or diagonal that is known to be walkable.
WalkCost cost_of_steps(PageView& view, Sheet sheet, Point from, Point to);

}  // namespace overland::detail
