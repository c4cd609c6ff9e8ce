// The Pathfinder's other questions, the classic searches' own traits, and bad input.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <stdexcept>
#include <tuple>

#include "tests/runtime/search/arena.hpp"

namespace overland::test {
namespace {

Grid linked_layers(Random& random) {
  Grid grid = random_grid(random, 80, 2);
  add_random_links(random, grid, 6);
  return grid;
}

TEST(Questions, ReachabilityEstimatesAndRegionsAgreeWithTheOracle) {
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Arena arena(linked_layers(random));
    const Walker walker{.barred_links = seed % 4U};
    const Cell start = random.open_cell_in(arena.grid);
    const std::vector<double> costs = Oracle(arena.grid, walker.profile, walker.barred_links).distances(start);
    arena.grid.links.clear();
    const std::vector<double> on_foot = Oracle(arena.grid).distances(start);
    for (int count = 0; count < 20; ++count) {
      const Cell goal = random.cell_in(arena.grid);
      const double cost = costs[arena.grid.index_of(goal)];
      ASSERT_EQ(*arena.finder.reachable(start, goal, walker), cost != no_path);
      const double estimate = arena.finder.estimate(start, goal, walker)->value_or(no_path);
      ASSERT_EQ(estimate == no_path, cost == no_path);
      ASSERT_GE(estimate, cost - 1e-5);
      const std::optional<Region> region = *arena.finder.region(goal);
      ASSERT_EQ(region.has_value(), arena.grid.at(goal) != 0);
      ASSERT_EQ(region && region == *arena.finder.region(start), on_foot[arena.grid.index_of(goal)] != no_path);
    }
  }
}

TEST(Questions, AnEstimateIsCloseOnALongPath) {
  Random random(1);
  Arena arena(random_grid(random, Style::weighted, {0, 0, 600, 100}));
  arena.fill({0, 0, 600, 1}, 9);
  ASSERT_EQ(arena.find({.start = {2, 0}, .goal = {590, 0}, .algorithm = Algorithm::optimal}), PathStatus::found);
  EXPECT_LT(**arena.finder.estimate({2, 0}, {590, 0}), arena.path.cost() * 1.25);
  EXPECT_EQ(**arena.finder.estimate({2, 0}, {2, 0}), 0);
}

TEST(Questions, AMovementRangeHoldsEveryCellWithinItsCostInOrder) {
  for (int seed = 40; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Arena arena(linked_layers(random));
    const Cell start = random.open_cell_in(arena.grid);
    const std::vector<double> costs = Oracle(arena.grid).distances(start);
    const double limit = random.between(0, 60);
    std::vector<CellCost> cells;
    ASSERT_TRUE(arena.finder.movement_range(start, limit, cells));
    ASSERT_EQ(std::ssize(cells), std::ranges::count_if(costs, [&](double cost) { return cost <= limit + 1e-9; }));
    ASSERT_TRUE(std::ranges::is_sorted(cells, {}, &CellCost::cost));
    for (const CellCost& reached : cells) ASSERT_NEAR(reached.cost, costs[arena.grid.index_of(reached.cell)], 1e-9);
  }
}

TEST(Questions, ARandomCellIsReachableAndFollowsFromItsSeed) {
  Grid grid({-200, -200, 400, 400}, 1);
  grid.fill({-2, -2, 5, 4}, 0);
  grid.fill({-1, -1, 3, 2}, 1);
  Arena arena(grid);
  const Rect everywhere{-1'000'000, -1'000'000, 2'000'000, 2'000'000};
  std::set<std::tuple<int, int>> inside;
  std::set<std::tuple<int, int>> outside;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Cell shut_in = **arena.finder.random_reachable({0, 0}, everywhere, seed);
    const Cell free = **arena.finder.random_reachable({50, 50}, {-3, -3, 30, 30}, seed);
    ASSERT_TRUE((Rect{-1, -1, 3, 2}.contains(shut_in)));
    ASSERT_TRUE((Rect{-3, -3, 30, 30}.contains(free) && !Rect{-2, -2, 5, 4}.contains(free)));
    ASSERT_EQ(**arena.finder.random_reachable({0, 0}, everywhere, seed), shut_in);
    inside.emplace(shut_in.x, shut_in.y);
    outside.emplace(free.x, free.y);
  }
  EXPECT_EQ(inside.size(), 6U);
  EXPECT_GT(outside.size(), 85U);
  EXPECT_EQ(*arena.finder.random_reachable({0, 0}, {5, 5, 100, 100}, 1), std::nullopt);
  EXPECT_EQ(*arena.finder.random_reachable({-2, -2}, everywhere, 1), std::nullopt);
}

TEST(Questions, ARayStopsAtACornerThatItGrazes) {
  Arena arena(draw("..#./..../...."));
  const Ray ray = *arena.finder.raycast({0, 2}, {3, -1});
  EXPECT_FALSE(ray.clear);
  EXPECT_EQ(ray.last, (Cell{1, 1}));
  EXPECT_EQ(ray.hit, (Cell{2, 0}));
  EXPECT_EQ(arena.finder.raycast({1, 0}, {3, 2})->hit, (Cell{2, 0}));
  EXPECT_EQ(arena.finder.raycast({0, 1}, {coordinate_limit, 1})->hit, (Cell{4, 1}));
  EXPECT_FALSE(arena.finder.raycast({0, 1}, {1, 1, 1}));
}

TEST(Questions, ABuildingCanBeTriedWithoutCommittingIt) {
  Arena arena(draw("S.#.a#c/..D..##/..#.b#."));
  const auto at = [&](char mark) { return arena.grid.marks.at(mark); };
  Edits edits;
  edits.place_box({at('D').x, at('D').y, 1, 1});
  const std::vector<Cell> cells{at('a'), {0, 2}, at('c'), at('D'), at('b'), {99, 0}};
  std::vector<Cell> cut_off;
  ASSERT_TRUE(arena.finder.would_cut_off(edits, at('S'), cells, cut_off));
  EXPECT_EQ(cut_off, (std::vector<Cell>{at('a'), at('D'), at('b')}));
  EXPECT_TRUE(*arena.finder.reachable(at('S'), at('a')));
  EXPECT_EQ(arena.world.snapshot().version(), 0U);

  edits.add_link({.from = at('S'), .to = at('b')});
  ASSERT_TRUE(arena.finder.would_cut_off(edits, at('S'), cells, cut_off));
  EXPECT_EQ(cut_off, std::vector<Cell>{at('D')});
  edits.fill({-5, 0, 1, 1}, 0);
  EXPECT_FALSE(arena.finder.would_cut_off(edits, at('S'), cells, cut_off));
}

TEST(ClassicSearches, BreadthFirstTakesTheFewestStepsWhateverTheyCost) {
  Arena arena(draw("S9G/...", Moves::four));
  arena.find({.start = {0, 0}, .goal = {2, 0}, .algorithm = Algorithm::bfs});
  EXPECT_EQ(arena.path.cost(), 10);
  arena.find({.start = {0, 0}, .goal = {2, 0}, .algorithm = Algorithm::dijkstra});
  EXPECT_EQ(arena.path.cost(), 4);
}

TEST(ClassicSearches, ABetterInformedSearchExpandsFewerCells) {
  Random random(5);
  Grid grid = random_grid(random, Style::weighted, {0, 0, 100, 100});
  std::ranges::replace(grid.kinds, Kind{0}, Kind{4});
  Arena arena(grid);
  Trace trace{.record_cells = true};
  const auto expanded = [&](Query query) {
    query.start = {20, 30};
    query.goal = {85, 70};
    query.trace = &trace;
    EXPECT_EQ(arena.find(query), PathStatus::found);
    EXPECT_EQ(trace.closed.size(), trace.nodes_expanded);
    EXPECT_FALSE(trace.open.empty());
    EXPECT_GT(trace.search_micros, 0);
    return trace.nodes_expanded;
  };
  const std::uint64_t octile = expanded({.algorithm = Algorithm::astar});
  EXPECT_LT(octile, expanded({.algorithm = Algorithm::astar, .heuristic = Heuristic::euclidean}));
  EXPECT_GT(octile, expanded({.algorithm = Algorithm::astar, .heuristic = Heuristic::manhattan}));
  EXPECT_GT(octile, expanded({.algorithm = Algorithm::astar, .weight = 3}));
  const auto nothing_known = [](Cell, void*) { return 0.0; };
  EXPECT_EQ(expanded({.algorithm = Algorithm::astar, .custom_heuristic = nothing_known}),
            expanded({.algorithm = Algorithm::dijkstra}));
}

TEST(ClassicSearches, JumpPointSearchSaysWhatItCannotDo) {
  const auto refusal = [](const Grid& grid, double range) {
    Arena arena(grid);
    arena.find({.start = grid.start(), .goal = grid.goal(), .algorithm = Algorithm::jps, .range = range});
    return text_of(arena.path);
  };
  Grid grid = draw("S#./..G");
  EXPECT_EQ(refusal(grid, 0), "found 3: 0,0 0,1 2,1");
  EXPECT_NE(refusal(grid, 1).find("range"), std::string::npos);
  EXPECT_NE(refusal(draw("S2G"), 0).find("weighted"), std::string::npos);
  grid.links.push_back({.from = {0, 0}, .to = {2, 0}});
  EXPECT_EQ(refusal(grid, 0), "found 2: 0,0 2,0 2,1 link 1 at 0");
}

TEST(BadQueries, NonsenseIsRefusedByName) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  Arena arena(draw("S.G"));
  const std::vector<std::pair<Query, std::string>> refusals{
      {{.profile = ProfileId{200}}, "profile"},
      {{.algorithm = Algorithm{99}}, "algorithm"},
      {{.wait = false, .custom_heuristic = [](Cell, void*) { return 0.0; }}, "custom_heuristic"},
      {{.nudge = -1}, "nudge"},
      {{.nudge = 65}, "nudge"},
      {{.range = nan}, "range"},
      {{.range = -1}, "range"},
      {{.goal_area = {0, 0, -1, 4}}, "goal_area"},
      {{.max_cost = nan}, "max_cost"},
      {{.heuristic = Heuristic{99}}, "heuristic"},
      {{.weight = nan}, "weight"},
      {{.weight = -1}, "weight"},
      {{.weight = no_path}, "weight"}};
  for (const auto& [query, field] : refusals) {
    ASSERT_EQ(arena.find({.goal = {2, 0}}), PathStatus::found);
    EXPECT_EQ(arena.path.error().message, "");
    EXPECT_EQ(arena.find(query), PathStatus::failed) << field;
    EXPECT_NE(arena.path.error().message.find(field), std::string::npos) << arena.path.error().message;
    EXPECT_TRUE(arena.path.points().empty());
  }
  std::vector<CellCost> cells;
  EXPECT_FALSE(arena.finder.movement_range({0, 0}, nan, cells));
  EXPECT_FALSE(arena.finder.reachable({0, 0}, {1, 0}, {.profile = ProfileId{1}}));
  EXPECT_FALSE(arena.finder.find_all(std::vector<Query>(2), {&arena.path, 1}));
  EXPECT_EQ(arena.finder.resume({}, arena.path), PathStatus::failed);
}

TEST(BadQueries, ExtremeNumbersGetPlainAnswers) {
  constexpr int most = std::numeric_limits<int>::max();
  constexpr int least = std::numeric_limits<int>::min();
  Arena arena(draw("S.#G"));
  for (const Cell far : {Cell{most, most}, Cell{least, least}, Cell{0, 0, 1}, Cell{0, 0, -1}, Cell{0, 0, 256}}) {
    EXPECT_EQ(arena.find({.start = far, .nudge = 64}), PathStatus::out_of_bounds);
    EXPECT_EQ(arena.find({.goal = far, .nearest = true}), PathStatus::out_of_bounds);
    EXPECT_FALSE(*arena.finder.reachable({0, 0}, far));
    EXPECT_EQ(*arena.finder.region(far), std::nullopt);
  }
  EXPECT_EQ(arena.find({.start = {2, 0}, .goal = {4, 0}}), PathStatus::out_of_bounds);
  EXPECT_EQ(arena.find({.start = {2, 0}, .goal = {2, 0}}), PathStatus::start_blocked);
  EXPECT_EQ(arena.find({.goal = {coordinate_limit, 0}, .range = no_path}), PathStatus::found);
  EXPECT_EQ(arena.find({.goal_area = {1, -5, most, most}}), PathStatus::found);
  EXPECT_EQ(arena.find({.goal = {1, 0}, .algorithm = Algorithm::astar, .weight = 1e300}), PathStatus::found);
  EXPECT_EQ(arena.find({.max_cost = 0}), PathStatus::found);
  EXPECT_EQ(arena.path.points().size(), 1U);

  Pathfinder nowhere(detail::require(World::create({})));
  EXPECT_EQ(nowhere.find({.nearest = true}, arena.path), PathStatus::out_of_bounds);
}

TEST(BadQueries, AHeuristicThatThrowsOrCallsBackDoesNoHarm) {
  Arena arena(draw("S..G"));
  Query query{.goal = {3, 0}, .algorithm = Algorithm::astar, .heuristic_context = &arena};
  query.custom_heuristic = [](Cell, void*) -> double { throw std::runtime_error("no idea"); };
  EXPECT_EQ(arena.find(query), PathStatus::failed);
  EXPECT_EQ(arena.path.error().code, ErrorCode::callback_failed);
  query.custom_heuristic = [](Cell cell, void* context) {
    EXPECT_EQ(static_cast<Arena*>(context)->finder.reachable(cell, cell).error().code, ErrorCode::callback_failed);
    return std::nan("");
  };
  EXPECT_EQ(arena.find(query), PathStatus::found);
  EXPECT_EQ(arena.path.cost(), 3);
}

}  // namespace
}  // namespace overland::test
