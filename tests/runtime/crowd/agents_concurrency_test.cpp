// Requests and crowds on the host's own threads, while the world changes or closes.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <optional>
#include <thread>

#include "tests/support/host_threads.hpp"
#include "tests/support/scenes.hpp"

namespace overland::test {
namespace {

TEST(RequestConcurrency, EveryAnswerHoldsWhenItIsDelivered) {
  HostThreads host;
  Grid grid = town(260, 128);
  World world = world_of(grid, {.threads = host.threads(4)});
  Requests requests(world);
  std::atomic<int> delivered = 0;
  std::atomic<int> cancelled = 0;
  const auto submit_many = [&](std::uint64_t seed) {
    Random random(seed);
    for (int i = 0; i < 100; ++i) {
      const RequestId id =
          require(requests.submit({.start = {0, random.between(0, 9)}, .goal = {259, random.between(0, 127)}},
                                  {i % 3, [&](RequestId, Path& path) {
                                     EXPECT_EQ(path.status(), PathStatus::found);
                                     EXPECT_TRUE(world.still_valid(path));
                                     ++delivered;
                                   }}));
      if (i % 5 == 0 && requests.cancel(id)) ++cancelled;
      requests.prioritize(id, i % 7);
    }
  };
  std::thread first(submit_many, 1);
  std::thread second(submit_many, 2);
  for (int frame = 0; frame < 30; ++frame) {
    fill_both(world, grid, {20 + frame % 10 * 20, frame / 10 * 20, 2, 8}, 0);
    require(requests.update());
  }
  first.join();
  second.join();
  require(requests.finish());
  EXPECT_EQ(delivered + cancelled, 200);
  EXPECT_EQ(requests.stats().delivered, static_cast<std::uint64_t>(delivered));
}

TEST(RequestConcurrency, WorldAndQueueMayCloseWithRequestsInFlight) {
  HostThreads host;
  const Grid grid = town(200, 200);
  for (int round = 0; round < 6; ++round) {
    const auto token = std::make_shared<int>();
    std::optional<World> world = world_of(grid, {.threads = host.threads(3)});
    std::optional<Requests> requests(std::in_place, *world);
    for (int i = 0; i < 50; ++i) {
      require(requests->submit({.goal = {199, 199}, .algorithm = Algorithm::dijkstra},
                               {.done = [token](RequestId, Path&) { ++*token; }}));
    }
    if (round % 2 == 0) world.reset();
    requests.reset();
    EXPECT_EQ(*token, 0);
    EXPECT_EQ(token.use_count(), 1);
  }
}

TEST(RequestConcurrency, ACancelledRequestNoLongerUsesItsHeuristic) {
  HostThreads host;
  const World world = world_of(town(200, 200), {.threads = host.threads(2)});
  Requests requests(world);
  std::atomic<int> calls = 0;
  const auto counting = [](Cell, void* context) { return ++*static_cast<std::atomic<int>*>(context) * 0.0; };
  const RequestId id = require(requests.submit(
      {.goal = {199, 199}, .algorithm = Algorithm::astar, .custom_heuristic = counting, .heuristic_context = &calls}));
  while (calls == 0) std::this_thread::yield();
  EXPECT_TRUE(requests.cancel(id));
  const int calls_then = calls;
  require(requests.submit({.goal = {199, 199}, .algorithm = Algorithm::dijkstra}));
  require(requests.finish());
  EXPECT_EQ(calls, calls_then);
}

TEST(CrowdConcurrency, ArrivesWhileAnotherThreadEdits) {
  HostThreads host;
  Grid grid = town(68, 68);
  World world = world_of(grid, {.threads = host.threads(3)});
  Crowd crowd = require(Crowd::create(world));
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const AgentId agent = require(crowd.add({.position = centre_of(random.open_cell_in(grid)), .speed = 7}));
    require(crowd.go_to(agent, random.open_cell_in(grid)));
  }
  std::thread editor([&] {
    for (int i = 0; i < 40; ++i) fill_both(world, grid, {20, 20 + i / 2 % 4 * 2, 8, 2}, static_cast<Kind>(i % 2));
  });
  for (int tick = 0; tick < 40; ++tick) require(crowd.update(0.1));
  editor.join();
  std::vector<Agent> agents;
  std::ptrdiff_t arrived = 0;
  for (int tick = 0; tick < 3000 && arrived < 200; ++tick) {
    require(crowd.update(0.1));
    require(crowd.read_agents(agents));
    arrived = std::ranges::count(agents, AgentState::arrived, &Agent::state);
  }
  EXPECT_EQ(arrived, 200);
}

}  // namespace
}  // namespace overland::test
