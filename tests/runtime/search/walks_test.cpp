// Paths at any angle, on grids with walls, seams and links, against the oracle.
#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

// The cell on which a straight line ends, by the oracle's own steps; nothing if one of them is not allowed.
std::optional<Cell> end_of_line(const Oracle& oracle, Cell cell, Vec2 from, Vec2 to) {
  const int dx = to.x > from.x ? 1 : -1;
  const int dy = to.y > from.y ? 1 : -1;
  while (cell.x != std::floor(to.x) || cell.y != std::floor(to.y)) {
    const double across = cell.x == std::floor(to.x) ? no_path : (cell.x + (dx > 0 ? 1 : 0) - from.x) / (to.x - from.x);
    const double down = cell.y == std::floor(to.y) ? no_path : (cell.y + (dy > 0 ? 1 : 0) - from.y) / (to.y - from.y);
    std::optional<Cell> next = across <= down + 1e-9 ? oracle.ends_of_step(cell, dx, 0)[0] : std::nullopt;
    if (!next && down <= across + 1e-9) next = oracle.ends_of_step(cell, 0, dy)[0];
    if (!next) return std::nullopt;
    cell = *next;
  }
  return cell;
}

// Where a walk ends, if each leg can be walked or is a link. Its positions are those of the centre of the walker.
std::optional<Cell> end_of_walk(const Oracle& oracle, Cell start, const WalkPath& path, double to_centre) {
  const auto point = [&](std::size_t index) {
    return Vec2{path.waypoints()[index].x - to_centre, path.waypoints()[index].y - to_centre};
  };
  std::optional<Cell> cell = start;
  for (std::size_t index = 0; cell && index + 1 < path.waypoints().size(); ++index) {
    const auto use = std::ranges::find(path.links(), index, &LinkUse::point);
    if (use == path.links().end()) {
      const Cell from = *cell;
      cell = end_of_line(oracle, from, point(index), point(index + 1));
      EXPECT_TRUE(cell) << "leg " << index << " from " << from << '\n' << oracle.grid().text_around(from);
      continue;
    }
    const Link& link = oracle.grid().links.at(static_cast<std::size_t>(use->link) - 1);
    const Cell to = link.from == *cell ? link.to : link.from;
    cell = oracle.move_cost(*cell, to, use->link, use->tag) != no_path ? std::optional(to) : std::nullopt;
  }
  return cell;
}

std::string text_of(const WalkPath& path) {
  std::ostringstream text;
  for (const Position& point : path.waypoints()) text << point.x << ',' << point.y << ' ';
  return text.str();
}

TEST(Walks, EveryLegCanBeWalkedAndReachIsExact) {
  for (const int seed : seeds(40)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int layers = random.between(1, 3);
    // Long walks are found in legs.
    Grid grid = seed % 8 == 7 ? random_grid(random, Style::blocks, {-300, -20, 900, 100}, layers)
                              : random_grid(random, 150, layers);
    const int size = random.between(1, 2);
    grid.profiles = {{.name = "other", .size = size}};
    if (seed % 3 != 0) furnish(random, grid);
    const World world = world_of(grid, alone(seed % 4 == 0 ? 1'500'000 : 0));
    const Oracle oracle(grid, ProfileId{1});
    Pathfinder finder(world);
    const auto any_place = [&] {
      const Cell cell = random.open_cell_in(grid);
      return require(finder.snap({cell.x + random.between(3, 97) / 100.0, cell.y + random.between(3, 97) / 100.0},
                                 {3, 1}, ProfileId{1}));
    };
    const std::optional<SurfacePoint> start = any_place();
    if (!start) continue;
    const std::vector<double> least = oracle.distances(start->cell);
    WalkPath path;
    for (int query = 0; query < 25; ++query) {
      const std::optional<SurfacePoint> goal = any_place();
      if (!goal) continue;
      SCOPED_TRACE(testing::Message() << start->cell << " to " << goal->cell);
      const bool reachable = least[grid.index_of(goal->cell)] != no_path;
      ASSERT_EQ(finder.walk({start->position, goal->position, ProfileId{1}}, path),
                reachable ? PathStatus::found : PathStatus::unreachable);
      if (!reachable) continue;
      ASSERT_EQ(end_of_walk(oracle, start->cell, path, (size - 1) / 2.0), goal->cell) << text_of(path);
      ASSERT_TRUE(require(finder.still_walkable(path)));
      if (path.links().empty()) {
        ASSERT_LE(path.length(), 1.25 * least[grid.index_of(goal->cell)] + 3);
      }
    }
  }
}

TEST(Walks, TurnOnlyAtTheCornersThatAreInTheWay) {
  const Grid grid = draw("......../..##..../..##.##./.#######/........");
  const World world = world_of(grid);
  Pathfinder finder(world);
  WalkPath path;
  const WalkQuery query{{7.5, 2.5}, {7.5, 4.5}};
  const std::vector<Vec2> corners{{7.5, 2.5}, {7, 2}, {4, 1}, {2, 1}, {1, 3}, {1, 4}, {7.5, 4.5}};
  const auto expect_corners = [&] {
    ASSERT_EQ(path.waypoints().size(), corners.size());
    for (std::size_t index = 0; index < corners.size(); ++index)
      EXPECT_LT(std::hypot(path.waypoints()[index].x - corners[index].x, path.waypoints()[index].y - corners[index].y),
                0.03);
  };
  finder.walk(query, path);
  expect_corners();
  finder.walk_along(path_in(world.snapshot(), {{7, 2}, {7, 4}}), query, path);
  expect_corners();
}

TEST(Walks, KeepOffDearGroundAndSayWhyThereIsNone) {
  const World world = world_of(draw(".......#./..999..#./..999..#./..999..#."));
  Pathfinder finder(world);
  WalkPath path;
  ASSERT_EQ(finder.walk({{0.5, 3.5}, {6.5, 3.5}}, path), PathStatus::found);
  EXPECT_GT(path.length(), 8);
  EXPECT_EQ(finder.walk({{-5, 0}, {1, 1}}, path), PathStatus::start_blocked);
  EXPECT_EQ(finder.walk({{1, 1}, {50, 1}}, path), PathStatus::goal_blocked);
  EXPECT_EQ(finder.walk({.start = {1, 1}, .goal = {8.5, 0.5}, .nearest = true}, path), PathStatus::nearest);
  EXPECT_NEAR(path.waypoints().back().x, 7, 0.03);
  EXPECT_EQ(finder.walk({{1, NAN}, {1, 1}}, path), PathStatus::failed);
}

}  // namespace
}  // namespace overland::test
