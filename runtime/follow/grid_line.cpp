// A straight line at any angle, as a walk of steps over the grid.
#include "runtime/follow/grid_line.hpp"

namespace overland::detail {

Vec2 GridLine::drift_at(Cell cell) const {
  const auto x = static_cast<double>(across_ * heading_.dx);
  const auto y = static_cast<double>(down_ * heading_.dy);
  if (steps() == 0) return {};
  const double share = (x * (cell.y - from_.y) - y * (cell.x - from_.x)) / (x * x + y * y);
  return {y * share, -x * share};
}

LineWalk walk_line(const Grounds& grounds, const GridLine& line, Cell from, std::int64_t steps, int dearest) {
  GridLine::Stepper stepper(line, from);
  const Ground* ground = &grounds.at(from);
  std::uint8_t behind = ground->cost(spot_of(from));
  const bool has_edges = grounds.view.features().edges();
  WalkCost cost;
  std::int64_t taken = 0;
  for (; taken < steps && behind != blocked; ++taken) {
    const Step step = stepper.next();
    const Spot spot = spot_of(from);
    const Spot next{spot.x + step.dx, spot.y + step.dy};
    Cell to = moved(from, step);
    std::uint8_t ahead = behind;
    std::uint8_t beside = 0;
    if ((next.x | next.y) >> chunk_shift == 0 && ground->plainly_open_between(spot, next)) [[likely]] {
      if (!ground->costs.empty()) {
        ahead = ground->cost(next);
        beside = std::max(ground->cost({next.x, spot.y}), ground->cost({spot.x, next.y}));
      }
    } else if (!has_edges) {
      const auto [least, most] =
          step.diagonal()
              ? std::minmax({grounds.cost({to.x, from.y, to.layer}), grounds.cost({from.x, to.y, to.layer})})
              : std::pair(behind, behind);
      ground = &grounds.at(to);
      ahead = ground->cost(spot_of(to));
      beside = most;
      if (least == blocked || ahead == blocked) break;
    } else {
      LineTrace trace{.last = from, .hit = from};
      if (!extend_trace(grounds, trace, step)) break;
      to = trace.last;
      if (step.diagonal() && to.layer == from.layer)
        beside = std::max(grounds.cost({to.x, from.y, to.layer}), grounds.cost({from.x, to.y, to.layer}));
      ground = &grounds.at(to);
      ahead = ground->cost(spot_of(to));
    }
    if (beside > std::max(behind, ahead) || ahead > dearest) break;
    const std::uint64_t sum = behind + ahead;
    const auto slants = static_cast<std::uint64_t>(step.dx & step.dy & 1);
    cost.add({sum * (1 - slants), sum * slants});
    behind = ahead;
    from = to;
  }
  return {from, taken, cost.value()};
}

}  // namespace overland::detail
