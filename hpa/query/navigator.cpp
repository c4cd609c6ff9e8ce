// Answers a whole query: settles its ends, searches in the way that suits it, and finishes the path.
#include "hpa/query/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "hpa/search/shorten.hpp"

namespace overland::detail {
namespace {

// Detours to entrances can sway the choice of links and goal by some tens of steps. So a short itinerary, and the end
// of a long one, are searched again cell by cell, unless that takes too long.
constexpr std::int64_t short_itinerary = 128;
constexpr std::int64_t last_steps = 48;
constexpr CellSearchOptions brief_search{.expansion_limit = 6000};

// On weighted ground A* beats the sweeps over this few steps, unless something is in the way.
constexpr std::int32_t hop_steps = 5;
constexpr CellSearchOptions hop_search{.expansion_limit = 48};

// A path from the hierarchy that is this little over `max_cost` may have a rival within it, so an exact search checks.
constexpr double doubtful_excess = 1.25;
constexpr std::uint64_t expansions_for_a_doubt = 1'000'000;
// Smoothing takes at most this factor off a cost.
constexpr double most_smoothing = 1.5;

// Jump Point Search runs once for each of a few goals.
constexpr std::size_t few_goals = 8;

bool has_path(PathStatus status) { return status == PathStatus::found || status == PathStatus::nearest; }

Leg leg_between(const QueryContext& context, Cell from, Cell to) {
  return {context.sheet(from.layer), point_of(from), point_of(to)};
}

std::int64_t steps_in(Cell start, const Itinerary& itinerary) {
  std::int64_t steps = 0;
  for (const LinkArc* arc : itinerary.arcs)
    steps += steps_between(point_of(std::exchange(start, arc->to)), point_of(arc->from));
  return steps + steps_between(point_of(start), point_of(itinerary.goal));
}

bool is_a_hop(QueryContext& context, Cell start, Cell goal) {
  return steps_between(point_of(start), point_of(goal)) <= hop_steps &&
         !context.view.root(context.sheet(start.layer)).range.uniform();
}

void restart_at(PathData& path, Cell start) {
  forget_way(path);
  path.points.push_back(start);
}

void check_for_jumps(QueryContext& context, Cell start, const Goals& goals) {
  const char* obstacle = nullptr;
  if (!goals.only_cell()) obstacle = "several goals, a range or an area";
  if (context.links != nullptr) obstacle = "links";
  if (context.in_bounds(start) && !context.view.root(context.sheet(start.layer)).range.uniform())
    obstacle = "weighted terrain";
  if (obstacle == nullptr || goals.empty()) return;
  throw Failure(ErrorCode::invalid_argument,
                std::string("Jump Point Search cannot handle ") + obstacle + ": use the optimal algorithm or A*");
}

}  // namespace

Task<PathStatus> Navigator::answer(QueryContext& context, const Query& query, PathData& path) {
  goals_.assign(query, context.layers);
  if (query.algorithm == Algorithm::jps) check_for_jumps(context, query.start, goals_);
  forget_way(path);
  return append(context, query, path);
}

Task<PathStatus> Navigator::append(QueryContext& context, const Query& query, PathData& path) {
  const Ends ends = co_await ends_.settle(context, query, goals_);
  if (!has_path(ends.status)) co_return ends.status;
  path.ending = ends.status;
  if (path.points.empty()) path.points.push_back(ends.start);

  const std::size_t first = path.points.size() - 1;
  for (Algorithm algorithm = query.algorithm;; algorithm = Algorithm::optimal) {
    PathWriter writer(path);
    const bool found = co_await search(context, query, algorithm, writer);
    if (!found) co_return PathStatus::too_costly;
    if (query.smooth) co_await smoother_.smooth(context, path, first);
    if (to_fine(path.cost) <= limit_for(query.max_cost)) break;
    if (algorithm != Algorithm::hierarchy || path.cost > query.max_cost * doubtful_excess)
      co_return PathStatus::too_costly;
    restart_at(path, ends.start);
  }
  co_return path.waypoints.empty() ? ends.status : PathStatus::first_stretch;
}

Task<bool> Navigator::search(QueryContext& context, const Query& query, Algorithm algorithm, PathWriter& writer) {
  const Cell start = writer.end();
  const bool capped = std::isfinite(query.max_cost);
  CellSearchOptions options{.cost_limit = limit_for(query.max_cost * (query.smooth ? most_smoothing : 1))};
  if (capped) {
    cost_to_go_.aim(context, goals_, start.layer);
    if (cost_to_go_.estimate(point_of(start)) > options.cost_limit) co_return false;
  }

  if (algorithm == Algorithm::hierarchy) {
    co_await search_hierarchy(context, query.first_stretch && !capped, writer);
    co_return true;
  }
  if (algorithm == Algorithm::jps || (algorithm == Algorithm::optimal && suits_jumps(context, start.layer))) {
    co_await search_by_jumps(context, writer);
    co_return true;
  }
  if (query.algorithm == Algorithm::hierarchy) options.expansion_limit = expansions_for_a_doubt;
  if (algorithm != Algorithm::optimal) options.algorithm = algorithm;
  if (algorithm == Algorithm::astar) {
    options.heuristic = query.heuristic;
    options.weight = query.weight;
    options.custom_heuristic = query.custom_heuristic;
    options.heuristic_context = query.heuristic_context;
  }
  const bool found = co_await search_cells(context, options, writer);
  co_return found;
}

Task<bool> Navigator::search_cells(QueryContext& context, CellSearchOptions options, PathWriter& writer) {
  const bool found = co_await cells_.find(context, writer.end(), goals_, options);
  if (found) co_await cells_.write(context, writer);
  co_return found;
}

bool Navigator::suits_jumps(QueryContext& context, std::int32_t layer) const {
  return context.links == nullptr && context.view.root(context.sheet(layer)).range.uniform() && goals_.are_cells() &&
         goals_.tree().boxes().size() <= few_goals;
}

Task<> Navigator::search_by_jumps(QueryContext& context, PathWriter& writer) {
  const Cell start = writer.end();
  const bool known_reachable = goals_.only_cell().has_value();
  walk_.clear();
  for (const Box& box : goals_.tree().boxes()) {
    const Cell goal = box.corner();
    if (!known_reachable && !(context.passable(goal) && context.walkable(start, goal))) continue;
    co_await planner_.plan_by_jumps(context, leg_between(context, start, goal), other_walk_);
    if (walk_.points.empty() || other_walk_.cost.value() < walk_.cost.value()) {
      walk_.clear();
      walk_.append(other_walk_);
    }
  }
  writer.follow(walk_);
}

Task<> Navigator::search_hierarchy(QueryContext& context, bool first_stretch, PathWriter& writer) {
  const Cell start = writer.end();
  const std::optional<Cell> goal = goals_.only_cell();
  if (goal && is_a_hop(context, start, *goal)) {
    const bool found = co_await search_cells(context, hop_search, writer);
    if (found) co_return;
  }
  if (goal && first_stretch && context.links == nullptr) {
    writer.path().waypoints.push_back({*goal});
    co_await extender_.advance(context, planner_, writer);
    co_return;
  }

  on_foot_.clear();
  if (goal && !first_stretch && (context.links == nullptr || context.walkable(start, *goal))) {
    co_await planner_.plan(context, leg_between(context, start, *goal), on_foot_);
    if (!links_may_help(context, start)) {
      writer.follow(on_foot_);
      co_return;
    }
  }
  co_await search_itineraries(context, first_stretch, writer);
}

bool Navigator::links_may_help(QueryContext& context, Cell start) {
  if (context.links == nullptr) return false;
  cost_to_go_.aim(context, goals_, start.layer);
  return cost_to_go_.a_link_may_beat(context, point_of(start), to_fine(on_foot_.cost.value()));
}

Task<> Navigator::search_itineraries(QueryContext& context, bool first_stretch, PathWriter& writer) {
  const Cell start = writer.end();
  PathData& path = writer.path();
  const Itinerary* itinerary = co_await itineraries_.find(context, start, goals_);
  if (steps_in(start, *itinerary) <= short_itinerary) {
    const bool found = co_await search_cells(context, brief_search, writer);
    if (found) co_return;
  }
  if (first_stretch) {
    path.waypoints.push_back({itinerary->goal});
    for (auto arc = itinerary->arcs.rbegin(); arc != itinerary->arcs.rend(); ++arc)
      path.waypoints.push_back({(*arc)->from, (*arc)->link});
    co_await extender_.advance(context, planner_, writer);
    co_return;
  }
  // Entrances make walking look dearer than it is, so the links chosen must beat the real walk.
  if (on_foot_.points.empty() || !itinerary->arcs.empty()) {
    co_await follow(context, *itinerary, writer);
    if (on_foot_.points.empty() || path.cost < on_foot_.cost.value()) co_return;
  }
  restart_at(path, start);
  PathWriter(path).follow(on_foot_);
}

Task<> Navigator::follow(QueryContext& context, const Itinerary& itinerary, PathWriter& writer) {
  for (const LinkArc* arc : itinerary.arcs) {
    co_await planner_.plan(context, leg_between(context, writer.end(), arc->from), walk_);
    writer.follow(walk_);
    writer.take(*arc);
    context.view.relieve();
    co_await context.spend(1);
  }
  const Leg last = leg_between(context, writer.end(), itinerary.goal);
  co_await planner_.plan(context, last, walk_);
  if (goals_.only_cell()) {
    writer.follow(walk_);
    co_return;
  }

  other_walk_.clear();
  other_walk_.append(walk_);
  shorten(context.view, last.sheet, other_walk_, last_steps);
  const Cell nearly_there{other_walk_.points.back().x, other_walk_.points.back().y, itinerary.goal.layer};
  const bool found = co_await cells_.find(context, nearly_there, goals_, brief_search);
  writer.follow(found ? other_walk_ : walk_);
  if (found) co_await cells_.write(context, writer);
}

Task<PathStatus> Navigator::extend(QueryContext& context, PathData& path) {
  const bool holds = co_await extender_.still_lead_on(context, path);
  if (!holds) {
    const Query detour{.start = path.points.back(),
                       .goal = path.waypoints.front().cell,
                       .smooth = path.smooth,
                       .first_stretch = true,
                       .nearest = path.ending == PathStatus::nearest};
    path.waypoints.clear();
    goals_.assign(detour, context.layers);
    const PathStatus status = co_await append(context, detour, path);
    if (!detour.nearest) co_return status;
    path.ending = PathStatus::nearest;
    co_return status == PathStatus::found ? path.ending : status;
  }
  const std::size_t first = path.points.size() - 1;
  PathWriter writer(path);
  co_await extender_.advance(context, planner_, writer);
  if (path.smooth) co_await smoother_.smooth(context, path, first);
  co_return path.waypoints.empty() ? path.ending : PathStatus::first_stretch;
}

Task<std::optional<double>> Navigator::estimate(QueryContext& context, Cell start, Cell goal) {
  const bool reachable = co_await ends_.reachable(context, start, goal);
  if (!reachable) co_return std::nullopt;
  if (start == goal) co_return 0.0;
  if (context.links == nullptr) {
    const Ticks ticks = co_await planner_.estimate(context, leg_between(context, start, goal));
    co_return static_cast<double>(ticks) / straight_ticks;
  }
  goals_.assign(box_of(goal));
  const Itinerary* itinerary = co_await itineraries_.find(context, start, goals_);
  co_return from_fine(itinerary->cost);
}

}  // namespace overland::detail
