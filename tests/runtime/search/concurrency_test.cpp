// Pathfinders on several threads, with batches and background queries, while a writer opens and shuts a gate.
#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <overland/pathfinder.hpp>

#include "tests/support/oracle.hpp"
#include "tests/support/world_of.hpp"

namespace overland::test {
namespace {

// Starts a thread for each job, and joins them all at the end.
class PlainThreads {
 public:
  ~PlainThreads() {
    for (std::vector<std::thread> batch = take(); !batch.empty(); batch = take())
      for (std::thread& thread : batch) thread.join();
  }
  void start(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    threads_.emplace_back(std::move(job));
  }

 private:
  std::vector<std::thread> take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(threads_, {});
  }

  std::mutex mutex_;
  std::vector<std::thread> threads_;
};

TEST(SearchConcurrency, EveryAnswerFitsTheVersionThatItNames) {
  // The gate is shut in odd versions. The goal's room is then reached by a link alone.
  const Rect gate{200, 30, 1, 1};
  Grid grid({0, 0, 300, 60}, 1);
  grid.fill({200, 0, 1, 60}, 0);
  grid.links = {{.from = {190, 55}, .to = {210, 55}, .cost = 300, .two_way = false}};
  const Oracle shut(grid);
  grid.fill(gate, 1);
  const Oracle open(grid);

  PlainThreads jobs;
  const auto submit = [&jobs](std::function<void()> job) { jobs.start(std::move(job)); };
  World world = world_of(grid, {.memory_budget = 8 << 20, .threads = {3, submit}});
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
  PlainThreads readers;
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
