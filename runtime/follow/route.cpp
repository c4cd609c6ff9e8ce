// What is left of a path as a walker goes along it.
#include "runtime/follow/route.hpp"

#include <algorithm>

#include "hpa/search/walk.hpp"
#include "runtime/follow/aim.hpp"
#include "runtime/version/access.hpp"

namespace overland::detail {
namespace {

// A walker further than this from its route is better served by a new one.
constexpr std::int64_t stray_limit = 12;
// How near it must be to a later part of its route to be taken as having got there.
constexpr std::int64_t rejoin_limit = 2;

std::int64_t squared_distance(Point from, Point to) {
  const std::int64_t across = std::int64_t{to.x} - from.x;
  const std::int64_t down = std::int64_t{to.y} - from.y;
  return across * across + down * down;
}

Point stepped(Point from, Step step, std::int64_t times) {
  return {static_cast<std::int32_t>(from.x + step.dx * times), static_cast<std::int32_t>(from.y + step.dy * times)};
}

// The cell of a row, column or diagonal that is nearest to `at`.
Point nearest_on(Point from, Point to, Point at) {
  const Step step = step_towards(from, to);
  const std::int64_t along = (std::int64_t{at.x} - from.x) * step.dx + (std::int64_t{at.y} - from.y) * step.dy;
  return stepped(from, step, std::clamp<std::int64_t>(step.diagonal() ? along / 2 : along, 0, steps_between(from, to)));
}

// A straight step along a line of sight, which every move rule allows.
Point first_step(Point from, Point to) {
  const Step step = step_towards(from, to);
  return moved(from, std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? Step{step.dx, 0} : Step{0, step.dy});
}

}  // namespace

double Route::cost() const {
  double total = 0;
  for (const Segment& segment : std::span(segments_).subspan(first_)) total += segment.cost;
  return total;
}

bool Route::ends_within(std::int64_t steps) const {
  for (std::size_t at = first_; at < segments_.size() && steps > 0; ++at)
    steps -= segments_[at].link != LinkId::none ? 1 : steps_between(point_of(points_[at]), point_of(points_[at + 1]));
  return steps > 0;
}

void Route::clear() {
  points_.clear();
  segments_.clear();
  first_ = 0;
  aim_ = 0;
  by_cells_ = false;
  Access::data(rest_).status = PathStatus::pending;
}

double Route::measure(CellReader& cells, std::size_t segment) const {
  const Cell from = points_[segment];
  const Cell to = points_[segment + 1];
  const LinkId link = segments_[segment].link;
  const std::optional<double> cost = link != LinkId::none
                                         ? cells.link_cost(profile_, link, from, to)
                                         : cells.walk_cost(sheet_at(segment), point_of(from), point_of(to));
  return cost.value_or(impassable);
}

void Route::note_surroundings() {
  Cell least = points_[first_];
  Cell most = least;
  for (const Cell point : points()) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y), least.layer};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
  const bool linked = std::ranges::any_of(std::span(segments_).subspan(first_),
                                          [](const Segment& segment) { return segment.link != LinkId::none; });
  surroundings_ =
      linked ? Rect{} : Rect{least.x - 1, least.y - 1, most.x - least.x + 3, most.y - least.y + 3, least.layer};
}

Damage Route::append(CellReader& cells, const Path& path) {
  const auto passed = static_cast<std::ptrdiff_t>(std::exchange(first_, 0));
  points_.erase(points_.begin(), points_.begin() + passed);
  segments_.erase(segments_.begin(), segments_.begin() + passed);
  if (!empty()) points_.pop_back();
  const std::size_t joint = points_.size();
  points_.insert(points_.end(), path.points().begin(), path.points().end());
  segments_.resize(points_.size() - 1);
  for (const LinkUse& use : path.links()) segments_[joint + use.point] = {0, use.link, use.tag};
  profile_ = path.profile();
  version_ = cells.version().number();
  for (std::size_t at = joint; at < segments_.size(); ++at) segments_[at].cost = measure(cells, at);
  note_surroundings();

  PathData& rest = Access::data(rest_);
  if (path.status() == PathStatus::first_stretch) {
    rest = Access::data(path);
    rest.points = {points_.back()};
    rest.links.clear();
    rest.cost = 0;
  }
  rest.status = path.status();
  return cost() == impassable ? Damage::blocked : Damage::none;
}

bool Route::walk_on_to(CellReader& cells, Cell goal) {
  if (empty() || goal.layer != points_.back().layer || !within_limits(goal)) return false;
  const Sheet sheet = sheet_at(points_.size() - 1);
  const Point from = point_of(points_.back());
  const Point to = point_of(goal);
  for (const Point turn : {turn_between(from, to, cells.moves()), turn_between(to, from, cells.moves())}) {
    const std::optional<double> before = cells.walk_cost(sheet, from, turn);
    const std::optional<double> after = before ? cells.walk_cost(sheet, turn, to) : std::nullopt;
    if (!after) continue;
    for (const auto& [point, cost] : {std::pair{turn, *before}, std::pair{to, *after}}) {
      if (point == point_of(points_.back())) continue;
      points_.push_back(cell_of(point, goal.layer));
      segments_.push_back({cost});
    }
    note_surroundings();
    return true;
  }
  return false;
}

Damage Route::check(CellReader& cells) {
  const std::uint64_t now = cells.version().number();
  if (now == version_) return Damage::none;
  Changes& changes = cells.changes_since(version_);
  if (empty() || (!surroundings_.empty() && changes.known_to_miss(surroundings_))) {
    version_ = now;
    return Damage::none;
  }
  Damage damage = Damage::none;
  for (std::size_t at = first_; at < segments_.size(); ++at) {
    Segment& segment = segments_[at];
    const bool suspect = segment.link != LinkId::none ||
                         changes.near_line(sheet_at(at), point_of(points_[at]), point_of(points_[at + 1]));
    if (!suspect) continue;
    const double before = std::exchange(segment.cost, measure(cells, at));
    // A rise is at least a half, so rounding cannot pass for one.
    if (segment.cost > before + 0.25)
      damage = std::max(damage, segment.cost == impassable ? Damage::blocked : Damage::dearer);
  }
  note_surroundings();
  version_ = now;
  return damage;
}

Route::Ahead Route::look_ahead(CellReader& cells) const {
  const Sheet sheet = sheet_at(first_);
  Ahead ahead;
  Point at = point_of(points_[first_]);
  for (std::size_t segment = first_;;) {
    ahead.cells[ahead.size] = at;
    ahead.segments[ahead.size] = segment;
    if (++ahead.size == Ahead::capacity || segment == segments_.size() || segments_[segment].link != LinkId::none)
      break;
    const Point turn = point_of(points_[segment + 1]);
    const Step step = step_towards(at, turn);
    if (segments_[segment].cost == impassable && cells.cost_after(sheet, at, step) == blocked) break;
    at = moved(at, step);
    if (at == turn) ++segment;
  }
  return ahead;
}

void Route::advance(CellReader& cells, std::size_t segment, Point to) {
  const Point from = point_of(points_[segment]);
  if (from != to) {
    segments_[segment].cost -= cells.walk_cost(sheet_at(segment), from, to).value_or(0);
    points_[segment] = cell_of(to, points_[segment].layer);
  }
  first_ = segment;
}

std::optional<std::size_t> Route::nearest_in_sight(CellReader& cells, const Ahead& ahead, Cell at) const {
  if (at.layer != points_[first_].layer) return std::nullopt;
  constexpr std::int64_t out_of_sight = stray_limit * stray_limit + 1;
  std::array<std::int64_t, Ahead::capacity> distances{};
  for (std::size_t i = 0; i < ahead.size; ++i) distances[i] = squared_distance(point_of(at), ahead.cells[i]);
  while (true) {
    std::size_t nearest = 0;
    for (std::size_t i = 1; i < ahead.size; ++i) nearest = distances[i] <= distances[nearest] ? i : nearest;
    if (distances[nearest] >= out_of_sight) return std::nullopt;
    if (distances[nearest] == 0 || cells.sees(sheet_at(first_), point_of(at), ahead.cells[nearest])) return nearest;
    distances[nearest] = out_of_sight;
  }
}

// Looks for the walker along all that is left, as after a link or a long stride.
bool Route::rejoin(CellReader& cells, Cell at) {
  for (std::size_t segment = first_; segment < points_.size(); ++segment) {
    if (points_[segment].layer != at.layer) continue;
    const bool walked = segment < segments_.size() && segments_[segment].link == LinkId::none;
    const Point from = point_of(points_[segment]);
    const Point turn = walked ? point_of(points_[segment + 1]) : from;
    const Point nearest = nearest_on(from, turn, point_of(at));
    if (steps_between(nearest, point_of(at)) > rejoin_limit || !cells.sees(sheet_at(segment), point_of(at), nearest))
      continue;
    advance(cells, walked && nearest == turn ? segment + 1 : segment, nearest);
    aim_ = 0;
    return true;
  }
  return false;
}

// `way` begins with the route's first point. A walker off the middle of its cell may stray to where its aim is out of
// sight. A nearer aim could then lead it to and fro for ever, so it goes cell by cell until it sees a further one.
std::optional<Guidance> Route::head_for(CellReader& cells, std::span<const Point> way, Cell at) {
  const Sheet sheet = sheet_at(first_);
  const Point here = point_of(at);
  if (steps_between(here, way[0]) > stray_limit) return std::nullopt;
  const std::size_t in_sight = steps_in_sight(cells, sheet, here, way.subspan(1));
  aim_ = std::min(aim_, way.size() - 1);
  const bool sees_none = in_sight == 0 && (here == way[0] || !cells.sees(sheet, here, way[0]));
  by_cells_ = in_sight <= aim_ && (by_cells_ || in_sight < aim_ || sees_none);
  aim_ = std::max(aim_, in_sight);
  const std::optional<Point> next = here == way[0] ? way[1]
                                    : by_cells_    ? step_around(cells, sheet, here, way[aim_])
                                                   : first_step(here, way[aim_]);
  if (!next) return std::nullopt;
  return Guidance{FollowState::moving, cell_of(*next, at.layer), cell_of(by_cells_ ? *next : way[aim_], at.layer)};
}

// For a walker on the first point, from which no step leads on.
Guidance Route::at_a_stop(Cell at) const {
  if (first_ == segments_.size()) return staying(complete() ? FollowState::arrived : FollowState::planning, at);
  const Segment& segment = segments_[first_];
  if (segment.cost == impassable) return staying(FollowState::planning, at);
  return {FollowState::moving, points_[first_ + 1], at, segment.link, segment.tag};
}

std::optional<Guidance> Route::guide(CellReader& cells, Cell at) {
  if (empty()) return std::nullopt;
  for (bool rejoined = false;;) {
    const Ahead ahead = look_ahead(cells);
    const std::size_t last = ahead.segments[ahead.size - 1];
    if (last < segments_.size() && segments_[last].link != LinkId::none && points_[last + 1] == at) {
      first_ = last + 1;
      aim_ = 0;
      continue;
    }
    const std::optional<std::size_t> nearest = nearest_in_sight(cells, ahead, at);
    if (!nearest && !std::exchange(rejoined, true) && rejoin(cells, at)) continue;
    if (at.layer != points_[first_].layer) return std::nullopt;
    const std::size_t passed = nearest.value_or(0);
    advance(cells, ahead.segments[passed], ahead.cells[passed]);
    aim_ -= std::min(aim_, passed);
    if (ahead.size == Ahead::capacity && passed + aim_steps >= Ahead::capacity) continue;
    const std::span<const Point> way = std::span(ahead.cells).subspan(passed, ahead.size - passed);
    return way.size() == 1 && way[0] == point_of(at) ? at_a_stop(at) : head_for(cells, way, at);
  }
}

}  // namespace overland::detail
