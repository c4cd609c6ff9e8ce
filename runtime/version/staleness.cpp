// Whether edits have overtaken an answer.
#include "runtime/version/staleness.hpp"

#include <algorithm>
#include <cmath>

#include "chunks/terrain/line.hpp"
#include "runtime/version/access.hpp"
#include "runtime/version/cell_reader.hpp"

namespace overland::detail {
namespace {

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

bool still_holds(const VersionPtr& version, const Path& path) {
  if (path.status() != PathStatus::found && path.status() != PathStatus::first_stretch) return false;
  if (!Access::make<Snapshot>(version).still_valid(path)) return false;

  CellReader cells(*version);
  Changes& changes = cells.changes_since(path.version());
  bool touched = false;
  for_each_segment(path,
                   [&](Sheet sheet, Point from, Point to) { touched = touched || changes.near_line(sheet, from, to); });
  if (!touched) return true;

  double cost = 0;
  for_each_segment(path, [&](Sheet sheet, Point from, Point to) { cost += segment_cost(cells, sheet, from, to); });
  for (const LinkUse& use : path.links()) {
    cost += cells.link_cost(path.profile(), use.link, path.points()[use.point], path.points()[use.point + 1])
                .value_or(impassable);
  }
  return std::abs(cost - path.cost()) <= 1e-10 * path.cost();
}

}  // namespace overland::detail
