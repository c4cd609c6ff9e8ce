// A set of goals gives what a list of the items that pass its filter would.
#include <gtest/gtest.h>

#include <map>

#include "tests/runtime/search/arena.hpp"
#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

bool is_even(std::uint64_t item, void* /*context*/) { return item % 2 == 0; }

TEST(GoalSets, FindTheNearestReachableItemThatPassesWhileItemsComeAndGo) {
  for (const int seed : seeds(12)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = random_grid(random, 120, random.between(1, 2));
    if (seed % 2 == 0) furnish(random, grid);
    Arena arena(grid);
    const Oracle oracle(grid);
    GoalSet set;
    std::map<std::uint64_t, std::pair<Cell, std::uint32_t>> items;
    for (int round = 0; round < 8; ++round) {
      for (int change = 0; change < 15; ++change) {
        const std::uint64_t item = random.between(0, 40) * 0x0123456789ABCDEFULL;
        if (random.percent(30)) {
          ASSERT_EQ(static_cast<bool>(set.remove(item)), items.erase(item) == 1);
        } else {
          items[item] = {random.cell_in(grid), random.between(0, 7)};
          require(set.add(item, items[item].first, items[item].second));
        }
      }
      ASSERT_EQ(set.size(), items.size());
      const GoalFilter filter{static_cast<std::uint32_t>(random.between(0, 3)), random.percent(50) ? 4U : 0U,
                              random.percent(30) ? is_even : nullptr};
      const auto passes = [&](std::uint64_t item) {
        const std::uint32_t tags = items.at(item).second;
        return (tags & filter.tags) == filter.tags && (tags & filter.barred_tags) == 0 &&
               (filter.accept == nullptr || item % 2 == 0);
      };
      const Query query{.start = random.open_cell_in(grid),
                        .algorithm = round % 2 == 0 ? Algorithm::hierarchy : Algorithm::optimal,
                        .goal_set = &set,
                        .goal_filter = filter};
      const std::vector<double> costs = oracle.distances(query.start);
      double least = no_path;
      for (const auto& [item, place] : items) {
        ASSERT_EQ(set.cell_of(item), place.first);
        if (passes(item)) least = std::min(least, costs[grid.index_of(place.first)]);
      }
      ASSERT_EQ(arena.find(query) == PathStatus::found, least != no_path);
      if (least == no_path) continue;
      const std::uint64_t found = set.item_near(arena.path.points().back(), filter).value();
      ASSERT_TRUE(passes(found));
      ASSERT_EQ(oracle.fault(arena.path, query.start, items[found].first), "");
      ASSERT_LE(arena.path.cost(), dearest_allowed(query, grid, least));
    }
  }
}

TEST(GoalSets, ARequestKeepsTheSetAsItWasAndAnEmptyOneIsUnreachable) {
  const World world = world_of(draw(line_drawing));
  GoalSet set;
  require(set.add(7, {9, 0}));
  EXPECT_FALSE(set.add(8, {0, 0, 256}));
  Requests requests(world, {.schedule = Schedule::sliced});
  const RequestId request = require(requests.submit({.range = 2, .goal_set = &set}));
  set.clear();
  require(requests.finish());
  Path path;
  ASSERT_EQ(requests.poll(request, path), PathStatus::found);
  EXPECT_EQ(path.cost(), 7);
  EXPECT_EQ(path_in(world.snapshot(), {.goal_set = &set}).status(), PathStatus::unreachable);
}

TEST(GoalSets, ItemsFarAwayAreNotLookedAt) {
  const World world = world_of(Grid({0, 0, 512, 512}, 1));
  GoalSet set;
  for (int item = 0; item < 4096; ++item) require(set.add(item, {item % 64 * 8, item / 64 * 8}));
  int asked = 0;
  const auto count = [](std::uint64_t, void* counter) { return ++*static_cast<int*>(counter) > 0; };
  EXPECT_EQ(path_in(world.snapshot(),
                    {.start = {202, 200}, .goal_set = &set, .goal_filter = {.accept = count, .context = &asked}})
                .cost(),
            2);
  EXPECT_LT(asked, 1000);
}

TEST(GoalSets, AVastListIsSortedInSlices) {
  const World world = world_of(Grid({0, 0, 400, 400}, 1));
  std::vector<Cell> goals;
  Random random(1);
  while (goals.size() < 50'000) goals.push_back({random.between(100, 399), random.between(0, 399)});
  goals.insert(goals.begin() + 20'000, 3000, {90, 7});
  Pathfinder finder(world);
  Path path;
  EXPECT_GT(find_in_slices(finder, {.start = {0, 7}, .goals = goals}, {.work = 1000}, path), 100);
  EXPECT_EQ(path.cost(), 90);
}

}  // namespace
}  // namespace overland::test
