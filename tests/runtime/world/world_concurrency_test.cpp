// Readers, a writer and eviction at once, on plain threads, so that sanitizers can follow them.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <thread>

#include "tests/support/world_checks.hpp"

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace overland::test {
namespace {

// A host's job system. It must outlive the worlds that use it.
class PlainThreads {
 public:
  PlainThreads() {
    for (std::thread& worker : workers_) worker = std::thread([this] { work(); });
  }
  ~PlainThreads() {
    for (std::size_t count = 0; count < workers_.size(); ++count) submit(nullptr);
    for (std::thread& worker : workers_) worker.join();
  }
  Threads threads() {
    return {3, [this](std::function<void()> job) { submit(std::move(job)); }};
  }

 private:
  void submit(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    arrived_.notify_one();
  }
  void work() {
    for (;;) {
      std::unique_lock lock(mutex_);
      arrived_.wait(lock, [this] { return !jobs_.empty(); });
      const std::function<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      lock.unlock();
      if (!job) return;
      job();
    }
  }

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<std::function<void()>> jobs_;
  std::array<std::thread, 2> workers_;
};

// Repeats some work on a thread of its own for as long as it lives.
class Repeater {
 public:
  explicit Repeater(std::function<void()> work)
      : thread_([this, work = std::move(work)] {
          while (!stop_) work();
        }) {}
  ~Repeater() {
    stop_ = true;
    thread_.join();
  }

 private:
  std::atomic<bool> stop_ = false;
  std::thread thread_;
};

// 0 where the C library cannot say.
std::size_t heap_in_use() {
#if defined(__GLIBC__)
  return mallinfo2().uordblks + mallinfo2().hblkhd;
#else
  return 0;
#endif
}

TEST(WorldConcurrency, AQueryDuringRepairSeesOneWholeVersion) {
  PlainThreads host;
  const Grid grid = posed(draw(ring_drawing), {.x = 122, .y = 127});
  World world = world_of(grid, {.threads = host.threads()});
  std::atomic<int> answers = 0;
  Pathfinder finder(world);
  Path path;
  const Repeater reader([&] {
    finder.find({.start = grid.start(), .goal = grid.goal()}, path);
    EXPECT_EQ(path.cost(), path.version() % 2 == 0 ? 11 : 15);
    ++answers;
  });
  for (int round = 0; round < 100 || answers < 100; ++round) set(world, {127, 127}, static_cast<Kind>(round % 2));
}

TEST(WorldConcurrency, ReadersDoNotWaitForAWriter) {
  const Grid grid = draw(ring_drawing);
  World world = world_of(grid);
  double cost = 0;
  require(world.add_profile({"tank"}, [&](auto...) {
    std::thread([&] { cost = world.evict() && world.save_to_memory() ? cost_in(world, grid) : 0; }).join();
    return true;
  }));
  EXPECT_EQ(cost, 11);
}

TEST(WorldConcurrency, AWorldClosesWithWorkInFlight) {
  PlainThreads host;
  const Folder folder;
  const Grid grid = seeded_grid(Style::blocks, {0, 0, 400, 300});
  const std::vector<std::byte> whole = bytes_in(baked(grid, folder / "land.world"));
  for (int round = 0; round < 10; ++round) {
    const std::vector<std::byte> image(whole.begin(), whole.end());  // freed with each round
    int commits = 0;
    {
      World world = require(World::open_memory(image, {.threads = host.threads()}));
      require(world.add_focus(grid.area));
      for (int row = 0; row < 3; ++row)
        world.commit_async(batch([&](Edits& edits) { edits.fill({0, row, 400, 1}, 2); }), [&](auto) { ++commits; });
    }
    EXPECT_EQ(commits, 3);
  }
}

// OVERLAND_SOAK_SECONDS makes it run for longer.
TEST(WorldConcurrency, ASoakOfEditsQueriesAndEvictionAgreesWithTheOracleInFlatMemory) {
  const char* seconds = std::getenv("OVERLAND_SOAK_SECONDS");
  const std::chrono::duration<double> length(seconds != nullptr ? std::atof(seconds) : 1);
  constexpr std::size_t budget = 2 << 20;
  PlainThreads host;
  const Folder folder;
  const Grid first = seeded_grid(Style::weighted, {-200, -70, 1100, 140});
  World world = require(World::open(baked(first, folder / "land.world"), {budget, host.threads()}));
  const std::vector<std::byte> unedited = require(world.save_to_memory());

  std::atomic<int> answers = 0;
  const auto ask = [&](Random& random) {
    const Snapshot snapshot = world.snapshot();
    Grid grid = first;
    ASSERT_TRUE(snapshot.read_kinds(grid.area, grid.kinds));
    const Oracle oracle(grid);
    for (int count = 0; count < 5; ++count, ++answers) {
      const Query query{.start = random.open_cell_in(grid), .goal = random.open_cell_in(grid)};
      const Path path = path_in(snapshot, query);
      ASSERT_EQ(fault_of(path, query, oracle), "") << "version " << snapshot.version();
      static_cast<void>(world.still_valid(path));
    }
  };
  std::array randoms{Random(1), Random(2), Random(3), Random(4)};
  const FocusId focus = require(world.add_focus({}));
  Grid model = first;
  std::uint64_t round = 0;
  const auto soak = [&](std::chrono::duration<double> time) {
    const Repeater one([&] { ask(randoms[0]); });
    const Repeater other([&] { ask(randoms[1]); });
    const Repeater evictor([&] {
      EXPECT_TRUE(world.move_focus(focus, randoms[2].rect_in(first, 60)));
      EXPECT_TRUE(world.evict());
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    });
    const auto end = std::chrono::steady_clock::now() + time;
    for (const int enough = answers + 10; std::chrono::steady_clock::now() < end || answers < enough; ++round) {
      Random& random = randoms[3];
      const Rect rect = random.rect_in(first, 60);
      const auto kind = static_cast<Kind>(random.between(0, 4));
      model.fill(rect, kind);
      world.commit_async(batch([&](Edits& edits) { edits.fill(rect, kind); }), [](auto done) { EXPECT_TRUE(done); });
      const CommitReport placed = commit(world, [&](Edits& edits) { edits.place_box(random.rect_in(first, 30)); });
      commit(world, [&](Edits& edits) { edits.remove(placed.obstacles.at(0)); });
      if (round % 100 != 99) continue;
      require(world.load_from_memory(unedited));
      model = first;
    }
  };
  const auto settled_heap = [&] {
    world.wait_idle();
    require(world.evict());
    return heap_in_use() - std::min(heap_in_use(), world.stats().resident_bytes);
  };

  soak(length / 4);
  const std::size_t early = settled_heap();
  soak(length * 3 / 4);
  EXPECT_LE(settled_heap(), early + (4 << 20));
  EXPECT_LE(world.stats().peak_resident_bytes, budget);
  EXPECT_GT(world.stats().spills, 0U);
  EXPECT_TRUE(kinds_in(world.snapshot(), model.area) == model.kinds);
}

}  // namespace
}  // namespace overland::test
