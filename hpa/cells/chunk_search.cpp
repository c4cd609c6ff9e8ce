// Solves the most promising chunk from what has come to its rim and ports, and hands on what that lowers.
#include "hpa/cells/chunk_search.hpp"

#include <algorithm>
#include <utility>

#include "hpa/graph/entrances.hpp"

namespace overland::detail {
namespace {

constexpr std::int64_t work_per_chunk = 60;
// Their ratio is within 3 parts in ten million of the root of 2. Multiples count the costs of links more finely, up to
// the one at which the dearest step nearly comes to `no_way`.
constexpr StepLengths precise_lengths{2 * 985, 2 * 1393};
constexpr double greatest_multiple = 1000;
// Leaves room for the rounding of the bound.
constexpr double greatest_bound = 0.99 * no_way;
// An estimate that is more than a distance is taken once for so many cells of a border.
constexpr int cells_per_estimate = 4;

StepLengths lengths_for(const ChunkSearchTerms& terms) {
  if (!terms.precise) return {};
  const auto multiple = static_cast<std::uint32_t>(
      greatest_bound / std::max(terms.bound * precise_lengths.straight, greatest_bound / greatest_multiple));
  return {multiple * precise_lengths.straight, multiple * precise_lengths.diagonal};
}

}  // namespace

bool ChunkSearch::can_count(const ChunkSearchTerms& terms) {
  return terms.bound * (terms.precise ? precise_lengths.straight : straight_ticks) < greatest_bound;
}

Task<bool> ChunkSearch::find(SearchContext& context, Cell start, const Goals& goals, const CostToGo& cost_to_go,
                             ChunkSearchTerms terms, Walk& walk) {
  goals_ = &goals;
  cost_to_go_ = &cost_to_go;
  start_ = start;
  lengths_ = lengths_for(terms);
  slack_ = 1 + terms.tolerance;
  best_ = static_cast<std::uint32_t>(terms.bound * lengths_.straight) + 1;
  best_goal_.reset();
  tiles_.clear();
  ports_.clear();
  tile_index_.clear();
  port_index_.clear();
  open_.clear();

  port_at(tile_at(square_of(start)), spot_of(start)).value = 0;
  enqueue(0, to_go(start));
  while (!open_.empty() && is_promising(open_.top().key)) {
    const OpenList::Item item = open_.pop();
    if (item.key != tiles_[item.index].key) continue;
    tiles_[item.index].key = never;
    expand(context, item.index);
    context.check_scratch(2 * (tiles_.size() * sizeof(Tile) + ports_.size() * sizeof(Port)));
    co_await context.spend(work_per_chunk);
  }
  if (!best_goal_) co_return false;

  walk.restart_at(*best_goal_);
  Step heading;
  for (Cell at = *best_goal_; at != start;) {
    at = trace_within(context, at, heading, walk);
    co_await context.spend(work_per_chunk);
  }
  walk.go_to(start);
  walk.reverse();
  co_return true;
}

std::uint32_t ChunkSearch::tile_at(Square chunk) {
  const auto [index, is_new] = tile_index_.insert(chunk, static_cast<std::uint32_t>(tiles_.size()));
  if (!is_new) return *index;
  Tile& tile = tiles_.emplace_back();
  tile.chunk = chunk;
  for (BorderValues& side : tile.rim) side.fill(no_way);
  return *index;
}

ChunkSearch::Port& ChunkSearch::port_at(std::uint32_t tile, Spot spot) {
  const auto [index, is_new] =
      port_index_.insert({static_cast<std::int32_t>(tile), spot.index()}, static_cast<std::uint32_t>(ports_.size()));
  if (is_new) ports_.push_back({.spot = spot, .next = std::exchange(tiles_[tile].ports, *index)});
  return ports_[*index];
}

void ChunkSearch::enqueue(std::uint32_t tile, Ticks key) {
  if (key >= tiles_[tile].key) return;
  tiles_[tile].key = key;
  open_.push(key, tile);
}

Ticks ChunkSearch::to_go(Cell cell) const {
  return static_cast<Ticks>(std::min<double>(cost_to_go_->at(cell) * lengths_.straight, 2.0 * no_way));
}

void ChunkSearch::solve(SearchContext& context, const Tile& tile, const Ground& ground) {
  base_ = no_way;
  for (const BorderValues& side : tile.rim)
    for (const std::uint32_t value : side) base_ = std::min(base_, value);
  for (std::uint32_t port = tile.ports; port != none; port = ports_[port].next)
    base_ = std::min(base_, ports_[port].value);
  seeds_.clear();
  for (const Side side : all_sides) {
    for (int offset = 0; offset < chunk_side; ++offset)
      if (tile.rim[side][offset] < no_way)
        seeds_.emplace_back() = {edge_spot(side, offset), tile.rim[side][offset] - base_};
  }
  for (std::uint32_t port = tile.ports; port != none; port = ports_[port].next)
    if (ports_[port].value < no_way) seeds_.push_back({ports_[port].spot, ports_[port].value - base_});
  sweeper_.load(ground, context.moves, context.forward(), lengths_);
  sweeper_.solve(seeds_, distances_);
}

void ChunkSearch::expand(SearchContext& context, std::uint32_t tile) {
  const PagePin pin(context.view);
  const Square chunk = tiles_[tile].chunk;
  const Ground& ground = context.chunk(chunk).ground;
  solve(context, tiles_[tile], ground);
  context.count_expanded(1);
  if (context.records_cells()) context.trace->corridor.push_back(rect_of(chunk));
  if (goals_->touch(chunk)) {
    for_each_spot(goals_->cells_in(chunk), [&](Spot spot) {
      if (solved_at(spot) >= best_) return;
      best_ = solved_at(spot);
      best_goal_ = cell_at(chunk, spot);
    });
  }

  for (const Side side : all_sides) {
    SideValues values = distances_along(side, distances_);
    for (std::uint32_t& value : values) value = std::min(base_ + value, no_way);
    std::copy_n(values.begin() + 1, chunk_side, tiles_[tile].rim[side].begin());
    offer_side(context, chunk, ground, side, values);
  }
  if (context.moves != Moves::four)
    for (const Step corner : std::span(all_steps).last(4)) offer_corner(context, chunk, ground, corner);
  offer_arcs(context, tile, ground);
}

void ChunkSearch::offer_side(SearchContext& context, Square chunk, const Ground& ground, Side side,
                             const SideValues& values) {
  if (ground.passable_along(side) == 0) return;
  const Square next = beside(chunk, side);
  const Side facing = opposite(side);
  const BorderValues offered =
      cross_border(context.chunk(next).ground, facing, ground, values, context.moves, lengths_);
  const std::uint32_t* known = tile_index_.find(next);
  std::uint32_t lowered = 0;
  for (int offset = 0; offset < chunk_side; ++offset)
    lowered |= static_cast<std::uint32_t>(
                   offered[offset] < (known != nullptr ? std::min(tiles_[*known].rim[facing][offset], best_) : best_))
               << offset;

  Ticks key = never;
  if (const std::optional<Point>& goal = cost_to_go_->plain_goal()) {
    const Metric metric{cost_to_go_->metric().along * lengths_.straight,
                        cost_to_go_->metric().across * lengths_.straight};
    const Cell first = cell_at(next, edge_spot(facing, 0));
    const Vec2 gap{1.0 * first.x - goal->x, 1.0 * first.y - goal->y};
    const double away = std::abs(crosses_x(side) ? gap.x : gap.y);
    const double along = crosses_x(side) ? gap.y : gap.x;
    double least = 2.0 * no_way;
    for (std::uint32_t left = lowered; left != 0; left &= left - 1) {
      const int offset = std::countr_zero(left);
      least = std::min(least, offered[offset] + metric(away, std::abs(along + offset)));
    }
    key = static_cast<Ticks>(least);
  } else {
    const auto per_cell = static_cast<Ticks>(cost_to_go_->rate() * lengths_.straight) + 1;
    for (int first = 0; first < chunk_side; first += cells_per_estimate) {
      if ((lowered >> first & ((1U << cells_per_estimate) - 1)) == 0) continue;
      const Ticks estimate = to_go(cell_at(next, edge_spot(facing, first + 1)));
      for (int offset = first; offset < first + cells_per_estimate; ++offset)
        if ((lowered >> offset & 1) != 0)
          key = std::min(key, offered[offset] + estimate - std::min(estimate, per_cell * std::abs(offset - first - 1)));
    }
  }
  if (!is_promising(key)) return;
  const std::uint32_t tile = tile_at(next);
  BorderValues& rim = tiles_[tile].rim[facing];
  for (int offset = 0; offset < chunk_side; ++offset) rim[offset] = std::min(rim[offset], offered[offset]);
  enqueue(tile, key);
}

void ChunkSearch::offer_corner(SearchContext& context, Square chunk, const Ground& ground, Step corner) {
  const Spot spot{corner.dx > 0 ? chunk_last : 0, corner.dy > 0 ? chunk_last : 0};
  const Cell from = cell_at(chunk, spot);
  const Cell to = moved(from, corner);
  if (solved_at(spot) >= best_ || solved_at(spot) + lengths_.diagonal >= value_near(chunk, to)) return;
  const auto grounds = [&](Point point) -> const Ground& { return context.grounds().at(cell_of(point, from.layer)); };
  if (!can_step(grounds, context.moves, point_of(from), corner)) return;
  const std::uint32_t value = solved_at(spot) + lengths_.of(true, ground.cost(spot) + context.grounds().cost(to));
  if (value >= value_near(chunk, to)) return;
  const Ticks key = value + to_go(to);
  if (!is_promising(key)) return;
  const std::uint32_t tile = tile_at(square_of(to));
  tiles_[tile].rim[corner.dx > 0 ? west : east][spot_of(to).y] = value;
  enqueue(tile, key);
}

void ChunkSearch::offer_arcs(SearchContext& context, std::uint32_t tile, const Ground& ground) {
  for (std::uint32_t index = 0; index < ground.arcs.size(); ++index) {
    const Arc& arc = ground.arcs[index];
    const std::uint32_t here = solved_at(arc.spot());
    if (arc.inner || here >= best_) continue;
    if (Port& own = port_at(tile, arc.spot()); here < own.value) {
      own.value = here;
      own.arc = none;
    }
    const Ticks value = Ticks{here} + arc.length(lengths_);
    const Ticks key = context.forward().spreads_out(arc) && value < best_ ? value + to_go(arc.far) : never;
    if (!is_promising(key)) continue;
    const std::uint32_t far_tile = tile_at(square_of(arc.far));
    Port& port = port_at(far_tile, spot_of(arc.far));
    if (value >= port.value) continue;
    port.value = static_cast<std::uint32_t>(value);
    port.arc = index;
    port.from = cell_at(tiles_[tile].chunk, arc.spot());
    enqueue(far_tile, key);
  }
}

// Of a cell in the chunk that was last solved, or next to it.
std::uint32_t ChunkSearch::value_near(Square solved, Cell cell) {
  const Spot spot = spot_of(cell);
  if (square_of(cell) == solved) return solved_at(spot);
  const std::uint32_t* tile = tile_index_.find(square_of(cell));
  std::uint32_t value = no_way;
  for (const Side side : all_sides) {
    const int offset = crosses_x(side) ? spot.y : spot.x;
    if (tile != nullptr && edge_spot(side, offset) == spot) value = std::min(value, tiles_[*tile].rim[side][offset]);
  }
  return value;
}

// Solves the chunk again, and goes back until it leaves it or gets to the start.
Cell ChunkSearch::trace_within(SearchContext& context, Cell from, Step& heading, Walk& walk) {
  const PagePin pin(context.view);
  const Square chunk = square_of(from);
  const Ground& ground = context.chunk(chunk).ground;
  solve(context, tiles_[*tile_index_.find(chunk)], ground);
  const auto grounds = [&](Point point) -> const Ground& {
    const Cell cell = cell_of(point, from.layer);
    return square_of(cell) == chunk ? ground : context.grounds().at(cell);
  };
  Cell at = from;
  // The cost sum of a step that explains the value here, or 0.
  const auto explains = [&](Step step) -> std::uint32_t {
    const Cell before = moved(at, step);
    const std::uint32_t here = solved_at(spot_of(at));
    const std::uint32_t there = value_near(chunk, before);
    if (there >= here || !can_step(grounds, context.moves, point_of(at), step)) return 0;
    const std::uint32_t cost_sum = ground.cost(spot_of(at)) + grounds(point_of(before)).cost(spot_of(before));
    return there + lengths_.of(step.diagonal(), cost_sum) <= here ? cost_sum : 0;
  };
  while (at != start_ && square_of(at) == chunk) {
    std::uint32_t cost_sum = explains(heading);
    if (cost_sum == 0) walk.go_to(at);
    for (std::size_t way = 0; cost_sum == 0 && way < all_steps.size(); ++way)
      cost_sum = explains(heading = all_steps[way]);
    if (cost_sum == 0) heading = {};
    walk.steps_cost.add(heading.diagonal(), cost_sum);
    at = cost_sum != 0 ? moved(at, heading) : trace_arc(context, ground, at, walk);
  }
  return at;
}

Cell ChunkSearch::trace_arc(SearchContext& context, const Ground& ground, Cell at, Walk& walk) {
  const std::uint32_t here = solved_at(spot_of(at));
  for (const Arc& arc : ground.arcs_at(spot_of(at))) {
    if (!arc.inner || !context.forward().spreads_in(arc) || solved_at(spot_of(arc.far)) + arc.length(lengths_) > here)
      continue;
    walk.take(arc, arc.far);
    return arc.far;
  }
  const Port& port = port_at(*tile_index_.find(square_of(at)), spot_of(at));
  if (port.arc == none || port.value > here) throw_mismatched_pages();
  walk.take(context.grounds().at(port.from).arcs[port.arc], port.from);
  return port.from;
}

}  // namespace overland::detail
