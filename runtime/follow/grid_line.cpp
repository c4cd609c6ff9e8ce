// A straight line at any angle, as a walk of steps over the grid.
#include "runtime/follow/grid_line.hpp"

#include <algorithm>

namespace overland::detail {
namespace {

constexpr std::int32_t longest_leap = 16;

// Takes many steps at once within a chunk of one cost, if nothing is near them. Returns how many.
std::int32_t leap_on(const Ground& ground, Step heading, GridLine::Stepper& stepper, Cell& from, std::int64_t most,
                     WalkCost& cost) {
  const Spot spot = spot_of(from);
  const auto room = [](int at, int way) { return way > 0 ? chunk_last - at : way < 0 ? at : chunk_side; };
  const auto steps = static_cast<std::int32_t>(
      std::min<std::int64_t>({longest_leap, room(spot.x, heading.dx), room(spot.y, heading.dy), most}));
  if (steps < 3) return 0;
  GridLine::Stepper leaper = stepper;
  const Step leap = leaper.leap(steps);
  if (!ground.is_plain_box(spot, {spot.x + leap.dx, spot.y + leap.dy})) return 0;
  const auto slants = static_cast<std::uint64_t>(std::min(std::abs(leap.dx), std::abs(leap.dy)));
  const std::uint64_t cost_sum = std::uint64_t{2} * ground.range.least;
  cost.add({cost_sum * (steps - slants), cost_sum * slants});
  stepper = leaper;
  from = moved(from, leap);
  return steps;
}

}  // namespace

Vec2 GridLine::drift_at(Cell cell) const {
  const auto x = static_cast<double>(across_ * heading_.dx);
  const auto y = static_cast<double>(down_ * heading_.dy);
  if (steps() == 0) return {};
  const double share = (x * (cell.y - from_.y) - y * (cell.x - from_.x)) / (x * x + y * y);
  return {y * share, -x * share};
}

// The shorter axis moves on whenever that leaves the walk no further from the true line.
Step GridLine::Stepper::leap(std::int32_t steps) {
  const std::int64_t across = line_->across_;
  const std::int64_t down = line_->down_;
  const auto along_x =
      across >= down ? steps : static_cast<std::int32_t>((2 * (steps * across - lead_) + down) / (2 * down));
  const auto along_y =
      across < down ? steps : static_cast<std::int32_t>((2 * (steps * down + lead_) + across) / (2 * across));
  lead_ += down * along_x - across * along_y;
  return {line_->heading_.dx * along_x, line_->heading_.dy * along_y};
}

LineWalk walk_line(const Grounds& grounds, const GridLine& line, Cell from, std::int64_t steps, int dearest) {
  GridLine::Stepper stepper(line, from);
  const Ground* ground = &grounds.at(from);
  std::uint8_t behind = ground->cost(spot_of(from));
  const bool has_edges = grounds.view.features().edges();
  WalkCost cost;
  std::int64_t taken = 0;
  std::int64_t leap_at = grounds.moves != Moves::four && behind <= dearest ? 0 : steps;
  for (; taken < steps && behind != blocked; ++taken) {
    if (taken >= leap_at && ground->costs.empty()) {
      const std::int32_t leapt = leap_on(*ground, line.heading(), stepper, from, steps - taken - 1, cost);
      taken += leapt;
      leap_at = taken + (leapt == 0 ? longest_leap / 2 : 0);
    }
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
