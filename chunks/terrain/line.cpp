// Straight lines at any angle between cell centres: the cells that they touch, and what they cost.
#include "chunks/terrain/line.hpp"

#include <utility>

#include "chunks/grid/bit_grids.hpp"

namespace overland::detail {
namespace {

// Follows a line from chunk to chunk, and under a budget holds one page at a time.
class GroundCursor {
 public:
  GroundCursor(PageView& view, Sheet sheet, Point start)
      : view_(view), sheet_(sheet), chunk_(chunk_of(start)), ground_(&view.chunk(sheet, chunk_).ground) {}

  const Ground& at(Point point) {
    if (chunk_of(point) != chunk_) {
      if (parent_of(as_cluster(chunk_)) != cluster_of(point, Level::page)) view_.relieve();
      chunk_ = chunk_of(point);
      ground_ = &view_.chunk(sheet_, chunk_).ground;
    }
    return *ground_;
  }
  std::uint8_t cost(Point point) { return at(point).cost(spot_of(point)); }

 private:
  PageView& view_;
  Sheet sheet_;
  ChunkCoord chunk_;
  const Ground* ground_;
};

template <bool Transposed>
Point untransposed(Point point) {
  return Transposed ? Point{point.y, point.x} : point;
}

// For a line that is no steeper than a diagonal, once the axes are swapped if `Transposed`.
template <bool Transposed>
bool runs_are_open(PageView& view, Sheet sheet, Point from, Point to) {
  if (to.x < from.x) std::swap(from, to);
  GroundCursor cursor(view, sheet, untransposed<Transposed>(from));
  const auto run_is_open = [&cursor](std::int32_t y, std::int32_t first, std::int32_t last) {
    for (std::int32_t x = first & ~chunk_last; x <= last; x += chunk_side) {
      const Ground& ground = cursor.at(untransposed<Transposed>({x, y}));
      const std::uint32_t open = (Transposed ? ground.columns : ground.rows)[y & chunk_last];
      if (~open != 0 && (bits_between(first - x, last - x) & ~open) != 0) return false;
    }
    return true;
  };
  const std::int64_t across = std::int64_t{to.x} - from.x;
  const std::int64_t down = std::abs(std::int64_t{to.y} - from.y);
  if (down == 0) return run_is_open(from.y, from.x, to.x);

  // The line leaves each row in the cell `last`, `rest` parts of `2 * down` from its left edge.
  const int dy = sign(std::int64_t{to.y} - from.y);
  const std::int64_t whole_stride = across / down;
  const std::int64_t rest_stride = across % down * 2;
  std::int32_t first = from.x;
  std::int64_t last = from.x + (across + down) / (2 * down);
  std::int64_t rest = (across + down) % (2 * down);
  for (std::int32_t y = from.y; y != to.y; y += dy) {
    if (!run_is_open(y, first, static_cast<std::int32_t>(last))) return false;
    first = static_cast<std::int32_t>(rest == 0 ? last - 1 : last);
    rest += rest_stride;
    const bool carry = rest >= 2 * down;
    last += whole_stride + (carry ? 1 : 0);
    rest -= carry ? 2 * down : 0;
  }
  return run_is_open(to.y, first, to.x);
}

}  // namespace

LineTrace trace_line(PageView& view, Sheet sheet, Point from, Point to) {
  LineTrace trace{.last = from, .hit = from};
  GroundCursor cursor(view, sheet, from);
  double weighted_parts = 0;
  trace.clear = walk_line(from, to, [&](Point point, std::int64_t parts) {
    const std::uint8_t cost = cursor.cost(point);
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

bool line_is_clear(PageView& view, Sheet sheet, Point from, Point to) {
  if (std::abs(std::int64_t{to.x} - from.x) >= std::abs(std::int64_t{to.y} - from.y))
    return runs_are_open<false>(view, sheet, from, to);
  return runs_are_open<true>(view, sheet, {from.y, from.x}, {to.y, to.x});
}

WalkCost cost_of_steps(PageView& view, Sheet sheet, Point from, Point to) {
  const Step step = step_towards(from, to);
  GroundCursor cursor(view, sheet, from);
  WalkCost total;
  for (std::uint64_t behind = cursor.cost(from); from != to;) {
    from = {from.x + step.dx, from.y + step.dy};
    const std::uint64_t ahead = cursor.cost(from);
    total.add(step.diagonal(), behind + ahead);
    behind = ahead;
  }
  return total;
}

}  // namespace overland::detail
