// Jump Point Search by bit scans, over a whole sheet or over chosen chunks. All passable cells must cost the same.
#include "hpa/cells/jump_search.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "hpa/graph/entrances.hpp"

namespace overland::detail {
namespace {

// Lengths are scaled up so that the estimate can be inflated by one part in 2^22. That breaks ties towards the goal,
// and stays well within the part in a million that an optimal path is allowed.
constexpr int inflation_shift = 22;
constexpr std::uint64_t straight_length = fine_straight << 6;
constexpr std::uint64_t diagonal_length = fine_diagonal << 6;

constexpr bool ascends(Side heading) { return heading == east || heading == south; }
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

}  // namespace

void JumpSearch::confine() {
  confined_ = true;
  tile_count_ = 0;
  tiles_.clear();
}

void JumpSearch::roam(const SearchContext& context, Sheet sheet, Ticks bound) {
  const decltype(copied_from_) source{&context.view, context.view.releases(), sheet};
  const bool reusable = !confined_ && bound_ == never && bound == never && source == copied_from_;
  if (!reusable || tile_count_ * sizeof(Tile) > context.scratch_limit / 16) confine();
  bound_ = bound;
  confined_ = false;
  copied_from_ = source;
}

void JumpSearch::allow(ChunkCoord chunk, const Ground& ground) {
  const auto [slot, is_new] = tiles_.insert(chunk, nullptr);
  if (is_new) *slot = &add_tile(chunk, ground);
}

JumpSearch::Tile& JumpSearch::add_tile(ChunkCoord chunk, const Ground& ground) {
  if (ground.range.empty()) return wall_;
  if (tile_count_ == slabs_.size() * slab_tiles) slabs_.push_back(std::make_unique<std::array<Tile, slab_tiles>>());
  Tile& tile = (*slabs_[tile_count_ / slab_tiles])[tile_count_ % slab_tiles];
  ++tile_count_;
  std::ranges::copy(ground.rows, tile.lines[0].begin() + 1);
  std::ranges::copy(ground.columns, tile.lines[1].begin() + 1);
  tile.neighbours = {};
  tile.chunk = chunk;
  tile.linked = false;
  return tile;
}

bool JumpSearch::within_bound(ChunkCoord chunk) const {
  const Point first = origin_of(chunk);
  const auto ticks_from = [&](Point end) {
    const std::int64_t dx = std::int64_t{end.x} - std::clamp(end.x, first.x, first.x + chunk_last);
    const std::int64_t dy = std::int64_t{end.y} - std::clamp(end.y, first.y, first.y + chunk_last);
    return open_distance(context_->moves, dx, dy, fine_straight, fine_diagonal) * straight_ticks / fine_straight;
  };
  return bound_ == never || (ticks_from(leg_.start) + ticks_from(leg_.goal)) * cell_cost_ <= bound_;
}

JumpSearch::Tile* JumpSearch::tile_at(ChunkCoord chunk) {
  if (Tile* const* known = tiles_.find(chunk)) return *known;
  if (confined_ || !within_bound(chunk)) return &wall_;
  Tile* tile = &add_tile(chunk, context_->view.chunk(leg_.sheet, chunk).ground);
  tiles_.insert(chunk, tile);
  return tile;
}

void JumpSearch::link(Tile& tile) {
  for (const Side side : all_sides) {
    Tile*& next = tile.neighbours[side];
    if (next == nullptr) {
      next = tile_at(beside(tile.chunk, side));
      next->neighbours[opposite(side)] = &tile;
    }
    const int axis = crosses_x(side) ? 1 : 0;
    tile.lines[axis][ascends(side) ? chunk_side + 1 : 0] = next->lines[axis][ascends(side) ? 1 : chunk_side];
  }
  tile.linked = true;
  if (confined_) return;
  context_->view.relieve();
  context_->check_scratch(tile_count_ * sizeof(Tile) + tiles_.bytes() + nodes_.size() * 2 * sizeof(Node) +
                          index_.bytes());
}

inline bool JumpSearch::open_beside(const Place& place, Side side) {
  const std::uint32_t line =
      place.tile->lines[crosses_x(side) ? 1 : 0][(along(place.point, side) & chunk_last) + (ascends(side) ? 2 : 0)];
  return (line >> (across(place.point, side) & chunk_last) & 1) != 0;
}

inline JumpSearch::Place JumpSearch::step(Place place, Side side) {
  const bool leaves = (along(place.point, side) & chunk_last) == (ascends(side) ? chunk_last : 0);
  return {leaves ? enter(place.tile->neighbours[side]) : place.tile, beside(place.point, side)};
}

void JumpSearch::reach(Place place, std::uint64_t cost, std::uint8_t heading) {
  const auto [index, is_new] = index_.insert(place.point, static_cast<std::uint32_t>(nodes_.size()));
  if (is_new) {
    nodes_.push_back({place, cost, current_, heading, false});
  } else {
    if (nodes_[*index].cost <= cost) return;
    nodes_[*index] = {place, cost, current_, heading, false};
  }
  const std::uint64_t dx = std::abs(std::int64_t{place.point.x} - leg_.goal.x);
  const std::uint64_t dy = std::abs(std::int64_t{place.point.y} - leg_.goal.y);
  const std::uint64_t estimate = std::max(dx, dy) * straight_length + std::min(dx, dy) * diagonal_extra_;
  open_.push(cost + estimate + (estimate >> inflation_shift), *index);
}

// Runs straight on to the goal, the next cell where a path may turn, or a wall.
template <Side heading, bool cutting>
[[gnu::always_inline]] inline void JumpSearch::scan(Place from, std::uint64_t cost) {
  constexpr int axis = crosses_x(heading) ? 0 : 1;
  constexpr int way = ascends(heading) ? 1 : -1;
  const std::int32_t start = along(from.point, heading);
  const int line = across(from.point, heading) & chunk_last;
  Tile* tile = from.tile;
  const std::uint32_t* lines = &tile->lines[axis][line];
  std::int32_t origin = start & ~chunk_last;
  std::uint32_t stops = ~lines[1] | turns<heading, cutting>(lines[0], 0) | turns<heading, cutting>(lines[2], 0);
  stops &=
      ascends(heading) ? ~std::uint32_t{1} << (start & chunk_last) : (std::uint32_t{1} << (start & chunk_last)) - 1;
  while (stops == 0) {
    const std::uint32_t* behind = lines;
    tile = enter(tile->neighbours[heading]);
    lines = &tile->lines[axis][line];
    origin += way * chunk_side;
    stops = ~lines[1] | turns<heading, cutting>(lines[0], behind[0]) | turns<heading, cutting>(lines[2], behind[2]);
  }
  const int offset = ascends(heading) ? std::countr_zero(stops) : chunk_last - std::countl_zero(stops);
  std::int64_t steps = way * (std::int64_t{origin} + offset - start);
  if (across(from.point, heading) == across(leg_.goal, heading)) [[unlikely]] {
    const std::int64_t to_goal = way * (std::int64_t{along(leg_.goal, heading)} - start);
    if (to_goal > 0 && to_goal <= steps)
      return reach({nullptr, leg_.goal}, cost + to_goal * straight_length, everywhere);
  }
  if ((lines[1] >> offset & 1) == 0) return;
  const Point stop = crosses_x(heading) ? Point{origin + offset, from.point.y} : Point{from.point.x, origin + offset};
  reach({tile, stop}, cost + steps * straight_length, heading);
}

// Scans from each of `count` cells of a diagonal within one chunk. Most such scans find nothing, and vectors tell
// which.
template <Side heading, Side sideways>
[[gnu::always_inline]] inline void JumpSearch::scan_from_run(Place first, int count, std::uint64_t cost) {
  constexpr int axis = crosses_x(heading) ? 0 : 1;
  const int line = across(first.point, heading) & chunk_last;
  const std::uint32_t run = ~std::uint32_t{0} >> (chunk_side - count) << (ascends(sideways) ? line : line - count + 1);
  ScanEnds ends =
      scan_from(first.tile->lines[axis], diagonal_through(first.point, heading, sideways), ascends(heading));
  std::uint32_t wanted = run & ends.turning;
  Tile* tile = first.tile;
  for (std::uint32_t going = run & ends.leaving; going != 0; going &= ends.leaving) {
    const Tile* behind = std::exchange(tile, tile->neighbours[heading]);
    if (tile == &wall_) break;
    ends = scan_through(enter(tile)->lines[axis], behind->lines[axis], ascends(heading));
    wanted |= going & ends.turning;
  }
  if (across(leg_.goal, heading) >> chunk_shift == across(first.point, heading) >> chunk_shift)
    wanted |= run & 1U << (across(leg_.goal, heading) & chunk_last);
  for (; wanted != 0; wanted &= wanted - 1) {
    const int steps = std::abs(std::countr_zero(wanted) - line);
    const Place from{first.tile, slanted(first.point, heading, sideways, steps)};
    if (from.point == leg_.goal) reach(from, cost + steps * diagonal_length, everywhere);
    scan<heading, false>(from, cost + steps * diagonal_length);
  }
}

// Steps along a diagonal, scanning from each cell. Those cells never enter the open list.
template <Side one, Side other, bool cutting>
void JumpSearch::scan_diagonal(Place from, std::uint64_t cost) {
  for (;; ++scanned_) {
    const bool one_open = open_beside(from, one);
    const bool other_open = open_beside(from, other);
    if (!allows_diagonal(cutting ? Moves::eight_cut : Moves::eight, one_open, other_open)) return;
    const Place between = step(from, one_open ? one : other);
    if (!open_beside(between, one_open ? other : one)) return;
    from = step(between, one_open ? other : one);
    cost += diagonal_length;
    if (from.point == leg_.goal || !(one_open && other_open)) return reach(from, cost, everywhere);
    if constexpr (cutting) {
      scan<one, true>(from, cost);
      scan<other, true>(from, cost);
    } else {
      const int line = across(from.point, one) & chunk_last;
      const std::uint32_t walkable = walkable_lines(from.tile->lines[crosses_x(one) ? 0 : 1],
                                                    diagonal_through(from.point, one, other), ascends(other));
      const int more = ascends(other) ? std::countr_one(walkable >> line >> 1)
                                      : std::countl_one(walkable << (chunk_last - line) << 1);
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
void JumpSearch::scan_column(Place from, std::uint64_t cost) {
  for (; open_beside(from, heading); ++scanned_) {
    from = step(from, heading);
    cost += straight_length;
    if (from.point == leg_.goal) return reach(from, cost, everywhere);
    scan<east, false>(from, cost);
    scan<west, false>(from, cost);
  }
}

// Keeps the heading, and turns round each corner that has just been passed.
template <Side heading>
void JumpSearch::go_on(Place from, std::uint64_t cost) {
  const Place behind = step(from, opposite(heading));
  scan<heading, false>(from, cost);
  if (open_beside(from, left_of(heading)) && !open_beside(behind, left_of(heading))) {
    scan<left_of(heading), false>(from, cost);
    scan_diagonal<left_of(heading), heading, false>(from, cost);
  }
  if (open_beside(from, right_of(heading)) && !open_beside(behind, right_of(heading))) {
    scan<right_of(heading), false>(from, cost);
    scan_diagonal<heading, right_of(heading), false>(from, cost);
  }
}

template <bool cutting>
void JumpSearch::go_everywhere(Place from, std::uint64_t cost) {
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

inline void JumpSearch::expand(const Node& node) {
  if (context_->moves == Moves::eight_cut) return go_everywhere<true>(node.place, node.cost);
  switch (context_->moves == Moves::eight ? node.heading : everywhere) {
    case east:
      return go_on<east>(node.place, node.cost);
    case south:
      return go_on<south>(node.place, node.cost);
    case west:
      return go_on<west>(node.place, node.cost);
    case north:
      return go_on<north>(node.place, node.cost);
    default:
      return go_everywhere<false>(node.place, node.cost);
  }
}

// Returns whether the goal has come out of the open list.
bool JumpSearch::run() {
  do {
    if (open_.empty()) throw_mismatched_pages();
    current_ = open_.pop().index;
    Node& node = nodes_[current_];
    if (std::exchange(node.expanded, true)) continue;
    if (node.place.point == leg_.goal) return true;
    expand(node);
    context_->count_expanded(1);
    context_->work_left -= 1 + std::exchange(scanned_, 0) / 4;
  } while (!context_->exhausted());
  return false;
}

// Each node was reached by a diagonal, or a column, and then a straight run.
void JumpSearch::trace(Walk& walk) const {
  walk.clear();
  walk.go_to(leg_.goal);
  for (const Node* node = &nodes_[current_]; node != nodes_.data(); node = &nodes_[node->parent]) {
    const Point from = nodes_[node->parent].place.point;
    walk.go_to(turn_between(from, node->place.point, context_->moves), cell_cost_);
    walk.go_to(from, cell_cost_);
  }
  walk.reverse();
}

void JumpSearch::record() const {
  Trace& trace = *context_->trace;
  for (const Node& node : nodes_) {
    const Cell cell{node.place.point.x, node.place.point.y, leg_.sheet.layer};
    trace.jump_points.push_back(cell);
    (node.expanded ? trace.closed : trace.open).push_back(cell);
  }
}

Task<> JumpSearch::find(SearchContext& context, Leg leg, std::uint8_t cost, Walk& walk) {
  context_ = &context;
  leg_ = leg;
  cell_cost_ = cost;
  diagonal_extra_ = open_distance(context.moves, 1, 1, straight_length, diagonal_length) - straight_length;
  index_.clear();
  nodes_.clear();
  open_.clear();
  current_ = 0;
  scanned_ = 0;
  reach({enter(tile_at(chunk_of(leg.start))), leg.start}, 0, everywhere);
  while (!run()) co_await context.spend(0);
  trace(walk);
  if (context.records_cells()) record();
}

}  // namespace overland::detail
