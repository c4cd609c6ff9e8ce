// The copies of chunks that Jump Point Search scans, so that it needs no page to stay held.
#include "hpa/cells/jump_tiles.hpp"

#include <algorithm>

namespace overland::detail {
namespace {

// Under the usual move rule, scans treat a closed edge as they do a blocked cell. Under the others, each cell that
// touches one is a halt, and is left step by step.
void find_stops(const Ground& ground, Moves moves, ScanStops& stops) {
  stops.goals = {};
  if (ground.closed.empty() || moves != Moves::eight) {
    stops.halts = ground.irregular[0];
    for (const Side heading : all_sides) stops.by_heading[heading] = ground.irregular[crosses_x(heading) ? 0 : 1];
    return;
  }
  stops.halts = {};
  for (const Arc& arc : ground.arcs)
    if (arc.leaves) insert(stops.halts, arc.spot());
  const auto barred = [&ground](Step step) -> const BitGrid& { return ground.closed[0].barred[number(step)]; };
  for (const Side heading : all_sides) {
    const Step back = all_steps[opposite(heading)];
    BitGrid cells = either(stops.halts, barred(back));
    for (const Step side : {all_steps[heading ^ 1], all_steps[heading ^ 3]})
      cells = either(cells, without(barred({back.dx + side.dx, back.dy + side.dy}), barred(side)));
    stops.by_heading[heading] = crosses_x(heading) ? cells : transposed(cells);
  }
}

}  // namespace

void JumpTiles::confine(SearchContext& context, const Goals& goals) {
  context_ = &context;
  goals_ = &goals;
  confined_ = true;
  tiles_.used = grounds_.used = goal_stops_.used = 0;
  index_.clear();
}

void JumpTiles::allow(const Square& chunk, const Ground& ground) {
  const auto [slot, is_new] = index_.insert(chunk, nullptr);
  if (is_new) *slot = &add(chunk, ground);
}

void JumpTiles::roam(SearchContext& context, Cell start, const Goals& goals, const CostToGo& cost_to_go, Ticks bound) {
  const decltype(copied_from_) source{&context.view, context.view.releases(), context.profile};
  const bool reusable = !confined_ && bound_ == never && bound == never && source == copied_from_ && goals.only_cell();
  if (!reusable || bytes() > context.scratch_limit / 16) confine(context, goals);
  goals_ = &goals;
  cost_to_go_ = &cost_to_go;
  start_ = start;
  bound_ = bound;
  confined_ = false;
  copied_from_ = source;

  for (; goal_stops_.used > 0; --goal_stops_.used) {
    const GoalStops& marked = goal_stops_[goal_stops_.used - 1];
    marked.tile->stops = marked.without_goals;
  }
  if (JumpTile* const* known = goals.only_cell() ? index_.find(square_of(*goals.only_cell())) : nullptr)
    mark_goals(**known);
}

JumpTile& JumpTiles::add(const Square& chunk, const Ground& ground) {
  if (ground.range.empty()) return wall_;
  JumpTile& tile = tiles_.next();
  std::ranges::copy(ground.rows, tile.lines[0].begin() + 1);
  std::ranges::copy(ground.columns, tile.lines[1].begin() + 1);
  tile.irregular = nullptr;
  tile.stops = &no_stops;
  if (!ground.irregular.empty()) {
    Irregularities& copy = grounds_.next();
    find_stops(ground, context_->moves, copy.stops);
    tile.irregular = &(copy.ground = ground);
    tile.stops = &copy.stops;
  }
  tile.neighbours = {};
  tile.chunk = chunk;
  tile.linked = false;
  tile.rows_with_nodes = 0;
  if (goals_->touch(chunk)) mark_goals(tile);
  return tile;
}

void JumpTiles::mark_goals(JumpTile& tile) {
  GoalStops& marked = goal_stops_.next();
  marked = {&tile, tile.stops, *tile.stops};
  ScanStops& stops = marked.stops;
  BitGrid columns{};
  if (const std::optional<Cell>& goal = goals_->only_cell()) {
    insert(stops.goals, spot_of(*goal));
    insert(columns, spot_of(Point{goal->y, goal->x}));
  } else {
    stops.goals = goals_->cells_in(tile.chunk);
    columns = transposed(stops.goals);
  }
  stops.halts = either(stops.halts, stops.goals);
  for (const Side heading : all_sides)
    stops.by_heading[heading] = either(stops.by_heading[heading], crosses_x(heading) ? stops.goals : columns);
  tile.stops = &stops;
}

bool JumpTiles::within_bound(Square chunk) const {
  return bound_ == never || cost_to_go_->least_by(start_, chunk) * straight_ticks <= static_cast<double>(bound_ + 1);
}

JumpTile* JumpTiles::at(const Square& chunk) {
  if (JumpTile* const* known = index_.find(chunk)) return *known;
  if (confined_ || !within_bound(chunk)) return &wall_;
  JumpTile* tile = &add(chunk, context_->chunk(chunk).ground);
  index_.insert(chunk, tile);
  context_->check_scratch(bytes());
  return tile;
}

void JumpTiles::link(JumpTile& tile) {
  for (const Side side : all_sides) {
    JumpTile*& next = tile.neighbours[side];
    if (next == nullptr) {
      next = at(beside(tile.chunk, side));
      next->neighbours[opposite(side)] = &tile;
    }
    const int axis = crosses_x(side) ? 1 : 0;
    tile.lines[axis][ascends(side) ? chunk_side + 1 : 0] = next->lines[axis][ascends(side) ? 1 : chunk_side];
  }
  tile.linked = true;
}

}  // namespace overland::detail
