// Chooses the chunks that a path will cross: up the levels from both ends, across, and down again.
#include "hpa/route/router.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>

#include "hpa/graph/entrances.hpp"

namespace overland::detail {
namespace {

constexpr std::size_t no_square_limit = std::numeric_limits<std::size_t>::max();
// A search that meets more squares than this is left to the level above.
constexpr std::size_t squares_before_climbing = 160;
// Abstract ways are some percent longer than the open ground's, so a guide inflated by as much loses next to nothing.
constexpr std::uint32_t guide_sixteenths = 17;
// A way this many cells dearer than a route, less a share of the route's cost, is its rival. So dear routes have none:
// the error is small beside them.
constexpr Ticks alternative_cells = 40;
constexpr Ticks alternative_share = 6;
constexpr std::size_t most_hops_with_alternatives = 16;
// How many squares of a route are narrowed for a first stretch.
constexpr std::size_t first_clusters = 5;
constexpr std::size_t first_chunks = 16;

// The highest level whose squares are small beside the distance, so that its thinned entrances hardly matter.
Level level_for(const Leg& leg, Level top) {
  const auto distance = static_cast<std::int64_t>(open_distance(Moves::eight, std::int64_t{leg.goal.x} - leg.start.x,
                                                                std::int64_t{leg.goal.y} - leg.start.y, 1, 1));
  Level level = Level::chunk;
  while (level < top && distance >= 2 * std::int64_t{side_of(above(level))}) level = above(level);
  return level;
}

Task<Outcome> finish(SearchContext& context, auto& search, Ticks slack = 0) {
  for (;;) {
    const Outcome outcome = search.run(context, slack);
    if (outcome != Outcome::paused) co_return outcome;
    co_await context.spend(0);
  }
}

Entrance exit_entrance(PageView& view, Sheet sheet, const Hop& hop) {
  view.trim();
  return view.graph(sheet, hop.square).entrances[hop.exit];
}

template <class Cost>
Cost widened(std::uint32_t ticks) {
  return ticks < no_way ? ticks : unreached<Cost>;
}

}  // namespace

template <class Cost>
Guide Router<Cost>::guide(Point goal) const {
  const std::uint32_t price = least_cost_ * guide_sixteenths;
  return {
      goal, price * straight_ticks,
      price * static_cast<std::uint32_t>(open_distance(moves_, 1, 1, straight_ticks, diagonal_ticks) - straight_ticks)};
}

template <class Cost>
void Router<Cost>::join_chunks(SearchContext& context) {
  Ends& joined = ends(Level::chunk);
  for (const auto& [point, terminal] : {std::pair(leg_.goal, &joined.goal), std::pair(leg_.start, &joined.start)}) {
    const Chunk& chunk = context.view.chunk(leg_.sheet, chunk_of(point));
    const Spot from = spot_of(point);
    const bool plain = chunk.ground.plain();
    if (!plain) {
      sweeper_.load(chunk.ground, moves_);
      sweeper_.solve(from, distances_);
    }
    const auto ticks_to = [&](Spot to) {
      if (!plain) return distances_.at(to);
      return static_cast<std::uint32_t>(chunk.ground.range.least * open_distance(moves_, to.x - from.x, to.y - from.y,
                                                                                 straight_ticks, diagonal_ticks));
    };
    terminal->square = as_cluster(chunk_of(point));
    terminal->costs.clear();
    for (const Entrance& entrance : chunk.graph.entrances)
      terminal->costs.push_back(widened<Cost>(ticks_to(spot_of(entrance)) + half_step(entrance)));
    joined.direct = chunk_of(point) == chunk_of(leg_.goal) ? widened<Ticks>(ticks_to(spot_of(leg_.goal))) : never;
  }
}

// Reads, from a flood of a cluster's children, the costs to the cluster's own entrances.
template <class Cost>
void Router<Cost>::gather(SearchContext& context, LevelSearch<Cost>& flood, const Terminal<Cost>& below,
                          Terminal<Cost>& above) {
  above.square = parent_of(below.square);
  above.costs.clear();
  const EntranceGraph& graph = context.view.graph(leg_.sheet, above.square);
  for (std::size_t node = 0; node < graph.size();) {
    const Side side = graph.entrances[node].side;
    const ClusterCoord child = child_at(graph.entrances[node], above.square);
    const Cost* costs = flood.costs_in(child);
    const EntranceGraph* inner = costs != nullptr ? &context.view.graph(leg_.sheet, child) : nullptr;
    for (; node < graph.side_starts[side + 1] && child_at(graph.entrances[node], above.square) == child; ++node)
      above.costs.push_back(costs != nullptr ? costs[index_below(graph.entrances[node], *inner, child.level)]
                                             : unreached<Cost>);
  }
}

// Finds the ends of a level from those of the level below.
template <class Cost>
Task<Outcome> Router<Cost>::climb(SearchContext& context, Level level) {
  const Ends& lower = ends(below(level));
  Ends& upper = ends(level);
  LevelSearch<Cost>* flood = nullptr;
  for (int end = 0; end < 2; ++end) {
    const Terminal<Cost>& from = end == 0 ? lower.goal : lower.start;
    context.view.relieve();
    flood = level == Level::page ? &floods_[end] : &search_;
    flood->reset(leg_.sheet, below(level), true);
    for (int child = 0; child < cluster_children; ++child) flood->allow(child_of(parent_of(from.square), child));
    flood->start(from, nullptr, {}, never, no_square_limit);
    const Outcome outcome = co_await finish(context, *flood);
    if (outcome != Outcome::done) co_return outcome;
    gather(context, *flood, from, end == 0 ? upper.goal : upper.start);
  }
  upper.direct = lower.direct;
  const Cost* costs = upper.start.square == upper.goal.square ? flood->costs_in(lower.goal.square) : nullptr;
  for (std::size_t node = 0; costs != nullptr && node < lower.goal.costs.size(); ++node)
    upper.direct = std::min(upper.direct, Ticks{costs[node]} + lower.goal.costs[node]);
  co_return Outcome::done;
}

template <class Cost>
Task<Ticks> Router<Cost>::cross(SearchContext& context, Leg leg) {
  leg_ = leg;
  moves_ = context.moves;
  least_cost_ = context.view.root(leg.sheet).range.least;
  Level ceiling = context.view.root(leg.sheet).children.first.level;
  join_chunks(context);
  co_await context.spend(60);

  Level climbed = Level::chunk;
  for (Level level = level_for(leg, ceiling);;) {
    Outcome outcome = Outcome::done;
    if (climbed < level) {
      outcome = co_await climb(context, above(climbed));
      if (outcome == Outcome::done)
        climbed = above(climbed);
      else
        level = ceiling = below(climbed);
      continue;
    }
    context.view.relieve();
    search_.reset(leg.sheet, level, false);
    search_.start(ends(level).start, &ends(level).goal, guide(leg_.goal), ends(level).direct,
                  level < ceiling ? squares_before_climbing : no_square_limit);
    outcome = co_await finish(context, search_);
    if (outcome == Outcome::done) break;
    if (outcome == Outcome::too_wide)
      level = above(level);
    else
      level = ceiling = below(level);
  }
  if (search_.best() >= unreached<Cost>) co_return never;
  search_.trace(context.view, hops_);
  co_return search_.best();
}

// Ends the route at an entrance a few squares on, which becomes the goal of the levels below.
template <class Cost>
void Router<Cost>::cut_short(SearchContext& context, std::vector<Point>& waypoints) {
  const Level top = hops_.front().square.level;
  const std::size_t kept = top == Level::chunk ? first_chunks : first_clusters;
  if (hops_.size() <= kept + kept / 2) return;
  const auto exit_of = [&](const Hop& hop) { return exit_entrance(context.view, leg_.sheet, hop); };
  waypoints.push_back(leg_.goal);
  for (std::size_t hop = hops_.size() - 2; hop >= kept; --hop)
    waypoints.push_back(point_of(exit_of(hops_[hop]), hops_[hop].square));
  hops_.resize(kept);
  const Entrance exit = exit_of(hops_.back());
  leg_.goal = point_of(exit, hops_.back().square);

  for (int lower = 0; lower < number(top); ++lower) {
    const auto level = static_cast<Level>(lower);
    Ends& shorter = ends(level);
    shorter.goal.square = cluster_of(leg_.goal, level);
    const EntranceGraph& graph = context.view.graph(leg_.sheet, shorter.goal.square);
    if (!graph.routable()) throw_mismatched_pages();
    const std::uint32_t node = index_below(exit, graph, level);
    shorter.goal.costs.resize(graph.size());
    std::ranges::transform(std::span(graph.row(node), graph.size()), shorter.goal.costs.begin(), widened<Cost>);
    shorter.direct = shorter.start.square == shorter.goal.square ? shorter.start.costs[node] : never;
  }
}

// Sets up a search of the level below, through the children that the route's passages name.
template <class Cost>
void Router<Cost>::open_passages(SearchContext& context) {
  const Level level = below(hops_.front().square.level);
  search_.reset(leg_.sheet, level, true);
  for (const Hop& hop : hops_) {
    unsigned children = 0xFFFF;
    if (hop.entry != Hop::inside && hop.exit != Hop::inside) {
      context.view.trim();
      const ClusterPage& page = context.view.cluster(leg_.sheet, hop.square);
      children = page.passages[hop.entry * page.graph.size() + hop.exit];
    }
    for (; children != 0; children &= children - 1) search_.allow(child_of(hop.square, std::countr_zero(children)));
  }
  context.view.relieve();
  search_.start(ends(level).start, &ends(level).goal, guide(leg_.goal), ends(level).direct, no_square_limit);
}

template <class Cost>
Task<bool> Router<Cost>::narrow(SearchContext& context, Level level, std::vector<Point>* waypoints) {
  for (;;) {
    if (waypoints != nullptr) cut_short(context, *waypoints);
    if (hops_.front().square.level <= level) co_return true;
    open_passages(context);
    const Outcome outcome = co_await finish(context, search_);
    if (outcome != Outcome::done) throw_mismatched_pages();
    if (search_.best() >= unreached<Cost>) co_return false;
    search_.trace(context.view, hops_);
  }
}

template <class Cost>
void Router<Cost>::list_stops(SearchContext& context, Corridor& corridor) {
  corridor.stops.clear();
  for (const Hop& hop : std::span(hops_).first(hops_.size() - 1)) {
    const Entrance exit = exit_entrance(context.view, leg_.sheet, hop);
    corridor.stops.push_back({as_chunk(hop.square), point_of(exit, hop.square)});
  }
  corridor.stops.push_back({chunk_of(leg_.goal), leg_.goal});
  corridor.alternatives.clear();
}

template <class Cost>
Task<> Router<Cost>::list_alternatives(SearchContext& context, Corridor& corridor) {
  if (hops_.size() > most_hops_with_alternatives) co_return;
  std::uint32_t cost_sums = 0;
  for (const Hop& hop : hops_) {
    const CostRange range = context.view.chunk(leg_.sheet, as_chunk(hop.square)).ground.range;
    cost_sums += range.least + range.most;
  }
  const Ticks error = alternative_cells * step_ticks(false, cost_sums) / hops_.size();
  if (error <= search_.best() / alternative_share) co_return;
  const Ticks slack = error - search_.best() / alternative_share;
  co_await finish(context, search_, slack);

  LevelSearch<Cost>& back = floods_[0];
  back.reset(leg_.sheet, Level::chunk, true);
  search_.for_each_square([&back](ClusterCoord square, std::span<const Cost> /*costs*/) { back.allow(square); });
  const Ends& both = ends(Level::chunk);
  back.start(both.goal, &both.start, guide(leg_.start), search_.best(), no_square_limit);
  co_await finish(context, back, slack);
  back.for_each_square([&](ClusterCoord square, std::span<const Cost> from_goal) {
    const Cost* from_start = search_.costs_in(square);
    Ticks least = never;
    for (std::size_t node = 0; from_start != nullptr && node < from_goal.size(); ++node)
      least = std::min(least, Ticks{from_start[node]} + from_goal[node]);
    if (least <= search_.best() + slack && std::ranges::find(hops_, square, &Hop::square) == hops_.end())
      corridor.alternatives.push_back(as_chunk(square));
  });
}

template <class Cost>
bool Router<Cost>::list_uniform_chunks(SearchContext& context, std::size_t most_hops, std::vector<ChunkCoord>& chunks) {
  if (hops_.front().square.level != Level::page || hops_.size() < 2 || hops_.size() > most_hops) return false;
  chunks.clear();
  CostRange range;
  for (const Hop& hop : hops_) {
    const ClusterPage& page = context.view.cluster(leg_.sheet, hop.square);
    range.include(page.range);
    if (!range.uniform()) return false;
    if (hop.entry != Hop::inside && hop.exit != Hop::inside) {
      for (unsigned children = page.passages[hop.entry * page.graph.size() + hop.exit]; children != 0;
           children &= children - 1)
        chunks.push_back(as_chunk(child_of(hop.square, std::countr_zero(children))));
      continue;
    }
    const Entrance& entrance = page.graph.entrances[hop.exit == Hop::inside ? hop.entry : hop.exit];
    const ClusterCoord child = child_at(entrance, hop.square);
    const std::uint32_t node = index_below(entrance, context.view.graph(leg_.sheet, child), Level::chunk);
    floods_[hop.exit == Hop::inside ? 0 : 1].trace(context.view, child, node, end_hops_);
    for (const Hop& step : end_hops_) chunks.push_back(as_chunk(step.square));
  }
  return true;
}

template class Router<std::uint32_t>;
template class Router<std::uint64_t>;

}  // namespace overland::detail
