// The one walk that needs no search.
#include "hpa/refine/direct_walk.hpp"

#include <algorithm>

namespace overland::detail {
namespace {

// Goes along a row, column or diagonal as far as the far side of one chunk. Returns whether every step was legal, and
// onto a cell of this cost.
bool cross_chunk(const Grounds& grounds, Cell& at, Cell to, std::uint8_t cost) {
  const Step step = step_towards(at, to);
  if (after_step(grounds, at, step) != moved(at, step)) return false;
  at = moved(at, step);
  const Ground& ground = grounds.at(at);
  const auto room = [](int way, int from) { return way > 0 ? chunk_last - from : (way < 0 ? from : chunk_last); };
  const std::int32_t more =
      std::min({room(step.dx, spot_of(at).x), room(step.dy, spot_of(at).y), steps_between(at, to)});
  if (ground.plain()) {
    at = {at.x + step.dx * more, at.y + step.dy * more, at.layer};
    return ground.range.least == cost;
  }
  const auto within = [&ground](Point) -> const Ground& { return ground; };
  for (std::int32_t left = more; left > 0; --left, at = moved(at, step))
    if (ground.cost(spot_of(at)) != cost || !can_step(within, grounds.moves, point_of(at), step)) return false;
  return ground.cost(spot_of(at)) == cost;
}

}  // namespace

Task<bool> walk_directly(SearchContext& context, Cell start, Cell goal, std::uint8_t cost, Walk& walk) {
  if (start.layer != goal.layer || context.grounds().cost(start) != cost) co_return false;
  walk.restart_at(start);
  walk.go_to(cell_of(turn_between(point_of(start), point_of(goal), context.moves), start.layer), cost);
  walk.go_to(goal, cost);
  Cell at = start;
  for (std::size_t point = 1; point < walk.points.size();) {
    if (!cross_chunk(context.grounds(), at, walk.points[point], cost)) co_return false;
    if (at == walk.points[point]) ++point;
    co_await context.spend(1);
  }
  co_return true;
}

}  // namespace overland::detail
