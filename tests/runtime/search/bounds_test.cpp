// How near the optimum an answer is: by default, with a tolerance, under a cap, and exactly.
#include <gtest/gtest.h>

#include "tests/runtime/search/arena.hpp"
#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

TEST(Bounds, AToleranceHoldsAndACapRefusesOnlyWhatTheOptimumExceeds) {
  for (const int seed : seeds(30)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = random_grid(random, 170, random.between(1, 2));
    if (seed % 2 == 0) furnish(random, grid);
    if (seed % 5 == 0) grid.set(random.open_cell_in(grid), 200);
    Arena arena(grid, alone(seed % 3 == 0 ? 1'500'000 : 0));
    const Oracle oracle(grid);
    const Cell start = random.open_cell_in(grid);
    const std::vector<double> costs = oracle.distances(start);
    for (int count = 0; count < 12; ++count) {
      const Cell goal = random.open_cell_in(grid);
      const double least = costs[grid.index_of(goal)];
      if (least == no_path || least == 0) continue;
      SCOPED_TRACE(testing::Message() << start << " to " << goal);
      for (const Query& query :
           {Query{start, goal}, Query{.start = start, .goal = goal, .algorithm = Algorithm::optimal},
            Query{.start = start, .goal = goal, .tolerance = count % 3 * 0.004},
            Query{.start = start, .goal = goal, .max_cost = least * (1 + 2e-6)}}) {
        ASSERT_EQ(arena.find(query), PathStatus::found);
        ASSERT_EQ(oracle.fault(arena.path, start, goal), "");
        ASSERT_LE(arena.path.cost(), std::min(dearest_allowed(query, grid, least), query.max_cost));
      }
      ASSERT_EQ(arena.find({.start = start, .goal = goal, .max_cost = least * 0.9999}), PathStatus::too_costly);
      ASSERT_EQ(arena.find({.start = start, .goal = goal, .max_cost = least}), PathStatus::found);
    }
  }
}

TEST(Bounds, AnEndBesideABorderDoesNotSendThePathTheWrongWay) {
  Grid open({0, 0, 200, 200}, 1);
  const std::array<Cell, 2> rivals{{{122, 0}, {31, 31}}};
  EXPECT_EQ(Arena(open).disagreement({.start = {97, 97}, .goals = rivals}), "");
  open.links = {{.from = {31, 95}, .to = {190, 199}, .cost = 1}};
  EXPECT_EQ(Arena(open).disagreement({{32, 96}, {191, 125}}), "");
  Grid roads({0, 0, 200, 200}, 4);
  for (const Rect road : {Rect{112, 61, 1, 139}, Rect{59, 132, 114, 1}, Rect{1, 160, 31, 1}}) roads.fill(road, 1);
  EXPECT_EQ(Arena(roads).disagreement({{96, 127}, {0, 159}}), "");
}

TEST(Bounds, CostsTooGreatForTheKernelAreStillExact) {
  Grid grid({0, 0, 70, 40}, 3);
  grid.fill({35, 0, 1, 40}, 0);
  grid.links = {{.from = {30, 5}, .to = {40, 5}, .cost = 999'000}, {.from = {30, 35}, .to = {40, 35}, .cost = 998'990}};
  EXPECT_EQ(Arena(grid).disagreement({.start = {0, 20}, .goal = {69, 20}, .algorithm = Algorithm::optimal}), "");
}

TEST(Bounds, OneDearCellOffTheWayLeavesTheWorkOfAnExactSearchMuchAsItWas) {
  Arena arena(seeded_grid(Style::blocks, {0, 0, 600, 600}));
  arena.fill({0, 0, 1, 1}, 9);
  Trace trace{.record_cells = true};
  Random random(1);
  const Query query{.start = random.open_cell_in(arena.grid),
                    .goal = random.open_cell_in(arena.grid),
                    .algorithm = Algorithm::optimal,
                    .trace = &trace};
  ASSERT_EQ(arena.disagreement(query), "");
  EXPECT_LT(trace.nodes_expanded, 5000);
}

}  // namespace
}  // namespace overland::test
