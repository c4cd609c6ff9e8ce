// A* over the abstract graph: the search itself.
#include "hpa/route/graph_search.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "chunks/base/hints.hpp"
#include "hpa/graph/entrances.hpp"

namespace overland::detail {
namespace {

// Abstract ways are some percent longer than the open ground's, so a guide inflated by as much loses next to nothing.
constexpr int guide_sixteenths = 17;

template <class Cost>
Cost guided_ticks(double cost) {
  return static_cast<Cost>(
      std::min(cost * (straight_ticks * guide_sixteenths / 16.0), static_cast<double>(unreached<Cost>)));
}

}  // namespace

template <class Cost>
void GraphSearch<Cost>::reset(Level level, bool confined, RouteEnds& ends, const CostToGo& guide) {
  level_ = level;
  confined_ = confined;
  ends_ = &ends;
  guide_ = &guide;
  index_.clear();
  blocks_.clear();
  arrivals_.clear();
  open_.clear();
  costs_used_ = margin;
}

template <class Cost>
void GraphSearch<Cost>::allow(const Square& square) {
  add(square);
}

template <class Cost>
void GraphSearch<Cost>::start(WidthLimit limit) {
  limit_ = limit;
  expanded_ = 0;
  start_block_ = add(square_of(ends_->start()));
  best_ = ends_->direct() < no_way ? ends_->direct() : Ticks{unreached<Cost>};
  best_entry_ = {start_block_, Hop::inside};
  enqueue(start_block_, 0);
}

template <class Cost>
Task<bool> GraphSearch<Cost>::run(SearchContext& context, Ticks slack) {
  while (!open_.empty() && open_.top().key < best_ + slack) {
    if (expanded_ > limit_.squares && open_.top().key > limit_.cost) co_return false;
    const auto [key, index] = open_.pop();
    if (key != blocks_[index].key) continue;
    blocks_[index].key = never;
    expand(context, index);
    co_await context.spend(0);
  }
  limit_ = {};
  co_return true;
}

template <class Cost>
void GraphSearch<Cost>::expand(SearchContext& context, std::uint32_t index) {
  Block& block = blocks_[index];
  const bool is_first = block.graph == nullptr;
  const EntranceGraph& graph = hold(context, block);
  if (is_first) {
    prefetch(graph.entrances.data(), graph.side_starts[4] * sizeof(Entrance));
    block.swept = !graph.routable() || (graph.groups & context.barred_links) != 0;
    if (block.swept && block.square.level != Level::chunk) return open(context, index);
    prepare(context, block);
  }

  for (std::size_t first = 0; first < block.stride; first += matrix_padding)
    std::copy_n(leaving(block) + first, matrix_padding, &before_[first]);
  entered_.clear();
  if (block.waiting != absent) take_arrivals(block);
  Expanded<Cost> result;
  if (is_first && index == start_block_) {
    std::ranges::transform(ends_->from_start(), leaving(block),
                           [](std::uint32_t ticks) { return ticks < no_way ? ticks : unreached<Cost>; });
    find_keys(block, result);
  } else if (block.swept) {
    lower_by_sweeps(context, block);
    find_keys(block, result);
  } else {
    lower_by_matrix(context, block, result);
  }
  if (block.has_goals) reach_goals(context, index);
  pass_on(context, index, result);
}

template <class Cost>
[[gnu::always_inline]] inline std::uint32_t GraphSearch<Cost>::add(Square square) {
  const auto [index, is_new] = index_.insert(square, static_cast<std::uint32_t>(blocks_.size()));
  if (is_new) {
    Block& block = blocks_.emplace_back(square);
    if (square.level == Level::chunk) {
      block.has_goals = ends_->goals().touch(square);
    } else {
      block.opened = ends_->goals().touch(square.column());
    }
  }
  return *index;
}

// `absent` if the search may not go there.
template <class Cost>
[[gnu::always_inline]] inline std::uint32_t GraphSearch<Cost>::find_or_add(Square square) {
  if (!confined_ || square.level != level_) return add(square);
  const std::uint32_t* known = index_.find(square);
  return known != nullptr ? *known : absent;
}

template <class Cost>
std::uint32_t GraphSearch<Cost>::neighbour(std::uint32_t block, Side side) {
  std::uint32_t found = blocks_[block].neighbours[side];
  if (found != unknown) return found;
  const Square square = blocks_[block].square;
  const Square next = beside(square, side);
  const bool same_parent = ((next.x ^ square.x) | (next.y ^ square.y)) >> fan_shift == 0;
  found = square.level == level_ || same_parent ? find_or_add(next) : elsewhere;
  if (found < elsewhere) {
    blocks_[found].neighbours[opposite(side)] = block;
    if (blocks_[found].opened) found = elsewhere;
  }
  return blocks_[block].neighbours[side] = found;
}

template <class Cost>
void GraphSearch<Cost>::read_graph(SearchContext& context, Block& block) {
  block.graph = &context.view.graph(context.profile, block.square);
  block.held_at = context.view.releases();
}

template <class Cost>
inline void GraphSearch<Cost>::enqueue(std::uint32_t block, Ticks key) {
  if (key >= blocks_[block].key) return;
  blocks_[block].key = key;
  open_.push(key, block);
}

template <class Cost>
void GraphSearch<Cost>::prepare(SearchContext& context, Block& block) {
  expanded_ += block.square.level == level_ ? 1 : 0;
  block.side_starts = block.graph->side_starts;
  const std::size_t count = block.graph->size();

  for (const Side side : all_sides)
    if (block.offers[side] != nothing && !block.swept)
      prefetch(block.graph->row(block.side_starts[side]),
               (block.side_starts[side + 1] - block.side_starts[side]) * count * sizeof(std::uint32_t));
  block.costs = static_cast<std::uint32_t>(costs_used_);
  block.stride = static_cast<std::uint32_t>((count + matrix_padding - 1) / matrix_padding * matrix_padding);
  costs_used_ += std::size_t{3} * block.stride;
  if (costs_.size() < costs_used_ + margin) {
    context.check_scratch(2 * costs_used_ * sizeof(Cost) + arrivals_.size() * sizeof(Arrival));
    costs_.resize(2 * costs_used_);
  }
  if (before_.size() < block.stride) before_.resize(block.stride);
  for (std::size_t first = 0; first < block.stride; first += matrix_padding)
    std::fill_n(leaving(block) + first, matrix_padding, unreached<Cost>);
  std::fill_n(leaving(block) + count, matrix_padding, 0);
  for (std::size_t first = 0; first < block.stride; first += matrix_padding) {
    std::fill_n(entering(block) + first, matrix_padding, unreached<Cost>);
    std::fill_n(estimates(block) + first, matrix_padding, 0);
  }
  estimate(block);
}

template <class Cost>
void GraphSearch<Cost>::estimate(const Block& block) {
  Cost* estimate = estimates(block);
  const std::optional<Point>& goal = guide_->plain_goal();
  if (!goal) {
    const std::int32_t last = side_of(block.square.level) - 1;
    const Point origin = origin_of(block.square.column());
    points_.resize(block.side_starts[4]);
    for (std::size_t node = 0; node < points_.size(); ++node) {
      const auto [offset, cost_sum, side] = block.graph->entrances[node];
      const std::array<std::int32_t, 2> place{side < west ? last : 0, offset};
      points_.xs[node] = origin.x + place[side & 1];
      points_.ys[node] = origin.y + place[~side & 1];
    }
    guide_->fill(block.square, points_);
    std::transform(points_.values.begin(), points_.values.begin() + block.side_starts[4], estimate, guided_ticks<Cost>);
    return;
  }
  const std::int64_t length = side_of(block.square.level);
  const std::int64_t left = block.square.x * length - goal->x;
  const std::int64_t top = block.square.y * length - goal->y;
  const std::array<std::int64_t, 4> away{std::abs(left + length - 1), std::abs(top + length - 1), std::abs(left),
                                         std::abs(top)};
  const std::array<std::int64_t, 2> beginning{top, left};
  const auto sixteenths = [](double price) {
    return (static_cast<std::int64_t>(price * (2 * straight_ticks * guide_sixteenths)) + 1) / 2;
  };
  const std::int64_t both = sixteenths(guide_->metric().across);
  const std::int64_t extra = sixteenths(guide_->metric().along) - both;

  for (const Entrance& entrance : block.graph->entrances) {
    const std::int64_t a = away[entrance.side];
    const std::int64_t b = std::abs(beginning[entrance.side & 1] + entrance.offset);
    const auto ticks = static_cast<Ticks>((a + b) * both + std::max(a, b) * extra) / 16;
    *estimate++ = static_cast<Cost>(std::min<Ticks>(ticks, unreached<Cost>));
  }
}

// Hands all that a cluster has been offered down to its children.
template <class Cost>
void GraphSearch<Cost>::open(SearchContext& context, std::uint32_t index) {
  const Block block = blocks_[index];
  blocks_[index].opened = true;
  for (const Side side : all_sides) {
    if (block.neighbours[side] >= elsewhere) continue;
    blocks_[block.neighbours[side]].neighbours[opposite(side)] = elsewhere;
    if (block.offers[side] == nothing) continue;
    const Block other = blocks_[block.neighbours[side]];
    std::uint32_t node = other.side_starts[opposite(side)];
    for (const Entrance& entrance : border_of(*block.graph, side)) {
      if (node >= other.side_starts[opposite(side) + 1]) throw_mismatched_pages();
      const Cost cost = leaving(other)[node];
      const Cell cell = cell_of(point_of(entrance, block.square.column()), block.square.layer);
      if (cost < unreached<Cost>)
        send({cell, side, cost, static_cast<Cost>(cost + estimates(other)[node]), 0, block.neighbours[side], node});
      ++node;
    }
  }
  for (std::uint32_t next = block.waiting; next != absent;) hand_to(index, std::exchange(next, arrivals_[next].next));
  context.work_left -= 3;
}

// A square lists only some of a smaller one's nodes. An arrival at another is dropped: one that is listed stands in.
template <class Cost>
void GraphSearch<Cost>::take_arrivals(Block& block) {
  while (block.waiting != absent) {
    const std::uint32_t index = block.waiting;
    Arrival& arrival = arrivals_[index];
    block.waiting = arrival.next;
    const std::optional<std::uint32_t> node =
        arrival.side == by_arc
            ? portal_at(*block.graph, point_of(arrival.cell))
            : entrance_at(*block.graph, block.square.level, static_cast<Side>(arrival.side), point_of(arrival.cell));
    if (!node) continue;
    arrival.node = *node;
    arrival.next = std::exchange(block.taken, index);
    if (arrival.cost >= leaving(block)[*node]) continue;
    if (leaving(block)[*node] == before_[*node]) entered_.push_back(*node);
    leaving(block)[*node] = entering(block)[*node] = arrival.cost;
  }
}

template <class Cost>
inline void GraphSearch<Cost>::lower_by_matrix(SearchContext& context, const Block& block, Expanded<Cost>& result) {
  Expansion<Cost> square{block.graph, leaving(block), entering(block), estimates(block), {}, entered_};
  for (const Side side : all_sides) square.offers[side] = &costs_[block.offers[side] - block.side_starts[side]];
  expand_square(square, result);
  context.count_expanded(result.entries);
  context.work_left -= static_cast<std::int64_t>(3 + result.entries * block.graph->size() / 256);
}

template <class Cost>
void GraphSearch<Cost>::lower_by_sweeps(SearchContext& context, const Block& block) {
  Cost* costs = leaving(block);
  for (const Side side : all_sides) {
    for (std::uint32_t node = block.side_starts[side]; node < block.side_starts[side + 1]; ++node) {
      const Cost offer = costs_[block.offers[side] + node - block.side_starts[side]];
      if (offer >= costs[node]) continue;
      costs[node] = entering(block)[node] = offer;
      entered_.push_back(node);
    }
  }
  context.count_expanded(entered_.size());
  // The seeds of one sweep must not differ by too much.
  while (!entered_.empty()) {
    const Cost base =
        entering(block)[std::ranges::min(entered_, {}, [&](std::uint32_t node) { return entering(block)[node]; })];
    seeds_.clear();
    std::erase_if(entered_, [&](std::uint32_t node) {
      const Seed seed = seed_of(*block.graph, node);
      const Cost ticks = entering(block)[node] - base + seed.ticks;
      if (ticks < no_way / 2) seeds_.push_back({seed.spot, static_cast<std::uint32_t>(ticks)});
      return ticks < no_way / 2;
    });
    swept_.clear();
    ends_->cross(context, block.square, context.forward(), seeds_, swept_);
    for (std::size_t node = 0; node < swept_.size(); ++node)
      if (swept_[node] < no_way) costs[node] = std::min<Cost>(costs[node], base + swept_[node]);
  }
}

template <class Cost>
void GraphSearch<Cost>::find_keys(const Block& block, Expanded<Cost>& result) {
  result.keys.fill(unreached<Cost>);
  for (const Side side : all_sides) {
    for (std::uint32_t node = block.side_starts[side]; node < block.side_starts[side + 1]; ++node) {
      const Cost cost = leaving(block)[node];
      if (cost < before_[node] && cost < entering(block)[node])
        result.keys[side] = std::min<Cost>(result.keys[side], cost + estimates(block)[node]);
    }
  }
}

template <class Cost>
void GraphSearch<Cost>::reach_goals(SearchContext& context, std::uint32_t index) {
  const std::span<const std::uint32_t> to_goal = ends_->to_goal(context, blocks_[index].square);
  for (std::uint32_t node = 0; node < to_goal.size(); ++node) {
    const Ticks whole = Ticks{entering(blocks_[index])[node]} + to_goal[node];
    if (to_goal[node] >= no_way || whole >= best_) continue;
    best_ = whole;
    best_entry_ = {index, node};
  }
}

// Queues each neighbour for the most promising of the lowered nodes that lead to it.
template <class Cost>
void GraphSearch<Cost>::pass_on(SearchContext& context, std::uint32_t index, const Expanded<Cost>& result) {
  const EntranceGraph& graph = hold(context, blocks_[index]);
  const Square square = blocks_[index].square;
  const Cost* costs = leaving(blocks_[index]);
  unsigned sides = 0;
  for (const Side side : all_sides) {
    sides |= static_cast<unsigned>(result.keys[side] < unreached<Cost>) << side;
    sides &= ~(static_cast<unsigned>(blocks_[index].neighbours[side] == absent) << side);
  }
  for (; sides != 0; sides &= sides - 1) {
    const auto side = static_cast<Side>(std::countr_zero(sides));
    const std::uint32_t next = neighbour(index, side);
    if (next < elsewhere) {
      blocks_[next].offers[opposite(side)] = blocks_[index].costs + graph.side_starts[side];
      enqueue(next, result.keys[side]);
      continue;
    }
    for (std::uint32_t node = graph.side_starts[side]; next == elsewhere && node < graph.side_starts[side + 1];
         ++node) {
      if (costs[node] >= before_[node] || costs[node] >= entering(blocks_[index])[node]) continue;
      const Point beyond = beside(point_of(graph.entrances[node], square.column()), side);
      send({cell_of(beyond, square.layer), opposite(side), costs[node],
            static_cast<Cost>(costs[node] + estimates(blocks_[index])[node]), 0, index, node});
    }
  }

  for (const PortalArc& arc : graph.arcs) {
    const std::uint32_t node = graph.side_starts[4] + arc.portal;
    if (costs[node] >= before_[node] || !context.forward().spreads_out(arc)) continue;
    const auto cost = static_cast<Cost>(std::min<Ticks>(Ticks{costs[node]} + arc.ticks, unreached<Cost>));
    send({arc.far, by_arc, cost, static_cast<Cost>(cost + guided_ticks<Cost>(guide_->at(arc.far))), arc.ticks, index,
          node});
    --context.work_left;
  }
}

// It goes to the highest square that does not hold the one that it comes from.
template <class Cost>
void GraphSearch<Cost>::send(const Arrival& arrival) {
  if (arrival.key >= unreached<Cost>) return;
  Square from = blocks_[arrival.from_block].square;
  while (from.level < level_ && parent_of(from.column()) != cluster_of(point_of(arrival.cell), above(from.level)))
    from = parent_of(from);
  const std::uint32_t block = find_or_add(square_of(arrival.cell, from.level));
  if (block == absent) return;
  arrivals_.push_back(arrival);
  hand_to(block, static_cast<std::uint32_t>(arrivals_.size() - 1));
}

template <class Cost>
void GraphSearch<Cost>::hand_to(std::uint32_t block, std::uint32_t index) {
  Arrival& arrival = arrivals_[index];
  while (blocks_[block].opened) block = add(square_of(arrival.cell, below(blocks_[block].square.level)));
  arrival.next = std::exchange(blocks_[block].waiting, index);
  enqueue(block, arrival.key);
}

template class GraphSearch<std::uint32_t>;
template class GraphSearch<std::uint64_t>;

}  // namespace overland::detail
