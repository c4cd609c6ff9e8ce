// A grid with its world, a pathfinder and the oracle, and the checks that the search tests share.
#include "tests/runtime/search/arena.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

std::ostream& overland::operator<<(std::ostream& out, PathStatus status) { return out << to_string(status); }

namespace overland::test {
namespace {

// The default mode may be over the least cost by a share. A first stretch is planned with no sight of the whole.
constexpr double allowed_share = 1.05;
constexpr double allowed_share_in_stretches = 1.15;
constexpr double allowed_cells_in_stretches = 6;

std::vector<Rect> goals_of(const Query& query) {
  std::vector<Rect> goals;
  for (const Cell goal : query.goals) goals.push_back({goal.x, goal.y, 1, 1, goal.layer});
  if (!query.goal_area.empty()) goals.push_back(query.goal_area);
  if (goals.empty()) goals.push_back({query.goal.x, query.goal.y, 1, 1, query.goal.layer});
  return goals;
}

double squared_distance(const std::vector<Rect>& goals, Cell cell, bool on_any_layer) {
  double least = no_path;
  for (const Rect& goal : goals) {
    if (goal.layer != cell.layer && !on_any_layer) continue;
    const double across = cell.x - std::clamp(cell.x, goal.x, goal.x + goal.width - 1);
    const double down = cell.y - std::clamp(cell.y, goal.y, goal.y + goal.height - 1);
    least = std::min(least, across * across + down * down);
  }
  return least;
}

// What the oracle makes of a query from a passable start.
struct Expected {
  PathStatus status = PathStatus::goal_blocked;
  double cost = no_path;
  double squared_distance = 0;  // of the path's end from the goals, at most
  bool on_any_layer = false;
};

Expected expect(const Query& query, Cell start, const Oracle& oracle) {
  const std::vector<Rect> goals = goals_of(query);
  const std::vector<double> costs = oracle.distances(start);
  Expected within{.squared_distance = query.range * query.range};
  for (const bool on_any_layer : {false, true}) {
    Expected nearest{PathStatus::nearest, no_path, no_path, on_any_layer};
    for (std::size_t index = 0; index < costs.size(); ++index) {
      if (costs[index] == no_path && within.status != PathStatus::goal_blocked) continue;
      const Cell cell = oracle.grid().cell_at(index);
      const double distance = squared_distance(goals, cell, on_any_layer);
      if (!on_any_layer && distance <= within.squared_distance && oracle.open(cell)) {
        within.cost = std::min(within.cost, costs[index]);
        within.status = within.cost == no_path ? PathStatus::unreachable : PathStatus::found;
      }
      if (costs[index] == no_path || distance > nearest.squared_distance) continue;
      if (distance < nearest.squared_distance || costs[index] < nearest.cost) nearest.cost = costs[index];
      nearest.squared_distance = distance;
    }
    if (within.status == PathStatus::found || !query.nearest) return within;
    if (nearest.squared_distance != no_path) return nearest;
  }
  return within;
}

// The passable cells that a blocked start may move to, nearest first.
std::vector<Cell> footholds(const Query& query, const Oracle& oracle) {
  if (oracle.open(query.start)) return {query.start};
  std::vector<Cell> cells;
  for (int dy = -query.nudge; dy <= query.nudge; ++dy)
    for (int dx = -query.nudge; dx <= query.nudge; ++dx)
      if (const Cell cell{query.start.x + dx, query.start.y + dy, query.start.layer}; oracle.open(cell))
        cells.push_back(cell);
  const std::vector<Rect> start{{query.start.x, query.start.y, 1, 1}};
  std::stable_sort(cells.begin(), cells.end(),
                   [&](Cell a, Cell b) { return squared_distance(start, a, true) < squared_distance(start, b, true); });
  return cells;
}

// Of equally good starts, the one that the path took.
Cell expected_start(const Query& query, const Oracle& oracle, const Path& path) {
  const std::vector<Cell> cells = footholds(query, oracle);
  if (cells.size() == 1) return cells.front();
  const auto has_path = [&](Cell cell) { return expect(query, cell, oracle).status == PathStatus::found; };
  const auto with_path = std::find_if(cells.begin(), cells.end(), has_path);
  const Cell best = with_path != cells.end() ? *with_path : cells.front();
  if (path.points().empty()) return best;
  const Cell taken = path.points().front();
  const std::vector<Rect> start{{query.start.x, query.start.y, 1, 1}};
  const bool as_good = squared_distance(start, taken, true) == squared_distance(start, best, true) &&
                       has_path(taken) == (with_path != cells.end());
  return as_good ? taken : best;
}

}  // namespace

double dearest_allowed(const Query& query, const Grid& grid, double least) {
  if (query.algorithm == Algorithm::bfs || query.algorithm == Algorithm::dfs) return no_path;
  if (query.algorithm != Algorithm::hierarchy)
    return least * query.weight * (1 + (query.algorithm == Algorithm::optimal ? 1e-6 : 1e-9)) + 1e-5;
  if (query.tolerance) return least * (1 + *query.tolerance + 1e-6) + 1e-5;
  if (!query.first_stretch) return least * allowed_share + 1e-5;
  return least * allowed_share_in_stretches +
         allowed_cells_in_stretches * *std::max_element(grid.kinds.begin(), grid.kinds.end());
}

void Arena::fill(const Rect& rect, Kind kind) {
  Edits edits;
  edits.fill(rect, kind);
  detail::require(world.commit(edits));
  grid.fill(rect, kind);
}

std::string Arena::disagreement(const Query& query, const Oracle& oracle) {
  PathStatus status = find(query);
  while (status == PathStatus::first_stretch) status = finder.extend(path);

  Expected expected{PathStatus::start_blocked};
  Cell start = query.start;
  if (!footholds(query, oracle).empty()) {
    start = expected_start(query, oracle, path);
    expected = expect(query, start, oracle);
  }
  least_cost = expected.cost;

  std::ostringstream out;
  if (status != expected.status) {
    out << "expected " << expected.status;
  } else if (expected.cost == no_path) {
    if (!path.points().empty()) out << "points without a path";
  } else if (const std::string fault = oracle.fault(path, start, path.points().back(), query.smooth); !fault.empty()) {
    out << fault;
  } else if (squared_distance(goals_of(query), path.points().back(), expected.on_any_layer) >
             expected.squared_distance) {
    out << "it ends too far from the goal";
  } else if (path.cost() > dearest_allowed(query, grid, expected.cost)) {
    out << "the least cost is " << expected.cost;
  }
  if (out.str().empty()) return {};
  out << "\nfrom " << query.start << " to " << query.goal << ", range " << query.range << ", " << query.goals.size()
      << " goals, area " << !query.goal_area.empty() << ", first stretch " << query.first_stretch << ", algorithm "
      << static_cast<int>(query.algorithm) << ", profile " << static_cast<int>(query.profile) << '\n'
      << text_of(path) << '\n'
      << grid.text();
  return out.str();
}

int find_in_slices(Pathfinder& finder, const Query& query, const Budget& budget, Path& path) {
  finder.begin(query);
  int slices = 1;
  while (finder.resume(budget, path) == PathStatus::pending) ++slices;
  return slices;
}

std::string text_of(const Path& path) {
  std::ostringstream out;
  out << path.status() << ' ' << path.error().message << std::setprecision(17) << path.cost() << ':';
  for (const Cell point : path.points()) out << ' ' << point;
  for (const LinkUse& use : path.links())
    out << " link " << static_cast<std::uint64_t>(use.link) << " at " << use.point;
  return out.str();
}

Query random_query(Random& random, const Grid& grid, std::vector<Cell>& goals) {
  Query query{.start = random.percent(90) ? random.open_cell_in(grid) : random.cell_in(grid),
              .goal = random.percent(70) ? random.open_cell_in(grid) : random.cell_in(grid),
              .profile = static_cast<ProfileId>(random.between(0, static_cast<int>(grid.profiles.size()))),
              .smooth = random.percent(25),
              .first_stretch = random.percent(25),
              .nudge = random.between(0, 2),
              .nearest = random.percent(40),
              .range = random.percent(25) ? random.between(0, 60) / 4.0 : 0,
              .barred_links = static_cast<std::uint32_t>(random.between(0, 3))};
  goals.clear();
  if (random.percent(20)) {
    query.goal_area = random.rect_in(grid, 70);
  } else if (random.percent(25)) {
    for (int count = random.between(1, 12); count > 0; --count) goals.push_back(random.cell_in(grid));
  }
  query.goals = goals;
  return query;
}

std::vector<Profile> varied_profiles(Random& random) {
  return {{.name = "large", .size = random.between(2, 4)},
          {.name = "swimmer", .costs = {{0, 5}, {1, 2}, {3, blocked}}},
          {.name = "shy", .wall_distance = 1.5}};
}

}  // namespace overland::test
