// Faults that other pathfinders have had, each drawn small, and laid down in every symmetry over the corners of chunks
// and clusters, then scaled up until it needs the hierarchy.
#include <gtest/gtest.h>

#include <functional>
#include <numbers>

#include "tests/runtime/search/arena.hpp"

namespace overland::test {
namespace {

constexpr double root_2 = std::numbers::sqrt2;

using Check = std::function<void(Arena&)>;

// Every offset meets every symmetry at one of three corners: a chunk's, a cluster's, and zero, which all levels share.
void in_every_pose(const Grid& grid, const Check& check, int size = 1) {
  constexpr std::array<int, 3> corners{32, 128, 0};
  const std::vector<Pose> poses = poses_around(grid, 0);
  const std::size_t offsets = poses.size() / 8;
  const std::size_t stride = offsets > 100 ? 61 : 1;
  for (std::size_t index = 0; index < poses.size() && !testing::Test::HasFailure(); index += stride) {
    const int corner = corners[(index / offsets + index % offsets) % corners.size()];
    const Pose pose{poses[index].symmetry, poses[index].x + corner, poses[index].y + corner};
    SCOPED_TRACE(testing::Message() << pose);
    Arena arena(posed(grid, pose, size));
    check(arena);
  }
}

Query between_marks(const Arena& arena, Query query) {
  query.start = arena.grid.start();
  query.goal = arena.grid.goal();
  return query;
}

void expect_scaled_up(const Grid& grid, Query query, PathStatus status) {
  constexpr int scale = 21;
  query.range *= scale;
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    Arena arena(posed(grid, {symmetry, 90 - 23 * symmetry, 17 * symmetry - 40, scale}));
    query.algorithm = symmetry % 3 == 2 ? Algorithm::optimal : Algorithm::hierarchy;
    ASSERT_EQ(arena.disagreement(between_marks(arena, query)), "");
    ASSERT_EQ(arena.path.status(), status);
  }
}

// If the drawing has an E, the path must end there.
void expect_answer(const Grid& grid, Query query, PathStatus status, double cost = 0, int size = 1) {
  in_every_pose(
      grid,
      [&](Arena& arena) {
        for (const Algorithm algorithm : {Algorithm::hierarchy, Algorithm::optimal}) {
          query.algorithm = algorithm;
          ASSERT_EQ(arena.find(between_marks(arena, query)), status) << text_of(arena.path);
          ASSERT_NEAR(arena.path.cost(), cost, 1e-9) << text_of(arena.path);
          if (arena.path.points().empty()) continue;
          ASSERT_EQ(Oracle(arena.grid, query.profile).fault(arena.path), "");
          ASSERT_EQ(arena.path.points().back(), arena.grid.marks.at(arena.grid.marks.contains('E') ? 'E' : 'G'));
        }
      },
      size);
}

void expect_everywhere(const Grid& grid, const Query& query, PathStatus status, double cost = 0) {
  expect_answer(grid, query, status, cost);
  expect_scaled_up(grid, query, status);
}

Grid with_link(std::string_view drawing) {
  Grid grid = draw(drawing);
  grid.links.push_back({.from = grid.marks.at('a'), .to = grid.marks.at('b'), .cost = 1, .two_way = false, .tag = 7});
  return grid;
}

TEST(SearchCases, CellsPastTheLastWholeChunkCanBeReached) {
  Grid grid({0, 0, 33, 34}, 1);
  grid.marks = {{'S', {0, 0}}, {'G', {32, 33}}};
  expect_answer(grid, {}, PathStatus::found, 32 * root_2 + 1);
}

TEST(SearchCases, APathMayLeaveItsChunkAndReturn) {
  expect_everywhere(draw("S....#/####.#/G....#"), {}, PathStatus::found, 10);
  expect_everywhere(draw("S....#/######/G....#"), {}, PathStatus::unreachable);
}

TEST(SearchCases, NoMoveRuleSqueezesBetweenTwoCorners) {
  for (const Moves moves : all_moves) expect_everywhere(draw("S...####/####...G", moves), {}, PathStatus::unreachable);
}

TEST(SearchCases, AStraightPathHasTwoPoints) {
  Arena arena(Grid({-150, -150, 300, 300}, 1));
  Random random(1);
  for (int count = 0; count < 400; ++count) {
    const Cell start{random.between(-40, 40), random.between(-40, 40)};
    const int steps = random.between(1, 109);
    const Cell goal{start.x + steps * random.between(-1, 1), start.y + steps * (count % 2 == 0 ? 1 : -1)};
    const Cell along{goal.y - start.y + start.x, start.y};
    for (const Cell end : {goal, along}) {
      ASSERT_EQ(arena.find({.start = start, .goal = end}), PathStatus::found);
      ASSERT_EQ(arena.path.points().size(), 2U) << text_of(arena.path);
    }
  }
}

TEST(SearchCases, ASearchCutShortIsNotAnAnswer) {
  const Grid grid = draw("S......./#######./......../.#######/.......G");
  expect_everywhere(grid, {}, PathStatus::found, 25);
  in_every_pose(grid, [](Arena& arena) {
    Path sliced;
    ASSERT_GT(find_in_slices(arena.finder, between_marks(arena, {}), {.work = 1}, sliced), 1);
    arena.find(between_marks(arena, {}));
    ASSERT_EQ(text_of(sliced), text_of(arena.path));
  });
}

TEST(SearchCases, NeitherShortcutsNorSmoothingIgnoreCost) {
  const Grid grid = draw("S.9999.G/........");
  expect_everywhere(grid, {}, PathStatus::found, 5 + 2 * root_2);
  expect_scaled_up(grid, {.smooth = true}, PathStatus::found);
  in_every_pose(grid, [](Arena& arena) {
    ASSERT_EQ(arena.disagreement(between_marks(arena, {.smooth = true})), "");
    ASSERT_LE(arena.path.cost(), 5 + 2 * root_2 + 1e-9);
  });
}

TEST(SearchCases, NegativeAndFarCoordinatesWork) {
  const Grid grid = draw("S..#..../...#..../.......G");
  expect_everywhere(grid, {}, PathStatus::found, 5 + 2 * root_2);
  constexpr int low = -coordinate_limit;
  constexpr int high = coordinate_limit - 8;
  for (const Cell corner : {Cell{low, low}, Cell{high, low}, Cell{low, high}, Cell{high, high}}) {
    Arena arena(posed(grid, {0, corner.x, corner.y}));
    for (const Query& query : {Query{}, Query{.algorithm = Algorithm::astar}, Query{.smooth = true}, Query{.range = 2}})
      EXPECT_EQ(arena.disagreement(between_marks(arena, query)), "");
    EXPECT_EQ(arena.find({.start = arena.grid.start(), .goal = {-corner.x, -corner.y}, .nearest = true}),
              PathStatus::nearest);
  }
}

TEST(SearchCases, TheResultDoesNotDependOnHistory) {
  const Grid grid = draw("............/S##########G/............");
  expect_everywhere(grid, {}, PathStatus::found, 13);
  for (const int scale : {1, 31}) {
    Arena arena(posed(grid, {0, 27, 30, scale}));
    const Query query = between_marks(arena, {});
    arena.find(query);
    const std::string first = text_of(arena.path);
    arena.find({.start = query.goal, .goal = {27, 30}, .algorithm = Algorithm::dfs});
    arena.fill({28, 30, 1, scale}, 0);
    arena.find(query);
    arena.fill({28, 30, 1, scale}, 1);
    ASSERT_TRUE(arena.world.load_from_memory(detail::require(arena.world.save_to_memory())));
    ASSERT_TRUE(arena.world.evict());
    arena.find(query);
    EXPECT_EQ(text_of(arena.path), first);
  }
}

TEST(GoalCases, ABlockedStartIsNudgedToTheSideThatHasAPath) {
  Grid grid = draw("...#..../...S...G/...#....");
  grid.set(grid.start(), 0);
  expect_everywhere(grid, {}, PathStatus::start_blocked);
  expect_answer(grid, {.nudge = 1}, PathStatus::found, 3);

  Arena arena(posed(grid, {0, -70, -30, 21}));
  ASSERT_EQ(arena.find(between_marks(arena, {.nudge = 10})), PathStatus::start_blocked);
  ASSERT_EQ(arena.find(between_marks(arena, {.nudge = 64})), PathStatus::found);
  EXPECT_EQ(arena.path.points().front(), (Cell{14, 1}));
}

TEST(GoalCases, AShutInGoalGivesTheNearestCell) {
  const Grid grid = draw("S....###/....E#G#/.....###");
  expect_everywhere(grid, {}, PathStatus::unreachable);
  expect_everywhere(grid, {.nearest = true}, PathStatus::nearest, 3 + root_2);
}

TEST(GoalCases, TheWorkForAShutInGoalDoesNotGrowWithTheField) {
  const auto work = [](int side, Algorithm algorithm, bool nearest) {
    Grid grid({0, 0, side, side}, 1);
    grid.fill({40, 40, 3, 3}, 0);
    grid.set({41, 41}, 1);
    Arena arena(grid);
    Trace trace;
    EXPECT_EQ(
        arena.find({.start = {35, 40}, .goal = {41, 41}, .algorithm = algorithm, .nearest = nearest, .trace = &trace}),
        nearest ? PathStatus::nearest : PathStatus::unreachable);
    return trace.nodes_expanded;
  };
  for (const Algorithm algorithm : {Algorithm::hierarchy, Algorithm::dijkstra}) {
    EXPECT_EQ(work(1100, algorithm, false), 0U);
    EXPECT_LE(work(1100, algorithm, true), work(100, algorithm, true) + 2);
  }
}

TEST(GoalCases, OfEquallyNearCellsTheCheapestIsChosen) {
  expect_everywhere(draw("......../..###.../..#G#E.S/..###..."), {.nearest = true}, PathStatus::nearest, 2);
}

TEST(GoalCases, AGoalWithARangeIsNotAPoint) {
  expect_everywhere(draw("S......./#######./#######./#G#E...."), {.range = 2}, PathStatus::found, 14);
}

TEST(GoalCases, ClearanceIsRepairedAcrossABorder) {
  Grid grid = draw("S.........G./............");
  grid.profiles = {{.name = "large", .size = 2}};
  expect_answer(grid, {.profile = ProfileId{1}}, PathStatus::found, 10, 2);
  in_every_pose(
      grid,
      [](Arena& arena) {
        const Cell start = arena.grid.start();
        const Cell goal = arena.grid.goal();
        const bool across = start.y == goal.y;
        arena.fill({(start.x + goal.x) / 2 + (across ? 0 : 1), (start.y + goal.y) / 2 + (across ? 1 : 0), 1, 1}, 0);
        ASSERT_EQ(arena.find(between_marks(arena, {.profile = ProfileId{1}})), PathStatus::unreachable);
        ASSERT_EQ(arena.find(between_marks(arena, {})), PathStatus::found);
        ASSERT_EQ(arena.path.cost(), 10);
      },
      2);
}

TEST(LinkCases, AOneWayLinkLeadsOneWay) {
  const Grid grid = with_link("S.a##########b.G");
  expect_everywhere(grid, {}, PathStatus::found, 5);
  in_every_pose(grid, [](Arena& arena) {
    ASSERT_EQ(arena.find({.start = arena.grid.goal(), .goal = arena.grid.start()}), PathStatus::unreachable);
    ASSERT_FALSE(*arena.finder.reachable(arena.grid.goal(), arena.grid.start()));
    ASSERT_TRUE(*arena.finder.reachable(arena.grid.start(), arena.grid.goal()));
    ASSERT_EQ(arena.find(between_marks(arena, {})), PathStatus::found);
    ASSERT_EQ(arena.path.links().size(), 1U);
    ASSERT_EQ(arena.path.links().front(), (LinkUse{1, LinkId{1}, 7}));
  });
}

TEST(LinkCases, TheHeuristicDoesNotHideATeleporter) {
  expect_everywhere(with_link("a.S..........G.b"), {}, PathStatus::found, 5);
}

// The ledge touches no border of its cluster, and looks like a dead end of the floor above.
TEST(LinkCases, AWayLeadsOverALedgeThatOnlyLinksReach) {
  for (const auto& [ledge, beyond, end] : {std::array{200, 206, 399}, std::array{600, 630, 1599}}) {
    Grid grid({0, 0, end + 1, 12}, 0, 2);
    grid.fill({0, 0, ledge + 1, 12, 1}, 1);
    grid.fill({ledge, 4, 3, 3}, 1);
    grid.fill({beyond, 0, end + 1 - beyond, 12}, 1);
    grid.links.push_back({.from = {ledge, 5, 1}, .to = {ledge, 5}, .cost = 1});
    grid.links.push_back({.from = {ledge + 2, 5}, .to = {beyond, 5}, .cost = 1.0 * (beyond - ledge - 2)});
    const World world = world_of(grid);
    Path path;
    ASSERT_EQ(Pathfinder(world).find({{0, 5, 1}, {end, 5}}, path), PathStatus::found) << ledge;
    EXPECT_NEAR(path.cost(), end + 1, 0.01 * end);
  }
}

TEST(LinkCases, AThousandLinksFitInOneChunk) {
  Grid grid = draw("S..........G");
  for (int index = 0; index < 1000; ++index)
    grid.links.push_back({.from = {index % 12, 0}, .to = {index / 12 % 12, 0}, .cost = 50.0 + index});
  expect_everywhere(grid, {}, PathStatus::found, 11);
}

}  // namespace
}  // namespace overland::test
