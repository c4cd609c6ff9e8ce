// What the commits since some version have done to a way across the world.
#include "runtime/agents/changes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "hpa/queries/line.hpp"
#include "runtime/access.hpp"

namespace overland::detail::agents {
namespace {

constexpr double impassable = std::numeric_limits<double>::infinity();

double segment_cost(CellReader& cells, Sheet sheet, Point from, Point to) {
  const std::int64_t across = std::abs(std::int64_t{to.x} - from.x);
  const std::int64_t down = std::abs(std::int64_t{to.y} - from.y);
  if (across == 0 || down == 0 || across == down) return cells.walk_cost(sheet, from, to).value_or(impassable);
  PageView view(cells.version());
  const LineTrace line = trace_line(view, sheet, from, to);
  return line.clear ? line.cost : impassable;
}

// Calls `walk(sheet, from, to)` for each part of a path that is no link.
template <class Visit>
void for_each_segment(const Path& path, const Visit& walk) {
  const std::span<const Cell> points = path.points();
  auto link = path.links().begin();
  for (std::size_t at = 0; at + 1 < points.size(); ++at) {
    if (link != path.links().end() && link->point == at) {
      ++link;
    } else {
      walk(sheet_of(path.profile(), points[at].layer), point_of(points[at]), point_of(points[at + 1]));
    }
  }
}

}  // namespace

bool Changes::in(Sheet sheet, const Rect& rect) {
  const ClusterRange pages = clusters_over(rect, Level::page);
  for (std::int32_t y = 0; y < pages.height; ++y) {
    for (std::int32_t x = 0; x < pages.width; ++x) {
      const PageKey key = chunks_key(sheet, {pages.first.x + x, pages.first.y + y, Level::page});
      if (key == last_unchanged_) continue;
      if (now_->changed_since(key, since_)) return true;
      last_unchanged_ = key;
    }
  }
  return false;
}

// A long line goes by halves, so that the pages asked about grow with its length and not with its square.
bool Changes::near_line(Sheet sheet, Point from, Point to) {
  const std::int32_t across = std::abs(to.x - from.x);
  const std::int32_t down = std::abs(to.y - from.y);
  if (std::min(across, down) <= page_side)
    return in(sheet, {std::min(from.x, to.x) - 1, std::min(from.y, to.y) - 1, across + 3, down + 3});
  const Point middle{from.x + (to.x - from.x) / 2, from.y + (to.y - from.y) / 2};
  return near_line(sheet, from, middle) || near_line(sheet, middle, to);
}

std::optional<double> link_cost(CellReader& cells, ProfileId profile, LinkId link, Cell from, Cell to) {
  const Link* found = find_link(*cells.version().links(), link);
  if (found == nullptr || !found->enabled) return std::nullopt;
  for (const Cell end : {from, to})
    if (!cells.open(sheet_of(profile, end.layer), point_of(end))) return std::nullopt;
  return found->cost;
}

bool still_holds(const VersionPtr& version, const Path& path) {
  if (path.status() != PathStatus::found && path.status() != PathStatus::first_stretch) return false;
  if (!Access::make<Snapshot>(version).still_valid(path)) return false;

  Changes changes(*version, path.version());
  bool touched = false;
  for_each_segment(path,
                   [&](Sheet sheet, Point from, Point to) { touched = touched || changes.near_line(sheet, from, to); });
  if (!touched) return true;

  CellReader cells(*version);
  double cost = 0;
  for_each_segment(path, [&](Sheet sheet, Point from, Point to) { cost += segment_cost(cells, sheet, from, to); });
  for (const LinkUse& use : path.links()) {
    cost += link_cost(cells, path.profile(), use.link, path.points()[use.point], path.points()[use.point + 1])
                .value_or(impassable);
  }
  return std::abs(cost - path.cost()) <= 1e-10 * path.cost();
}

}  // namespace overland::detail::agents
