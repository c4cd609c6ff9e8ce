// The benchmark's peers must be right before their times mean anything.
#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "tests/support/oracle.hpp"
#include "tests/support/random_grid.hpp"
#include "tests/support/world_of.hpp"
#include "tools/bench/peers/boost_search.hpp"
#include "tools/bench/peers/navmesh.hpp"

namespace overland::test {
namespace {

using namespace tools;

CostGrid costs_of(const Grid& grid) { return cost_grid_of(world_of(grid).snapshot()); }

TEST(BoostPeer, AgreesWithTheOracle) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Grid grid = random_grid(random, 60);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + grid.text());
    const Oracle oracle(grid);
    const CostGrid costs = costs_of(grid);
    BoostSearch search(costs);
    std::vector<Cell> cells;
    for (int query = 0; query < 4; ++query) {
      const Cell start = random.open_cell_in(grid);
      const Cell goal = random.open_cell_in(grid);
      if (!oracle.open(start) || !oracle.open(goal)) continue;
      const double least = oracle.distance(start, goal);
      const std::optional<double> found = search.astar(start, goal, cells);
      ASSERT_EQ(found.has_value(), least != no_path);
      if (!found) continue;
      EXPECT_NEAR(*found, least, 1e-8 * least);
      EXPECT_EQ(oracle.fault(cells, {}, *found), "");
      if (query % 2 == 0) {
        EXPECT_NEAR(search.dijkstra(start)[costs.index_of(goal)], least, 1e-8 * least);
      }
    }
  }
}

TEST(DetourPeer, ReachesWhatTheOracleDoesAndKeepsOutOfWalls) {
  for (const Style style : {Style::blocks, Style::rooms, Style::maze, Style::noise}) {
    Random random(7);
    const Grid grid = random_grid(random, style, {-40, -9, 150, 101});
    SCOPED_TRACE(grid.text());
    const Oracle oracle(grid);
    const CostGrid costs = costs_of(grid);
    const Navmesh navmesh(costs);
    DetourSearch search(navmesh);
    std::vector<Vec2> points;
    for (int query = 0; query < 20; ++query) {
      const Cell start = random.open_cell_in(grid);
      const Cell goal = random.open_cell_in(grid);
      const bool connected = oracle.distance(start, goal) != no_path;
      ASSERT_EQ(search.find(start, goal, points), connected ? DetourOutcome::found : DetourOutcome::partial);
      EXPECT_LT(cost_along(costs, points).inside_blocked, 0.01);
    }
  }
}

TEST(DetourPeer, RebuildingATileClosesAndOpensAGap) {
  const Grid grid = draw("S....#...../.........../.....#....G");
  CostGrid costs = costs_of(grid);
  Navmesh navmesh(costs);
  DetourSearch search(navmesh);
  std::vector<Vec2> points;
  const Cell gap{5, 1};
  for (const std::uint8_t cost : {blocked, std::uint8_t{1}}) {
    costs.costs[costs.index_of(gap)] = cost;
    navmesh.rebuild_tile(gap);
    EXPECT_EQ(search.find(grid.start(), grid.goal(), points),
              cost == blocked ? DetourOutcome::partial : DetourOutcome::found);
  }
}

TEST(DetourPeer, GoesAroundDearGround) {
  const Grid grid = draw("S.99999999.G/..99999999../............");
  const CostGrid costs = costs_of(grid);
  const Navmesh navmesh(costs);
  std::vector<Vec2> points;
  ASSERT_EQ(DetourSearch(navmesh).find(grid.start(), grid.goal(), points), DetourOutcome::found);
  EXPECT_NEAR(cost_along(costs, points).cost, 8 + 2 * std::hypot(1.5, 1.5), 1e-3);
}

TEST(CostAlong, IntegratesCostsAndMeasuresWalls) {
  const CostGrid costs = costs_of(draw(".3#./5555"));
  const LineCost through = cost_along(costs, std::array{Vec2{0.5, 0.5}, Vec2{3.5, 0.5}});
  EXPECT_NEAR(through.cost, 0.5 + 3 + 1 + 0.5, 1e-9);
  EXPECT_NEAR(through.inside_blocked, 1, 1e-9);
  const LineCost along_edge = cost_along(costs, std::array{Vec2{4, 1}, Vec2{0, 1}});
  EXPECT_NEAR(along_edge.cost, 1 + 5 + 3 + 1, 1e-9);
  EXPECT_EQ(along_edge.inside_blocked, 0);
}

}  // namespace
}  // namespace overland::test
