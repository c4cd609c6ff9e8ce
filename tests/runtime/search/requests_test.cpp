// The request queue on one thread: order, budgets, edits that overtake answers, callbacks, and the route cache.
#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "tests/support/scenes.hpp"

namespace overland::test {
namespace {

constexpr RequestsOptions lockstep{.schedule = Schedule::lockstep};

class RingRequests : public testing::Test {
 protected:
  RequestId submit_noting(int name, int priority = 0) {
    return require(requests.submit(query, {priority, [this, name](RequestId, Path&) { order.push_back(name); }}));
  }

  Grid grid = draw(ring);
  World world = world_of(grid);
  Requests requests{world, lockstep};
  Query query{.start = grid.start(), .goal = grid.goal()};
  Path path;
  std::vector<int> order;
};

TEST_F(RingRequests, IsPendingUntilUpdatedAndDeliveredOnce) {
  const RequestId id = require(requests.submit(query));
  EXPECT_EQ(requests.poll(id, path), PathStatus::pending);
  require(requests.update());
  EXPECT_EQ(requests.stats().ready, 1U);
  EXPECT_EQ(requests.poll(id, path), PathStatus::found);
  EXPECT_EQ(path.cost(), 11);
  EXPECT_EQ(requests.poll(id, path), PathStatus::failed);
  EXPECT_FALSE(requests.cancel(id));
  EXPECT_FALSE(requests.prioritize(RequestId::none, 1));
}

TEST_F(RingRequests, GoesByPriorityThenInOrderAndSkipsTheCancelled) {
  submit_noting(1);
  const RequestId cancelled = submit_noting(2, 9);
  submit_noting(3, 5);
  const RequestId raised = submit_noting(4);
  submit_noting(5);
  EXPECT_TRUE(requests.cancel(cancelled));
  EXPECT_TRUE(requests.prioritize(raised, 7));
  require(requests.update());
  EXPECT_EQ(order, (std::vector{4, 3, 1, 5}));
}

TEST_F(RingRequests, AFloodOfUrgentRequestsStarvesNone) {
  submit_noting(1, -1000);
  for (int frame = 0; frame < 2000 && std::ranges::count(order, 1) == 0; ++frame) {
    submit_noting(2, 1000);
    submit_noting(2, 1000);
    require(requests.update({.work = 1}));
  }
  EXPECT_EQ(std::ranges::count(order, 1), 1);
  EXPECT_GT(requests.stats().searching, 0U);
}

TEST_F(RingRequests, AnAnswerThatAnEditBlocksOrMakesDearerIsRedone) {
  for (const Kind kind : {Kind{0}, Kind{9}}) {
    fill_both(world, grid, {5, 0, 1, 1}, 1);
    const RequestId id = require(requests.submit(query));
    require(requests.update());
    fill_both(world, grid, {5, 0, 1, 1}, kind);
    EXPECT_EQ(requests.poll(id, path), PathStatus::pending);
    require(requests.update());
    EXPECT_EQ(requests.poll(id, path), PathStatus::found);
    EXPECT_EQ(path.cost(), 15);
  }
  EXPECT_EQ(requests.stats().redone, 2U);
}

TEST_F(RingRequests, AnAnswerThatAnEditMissesIsKept) {
  const RequestId id = require(requests.submit(query));
  require(requests.update());
  fill_both(world, grid, {5, 2, 1, 1}, 0);
  EXPECT_EQ(requests.poll(id, path), PathStatus::found);
  EXPECT_EQ(requests.stats().redone, 0U);
}

TEST_F(RingRequests, ARefusalIsRedoneAfterAnEditYetComesEvenIfEditsNeverStop) {
  fill_both(world, grid, {5, 0, 1, 3}, 0);
  const auto answer_amid_edits = [&](const Rect& edited, Kind kind) {
    const RequestId id = require(requests.submit(query));
    for (int frame = 0; frame < 5; ++frame) {
      require(requests.update());
      fill_both(world, grid, edited, kind);
      if (requests.poll(id, path) != PathStatus::pending) return path.status();
    }
    return PathStatus::pending;
  };
  EXPECT_EQ(answer_amid_edits({1, 2, 1, 1}, 2), PathStatus::unreachable);
  EXPECT_EQ(answer_amid_edits({5, 0, 1, 1}, 1), PathStatus::found);
}

TEST_F(RingRequests, ACallbackThatThrowsLosesNoOther) {
  require(requests.submit(query, {.done = [](RequestId, Path&) { throw std::runtime_error("no luck"); }}));
  submit_noting(1);
  const Status status = requests.update();
  ASSERT_FALSE(status);
  EXPECT_EQ(status.error().code, ErrorCode::callback_failed);
  EXPECT_EQ(status.error().message, "no luck");
  EXPECT_EQ(order, std::vector{1});
  EXPECT_TRUE(requests.update());
}

TEST_F(RingRequests, ACallbackMaySubmitCancelAndCommitButNotUpdate) {
  RequestId victim = RequestId::none;
  std::function<void(RequestId, Path&)> again = [&](RequestId, Path&) {
    EXPECT_FALSE(requests.update());
    requests.cancel(victim);
    fill_both(world, grid, {5, 2, 1, 1}, 3);
    require(requests.submit(query, {.done = again}));
  };
  require(requests.submit(query, {.done = again}));
  victim = submit_noting(1);
  require(requests.update());
  EXPECT_TRUE(order.empty());
  EXPECT_EQ(requests.stats().searching, 1U);
}

TEST_F(RingRequests, ACallbackMayDestroyTheQueue) {
  std::optional<Requests> doomed(std::in_place, world, lockstep);
  int calls = 0;
  for (int i = 0; i < 3; ++i) {
    require(doomed->submit(query, {.done = [&](RequestId, Path&) {
                             ++calls;
                             doomed.reset();
                           }}));
  }
  EXPECT_TRUE(doomed->finish());
  EXPECT_EQ(calls, 1);
}

TEST_F(RingRequests, OutlivesItsWorldAndCopiesItsGoals) {
  std::vector<Cell> goals{grid.goal(), {3, 2}};
  const RequestId id = require(requests.submit({.start = grid.start(), .goals = goals}));
  goals = std::vector<Cell>(100);
  world = world_of(draw("#"));
  require(requests.finish());
  EXPECT_EQ(requests.poll(id, path), PathStatus::found);
  EXPECT_EQ(path.cost(), 5);
}

TEST(Requests, SlicedAnswersEqualWholeOnesUnderEverySchedule) {
  Random random(5);
  const Grid grid = random_grid(random, Style::weighted, {-70, -40, 300, 200});
  const World world = world_of(grid);
  Pathfinder finder(world);
  for (const Schedule schedule : {Schedule::workers, Schedule::sliced, Schedule::lockstep}) {
    Requests requests(world, {.schedule = schedule, .cached_routes = 0});
    int answered = 0;
    for (int i = 0; i < 20; ++i) {
      const Query query{.start = random.open_cell_in(grid),
                        .goal = random.open_cell_in(grid),
                        .algorithm = i % 4 == 0 ? Algorithm::astar : Algorithm::hierarchy};
      require(requests.submit(query, {i, [&, query](RequestId, Path& path) {
                                        Path whole;
                                        EXPECT_EQ(path.status(), finder.find(query, whole));
                                        EXPECT_TRUE(std::ranges::equal(path.points(), whole.points()));
                                        ++answered;
                                      }}));
      require(requests.update({.work = 50}));
    }
    int frames = 0;
    for (; answered < 20 && frames < 100'000; ++frames) require(requests.update({std::chrono::microseconds(20), 300}));
    EXPECT_EQ(answered, 20);
    EXPECT_EQ(frames > 20, schedule != Schedule::workers);
  }
}

TEST(Requests, AnUrgentRequestOvertakesALongSearch) {
  const World world = world_of(town(400, 400));
  Requests requests(world, lockstep);
  const RequestId slow = require(requests.submit({.goal = {399, 399}, .algorithm = Algorithm::dijkstra}));
  require(requests.update({.work = 1000}));
  const RequestId urgent = require(requests.submit({.goal = {5, 5}}, {.priority = 1}));
  require(requests.update({.work = 1000}));
  Path path;
  EXPECT_EQ(requests.poll(urgent, path), PathStatus::found);
  EXPECT_EQ(requests.poll(slow, path), PathStatus::pending);
}

TEST(Requests, ARefusalIsRedoneOnlyForAnEditThatCanConcernIt) {
  Grid grid({0, 0, 600, 300}, 1);
  grid.fill({50, 0, 1, 60}, 0);
  grid.fill({0, 200, 600, 1}, 0);
  const Cell gate{50, 5};
  for (const Query& query :
       {Query{.goal = {100, 0}, .max_cost = 110}, Query{.goal = gate}, Query{.start = gate}, Query{.goal = {0, 250}}}) {
    World world = world_of(grid);
    Requests requests(world, lockstep);
    const RequestId first = require(requests.submit(query));
    const RequestId second = require(requests.submit(query));
    require(requests.finish());
    Edits far;
    far.set({500, 150}, 0);
    far.add_link({.from = {400, 100}, .to = {402, 100}, .cost = 5});
    require(world.commit(far));
    Path path;
    EXPECT_GT(requests.poll(first, path), PathStatus::pending);
    EXPECT_EQ(requests.stats().redone, 0U);
    Edits near;
    near.set(gate, 1);
    near.set({590, 200}, 1);
    require(world.commit(near));
    EXPECT_EQ(requests.poll(second, path), PathStatus::pending);
    require(requests.finish());
    EXPECT_EQ(requests.poll(second, path), PathStatus::found);
  }
}

TEST(Requests, AfterThreeRestartsTheAnswerIsForTheVersionThatWasSearched) {
  World world = world_of(Grid({0, 0, 100, 1}, 1));
  Requests requests(world, lockstep);
  const RequestId request = require(requests.submit({.goal = {99, 0}}));
  Path path;
  for (Kind kind = 2; path.status() == PathStatus::pending; ++kind) {
    require(requests.finish());
    Edits edits;
    edits.set({50, 0}, kind);
    require(world.commit(edits));
    requests.poll(request, path);
  }
  EXPECT_EQ(requests.stats().redone, 3U);
  EXPECT_EQ(path.version(), 3U);
  EXPECT_EQ(path.cost(), 102);
}

TEST(Requests, ALongPathComesStretchByStretch) {
  const Grid grid = town(3000, 60);
  const World world = world_of(grid);
  Requests requests(world);
  Path path;
  int stretches = 1;
  PathStatus status = requests.poll(require(requests.submit({.goal = {2999, 59}, .first_stretch = true})), path);
  for (; status == PathStatus::first_stretch; ++stretches) status = requests.poll(require(requests.extend(path)), path);
  EXPECT_GT(stretches, 2);
  EXPECT_EQ(Oracle(grid).fault(path, {0, 0}, {2999, 59}), "");
  EXPECT_FALSE(requests.extend(path));
}

TEST(RouteCache, SharedRoutesAreValidAndNearlyOptimal) {
  std::uint64_t hits = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = random_grid(random, seed % 2 == 0 ? Style::blocks : Style::weighted, {-300, 0, 900, 50});
    grid.moves = all_moves[seed % 3];
    if (seed % 4 == 0) add_random_links(random, grid, 4);
    const World world = world_of(grid);
    const Oracle oracle(grid);
    Requests requests(world);
    Pathfinder finder(world);
    Path path;
    Path fresh;
    for (int i = 0; i < 12; ++i) {
      const Query query{.start = {random.between(-290, -284), random.between(20, 26)},
                        .goal = {random.between(580, 586), random.between(20, 26)},
                        .first_stretch = seed % 3 == 1};
      PathStatus status = requests.poll(require(requests.submit(query)), path);
      while (status == PathStatus::first_stretch) status = finder.extend(path);
      ASSERT_EQ(status, finder.find({.start = query.start, .goal = query.goal}, fresh));
      if (status != PathStatus::found) continue;
      EXPECT_EQ(oracle.fault(path, query.start, query.goal), "");
      EXPECT_LE(path.cost(), fresh.cost() * 1.07);
    }
    hits += requests.stats().cache_hits;
  }
  EXPECT_GT(hits, 20U);
}

TEST(RouteCache, IsBoundedLosesWhatEditsConcernAndIsOffInLockstep) {
  Grid grid = town(600, 200);
  World world = world_of(grid);
  const auto hits_after = [](Requests& requests, std::initializer_list<int> rows) {
    for (const int y : rows) require(requests.submit({.start = {0, y}, .goal = {599, y}}));
    require(requests.finish());
    return requests.stats().cache_hits;
  };
  Requests requests(world, {.cached_routes = 2});
  EXPECT_EQ(hits_after(requests, {0, 1}), 1U);
  EXPECT_EQ(hits_after(requests, {60, 120, 0}), 1U);
  EXPECT_EQ(hits_after(requests, {0}), 2U);
  fill_both(world, grid, {300, 199, 1, 1}, 0);
  EXPECT_EQ(hits_after(requests, {0}), 3U);
  fill_both(world, grid, {300, 0, 1, 30}, 0);
  EXPECT_EQ(hits_after(requests, {0, 0}), 4U);
  fill_both(world, grid, {300, 0, 1, 5}, 1);
  EXPECT_EQ(hits_after(requests, {0}), 4U);
  Requests in_step(world, lockstep);
  EXPECT_EQ(hits_after(in_step, {0, 0}), 0U);
}

}  // namespace
}  // namespace overland::test
