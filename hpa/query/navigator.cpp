// Answers a whole query: settles its ends, searches in the way that suits it, and finishes the path.
#include "hpa/query/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace overland::detail {
namespace {

// On weighted ground A* beats the sweeps over this few steps, unless something is in the way.
constexpr std::int32_t hop_steps = 5;
constexpr CellSearchOptions hop_search{.expansion_limit = 48};

// A path from the hierarchy that is this little over `max_cost` may have a rival within it, so an exact search checks.
constexpr double doubtful_excess = 1.25;
constexpr std::uint64_t expansions_for_a_doubt = 1'000'000;
// Smoothing takes at most this factor off a cost.
constexpr double most_smoothing = 1.5;

bool has_path(PathStatus status) { return status == PathStatus::found || status == PathStatus::nearest; }

Fine cost_limit_of(const Query& query) { return limit_for(query.max_cost * (query.smooth ? most_smoothing : 1)); }

bool is_a_hop(SearchContext& context, Cell start, const Goals& goals) {
  return goals.only_cell() && steps_between(start, *goals.only_cell()) <= hop_steps &&
         !context.costs_from(start.layer).uniform();
}

void check_for_jumps(SearchContext& context, Cell start, const Goals& goals) {
  const char* obstacle = nullptr;
  if (!goals.only_cell()) obstacle = "several goals, a range or an area";

  if (context.in_bounds(start) && !context.costs_from(start.layer).uniform()) obstacle = "weighted terrain";
  if (obstacle == nullptr || goals.empty()) return;
  throw Failure(ErrorCode::invalid_argument,
                std::string("Jump Point Search cannot handle ") + obstacle + ": use the optimal algorithm or A*");
}

}  // namespace

Task<PathStatus> Navigator::answer(SearchContext& context, const Query& query, PathData& path) {
  goals_.assign(query, context.layers);
  if (query.algorithm == Algorithm::jps) check_for_jumps(context, query.start, goals_);
  forget_way(path);
  return append(context, query, path);
}

Task<PathStatus> Navigator::append(SearchContext& context, const Query& query, PathData& path) {
  const Ends ends = co_await ends_.settle(context, query, goals_);
  if (!has_path(ends.status)) co_return ends.status;
  path.ending = ends.status;
  if (path.points.empty()) path.points.push_back(ends.start);

  const std::size_t first = path.points.size() - 1;
  if (is_beyond(context, ends.start, query)) co_return PathStatus::too_costly;

  for (Algorithm algorithm = query.algorithm;; algorithm = Algorithm::optimal) {
    PathWriter writer(path);
    bool found = false;
    if (algorithm != Algorithm::hierarchy) {
      found = co_await search_exactly(context, query, algorithm, writer);
      if (!found) co_return PathStatus::too_costly;
    } else if (is_a_hop(context, ends.start, goals_)) {
      found = co_await search_cells(context, hop_search, writer);
    }
    if (!found && query.first_stretch && !std::isfinite(query.max_cost)) {
      co_await extender_.begin(context, planner_, goals_, writer);
    } else if (!found) {
      co_await planner_.plan(context, ends.start, goals_, walk_);
      writer.follow(walk_);
    }
    if (query.smooth) co_await smoother_.smooth(context, path, first);
    if (to_fine(path.cost) <= limit_for(query.max_cost)) break;
    if (algorithm != Algorithm::hierarchy || path.cost > query.max_cost * doubtful_excess)
      co_return PathStatus::too_costly;
    forget_way(path);
    path.points.push_back(ends.start);
  }
  co_return path.waypoints.empty() ? ends.status : PathStatus::first_stretch;
}

// Whether even open ground would cost too much.
bool Navigator::is_beyond(SearchContext& context, Cell start, const Query& query) {
  if (!std::isfinite(query.max_cost)) return false;
  cost_to_go_.aim_exactly(context, start, goals_);
  return saturated(cost_to_go_.at(start) * fine_unit) > cost_limit_of(query);
}

Task<bool> Navigator::search_exactly(SearchContext& context, const Query& query, Algorithm algorithm,
                                     PathWriter& writer) {
  const Cell start = writer.end();
  if (algorithm == Algorithm::jps || (algorithm == Algorithm::optimal && context.costs_from(start.layer).uniform())) {
    const bool jumped = co_await planner_.plan_by_jumps(context, start, goals_, algorithm == Algorithm::jps, walk_);
    if (jumped) {
      writer.follow(walk_);
      co_return true;
    }
  }
  CellSearchOptions options{.cost_limit = cost_limit_of(query)};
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

Task<bool> Navigator::search_cells(SearchContext& context, CellSearchOptions options, PathWriter& writer) {
  const bool found = co_await cells_.find(context, writer.end(), goals_, options);
  if (found) co_await cells_.write(context, writer);
  co_return found;
}

Task<PathStatus> Navigator::extend(SearchContext& context, PathData& path) {
  const bool holds = co_await extender_.leads_on(context, path);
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

bool Navigator::walking_is_best(SearchContext& context, Cell start, Cell goal) {
  if (!context.view.features().links) return true;
  // On the start's own layer, the heuristic takes no notice of stairs.
  goals_.assign(cell_of(point_of(goal), start.layer));
  return planner_.walking_is_best(context, start, goals_);
}

Task<std::optional<double>> Navigator::estimate(SearchContext& context, Cell start, Cell goal,
                                                std::vector<Cell>* exits) {
  const bool reachable = co_await ends_.reachable(context, start, goal);
  if (!reachable) co_return std::nullopt;
  if (start == goal) co_return 0.0;
  goals_.assign(goal);
  const Ticks ticks = co_await planner_.estimate(context, start, goals_, exits);
  co_return static_cast<double>(ticks) / straight_ticks;
}

}  // namespace overland::detail
