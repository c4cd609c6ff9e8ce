// Every sort of query, on seeded random worlds, against the oracle.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/runtime/search/arena.hpp"

namespace overland::test {
namespace {

// Half of the queries go to the hierarchy.
Algorithm random_algorithm(Random& random) {
  return random.percent(50) ? Algorithm::hierarchy : static_cast<Algorithm>(random.between(1, 5));
}

void check_random_queries(Random& random, Arena& arena, int count) {
  std::vector<Cell> goals;
  for (; count > 0; --count) {
    Query query = random_query(random, arena.grid, goals);
    query.algorithm = random_algorithm(random);
    ASSERT_EQ(arena.disagreement(query), "");
  }
}

TEST(SearchOracle, PlainQueriesAgreeUnderEveryMoveRule) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Arena arena(random_grid(random, 150));
    const Oracle oracle(arena.grid);
    for (int count = 0; count < 6; ++count) {
      const Query query{.start = random.open_cell_in(arena.grid),
                        .goal = random.open_cell_in(arena.grid),
                        .algorithm = count % 2 == 0 ? Algorithm::hierarchy : Algorithm::optimal};
      ASSERT_EQ(arena.disagreement(query, oracle), "");
      ASSERT_EQ(*arena.finder.reachable(query.start, query.goal), arena.least_cost != no_path);
    }
  }
}

TEST(SearchOracle, GoalsOfEverySortAgreeForEveryProfile) {
  for (int seed = 100; seed < 140; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = random_grid(random, 140);
    grid.profiles = varied_profiles(random);
    Arena arena(grid);
    ASSERT_NO_FATAL_FAILURE(check_random_queries(random, arena, 8));
  }
}

TEST(SearchOracle, LinksAndLayersAgreeBeforeAndAfterEdits) {
  for (int seed = 200; seed < 240; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = random_grid(random, 100, random.between(1, 3));
    grid.profiles = varied_profiles(random);
    add_random_links(random, grid, random.percent(70) ? random.between(1, 12) : 150);
    Arena arena(grid);
    for (int round = 0; round < 3; ++round) {
      ASSERT_NO_FATAL_FAILURE(check_random_queries(random, arena, 3));
      arena.fill(random.rect_in(grid, 40), static_cast<Kind>(random.between(0, 1)));
      const int link = random.between(0, static_cast<int>(grid.links.size()) - 1);
      Edits edits;
      arena.grid.links[link].enabled = !arena.grid.links[link].enabled;
      edits.enable(static_cast<LinkId>(link + 1), arena.grid.links[link].enabled);
      ASSERT_TRUE(arena.world.commit(edits));
    }
  }
}

TEST(SearchOracle, LinksAndGoalsAreChosenWellAcrossSeveralLevels) {
  double cost = 0;
  double least_cost = 0;
  for (const Style style : {Style::blocks, Style::rooms, Style::maze, Style::weighted}) {
    Random random(300 + static_cast<int>(style));
    Grid grid = random_grid(random, style, {-500, -20, 1150, 150});
    add_random_links(random, grid, 4);
    Arena arena(grid);
    const Oracle oracle(grid);
    for (int count = 0; count < 5; ++count) {
      const Query query{.start = random.open_cell_in(grid),
                        .goal = random.open_cell_in(grid),
                        .first_stretch = count % 2 == 1,
                        .nearest = true,
                        .range = count * 3.0};
      ASSERT_EQ(arena.disagreement(query, oracle), "");
      cost += arena.path.cost();
      least_cost += arena.least_cost;
    }
  }
  EXPECT_LT(cost, least_cost * 1.02);
}

TEST(SearchOracle, AMazeOfTheDearestGroundOverflowsNothing) {
  for (const Moves moves : all_moves) {
    Random random(400 + static_cast<int>(moves));
    Grid grid = random_grid(random, Style::maze, {-7, 3, 161, 131});
    std::replace(grid.kinds.begin(), grid.kinds.end(), Kind{1}, Kind{255});
    grid.set(random.open_cell_in(grid), 254);
    grid.moves = moves;
    Arena arena(grid);
    ASSERT_NO_FATAL_FAILURE(check_random_queries(random, arena, 8));
  }
}

TEST(SearchOracle, ALargeAgentFitsGapsThatLieAcrossBorders) {
  for (int size = 2; size <= 8; size += 3) {
    Grid grid({120, 120, 20, 20}, 1);
    grid.profiles = {{.name = "large", .size = size}};
    Arena arena(grid);
    for (int top = 128 - size; top <= 128; ++top) {
      for (const int gap : {size - 1, size}) {
        arena.fill({128, 120, 1, 20}, 0);
        arena.fill({128, top, 1, gap}, 1);
        ASSERT_EQ(arena.disagreement({.start = {120, 120}, .goal = {131, 131}, .profile = ProfileId{1}}), "");
        ASSERT_EQ(arena.path.status(), gap == size ? PathStatus::found : PathStatus::unreachable);
      }
    }
  }
}

TEST(SearchOracle, EveryHeuristicAndWeightKeepsItsBound) {
  for (int seed = 500; seed < 512; ++seed) {
    Random random(seed);
    Grid grid = random_grid(random, 90);
    if (seed % 2 == 0) add_random_links(random, grid, seed % 4 == 0 ? 60 : 5);
    Arena arena(grid);
    const Oracle oracle(grid);
    for (int heuristic = 0; heuristic <= static_cast<int>(Heuristic::chebyshev); ++heuristic) {
      const Query query{.start = random.open_cell_in(grid),
                        .goal = random.open_cell_in(grid),
                        .algorithm = Algorithm::astar,
                        .heuristic = static_cast<Heuristic>(heuristic),
                        .weight = random.percent(50) ? 1 : 1.5};
      if (query.heuristic == Heuristic::manhattan && grid.moves != Moves::four) continue;
      ASSERT_EQ(arena.disagreement(query, oracle), "") << "seed " << seed;
    }
  }
}

TEST(SearchOracle, ACapAdmitsExactlyThePathsWithinIt) {
  for (int seed = 600; seed < 630; ++seed) {
    Random random(seed);
    Grid grid = random_grid(random, 120);
    if (seed % 3 == 0) add_random_links(random, grid, 5);
    Arena arena(grid);
    Query query{.start = random.open_cell_in(grid), .goal = random.open_cell_in(grid)};
    const double least = Oracle(grid).distance(query.start, query.goal);
    if (least == no_path || least == 0) continue;
    for (const Algorithm algorithm : {Algorithm::hierarchy, Algorithm::optimal, Algorithm::dijkstra}) {
      query.algorithm = algorithm;
      query.max_cost = least;
      ASSERT_EQ(arena.find(query), PathStatus::found) << "seed " << seed;
      ASSERT_NEAR(arena.path.cost(), least, 1e-5);
      query.max_cost = least - 0.01;
      ASSERT_EQ(arena.find(query), PathStatus::too_costly) << "seed " << seed;
      ASSERT_TRUE(arena.path.points().empty());
    }
  }
}

TEST(Smoothing, NeverRaisesTheCostAndLowersItOnTheWhole) {
  double grid_cost = 0;
  double smooth_cost = 0;
  for (int seed = 700; seed < 760; ++seed) {
    Random random(seed);
    Grid grid = random_grid(random, 160);
    grid.profiles = varied_profiles(random);
    if (seed % 4 == 0) add_random_links(random, grid, 3);
    Arena arena(grid);
    const auto profile = static_cast<ProfileId>(random.between(0, 3));
    const Oracle oracle(grid, profile);
    for (int count = 0; count < 10; ++count) {
      Query query{.start = random.open_cell_in(grid), .goal = random.open_cell_in(grid), .profile = profile};
      if (arena.find(query) != PathStatus::found) continue;
      const double cost = arena.path.cost();
      query.smooth = true;
      arena.find(query);
      ASSERT_EQ(oracle.fault(arena.path, query.start, query.goal, true), "") << "seed " << seed << '\n' << grid.text();
      ASSERT_LE(arena.path.cost(), cost) << "seed " << seed;
      grid_cost += 1;
      smooth_cost += cost > 0 ? arena.path.cost() / cost : 1;
    }
  }
  EXPECT_LT(smooth_cost, grid_cost * 0.975);
}

TEST(Smoothing, CrossesOpenGroundInOneLine) {
  for (const Moves moves : all_moves) {
    Grid grid({-300, -300, 900, 500}, 3);
    grid.moves = moves;
    Arena arena(grid);
    ASSERT_EQ(arena.find({.start = {-290, 190}, .goal = {510, -110}, .smooth = true}), PathStatus::found);
    EXPECT_EQ(arena.path.points().size(), 2U);
    EXPECT_NEAR(arena.path.cost(), 3 * std::hypot(800, 300), 1e-9);
  }
}

}  // namespace
}  // namespace overland::test
