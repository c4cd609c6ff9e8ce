// Refines a long path a stretch at a time, along its waypoints.
#include "hpa/query/path_extender.hpp"

namespace overland::detail {
namespace {

// In steps: how far ahead a stretch aims, the farthest that it plans in full, and the least that it adds.
constexpr std::int64_t aim_ahead = 384;
constexpr std::int64_t longest_plan = 1024;
constexpr std::int64_t shortest_stretch = 32;
constexpr std::uint8_t split_limit = 8;
constexpr std::int64_t work_for_a_waypoint = 16;

}  // namespace

Task<> PathExtender::begin(SearchContext& context, Planner& planner, const Goals& goals, PathWriter& writer) {
  finer_.clear();
  co_await planner.plan(context, writer.end(), goals, walk_, &finer_);
  for (const Cell cell : finer_) writer.path().waypoints.push_back({cell, 1});
  writer.follow(walk_);
}

Task<bool> PathExtender::leads_on(SearchContext& context, const PathData& path) {
  const Cell here = path.points.back();
  const Cell goal = path.waypoints.front().cell;
  if (!context.passable(here) || !context.passable(goal)) co_return false;
  co_await context.spend(work_for_a_waypoint);
  const bool joined = co_await reach_.joins(context, here, goal);
  co_return joined;
}

Task<> PathExtender::advance(SearchContext& context, Planner& planner, PathWriter& writer) {
  for (std::int64_t steps = 0; steps < shortest_stretch && !writer.path().waypoints.empty(); steps += walk_.steps())
    co_await approach(context, planner, writer);
}

// Edits may have cut a waypoint off, or left it in a place from which no way leads on.
Task<PathExtender::Aim> PathExtender::aim_from(SearchContext& context, Cell here,
                                               const std::vector<Waypoint>& waypoints) {
  Aim aim{waypoints.size() - 1};
  for (Cell behind = here;; behind = waypoints[aim.waypoint--].cell) {
    const Cell cell = waypoints[aim.waypoint].cell;
    aim.steps += steps_between(behind, cell);
    if (aim.waypoint == 0) co_return aim;
    if (aim.steps < aim_ahead || aim.waypoint + 1 == waypoints.size() || !context.passable(cell)) continue;
    bool usable = co_await reach_.joins(context, here, cell);
    if (usable && context.view.features().links) usable = co_await reach_.joins(context, cell, waypoints.front().cell);
    if (usable) co_return aim;
  }
}

Task<> PathExtender::approach(SearchContext& context, Planner& planner, PathWriter& writer) {
  std::vector<Waypoint>& waypoints = writer.path().waypoints;
  const Aim aim = co_await aim_from(context, writer.end(), waypoints);
  waypoints.resize(aim.waypoint + 1);
  target_.assign(waypoints.back().cell);
  finer_.clear();
  const bool splits = aim.steps > longest_plan && waypoints.back().splits < split_limit;
  co_await planner.plan(context, writer.end(), target_, walk_, splits ? &finer_ : nullptr);
  if (splits) {
    const std::uint8_t count = ++waypoints.back().splits;
    for (std::size_t index = 1; index < finer_.size(); ++index) waypoints.push_back({finer_[index], count});
  }
  if (finer_.empty() && aim.waypoint > 0) walk_.shorten(context.grounds(), walk_.steps() / 3);
  if (finer_.empty() && aim.waypoint == 0) waypoints.clear();
  writer.follow(walk_);
}

}  // namespace overland::detail
