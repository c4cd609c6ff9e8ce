// Jump Point Search by bit scans, over a whole world or over chosen chunks. All passable cells must cost the same.
#include "hpa/cells/jump_search.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "hpa/graph/entrances.hpp"
#include "hpa/search/fine_cost.hpp"

namespace overland::detail {
namespace {

// Lengths are scaled up so that the estimate can be inflated by one part in 2^22. That breaks ties towards the goal,
// and stays well within the part in a million that an optimal path is allowed.
constexpr int inflation_shift = 22;
constexpr std::uint64_t straight_length = fine_straight << 6;
constexpr std::uint64_t diagonal_length = fine_diagonal << 6;

// So few are quicker one by one than by vectors.
constexpr int few_scans = 2;

constexpr Side right_of(Side heading) { return static_cast<Side>((heading + 1) % 4); }
constexpr Side left_of(Side heading) { return static_cast<Side>((heading + 3) % 4); }
constexpr std::int32_t along(Point point, Side heading) { return crosses_x(heading) ? point.x : point.y; }
constexpr std::int32_t across(Point point, Side heading) { return crosses_x(heading) ? point.y : point.x; }

constexpr Point slanted(Point from, Side one, Side other, int steps) {
  return {from.x + (side_dx[one] + side_dx[other]) * steps, from.y + (side_dy[one] + side_dy[other]) * steps};
}
// As the lines that run in `heading` see it.
constexpr Diagonal diagonal_through(Point point, Side heading, Side sideways) {
  const int slope = ascends(heading) == ascends(sideways) ? 1 : -1;
  return {(along(point, heading) & chunk_last) - slope * (across(point, heading) & chunk_last), slope};
}

// Each bit of a line, moved one cell on in the heading. `behind` is the same line of the chunk before.
template <Side heading>
constexpr std::uint32_t advanced(std::uint32_t line, std::uint32_t behind) {
  return ascends(heading) ? line << 1 | behind >> chunk_last : line >> 1 | behind << chunk_last;
}

// Where a wall beside the scan ends, so that a path may have to turn.
template <Side heading, bool cutting>
constexpr std::uint32_t turns(std::uint32_t beside, std::uint32_t behind) {
  // A corner is cut from the last cell beside it. The next chunk is not at hand, so its first cell counts as open.
  if (cutting) return ~beside & advanced<opposite(heading)>(beside, ~std::uint32_t{0});
  return beside & ~advanced<heading>(beside, behind);
}

bool is_halt(const JumpTile& tile, Point point) { return has(tile.stops->halts, spot_of(point)); }

constexpr Step between(Side one, Side other) { return {side_dx[one] + side_dx[other], side_dy[one] + side_dy[other]}; }

}  // namespace

inline bool JumpSearch::open_beside(const Cursor& place, Side side) {
  const std::uint32_t line =
      place.tile->lines[crosses_x(side) ? 1 : 0][(along(place.point, side) & chunk_last) + (ascends(side) ? 2 : 0)];
  return (line >> (across(place.point, side) & chunk_last) & 1) != 0;
}

inline JumpSearch::Cursor JumpSearch::step(Cursor place, Side side) {
  const bool leaves = (along(place.point, side) & chunk_last) == (ascends(side) ? chunk_last : 0);
  return {leaves ? tiles_.enter(place.tile->neighbours[side]) : place.tile, beside(place.point, side)};
}

void JumpSearch::reach(Cursor place, std::uint64_t cost, std::uint8_t heading, const Arc* arc) {
  const Spot spot = spot_of(place.point);
  JumpTile::Row& row = place.tile->rows[spot.y];
  const std::uint32_t known = row.cells & -(place.tile->rows_with_nodes >> spot.y & 1);
  std::uint32_t index = row.newest_node;
  if ((known >> spot.x & 1) != 0) {
    while (nodes_[index].place.point.x != place.point.x) index = nodes_[index].older_in_row;
    if (nodes_[index].cost <= cost) return;
    nodes_[index] = {place, cost, arc, current_, nodes_[index].older_in_row, heading, false};
  } else {
    place.tile->rows_with_nodes |= 1U << spot.y;
    nodes_.emplace_back() = {place, cost, arc, current_, index, heading, false};
    index = static_cast<std::uint32_t>(nodes_.size() - 1);
    row = {known | 1U << spot.x, index};
  }
  std::uint64_t estimate = 0;
  if (plain_goal_) {
    const std::uint64_t dx = std::abs(std::int64_t{place.point.x} - plain_goal_->x);
    const std::uint64_t dy = std::abs(std::int64_t{place.point.y} - plain_goal_->y);
    estimate = std::max(dx, dy) * along_estimate_ + std::min(dx, dy) * across_estimate_;
  } else {
    estimate = saturated(cost_to_go_->at(place.cell()) / cell_cost_ * straight_length);
  }
  open_.push(cost + estimate + (estimate >> inflation_shift), index);
}

// Runs straight on to a stop, the next cell where a path may turn, or a wall.
template <Side heading, bool cutting>
[[gnu::always_inline]] inline void JumpSearch::scan(Cursor from, std::uint64_t cost) {
  constexpr int axis = crosses_x(heading) ? 0 : 1;
  constexpr int way = ascends(heading) ? 1 : -1;
  const std::int32_t start = along(from.point, heading);
  const int line = across(from.point, heading) & chunk_last;
  JumpTile* tile = from.tile;
  const std::uint32_t* lines = &tile->lines[axis][line];
  std::int32_t origin = start & ~chunk_last;
  std::uint32_t stops = ~lines[1] | tile->stops->by_heading[heading][line] | turns<heading, cutting>(lines[0], 0) |
                        turns<heading, cutting>(lines[2], 0);
  stops &=
      ascends(heading) ? ~std::uint32_t{1} << (start & chunk_last) : (std::uint32_t{1} << (start & chunk_last)) - 1;
  while (stops == 0) {
    const std::uint32_t* behind = lines;
    tile = tiles_.enter(tile->neighbours[heading]);
    lines = &tile->lines[axis][line];
    origin += way * chunk_side;
    stops = ~lines[1] | tile->stops->by_heading[heading][line] | turns<heading, cutting>(lines[0], behind[0]) |
            turns<heading, cutting>(lines[2], behind[2]);
  }
  const int offset = ascends(heading) ? std::countr_zero(stops) : chunk_last - std::countl_zero(stops);
  const std::int64_t steps = way * (std::int64_t{origin} + offset - start);
  if ((lines[1] >> offset & 1) == 0) return;
  const Point stop = crosses_x(heading) ? Point{origin + offset, from.point.y} : Point{from.point.x, origin + offset};
  if (!tile->bars(stop, all_steps[opposite(heading)])) reach({tile, stop}, cost + steps * straight_length, heading);
}

// Scans from each of `count` cells of a diagonal within one chunk. Most such scans find nothing, and vectors tell
// which.
template <Side heading, Side sideways>
[[gnu::always_inline]] inline void JumpSearch::scan_from_run(Cursor first, int count, std::uint64_t cost) {
  constexpr int axis = crosses_x(heading) ? 0 : 1;
  const int line = across(first.point, heading) & chunk_last;
  const std::uint32_t run = ~std::uint32_t{0} >> (chunk_side - count) << (ascends(sideways) ? line : line - count + 1);
  ScanEnds ends{.turning = run};
  if (count > few_scans)
    ends = scan_from(first.tile->lines[axis], first.tile->stops->by_heading[heading],
                     diagonal_through(first.point, heading, sideways), ascends(heading));
  std::uint32_t wanted = run & ends.turning;
  JumpTile* tile = first.tile;
  for (std::uint32_t going = run & ends.leaving; going != 0; going &= ends.leaving) {
    const JumpTile* behind = std::exchange(tile, tile->neighbours[heading]);
    if (tile == tiles_.wall()) break;
    ends = scan_through(tiles_.enter(tile)->lines[axis], tile->stops->by_heading[heading], behind->lines[axis],
                        ascends(heading));
    wanted |= going & ends.turning;
  }
  for (; wanted != 0; wanted &= wanted - 1) {
    const int steps = std::abs(std::countr_zero(wanted) - line);
    const Cursor from{first.tile, slanted(first.point, heading, sideways, steps)};

    scan<heading, false>(from, cost + steps * diagonal_length);
  }
}

// Steps along a diagonal, scanning from each cell. Those cells never enter the open list.
template <Side one, Side other, bool cutting>
void JumpSearch::scan_diagonal(Cursor from, std::uint64_t cost) {
  for (;; ++scanned_) {
    const bool one_open = open_beside(from, one);
    const bool other_open = open_beside(from, other);
    if (!allows_diagonal(cutting ? Moves::eight_cut : Moves::eight, one_open, other_open) ||
        from.tile->bars(from.point, between(one, other)))
      return;
    const Cursor halfway = step(from, one_open ? one : other);
    if (!open_beside(halfway, one_open ? other : one)) return;
    from = step(halfway, one_open ? other : one);
    cost += diagonal_length;
    if (is_halt(*from.tile, from.point) || !(one_open && other_open)) return reach(from, cost, everywhere);
    if constexpr (cutting) {
      scan<one, true>(from, cost);
      scan<other, true>(from, cost);
    } else {
      const int line = across(from.point, one) & chunk_last;
      const bool goes_on = open_beside(from, one) && open_beside(from, other);
      const std::uint32_t walkable = goes_on ? walkable_lines(from.tile->lines[crosses_x(one) ? 0 : 1],
                                                              diagonal_through(from.point, one, other), ascends(other))
                                             : 0;
      int more = ascends(other) ? std::countr_one(walkable >> line >> 1)
                                : std::countl_one(walkable << (chunk_last - line) << 1);
      for (int steps = 1; from.tile->has_stops() && steps <= more; ++steps)
        if (is_halt(*from.tile, slanted(from.point, one, other, steps)) ||
            from.tile->bars(slanted(from.point, one, other, steps - 1), between(one, other)))
          more = steps - 1;
      scan_from_run<one, other>(from, more + 1, cost);
      scan_from_run<other, one>(from, more + 1, cost);
      from.point = slanted(from.point, one, other, more);
      cost += more * diagonal_length;
      scanned_ += 4;
    }
  }
}

// Without diagonals, a column takes their part: it is stepped along, scanning both ways from each cell.
template <Side heading>
void JumpSearch::scan_column(Cursor from, std::uint64_t cost) {
  for (; open_beside(from, heading); ++scanned_) {
    from = step(from, heading);
    cost += straight_length;
    if (is_halt(*from.tile, from.point)) return reach(from, cost, everywhere);
    scan<east, false>(from, cost);
    scan<west, false>(from, cost);
  }
}

// Keeps the heading, and turns round each corner that has just been passed.
template <Side heading>
void JumpSearch::go_on(Cursor from, std::uint64_t cost) {
  const Cursor behind = step(from, opposite(heading));
  const auto has_passed_corner = [&](Side side) {
    return open_beside(from, side) &&
           (!open_beside(behind, side) || from.tile->bars(from.point, between(opposite(heading), side)));
  };
  scan<heading, false>(from, cost);
  if (has_passed_corner(left_of(heading))) {
    scan<left_of(heading), false>(from, cost);
    scan_diagonal<left_of(heading), heading, false>(from, cost);
  }
  if (has_passed_corner(right_of(heading))) {
    scan<right_of(heading), false>(from, cost);
    scan_diagonal<heading, right_of(heading), false>(from, cost);
  }
}

template <bool cutting>
void JumpSearch::go_everywhere(Cursor from, std::uint64_t cost) {
  scan<east, cutting>(from, cost);
  scan<west, cutting>(from, cost);
  if (context_->moves == Moves::four) {
    scan_column<south>(from, cost);
    scan_column<north>(from, cost);
    return;
  }
  scan<south, cutting>(from, cost);
  scan<north, cutting>(from, cost);
  scan_diagonal<east, south, cutting>(from, cost);
  scan_diagonal<south, west, cutting>(from, cost);
  scan_diagonal<west, north, cutting>(from, cost);
  scan_diagonal<north, east, cutting>(from, cost);
}

// Takes the arcs from a cell. Where a closed edge halts scans it takes single steps too, and returns that nothing is
// left to scan.
bool JumpSearch::expand_irregular(Cursor at, std::uint64_t cost) {
  const Ground& ground = *at.tile->irregular;
  const Cell from = at.cell();
  const auto cursor_at = [this](Cell cell) { return Cursor{tiles_.enter(tiles_.at(square_of(cell))), point_of(cell)}; };
  const auto is_open = [](const Cursor& place) {
    return (place.tile->lines[0][spot_of(place.point).y + 1] >> spot_of(place.point).x & 1) != 0;
  };
  for (const Arc& arc : ground.arcs_at(spot_of(from))) {
    if (!context_->forward().spreads_out(arc)) continue;
    const std::uint64_t length = arc.by_link    ? saturated(arc.cost / cell_cost_ * straight_length + 0.5)
                                 : arc.diagonal ? diagonal_length
                                                : straight_length;
    if (const Cursor far = cursor_at(arc.far); is_open(far)) reach(far, cost + length, everywhere, &arc);
  }
  if (context_->moves == Moves::eight || ground.closed.empty() || !has(ground.closed[0].touching, spot_of(from)))
    return false;
  for (const Step way : all_steps) {
    if (ground.bars(spot_of(from), way)) continue;
    const bool one_open = way.dx == 0 || open_beside(at, way.dx > 0 ? east : west);
    const bool other_open = way.dy == 0 || open_beside(at, way.dy > 0 ? south : north);
    if (!(way.diagonal() ? allows_diagonal(context_->moves, one_open, other_open) : one_open && other_open)) continue;
    const Cell next = moved(from, way);
    const Cursor place = square_of(next) == at.tile->chunk ? Cursor{at.tile, point_of(next)} : cursor_at(next);
    if (is_open(place)) reach(place, cost + (way.diagonal() ? diagonal_length : straight_length), everywhere);
  }
  return true;
}

inline void JumpSearch::expand(Cursor place, std::uint64_t cost, std::uint8_t heading) {
  if (place.tile->irregular != nullptr && is_halt(*place.tile, place.point) && expand_irregular(place, cost)) return;
  if (context_->moves == Moves::eight_cut) return go_everywhere<true>(place, cost);
  switch (context_->moves == Moves::eight ? heading : everywhere) {
    case east:
      return go_on<east>(place, cost);
    case south:
      return go_on<south>(place, cost);
    case west:
      return go_on<west>(place, cost);
    case north:
      return go_on<north>(place, cost);
    default:
      return go_everywhere<false>(place, cost);
  }
}

// Returns whether it has ended.
bool JumpSearch::run() {
  do {
    if (open_.empty() || open_.top().key > bound_ || nodes_.size() > most_nodes_) return true;
    current_ = open_.pop().index;
    Node& node = nodes_[current_];
    if (std::exchange(node.expanded, true)) continue;
    found_ = has(node.place.tile->stops->goals, spot_of(node.place.point));
    if (found_) return true;
    expand(node.place, node.cost, node.heading);
    context_->count_expanded(1);
    context_->check_scratch(nodes_.size() * 2 * sizeof(Node));
    context_->work_left -= 1 + std::exchange(scanned_, 0) / 4;
  } while (!context_->exhausted());
  return false;
}

// Each node was reached by an arc, or by a diagonal or a column and then a straight run.
void JumpSearch::trace(Walk& walk) const {
  walk.restart_at(nodes_[current_].place.cell());
  for (const Node* node = &nodes_[current_]; node != nodes_.data(); node = &nodes_[node->parent]) {
    const Cell from = nodes_[node->parent].place.cell();
    if (node->arc != nullptr) {
      walk.take(*node->arc, from);
      continue;
    }
    const Point turn = turn_between(point_of(from), node->place.point, context_->moves);
    if (turn != point_of(from) && turn != node->place.point) walk.go_to(cell_of(turn, from.layer), cell_cost_);
    walk.go_to(from, cell_cost_);
  }
  walk.reverse();
}

void JumpSearch::record() const {
  Trace& trace = *context_->trace;
  for (const Node& node : nodes_) {
    const Cell cell = node.place.cell();
    trace.jump_points.push_back(cell);
    (node.expanded ? trace.closed : trace.open).push_back(cell);
  }
}

Task<bool> JumpSearch::find(SearchContext& context, Cell start, const CostToGo& cost_to_go, std::uint8_t cost,
                            JumpLimits limits, Walk& walk) {
  most_nodes_ = limits.nodes;
  bound_ = limits.cost == no_estimate ? ~std::uint64_t{0} : saturated(limits.cost / cost * straight_length);
  found_ = false;
  context_ = &context;
  cost_to_go_ = &cost_to_go;
  plain_goal_ = cost_to_go.plain_goal();
  cell_cost_ = cost;
  const auto scaled = [&](std::uint64_t length) {
    return saturated(cost_to_go.rate() / cost * static_cast<double>(length));
  };
  along_estimate_ = scaled(straight_length);
  across_estimate_ = scaled(open_distance(context.moves, 1, 1, straight_length, diagonal_length) - straight_length);
  // A search that roams may keep the tiles of the last.
  for (const Node& node : tiles_.roams() ? std::span(nodes_) : std::span<Node>()) node.place.tile->rows_with_nodes = 0;
  nodes_.clear();
  open_.clear();
  current_ = 0;
  scanned_ = 0;
  reach({tiles_.enter(tiles_.at(square_of(start))), point_of(start)}, 0, everywhere);
  while (!run()) co_await context.spend(0);
  if (!found_ && limits.cost == no_estimate) throw_mismatched_pages();
  if (found_) trace(walk);
  if (context.records_cells()) record();
  co_return found_;
}

}  // namespace overland::detail
