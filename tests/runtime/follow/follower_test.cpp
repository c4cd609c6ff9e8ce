// Followers: when they plan again, and that every step they advise is legal.
#include <gtest/gtest.h>

#include <algorithm>
#include <optional>

#include "tests/support/random_edits.hpp"
#include "tests/support/scenes.hpp"

namespace overland::test {
namespace {

// Steps along the grid as it is told, and has the oracle price each step.
struct Traveller {
  explicit Traveller(Grid drawn, const FollowOptions& options = {}, Schedule schedule = Schedule::workers)
      : grid(std::move(drawn)),
        world(world_of(grid)),
        oracle(grid),
        requests(world, {schedule}),
        follower(requests, options) {}

  void set_out(Cell start, Cell goal) {
    visited = {start};
    cost = 0;
    follower.go_to(goal);
  }
  void set_out() { set_out(grid.start(), grid.goal()); }
  void fill(const Rect& rect, Kind kind) {
    fill_both(world, grid, rect, kind);
    oracle = Oracle(grid);
  }

  FollowState step() {
    const Cell at = visited.back();
    guidance = require(follower.update(at));
    require(requests.update({.work = 2000}));
    if (guidance.state != FollowState::moving) return guidance.state;
    const Cell next = guidance.next;
    const double paid = oracle.move_cost(at, next, guidance.link, guidance.tag);
    EXPECT_NE(paid, no_path) << at << " to " << next;
    EXPECT_TRUE(guidance.aim == next || guidance.link != LinkId::none || oracle.line_cost(at, guidance.aim) != no_path)
        << at << " to " << guidance.aim;
    cost += paid;
    visited.push_back(next);
    return guidance.state;
  }
  FollowState travel(int most_steps = 20'000) {
    FollowState state = step();
    while ((state == FollowState::moving || state == FollowState::planning) && --most_steps > 0) state = step();
    return state;
  }

  Grid grid;
  World world;
  Oracle oracle;
  Requests requests;
  Follower follower;
  Guidance guidance;
  std::vector<Cell> visited;
  double cost = 0;
};

constexpr const char* two_ways = "............/.##########./.##########G/S##########./............";

void expect_no_flipping(const Grid& grid, double most_cost) {
  Traveller traveller(grid);
  traveller.set_out();
  for (int steps = 0; steps < 1000 && traveller.step() != FollowState::arrived; ++steps) traveller.follower.replan();
  EXPECT_EQ(traveller.visited.back(), grid.goal());
  EXPECT_LE(traveller.cost, most_cost);
  EXPECT_GE(traveller.follower.plans(), traveller.visited.size() / 2);
  for (const Cell cell : traveller.visited) ASSERT_EQ(std::ranges::count(traveller.visited, cell), 1) << cell;
}

TEST(Follower, ReplanningAtEveryStepNeverFlipsBetweenTwoRoutes) {
  const Grid grid = draw(two_ways);
  for (const int corner : {32, 128}) {
    for (const Pose& pose : poses_around(grid, corner)) {
      SCOPED_TRACE(testing::Message() << pose);
      expect_no_flipping(posed(grid, pose), 14);
    }
  }
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    const Grid large = posed(grid, {symmetry, -100, 7, 25});
    expect_no_flipping(large, 1.02 * Oracle(large).distance(large.start(), large.goal()));
  }
}

TEST(Follower, ReplansOnlyForAnEditOnWhatIsLeft) {
  Traveller traveller(draw(ring));
  traveller.set_out();
  traveller.travel(4);
  traveller.fill({5, 2, 1, 1}, 7);
  traveller.fill({1, 0, 1, 1}, 0);
  traveller.step();
  traveller.fill({1, 0, 1, 1}, 1);
  traveller.step();
  EXPECT_EQ(traveller.follower.plans(), 1U);
  traveller.fill({9, 0, 1, 1}, 0);
  EXPECT_EQ(traveller.travel(), FollowState::arrived);
  EXPECT_EQ(traveller.follower.plans(), 2U);
  EXPECT_EQ(traveller.cost, 6 + 6 + 15 + 6);
}

TEST(Follower, LeavesADearerRouteOnlyForAClearlyBetterOne) {
  for (const auto& [kind, cost] : {std::pair{6, 16.0}, std::pair{9, 15.0}}) {
    Traveller traveller(draw(ring), {.switch_margin = 0.1});
    traveller.set_out();
    require(traveller.follower.update(traveller.grid.start()));
    traveller.fill({5, 0, 1, 1}, static_cast<Kind>(kind));
    EXPECT_EQ(traveller.travel(), FollowState::arrived);
    EXPECT_EQ(traveller.cost, cost);
    EXPECT_EQ(traveller.follower.plans(), 2U);
  }
}

TEST(Follower, SaysWhyItHasNoPathAndGoesOnOnceThereIsOne) {
  Traveller traveller(draw("S....#.....G"));
  EXPECT_EQ(require(traveller.follower.update({})).state, FollowState::idle);
  traveller.set_out();
  EXPECT_EQ(traveller.travel(), FollowState::no_path);
  EXPECT_EQ(traveller.travel(), FollowState::no_path);
  EXPECT_EQ(traveller.guidance.path, PathStatus::unreachable);
  EXPECT_EQ(traveller.follower.plans(), 1U);
  traveller.fill({5, 0, 1, 1}, 1);
  EXPECT_EQ(traveller.travel(), FollowState::arrived);
}

TEST(Follower, MayGoAsNearAsItCan) {
  Traveller traveller(draw("S....#.....G"), {.nearest = true});
  traveller.set_out();
  EXPECT_EQ(traveller.travel(), FollowState::arrived);
  EXPECT_EQ(traveller.visited.back(), (Cell{4, 0}));
}

TEST(Follower, ChasesATargetWithFewPlans) {
  Traveller traveller(town(400, 100));
  Cell target{399, 0};
  traveller.set_out({0, 40}, target);
  for (int steps = 0; steps < 1000 && traveller.step() != FollowState::arrived; ++steps) {
    if (steps % 5 == 0) ++target.y;
    traveller.follower.go_to(target);
  }
  EXPECT_EQ(traveller.visited.back(), target);
  EXPECT_LT(traveller.follower.plans(), 25U);
}

TEST(Follower, ATargetThatWaversBetweenTwoWaysDoesNotTurnItBack) {
  Grid grid({0, 0, 120, 41}, 1);
  grid.fill({1, 1, 118, 39}, 0);
  Traveller traveller(grid, {.target_slack = 0});
  traveller.set_out({0, 20}, {119, 18});
  for (int steps = 0; steps < 100; ++steps) {
    traveller.follower.go_to({119, steps % 2 == 0 ? 18 : 22});
    traveller.step();
  }
  EXPECT_EQ(traveller.visited.back().x, 80);
}

TEST(Follower, StopsAtATargetThatHasComeBackAlongItsRoute) {
  Traveller traveller(Grid({0, 0, 100, 1}, 1), {.target_slack = 0, .switch_margin = 0.5});
  traveller.set_out({0, 0}, {99, 0});
  traveller.step();
  traveller.follower.go_to({80, 0});
  EXPECT_EQ(traveller.travel(), FollowState::arrived);
  EXPECT_EQ(traveller.cost, 80);
}

TEST(Follower, GetsALongRouteAsItWalksAndCopesWithStrides) {
  Traveller traveller(town(3000, 60), {}, Schedule::lockstep);
  traveller.set_out({0, 0}, {2999, 59});
  traveller.travel(50);
  ASSERT_FALSE(traveller.follower.route().empty());
  EXPECT_LT(traveller.follower.route().back().x, 2000);
  traveller.visited.push_back(traveller.follower.route().back());
  EXPECT_EQ(traveller.travel(), FollowState::arrived);
  EXPECT_EQ(traveller.follower.plans(), 1U);
}

TEST(Follower, TakesOnlyLegalStepsAndLinksAmidEdits) {
  int arrivals = 0;
  for (const int seed : seeds(60)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = random_grid(random, 100, 1 + seed % 2);
    if (seed % 3 != 0) furnish(random, grid);
    Traveller traveller(grid, {}, seed % 4 < 2 ? Schedule::workers : Schedule::lockstep);
    const Cell goal = random.open_cell_in(grid);
    traveller.set_out(random.open_cell_in(grid), goal);
    for (int edit = 0; edit < 6; ++edit) {
      traveller.travel(4);
      edit_at_random(random, traveller.grid, traveller.world);
      traveller.fill(random.rect_in(grid, 12), static_cast<Kind>(random.between(0, 2)));
    }
    // The first of these may still report the answer from before the last edit.
    for (int round = 0; round < 50; ++round) traveller.travel();
    const bool reachable = traveller.oracle.distance(traveller.visited.back(), goal) != no_path;
    if (traveller.oracle.open(goal)) {
      EXPECT_EQ(traveller.guidance.state, reachable ? FollowState::arrived : FollowState::no_path);
    }
    arrivals += traveller.visited.back() == goal ? 1 : 0;
  }
  EXPECT_GT(arrivals, 25);
}

TEST(Follower, RefusesBadInputAndAClosedQueue) {
  const World world = world_of(draw(ring));
  std::optional<Requests> requests(std::in_place, world);
  EXPECT_FALSE(Follower(*requests, {.walker = {ProfileId{9}}}).update({}));
  EXPECT_FALSE(Follower(*requests, {.target_slack = 2}).update({}));
  Follower follower(*requests);
  follower.go_to({INT32_MAX, INT32_MIN, -1});
  EXPECT_EQ(require(follower.update({})).path, PathStatus::out_of_bounds);
  EXPECT_FALSE(follower.update({0, 0, 300}));
  requests.reset();
  EXPECT_EQ(follower.update({}).error().code, ErrorCode::cancelled);
}

TEST(Follower, OverOpenGroundItsStepsKeepToTheStraightLine) {
  Traveller traveller(Grid({0, 0, 260, 260}, 1));
  for (const Cell goal : {Cell{250, 100}, Cell{40, 255}, Cell{255, 230}}) {
    traveller.set_out({0, 0}, goal);
    EXPECT_EQ(traveller.travel(), FollowState::arrived);
    EXPECT_NEAR(traveller.cost, traveller.oracle.distance({0, 0}, goal), 1e-3);
    for (const Cell cell : traveller.visited)
      ASSERT_LT(std::abs(cell.x * goal.y - cell.y * goal.x), std::max(goal.x, goal.y)) << cell;
  }
}

}  // namespace
}  // namespace overland::test
