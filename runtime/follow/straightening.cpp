// How a route pulls its beginning into a straight line.
#include <algorithm>

#include "runtime/follow/route.hpp"

namespace overland::detail {
namespace {

constexpr std::int64_t longest_line = 2048;
constexpr std::int64_t first_try = 4;
// A walker that is this far from its route takes a line of its own, so that a crowd does not close up into single file.
constexpr std::int32_t pushed_aside = 2;
constexpr std::int32_t least_wait = 2;

bool crosses(Cell from, Cell to, const HeldPlace& place) {
  const Vec2 line{static_cast<double>(to.x) - from.x, static_cast<double>(to.y) - from.y};
  const Vec2 centre{place.centre.x - from.x - 0.5, place.centre.y - from.y - 0.5};
  const double share =
      std::clamp((line.x * centre.x + line.y * centre.y) / (line.x * line.x + line.y * line.y), 0.0, 1.0);
  const Vec2 miss{centre.x - share * line.x, centre.y - share * line.y};
  return (place.layer == from.layer || place.layer == to.layer) &&
         miss.x * miss.x + miss.y * miss.y < place.radius * place.radius;
}

}  // namespace

// It stops short at a link, a blocked segment or the end.
Route::Place Route::beyond_corner(std::int64_t steps) const {
  Place place{points_[first_ + 1], first_};
  for (std::size_t segment = first_ + 1; place.steps < steps && segment < segments_.size(); ++segment) {
    if (segments_[segment].link != LinkId::none || segments_[segment].cost == impassable) break;
    const Cell from = points_[segment];
    const Cell to = points_[segment + 1];
    const auto taken = static_cast<std::int32_t>(std::min<std::int64_t>(steps - place.steps, steps_between(from, to)));
    const Step step = step_towards(from, to);
    const Cell part_way{from.x + step.dx * taken, from.y + step.dy * taken, from.layer};
    place = {taken == steps_between(from, to) ? to : part_way, segment, place.steps + taken};
  }
  return place;
}

// Gallops along the route until a line fails, and then bisects. The next try is due halfway to what was in the way.
bool Route::straighten(CellReader& cells, Cell at, double allowance, std::span<const HeldPlace> held) {
  if (first_ == segments_.size() || segments_[first_].link != LinkId::none || segments_[first_].cost == impassable)
    return false;
  std::optional<Place> best;
  double line_cost = 0;
  double passed_cost = 0;  // of the segment that `best` lies on
  std::int64_t clear_steps = 2 * longest_line;
  const auto reaches = [&](const Place& place) {
    const GridLine shortcut(point_of(at), point_of(place.cell), cells.moves());
    if (shortcut.steps() == 0) return false;
    if (std::ranges::any_of(held, [&](const HeldPlace& other) { return crosses(at, place.cell, other); })) {
      clear_steps = 0;
      return false;
    }
    const LineWalk walk = walk_line(cells.grounds(profile_), shortcut, at, std::min(shortcut.steps(), longest_line));
    const bool whole = place.cell == points_[place.segment + 1];
    const double passed = walk.last != place.cell ? 0
                          : whole                 ? segments_[place.segment].cost
                                                  : cost_to(cells, place.segment, place.cell);
    double cost = allowance + passed;
    for (std::size_t segment = first_; segment < place.segment; ++segment) cost += segments_[segment].cost;
    if (walk.last != place.cell || walk.cost > cost + 1e-6) {
      clear_steps = walk.last != place.cell ? walk.steps : walk.steps / 2;
      return false;
    }
    best = place;
    line_cost = walk.cost;
    passed_cost = passed;
    return true;
  };

  std::int64_t good = 0;
  std::int64_t bad = 0;
  for (std::int64_t steps = first_try; bad == 0; steps *= 4) {
    const Place place = beyond_corner(steps);
    if (place.steps == good) break;
    (reaches(place) ? good : bad) = place.steps;
  }
  while (good > 0 && bad - good > std::max(first_try, good / 4)) {
    const Place place = beyond_corner((good + bad) / 2);
    (reaches(place) ? good : bad) = place.steps;
  }
  if (!best && allowance > 0) reaches(beyond_corner(0));
  // One that joins may see only the start.
  if (!best && allowance == impassable && first_ == 0 && !line_from_) {
    const GridLine to_start(point_of(at), point_of(points_[0]), cells.moves());
    if (const LineWalk walk = walk_line(cells.grounds(profile_), to_start, at, to_start.steps());
        walk.last == points_[0] && walk.steps > 0) {
      points_.insert(points_.begin(), at);
      segments_.insert(segments_.begin(), {walk.cost});
      best = Place{points_[1]};
      line_cost = walk.cost;
    }
  }

  if (best) {
    first_ = best->segment;
    if (best->cell != points_[first_ + 1]) {
      points_[first_] = best->cell;
      segments_[first_--].cost -= passed_cost;
    }
    points_[first_] = at;
    segments_[first_] = {line_cost};
    line_from_ = point_of(at);
    aim_ = 0;
    by_cells_ = false;
    note_surroundings();
  }
  pulled_at_ = point_of(at);
  pull_after_ = std::max(least_wait, static_cast<std::int32_t>(clear_steps / 2));
  return best.has_value();
}

bool Route::consider_straightening(CellReader& cells, Cell at, std::span<const HeldPlace> held) {
  const Cell nearest = points_[first_];
  const bool is_aside = steps_between(at, nearest) >= pushed_aside;
  if (steps_between(point_of(at), pulled_at_) < (is_aside ? std::min(pull_after_, 2 * least_wait) : pull_after_))
    return false;
  const Grounds grounds = cells.grounds(profile_);
  return straighten(cells, at, 1.1 * line_length(at, nearest) * std::max(grounds.cost(at), grounds.cost(nearest)),
                    held);
}

}  // namespace overland::detail
