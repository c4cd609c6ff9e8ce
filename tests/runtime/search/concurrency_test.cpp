// Pathfinders on several threads, with batches and background queries, while a writer opens and shuts a gate.
#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <vector>

#include <overland/pathfinder.hpp>

#include "tests/support/host_threads.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/world_of.hpp"

namespace overland::test {
namespace {

TEST(SearchConcurrency, EveryAnswerFitsTheVersionThatItNames) {
  // The gate is shut in odd versions. The goal's room is then reached by a link alone.
  const Rect gate{200, 30, 1, 1};
  Grid grid({0, 0, 300, 60}, 1);
  grid.fill({200, 0, 1, 60}, 0);
  grid.links = {{.from = {190, 55}, .to = {210, 55}, .cost = 300, .two_way = false}};
  const Oracle shut(grid);
  grid.fill(gate, 1);
  const Oracle open(grid);

  HostThreads jobs;
  World world = world_of(grid, {.memory_budget = 8 << 20, .threads = jobs.threads(3)});
  std::atomic<int> rounds = 0;
  const auto ask = [&] {
    Pathfinder finder(world);
    const std::vector<Query> queries{{.start = {5, 5}, .goal = {290, 10}},
                                     {.start = {5, 5}, .goal = {290, 10}, .wait = false},
                                     {.start = {5, 5}, .goal = {290, 10}, .algorithm = Algorithm::optimal}};
    std::vector<Path> paths(queries.size());
    for (; rounds < 24; ++rounds) {
      EXPECT_TRUE(finder.find_all(queries, paths));
      while (paths[1].status() == PathStatus::pending) {
        std::this_thread::yield();
        finder.find(queries[1], paths[1]);
      }
      for (const Path& path : paths) {
        EXPECT_EQ((path.version() % 2 == 1 ? shut : open).fault(path, {5, 5}, {290, 10}), "");
        EXPECT_EQ(path.links().size(), path.version() % 2);
      }
    }
  };
  HostThreads readers;
  readers.start(ask);
  readers.start(ask);
  for (int commit = 1; commit <= 24; ++commit) {
    while (rounds < commit) std::this_thread::yield();
    Edits edits;
    edits.fill(gate, commit % 2 == 1 ? 0 : 1);
    EXPECT_TRUE(world.commit(edits));
    EXPECT_TRUE(world.evict());
  }
}

}  // namespace
}  // namespace overland::test
