// Refines a long path a stretch at a time, along its waypoints.
#include "hpa/query/path_extender.hpp"

#include "hpa/search/shorten.hpp"

namespace overland::detail {
namespace {

// In steps: how far ahead a stretch aims, and the farthest that it plans in full.
constexpr std::int64_t aim_ahead = 384;
constexpr std::int64_t longest_plan = 1024;
// A shorter stretch goes on beyond the link that it ends with.
constexpr std::int64_t shortest_stretch = 32;
constexpr std::uint8_t split_limit = 8;
constexpr std::int64_t work_for_a_waypoint = 16;

bool is_stop(const std::vector<Waypoint>& waypoints, std::size_t index) {
  return index == 0 || waypoints[index].link != LinkId::none;
}

struct Aim {
  std::size_t waypoint = 0;
  std::int64_t steps = 0;
};

Aim aim_from(QueryContext& context, Cell here, const std::vector<Waypoint>& waypoints) {
  Aim aim{waypoints.size() - 1};
  for (Cell behind = here;; behind = waypoints[aim.waypoint--].cell) {
    const Cell cell = waypoints[aim.waypoint].cell;
    aim.steps += steps_between(point_of(behind), point_of(cell));
    if (is_stop(waypoints, aim.waypoint)) return aim;
    const bool well_ahead = aim.steps >= aim_ahead && aim.waypoint + 1 < waypoints.size();
    if (well_ahead && context.passable(cell) && context.walkable(here, cell)) return aim;
    context.view.relieve();
  }
}

}  // namespace

Task<bool> PathExtender::still_lead_on(QueryContext& context, const PathData& path) {
  Cell here = path.points.back();
  for (std::size_t index = path.waypoints.size(); index-- > 0;) {
    if (!is_stop(path.waypoints, index)) continue;
    const Waypoint stop = path.waypoints[index];
    if (!context.passable(here) || !context.passable(stop.cell) || !context.walkable(here, stop.cell)) co_return false;
    context.view.relieve();
    co_await context.spend(work_for_a_waypoint);
    if (stop.link == LinkId::none) continue;
    const LinkArc* arc = context.links != nullptr ? context.links->find(stop.cell, stop.link) : nullptr;
    if (arc == nullptr || !context.allows(*arc)) co_return false;
    here = arc->to;
  }
  co_return true;
}

Task<> PathExtender::advance(QueryContext& context, Planner& planner, PathWriter& writer) {
  for (std::int64_t steps = 0; steps < shortest_stretch && !writer.path().waypoints.empty(); steps += walk_.steps())
    co_await approach(context, planner, writer);
}

Task<> PathExtender::approach(QueryContext& context, Planner& planner, PathWriter& writer) {
  std::vector<Waypoint>& waypoints = writer.path().waypoints;
  const Cell here = writer.end();
  const Aim aim = aim_from(context, here, waypoints);
  const Waypoint target = waypoints[aim.waypoint];
  const Leg leg{context.sheet(here.layer), point_of(here), point_of(target.cell)};
  const bool must_pass = is_stop(waypoints, aim.waypoint);
  waypoints.resize(aim.waypoint + 1);

  finer_.clear();
  // A stop that is near as the crow flies may be a long walk away, until it has been planned for once.
  if (target.splits == 0 || (aim.steps > longest_plan && target.splits < split_limit)) {
    co_await planner.plan_first_stretch(context, leg, walk_, finer_);
    const std::uint8_t splits = ++waypoints.back().splits;
    for (std::size_t index = 1; index < finer_.size(); ++index)
      waypoints.push_back({{finer_[index].x, finer_[index].y, here.layer}, LinkId::none, splits});
  } else {
    co_await planner.plan(context, leg, walk_);
  }

  if (finer_.empty() && !must_pass) shorten(context.view, leg.sheet, walk_, walk_.steps() / 3);
  writer.follow(walk_);
  if (!finer_.empty() || !must_pass) co_return;
  waypoints.pop_back();
  if (target.link != LinkId::none) writer.take(*context.links->find(target.cell, target.link));
}

}  // namespace overland::detail
