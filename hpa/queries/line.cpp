// Straight lines at any angle between cell centres: the cells that they touch, and what they cost.
#include "hpa/queries/line.hpp"

namespace overland::detail {

LineTrace trace_line(PageView& view, Sheet sheet, Point from, Point to) {
  LineTrace trace{.last = from, .hit = from};
  ChunkCoord chunk = chunk_of(from);
  const Ground* ground = &view.chunk(sheet, chunk).ground;
  double weighted_parts = 0;
  trace.clear = walk_line(from, to, [&](Point point, std::int64_t parts) {
    if (chunk_of(point) != chunk) {
      if (parent_of(as_cluster(chunk)) != cluster_of(point, Level::page)) view.relieve();
      chunk = chunk_of(point);
      ground = &view.chunk(sheet, chunk).ground;
    }
    const std::uint8_t cost = ground->cost(spot_of(point));
    if (cost == blocked) {
      trace.hit = point;
      return false;
    }
    if (parts > 0) trace.last = point;
    weighted_parts += static_cast<double>(parts * cost);
    return true;
  });
  if (!trace.clear) return trace;
  const std::int64_t whole = line_parts(std::abs(std::int64_t{to.x} - from.x), std::abs(std::int64_t{to.y} - from.y));
  trace.cost = weighted_parts / static_cast<double>(whole) * line_length(from, to);
  return trace;
}

}  // namespace overland::detail
