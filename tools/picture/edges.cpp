// Joins the edges of cells into runs, a page at a time.
#include "tools/picture/edges.hpp"

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {
namespace {

// Lengthens the last run if the edge continues it.
void add_edge(std::vector<EdgeRun>& runs, detail::Point cell, detail::Side side) {
  const bool upright = side == detail::east || side == detail::west;
  const Vec2 from{cell.x + (side == detail::east ? 1.0 : 0.0), cell.y + (side == detail::south ? 1.0 : 0.0)};
  const Vec2 to{from.x + (upright ? 0 : 1), from.y + (upright ? 1 : 0)};
  if (!runs.empty() && runs.back().to == from && (runs.back().from.x == from.x) == upright) {
    runs.back().to = to;
  } else {
    runs.push_back({from, to});
  }
}

void add_walls(std::vector<EdgeRun>& runs, const detail::TerrainPage& page, const Rect& part) {
  using namespace detail;
  for_each_cell(part, [&](Point cell) {
    if ((page.walls[index_in_page(cell)] & south_wall) != 0) add_edge(runs, cell, south);
  });
  for_each_cell({part.y, part.x, part.height, part.width}, [&](Point turned) {
    const Point cell{turned.y, turned.x};
    if ((page.walls[index_in_page(cell)] & east_wall) != 0) add_edge(runs, cell, east);
  });
}

}  // namespace

EdgeRuns edges_in(const Snapshot& snapshot, const Rect& area) {
  using namespace detail;
  EdgeRuns runs;
  if (area.empty() || !pages_of(snapshot).features().edges()) return runs;
  PageView pages(pages_of(snapshot));
  // The west and north edges of the area belong to the cells before it.
  const Rect owners{area.x - 1, area.y - 1, area.width + 1, area.height + 1, area.layer};
  for_each_square(overlap(owners, snapshot.info().bounds), Level::page, [&](ClusterCoord place, const Rect& part) {
    const TerrainPage& page = pages.terrain(area.layer, place);
    if (!page.walls.empty()) add_walls(runs.walls, page, part);
    for (const SeamHalf& half : page.seams) {
      const Point cell = point_in_page(place, half.cell);
      if (!part.contains(cell_of(cell, area.layer))) continue;
      const TerrainPage& beyond = pages.terrain(half.layer, cluster_of(beside(cell, half.side), Level::page));
      if (seam_at(beyond, index_in_page(beside(cell, half.side)), opposite(half.side)) == area.layer)
        add_edge(runs.seams, cell, half.side);
    }
    pages.release();
  });
  return runs;
}

}  // namespace overland::tools
