// The vector kernel and the flood fill, against a scalar relaxation with its own step rule.
#include "chunks/kernel/sweep.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <memory>
#include <queue>

#include "tests/support/random_grid.hpp"

namespace overland::detail {
namespace {

using Costs = std::array<std::uint8_t, chunk_cells>;

Costs costs_of(const test::Grid& grid) {
  Costs costs{};
  std::ranges::copy(grid.kinds, costs.begin());
  return costs;
}

std::vector<std::uint32_t> dijkstra(const Costs& costs, Moves moves, const std::vector<Seed>& seeds) {
  const auto cost = [&](int x, int y) { return x < 0 || y < 0 || x > 31 || y > 31 ? 0 : costs[y * 32 + x]; };
  std::vector<std::uint32_t> best(chunk_cells, no_way);
  std::priority_queue<std::pair<std::int64_t, int>> open;
  for (const Seed& seed : seeds) open.emplace(-std::int64_t{seed.ticks}, seed.spot.index());
  while (!open.empty()) {
    const auto [negated, cell] = open.top();
    open.pop();
    if (best[cell] != no_way) continue;
    best[cell] = static_cast<std::uint32_t>(-negated);
    const int x = cell % 32;
    const int y = cell / 32;
    for (int around = 0; around < 9; ++around) {
      const int dx = around % 3 - 1;
      const int dy = around / 3 - 1;
      if (cost(x + dx, y + dy) == 0) continue;
      const int sum = cost(x, y) + cost(x + dx, y + dy);
      const int open_sides = (cost(x + dx, y) != 0) + (cost(x, y + dy) != 0);
      const bool slanted = dx != 0 && dy != 0;
      if (slanted && open_sides < (moves == Moves::eight ? 2 : moves == Moves::eight_cut ? 1 : 3)) continue;
      open.emplace(negated - (slanted ? (17 * sum + 1) / 2 : 6 * sum), cell + dy * 32 + dx);
    }
  }
  return best;
}

void expect_exact_on_every_target(const Costs& costs, Moves moves, const std::vector<Seed>& seeds) {
  const std::vector<std::uint32_t> expected = dijkstra(costs, moves, seeds);
  const Ground ground = ground_of(costs);
  const auto sweeper = std::make_unique<Sweeper>();
  const auto distances = std::make_unique<ChunkDistances>();
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    sweeper->load(ground, moves);
    sweeper->solve(seeds, *distances);
    hwy::SetSupportedTargetsForTest(0);
    std::vector<std::uint32_t> found;
    for (int cell = 0; cell < chunk_cells; ++cell) found.push_back(distances->at({cell % 32, cell / 32}));
    ASSERT_EQ(found, expected) << hwy::TargetName(target);
  }
}

TEST(Sweep, GivesExactDistancesFromAnySeeds) {
  for (int seed = 0; seed < 108; ++seed) {
    test::Random random(seed);
    const test::Grid grid = test::random_grid(random, test::all_styles[seed % 6], {0, 0, 32, 32});
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + grid.text());
    std::vector<Seed> seeds;
    for (int left = random.between(1, 4); left > 0; --left) {
      const Cell cell = random.open_cell_in(grid);
      if (grid.at(cell) != 0)
        seeds.push_back({{cell.x, cell.y}, static_cast<std::uint32_t>(random.between(0, seed * 700))});
    }
    expect_exact_on_every_target(costs_of(grid), test::all_moves[seed / 6 % 3], seeds);
  }
}

TEST(Sweep, CostlyMazesOutgrowSixteenBitsWithoutHarm) {
  test::Random random(5);
  const test::Grid maze = test::random_grid(random, test::Style::maze, {0, 0, 32, 32});
  const Cell start = random.open_cell_in(maze);
  for (const int cost : {10, 20, 30, 40, 60, 255}) {
    Costs costs = costs_of(maze);
    for (std::uint8_t& cell : costs) cell = cell != 0 ? cost : 0;
    expect_exact_on_every_target(costs, Moves::eight, {{{start.x, start.y}}});
  }
}

TEST(Flood, ReachesWhatAWalkReaches) {
  for (int seed = 0; seed < 60; ++seed) {
    test::Random random(seed);
    const test::Grid grid = test::random_grid(random, test::all_styles[seed % 6], {0, 0, 32, 32});
    const Cell start = random.open_cell_in(grid);
    const Ground ground = ground_of(costs_of(grid));
    const BitGrid reached = flood(ground, {start.x, start.y});
    const auto distances = dijkstra(costs_of(grid), test::all_moves[seed / 6 % 3], {{{start.x, start.y}}});
    for (int cell = 0; cell < chunk_cells; ++cell) {
      const Spot spot{cell % 32, cell / 32};
      ASSERT_EQ(has(reached, spot), distances[cell] != no_way) << "seed " << seed << "\n" << grid.text();
      ASSERT_EQ(ground.cost(spot), grid.kinds[cell]);
      ASSERT_EQ(has(ground.columns, {spot.y, spot.x}), grid.kinds[cell] != 0);
    }
  }
}

}  // namespace
}  // namespace overland::detail
