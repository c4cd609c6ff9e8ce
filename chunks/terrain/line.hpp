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
  std::uint8_t dearest = 0;  // if clear: of the cells that it runs through
  double cost = 0;           // if clear: the integral of cell cost along it
};

// Moves the end of a trace on by one step, or notes what is in its way. Both ways round a corner must lead to one cell.
template <class AnyGrounds>
bool extend_trace(const AnyGrounds& grounds, LineTrace& trace, Step step) {
  const std::size_t legs = step.diagonal() ? 2 : 1;
  const std::array<Step, 2> steps{legs == 2 ? Step{step.dx, 0} : step, Step{0, step.dy}};
  std::array ways{trace.last, trace.last};
  for (std::size_t leg = 0; leg < legs; ++leg) {
    for (std::size_t way = 0; way < legs; ++way) {
      trace.hit = moved(ways[way], steps[way ^ leg]);
      const std::optional<Cell> next = after_step(grounds, ways[way], steps[way ^ leg]);
      if (!next) return false;
      ways[way] = *next;
    }
  }
  if (ways[0] != ways[legs - 1]) return false;
  trace.last = ways[0];
  return true;
}

// Follows a line over seams, so the layer that it ends on is the trace's to say.
template <class AnyGrounds>
LineTrace trace_line(const AnyGrounds& grounds, Cell from, Point to) {
  LineTrace trace{.clear = false, .last = from, .hit = from};
  const Ground* ground = &grounds.at(from);
  if (!ground->open(spot_of(from))) return trace;

  const std::int64_t across = std::abs(std::int64_t{to.x} - from.x);
  const std::int64_t down = std::abs(std::int64_t{to.y} - from.y);
  const Step heading = step_towards(point_of(from), to);
  const std::int64_t whole = line_parts(across, down);
  // How far along the line the next vertical and horizontal cell edges are.
  std::int64_t next_x = across == 0 ? whole : std::max<std::int64_t>(down, 1);
  std::int64_t next_y = down == 0 ? whole : std::max<std::int64_t>(across, 1);
  const std::int64_t stride_x = 2 * next_x;
  const std::int64_t stride_y = 2 * next_y;
  double weighted_parts = 0;
  std::uint8_t dearest = 0;
  Spot spot = spot_of(from);  // in the chunk of `trace.last`, which catches up only where a step needs the whole rule
  for (std::int64_t entered = 0;;) {
    const std::uint8_t cost = ground->cost(spot);
    const std::int64_t left = std::min({next_x, next_y, whole});
    weighted_parts += static_cast<double>((left - std::exchange(entered, left)) * cost);
    dearest = std::max(dearest, cost);
    if (left == whole) break;
    const Step step{next_x == left ? heading.dx : 0, next_y == left ? heading.dy : 0};
    next_x += next_x == left ? stride_x : 0;
    next_y += next_y == left ? stride_y : 0;
    const Spot next{spot.x + step.dx, spot.y + step.dy};
    if ((next.x | next.y) >> chunk_shift == 0 && ground->plainly_open_between(spot, next)) [[likely]] {
      spot = next;
      continue;
    }
    trace.last = cell_at(square_of(trace.last), spot);
    if (ground->irregular.empty() && !step.diagonal()) {
      trace.hit = moved(trace.last, step);
      if (!grounds.at(trace.hit).open(spot_of(trace.hit))) return trace;
      trace.last = trace.hit;
    } else if (!extend_trace(grounds, trace, step)) {
      return trace;
    }
    ground = &grounds.at(trace.last);
    spot = spot_of(trace.last);
  }
  return {true, cell_of(to, trace.last.layer), from, dearest,
          weighted_parts / static_cast<double>(whole) * line_length(point_of(from), to)};
}

// The layer on which a line ends, or `no_layer` if it is not clear. It goes a run of cells at a time.
inline constexpr std::int32_t no_layer = -1;
std::int32_t layer_after_line(const Grounds& grounds, Cell from, Point to);

// Whether a clear line joins two cells, over ground that costs at most `dearest`.
inline bool sees(const Grounds& grounds, Cell from, Cell to, std::uint8_t dearest = 255) {
  if (square_of(from) == square_of(to)) {
    const Ground& ground = grounds.at(from);
    if (ground.costs.empty() && ground.is_plain_box(spot_of(from), spot_of(to)))
      return ground.cost(spot_of(from)) <= dearest;
  }
  const LineTrace trace = trace_line(grounds, from, point_of(to));
  return trace.clear && trace.last == to && trace.dearest <= dearest;
}

}  // namespace overland::detail
