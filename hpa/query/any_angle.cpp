// A way that is nearly straight if one is quickly found, and else a path of cells pulled taut.
#include "hpa/query/any_angle.hpp"

#include "chunks/terrain/march.hpp"

namespace overland::detail {
namespace {

// A way this many times as long as a straight line needs no search to prove it good.
constexpr double nearly_straight = 1.04;
constexpr std::int32_t steps_worth_legs = 400;
constexpr std::int32_t least_leg_steps = 32;
constexpr std::size_t most_legs = 8;

Footing middle_of(Cell cell) { return {centre_of(point_of(cell)), cell.layer}; }
Footing well_inside(Footing place) { return {inside(cell_under(place.point), place.point), place.layer}; }

bool sees(const Grounds& grounds, Footing from, Footing to, std::uint8_t dearest = 255) {
  return layer_after(grounds, from, to.point, dearest) == to.layer;
}

// The longest part of a route that keeps to one layer, away from both ends.
std::span<const Cell> open_country(std::span<const Cell> route, Cell start, Cell goal) {
  std::span<const Cell> best;
  std::int32_t longest = 0;
  for (std::size_t first = 0, last = 0; last < route.size(); ++last) {
    if (route[last].layer != route[first].layer) first = last;
    if (steps_between(route[last], start) < least_leg_steps) first = last + 1;
    if (first > last || steps_between(route[last], goal) < least_leg_steps) continue;
    if (const std::int32_t steps = steps_between(route[first], route[last]); steps > longest) {
      longest = steps;
      best = route.subspan(first, last - first + 1);
    }
  }
  return best;
}

// The cost of all the cells that a path walks on, if they have one.
std::optional<std::uint8_t> only_cost(SearchContext& context, const PathData& path) {
  const std::uint8_t cost = context.grounds().cost(path.points.front());
  if (context.costs_from(path.points.front().layer).uniform()) return cost;
  std::span<const LinkUse> links = path.links;
  for (std::size_t index = 1; index < path.points.size(); ++index) {
    const bool by_link = !links.empty() && links.front().point == index - 1;
    if (by_link) links = links.subspan(1);
    const Cell to = path.points[index];
    for (Cell at = path.points[index - 1]; at != to;) {
      at = by_link || steps_between(at, to) == 1 ? to : moved(at, step_towards(at, to));
      if (context.grounds().cost(at) != cost) return std::nullopt;
    }
  }
  return cost;
}

}  // namespace

PathStatus AnyAngleFinder::find(SearchContext& context, Navigator& navigator, Footing start, Footing goal, bool nearest,
                                AnyAnglePath& path) {
  if (find_nearly_straight(context, navigator, start, goal, path) ||
      find_in_legs(context, navigator, start, goal, path))
    return PathStatus::found;
  return find_by_cells(context, navigator, start, goal, nearest, path);
}

bool AnyAngleFinder::find_nearly_straight(SearchContext& context, Navigator& navigator, Footing start, Footing goal,
                                          AnyAnglePath& path) {
  const double straight = length_of({goal.point.x - start.point.x, goal.point.y - start.point.y});
  const bool likely_indoors = start.layer != goal.layer && straight > steps_worth_legs;
  if (likely_indoors || !context.passable(goal.cell()) ||
      !navigator.walking_is_best(context, start.cell(), goal.cell()) ||
      !tangents_.find(context.grounds(), well_inside(start), well_inside(goal), context.costs_from(start.layer).least,
                      nearly_straight * straight + 2 * skin, path.corners))
    return false;
  path.links.clear();
  path.corners.front() = start;
  path.corners.back() = goal;
  return true;
}

// From a building, over open country, and into another: only the short legs need be searched cell by cell. The
// joints would show on weighted ground, where they cannot be pulled out.
bool AnyAngleFinder::find_in_legs(SearchContext& context, Navigator& navigator, Footing start, Footing goal,
                                  AnyAnglePath& path) {
  if (steps_between(start.cell(), goal.cell()) < steps_worth_legs || !context.costs_from(start.layer).uniform() ||
      !context.passable(goal.cell()))
    return false;
  exits_.clear();
  if (!navigator.estimate(context, start.cell(), goal.cell(), &exits_).finish()) return false;
  const std::span<const Cell> middle = open_country(exits_, start.cell(), goal.cell());
  if (middle.size() < 2) return false;
  path.links.clear();
  path.corners.assign(1, well_inside(start));
  joints_.clear();
  if (!add_leg(context, navigator, middle_of(middle.front()), true, path) ||
      !add_legs(context, navigator, middle, path) || !add_leg(context, navigator, well_inside(goal), true, path))
    return false;
  tangents_.tighten(context.grounds(), context.costs_from(start.layer).least, joints_, path.corners);
  path.corners.front() = start;
  path.corners.back() = goal;
  return true;
}

// Where the route strays from a straight line, as to a bridge, it is parted at the cell that strays most.
bool AnyAngleFinder::add_legs(SearchContext& context, Navigator& navigator, std::span<const Cell> route,
                              AnyAnglePath& path) {
  const auto gap = [](Cell one, Cell other) { return length_of({1.0 * other.x - one.x, 1.0 * other.y - one.y}); };
  const bool is_short = route.size() == 2 || steps_between(route.front(), route.back()) < steps_worth_legs / 2;
  if (add_leg(context, navigator, middle_of(route.back()), is_short, path)) return true;
  if (is_short || joints_.size() > most_legs) return false;
  const auto bend = std::ranges::max_element(route.begin() + 1, route.end() - 1, {}, [&](Cell cell) {
    return gap(route.front(), cell) + gap(cell, route.back());
  });
  return add_legs(context, navigator, {route.begin(), bend + 1}, path) &&
         add_legs(context, navigator, {bend, route.end()}, path);
}

bool AnyAngleFinder::add_leg(SearchContext& context, Navigator& navigator, Footing to, bool by_cells_too,
                             AnyAnglePath& path) {
  const Footing from = path.corners.back();
  if (!find_nearly_straight(context, navigator, from, to, leg_) &&
      !(by_cells_too && find_by_cells(context, navigator, from, to, false, leg_) == PathStatus::found &&
        leg_.links.empty()))
    return false;
  joints_.push_back(path.corners.size() - 1);
  path.corners.insert(path.corners.end(), leg_.corners.begin() + 1, leg_.corners.end());
  return true;
}

PathStatus AnyAngleFinder::find_by_cells(SearchContext& context, Navigator& navigator, Footing start, Footing goal,
                                         bool nearest, AnyAnglePath& path) {
  const Query query{.start = start.cell(),
                    .goal = goal.cell(),
                    .profile = context.profile,
                    .nearest = nearest,
                    .barred_links = context.barred_links};
  const PathStatus status = navigator.answer(context, query, cells_).finish();
  if (status == PathStatus::found || status == PathStatus::nearest) straighten(context, cells_, start, goal, path);
  return status;
}

// The funnel needs each corner that the way passes through to be open, and each seam crossed squarely.
void AnyAngleFinder::add_step(const Grounds& grounds, Cell to) {
  Cell from = way_.back().cell();
  const Step step = step_towards(from, to);
  const bool may_need_elbows = step.diagonal() && (grounds.moves == Moves::eight_cut || grounds.view.features().seams);
  while (may_need_elbows && from != to) {
    if ((grounds.empty_chunks(from, 255) >> index_in_parent(square_of(from).column()) & 1) != 0) {
      const Spot spot = spot_of(from);
      const int run = std::min({step.dx > 0 ? chunk_last - spot.x : spot.x, step.dy > 0 ? chunk_last - spot.y : spot.y,
                                steps_between(from, to) - 1});
      from = {from.x + run * step.dx, from.y + run * step.dy, from.layer};
    }
    const Cell next = steps_between(from, to) == 1 ? to : moved(from, step);
    const Ground& ground = grounds.at(from);
    const bool plain = ground.irregular.empty() || !has(ground.irregular[0], spot_of(from));
    if (!plain || (grounds.moves == Moves::eight_cut &&
                   !(grounds.open(moved(from, {step.dx, 0})) && grounds.open(moved(from, {0, step.dy}))))) {
      const std::optional<Cell> across = after_step(grounds, from, {step.dx, 0});
      const bool goes_across = across && after_step(grounds, *across, {0, step.dy}) == next;
      for (const Cell cell :
           {from, goes_across ? *across : after_step(grounds, from, {0, step.dy}).value_or(next), next})
        way_.push_back(middle_of(cell));
    }
    from = next;
  }
  way_.push_back(middle_of(to));
}

void AnyAngleFinder::straighten(SearchContext& context, PathData& cells, Footing start, Footing goal,
                                AnyAnglePath& path) {
  const Grounds grounds = context.grounds();
  if (start.cell() != cells.points.front()) start = middle_of(cells.points.front());
  if (goal.cell() != cells.points.back())
    goal = {inside(point_of(cells.points.back()), goal.point), cells.points.back().layer};
  const std::optional<std::uint8_t> cost = cells.smooth ? std::nullopt : only_cost(context, cells);
  if (!cost && !cells.smooth) smoother_.smooth(context, cells, 0).finish();

  path.links.clear();
  path.corners.assign(1, well_inside(start));
  way_ = {well_inside(start), middle_of(start.cell())};
  const auto end_leg = [&] {
    if (cost) return funnel_.pull(grounds, way_, *cost, path.corners);
    for (std::size_t index = 1; index < way_.size(); ++index) {
      const bool needless = (index == 1 || index + 2 == way_.size()) && index + 1 < way_.size() &&
                            sees(grounds, path.corners.back(), way_[index + 1]);
      if (!needless) path.corners.push_back(way_[index]);
    }
  };
  std::span<const LinkUse> links = cells.links;
  for (std::size_t index = 1; index < cells.points.size(); ++index) {
    const Cell to = cells.points[index];
    if (links.empty() || links.front().point != index - 1) {
      const bool cuts_corners =
          !cost && grounds.moves == Moves::eight_cut && !sees(grounds, middle_of(way_.back().cell()), middle_of(to));
      cost || cuts_corners ? add_step(grounds, to) : way_.push_back(middle_of(to));
      continue;
    }
    way_.push_back(way_.back());
    end_leg();
    if (path.corners.size() >= 2 && path.corners.back() == path.corners[path.corners.size() - 2])
      path.corners.pop_back();
    path.links.push_back({path.corners.size() - 1, links.front().link, links.front().tag});
    links = links.subspan(1);
    path.corners.push_back(middle_of(to));
    way_.assign(2, middle_of(to));
  }
  way_.push_back(well_inside(goal));
  end_leg();
  path.corners.front() = start;
  path.corners.back() = goal;
}

}  // namespace overland::detail
