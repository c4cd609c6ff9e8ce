// Walls, seams, links, sizes, edits and small budgets all together, against the oracle.
#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/runtime/search/arena.hpp"
#include "tests/support/random_edits.hpp"
#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

Grid furnished_grid(Random& random, int side) {
  Grid grid = random_grid(random, side, random.between(1, 3));
  grid.profiles = varied_profiles(random);
  furnish(random, grid);
  return grid;
}

void check_queries(Random& random, Arena& arena, int count) {
  std::vector<Cell> goals;
  for (; count > 0; --count) {
    Query query = random_query(random, arena.grid, goals);
    if (random.percent(40)) query.algorithm = static_cast<Algorithm>(random.between(1, 5));
    ASSERT_EQ(arena.disagreement(query), "");
  }
}

// From one start to cells all over the grid.
void check_reach(Random& random, Arena& arena, int count) {
  const Walker walker{static_cast<ProfileId>(random.between(0, 3)), static_cast<std::uint32_t>(random.between(0, 3))};
  const Oracle oracle(arena.grid, walker.profile, walker.barred_links);
  const Cell start = random.open_cell_in(arena.grid);
  const std::vector<double> least = oracle.distances(start);
  for (; count > 0; --count) {
    Query query{start, random.open_cell_in(arena.grid), walker.profile};
    query.barred_links = walker.barred_links;
    SCOPED_TRACE(testing::Message() << start << " to " << query.goal);
    const double best = least[arena.grid.index_of(query.goal)];
    ASSERT_EQ(require(arena.finder.reachable(start, query.goal, walker)), best != no_path);
    if (best == no_path) continue;
    arena.find(query);
    ASSERT_EQ(oracle.fault(arena.path, start, query.goal), "");
    ASSERT_LE(arena.path.cost(), dearest_allowed(query, arena.grid, best)) << best;
    query.algorithm = Algorithm::optimal;
    if (count % 4 != 0) continue;
    arena.find(query);
    ASSERT_EQ(oracle.fault(arena.path, start, query.goal), "");
    ASSERT_NEAR(arena.path.cost(), best, 1e-6 * (1 + best));
  }
}

TEST(Furnished, EveryQueryAgreesBeforeAndAfterEdits) {
  for (const int seed : seeds(24)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Arena arena(furnished_grid(random, 90), alone(seed % 3 == 0 ? 1'500'000 : 0));
    for (int round = 0; round < 3; ++round) {
      ASSERT_NO_FATAL_FAILURE(check_queries(random, arena, 3));
      ASSERT_NO_FATAL_FAILURE(check_reach(random, arena, 20));
      edit_at_random(random, arena.grid, arena.world);
    }
    EXPECT_EQ(faults_in(arena.world), no_faults);
  }
}

TEST(Furnished, ReachIsExactAndPathsAreShortAcrossSeveralLevels) {
  for (const int seed : seeds(6)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid =
        random_grid(random, all_styles[seed % 6], {-560, -random.between(0, 70), 1130, 70}, random.between(1, 3));
    grid.moves = all_moves[seed / 2 % 3];
    grid.profiles = varied_profiles(random);
    furnish(random, grid);
    Arena arena(grid, alone(seed % 3 == 0 ? 6'000'000 : 0));
    for (int round = 0; round < 2; ++round) {
      ASSERT_NO_FATAL_FAILURE(check_reach(random, arena, 40));
      edit_at_random(random, arena.grid, arena.world);
    }
    ASSERT_NO_FATAL_FAILURE(check_queries(random, arena, 1));
    EXPECT_EQ(faults_in(arena.world), no_faults);
  }
}

TEST(Furnished, CostsRaysAndRegionsAgree) {
  for (const int seed : seeds(16)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = furnished_grid(random, 80);
    grid.profiles.push_back({.name = "odd", .size = random.between(1, 8), .wall_distance = random.between(0, 8) / 2.0});
    grid.links.clear();
    Arena arena(grid);
    const auto profile = static_cast<ProfileId>(random.between(0, 4));
    const Oracle oracle(grid, profile);
    std::vector<std::uint8_t> costs(grid.kinds.size());
    for (Rect area = grid.area; area.layer < grid.layers; ++area.layer)
      require(arena.world.snapshot().read_costs(area, profile,
                                                std::span(costs).subspan(grid.index_of({area.x, area.y, area.layer}))));
    for (std::size_t index = 0; index < costs.size(); ++index)
      ASSERT_EQ(costs[index], oracle.cost_at(grid.cell_at(index))) << grid.cell_at(index);

    const Cell start = random.open_cell_in(grid);
    const std::vector<double> least = oracle.distances(start);
    for (int count = 0; count < 400; ++count) {
      const Cell from =
          count % 2 == 0 || grid.seams.empty() ? random.open_cell_in(grid) : grid.seams[count % grid.seams.size()].from;
      const int stretch = random.between(1, 3);
      const Cell to{from.x + stretch * random.between(-4, 4), from.y + stretch * random.between(-4, 4),
                    grid.seams.empty() ? from.layer : random.between(0, grid.layers - 1)};
      const double cost = oracle.line_cost(from, to);
      const Ray ray = require(arena.finder.raycast(from, to, profile));
      ASSERT_EQ(ray.clear, cost != no_path) << from << " to " << to;
      if (ray.clear) {
        ASSERT_NEAR(ray.cost, cost, 1e-8);
      }
      if (!oracle.open(start)) continue;
      ASSERT_EQ(require(arena.finder.region(from, profile)) == require(arena.finder.region(start, profile)),
                least[grid.index_of(from)] != no_path);
    }
  }
}

TEST(Furnished, AHeldPathIsValidWhileItCanBeWalked) {
  int broken = 0;
  for (const int seed : seeds(12)) {
    Random random(seed);
    Arena arena(furnished_grid(random, 50));
    const auto profile = static_cast<ProfileId>(seed % 4 == 0);
    std::vector<Path> paths;
    for (int count = 0; count < 60; ++count) {
      const Query query{random.open_cell_in(arena.grid), random.open_cell_in(arena.grid), profile, Algorithm::hierarchy,
                        paths.size() % 2 == 0};
      if (arena.find(query) == PathStatus::found) paths.push_back(arena.path);
    }
    for (int round = 0; round < 10; ++round) {
      edit_at_random(random, arena.grid, arena.world);
      const Oracle oracle(arena.grid, profile);
      for (std::size_t index = 0; index < paths.size(); ++index) {
        const std::string fault = oracle.fault(paths[index], index % 2 == 0);
        const bool walkable = fault.empty() || fault.starts_with("the path costs");
        ASSERT_EQ(arena.world.still_valid(paths[index]).valid, walkable) << "seed " << seed << ": " << fault << '\n'
                                                                         << text_of(paths[index]);
        broken += walkable ? 0 : 1;
      }
    }
  }
  EXPECT_GT(broken, 100);
}

}  // namespace
}  // namespace overland::test
