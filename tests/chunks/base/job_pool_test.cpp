// Loops and background jobs, on oneTBB, on a host's job system and on no thread at all.
#include "chunks/base/job_pool.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <stdexcept>
#include <thread>
#include <vector>

namespace overland::detail {
namespace {

TEST(JobPool, RunsEachIndexOnceAndNeverSharesASlot) {
  for (const int count : {0, 1, 2, 64}) {
    const JobPool pool({count});
    std::vector<std::atomic<int>> runs(40 * 50);
    pool.for_each(40, [&](std::size_t outer, std::size_t) {
      std::vector<std::atomic<bool>> busy(pool.width());
      pool.for_each(50, [&](std::size_t inner, std::size_t slot) {
        EXPECT_FALSE(busy.at(slot).exchange(true));
        ++runs[outer * 50 + inner];
        busy[slot] = false;
      });
    });
    EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), std::ssize(runs)) << count;
  }
}

TEST(JobPool, GetsHelpAndRethrowsAHelpersException) {
  const JobPool pool({2});
  std::promise<void> helped;
  const auto body = [&](std::size_t, std::size_t slot) {
    if (slot == 0) return helped.get_future().wait();
    helped.set_value();
    throw std::runtime_error("thrown");
  };
  EXPECT_THROW(pool.for_each(2, body), std::runtime_error);
}

TEST(JobPool, NeverWaitsForAHostsJobThatHasNotBegun) {
  std::vector<std::function<void()>> held;
  int runs = 0;
  {
    const JobPool pool({4, [&](std::function<void()> job) { held.push_back(std::move(job)); }});
    for (int loop = 0; loop < 10; ++loop) pool.for_each(10, [&](std::size_t, std::size_t) { ++runs; });
  }
  EXPECT_EQ(held.size(), 3U);
  for (const auto& job : held) job();
  EXPECT_EQ(runs, 100);
}

TEST(JobPool, LaunchesOnAnotherThreadOnlyIfItHasOne) {
  const auto runs_here = [](const Threads& threads) {
    const auto where = std::make_shared<std::promise<std::thread::id>>();
    const JobPool pool(threads);
    pool.launch([where] { where->set_value(std::this_thread::get_id()); });
    return where->get_future().get() == std::this_thread::get_id();
  };
  EXPECT_TRUE(runs_here({1}));
  EXPECT_FALSE(runs_here({2}));
  EXPECT_TRUE(runs_here({2, [](const std::function<void()>&) { throw std::runtime_error("refused"); }}));
}

}  // namespace
}  // namespace overland::detail
