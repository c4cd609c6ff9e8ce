// Straight lines at any angle between cell centres: the cells that they touch, and what they cost.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>

#include "chunks/terrain/moves.hpp"

namespace overland::detail {

inline double line_length(Point from, Point to) {
  const double across = static_cast<double>(to.x) - from.x;
  const double down = static_cast<double>(to.y) - from.y;
  return std::sqrt(across * across + down * down);
}
inline double line_length(Cell from, Cell to) { return line_length(point_of(from), point_of(to)); }

// Shares of a line between two cell centres are counted in whole parts, of which it has this many.
constexpr std::int64_t line_parts(std::int64_t across, std::int64_t down) {
  return 2 * std::max<std::int64_t>(across, 1) * std::max<std::int64_t>(down, 1);
}

struct LineTrace {
  bool clear = true;         // whether it touches no blocked cell and no thin wall, not even at a corner
  Cell last;                 // the last passable cell that it runs through, or its start
  Cell hit;                  // if not clear: the first cell that it cannot enter
  std::uint8_t dearest = 0;  // of the cells that it runs through
  double cost = 0;           // if clear: the integral of cell cost along it
};

// Follows a line over seams, so the layer that it ends on is the trace's to say.
template <class AnyGrounds>
LineTrace trace_line(const AnyGrounds& grounds, Cell from, Point to) {
  LineTrace trace{.clear = false, .last = from, .hit = from};
  std::uint8_t cost = grounds.at(from).cost(spot_of(from));
  if (cost == blocked) return trace;
  // Takes one straight step from a cell, or notes what is in its way.
  const auto cross = [&](Cell& cell, Step step) {
    const Ground& here = grounds.at(cell);
    if (here.irregular.empty()) {
      trace.hit = cell = moved(cell, step);
      return grounds.at(cell).open(spot_of(cell));
    }
    trace.hit = moved(cell, step);
    const std::optional<Cell> next = after_step(grounds, cell, step);
    cell = next.value_or(cell);
    return next.has_value();
  };

  const std::int64_t across = std::abs(std::int64_t{to.x} - from.x);
  const std::int64_t down = std::abs(std::int64_t{to.y} - from.y);
  const Step heading = step_towards(point_of(from), to);
  const Step along_x{heading.dx, 0};
  const Step along_y{0, heading.dy};
  const std::int64_t whole = line_parts(across, down);
  // How far along the line the next vertical and horizontal cell edges are.
  std::int64_t next_x = across == 0 ? whole : std::max<std::int64_t>(down, 1);
  std::int64_t next_y = down == 0 ? whole : std::max<std::int64_t>(across, 1);
  const std::int64_t stride_x = 2 * next_x;
  const std::int64_t stride_y = 2 * next_y;
  double weighted_parts = 0;
  for (std::int64_t entered = 0;; cost = grounds.at(trace.last).cost(spot_of(trace.last))) {
    const bool at_end = point_of(trace.last) == to;
    const std::int64_t left = at_end ? whole : std::min(next_x, next_y);
    weighted_parts += static_cast<double>((left - std::exchange(entered, left)) * cost);
    trace.dearest = std::max(trace.dearest, cost);
    if (at_end) break;
    Cell next = trace.last;
    if (next_x == next_y) {
      Cell other = next;
      if (!cross(next, along_x) || !cross(other, along_y) || !cross(next, along_y) || !cross(other, along_x) ||
          next != other)
        return trace;
    } else if (!cross(next, next_x == left ? along_x : along_y)) {
      return trace;
    }
    trace.last = next;
    if (next_x == left) next_x += stride_x;
    if (next_y == left) next_y += stride_y;
  }
  trace.clear = true;
  trace.cost = weighted_parts / static_cast<double>(whole) * line_length(point_of(from), to);
  return trace;
}

// Where a line ends if it is clear. It goes a run of cells at a time.
std::optional<Cell> end_of_clear_line(const Grounds& grounds, Cell from, Point to);

// Whether a clear line joins two cells, over ground that costs at most `dearest`.
inline bool sees(const Grounds& grounds, Cell from, Cell to, std::uint8_t dearest = 255) {
  const LineTrace trace = trace_line(grounds, from, point_of(to));
  return trace.clear && trace.last == to && trace.dearest <= dearest;
}

}  // namespace overland::detail
