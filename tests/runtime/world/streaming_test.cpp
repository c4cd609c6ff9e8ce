// Budgets, eviction, spilling, foci and background work.
#include <deque>
#include <future>
#include <stdexcept>

#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

// A host's job system that runs nothing until it is told to.
struct HeldJobs {
  std::deque<std::function<void()>> jobs;

  WorldOptions options(std::size_t budget = 0) {
    return {budget, {2, [this](std::function<void()> job) { jobs.push_back(std::move(job)); }}};
  }
  void run() {
    for (; !jobs.empty(); jobs.pop_front()) jobs.front()();
  }
};

class Streaming : public testing::Test {
 protected:
  World open(const Grid& grid, const WorldOptions& options = alone()) {
    return require(World::open(baked(grid, folder / "land.world"), options));
  }

  Folder folder;
  const Grid line = draw(line_drawing);
};

TEST_F(Streaming, StateDoesNotOutliveItsWorld) {
  std::optional<World> world = open(line);
  Pathfinder finder(*world);
  Path path;
  EXPECT_EQ(finder.find({.start = line.start(), .goal = line.goal()}, path), PathStatus::found);
  world.reset();
  world = open(draw("S....#.....G"));
  finder.attach(*world);
  EXPECT_EQ(finder.find({.start = line.start(), .goal = line.goal()}, path), PathStatus::unreachable);
}

TEST_F(Streaming, AnEditToAChunkThatIsNotLoadedIsKept) {
  World world = open(line);
  require(world.evict());
  const ObstacleId rock = commit(world, [](Edits& edits) { edits.place_box({5, 0, 1, 1}); }).obstacles.at(0);
  require(world.evict());
  EXPECT_EQ(world.stats().resident_bytes, 0U);
  EXPECT_GT(world.stats().spills, 0U);
  EXPECT_EQ(cost_in(world, line), no_path);
  commit(world, [&](Edits& edits) { edits.remove(rock); });
  EXPECT_EQ(cost_in(world, line), 11);
}

TEST_F(Streaming, TwoWorldsDoNotWriteIntoOneBake) {
  World one = open(line);
  const std::vector<std::byte> bytes = bytes_in(folder / "land.world");
  const World other = require(World::open(folder / "land.world"));
  set(one, {5, 0}, 0);
  require(one.evict());
  EXPECT_EQ(cost_in(one, line), no_path);
  EXPECT_EQ(cost_in(other, line), 11);
  EXPECT_TRUE(bytes_in(folder / "land.world") == bytes);
}

TEST_F(Streaming, ASlicedQuerySurvivesEviction) {
  const Grid grid = posed(draw("S......./#######./......../.#######/.......G"), {.x = -90, .y = -70, .scale = 120});
  World world = open(grid, alone(1 << 20));
  const Query query{.start = grid.start(), .goal = grid.goal()};
  Pathfinder finder(world);
  Path path;
  finder.begin(query);
  while (finder.resume({.work = 20}, path) == PathStatus::pending) require(world.evict());
  EXPECT_GT(world.stats().evictions, 0U);
  EXPECT_EQ(path.status(), PathStatus::found);
  EXPECT_TRUE(std::ranges::equal(path.points(), path_in(world.snapshot(), query).points()));
}

TEST_F(Streaming, ABudgetChangesNoPathAndIsNeverExceeded) {
  constexpr std::size_t budget = 900'000;
  const Grid grid = seeded_grid(Style::weighted, {-100, -100, 1200, 600});
  World tight = open(grid, {.memory_budget = budget, .threads = {.count = 1}, .spill_folder = folder.path()});
  World created = world_of(grid, alone(budget));
  World free = world_of(grid);
  Random random(2);
  for (int round = 0; round < 20; ++round) {
    const Rect rect = round == 3 ? Rect{-100, 200, 1190, 1} : random.rect_in(grid, 40);
    for (World* world : {&tight, &created, &free}) fill(*world, rect, static_cast<Kind>(round % 3));
    const Query query{.start = random.open_cell_in(grid), .goal = random.open_cell_in(grid)};
    const Path right = path_in(free.snapshot(), query);
    for (const World* world : {&tight, &created}) {
      const Path path = path_in(world->snapshot(), query);
      ASSERT_EQ(path.status(), right.status()) << path.error().message;
      ASSERT_TRUE(std::ranges::equal(path.points(), right.points())) << round;
    }
  }
  EXPECT_GT(tight.stats().spills, 20U);
  EXPECT_LE(tight.stats().peak_resident_bytes, budget);
  EXPECT_LE(created.stats().peak_resident_bytes, budget);
  EXPECT_GT(free.stats().peak_resident_bytes, 2 * budget);
}

TEST_F(Streaming, ABudgetThatIsTooSmallSaysSo) {
  World world = open(line, alone(2000));
  EXPECT_EQ(path_in(world.snapshot(), {.start = line.start(), .goal = line.goal()}).status(), PathStatus::over_budget);
  EXPECT_TRUE(fails_with(world.commit(batch([](Edits& edits) {
    edits.set({5, 0}, 0);
  })),
                         ErrorCode::over_budget, "2000"));
  EXPECT_EQ(world.snapshot().version(), 0U);
}

TEST_F(Streaming, PagesThatNoVersionHasAreFreed) {
  World world = open(line);
  set(world, {5, 0}, 0);
  const std::size_t bytes = world.stats().resident_bytes;
  std::optional<Snapshot> held = world.snapshot();
  for (int round = 1; round <= 20; ++round) set(world, {5, 0}, static_cast<Kind>(round % 2));
  EXPECT_GT(world.stats().resident_bytes, bytes);
  held.reset();
  EXPECT_EQ(world.stats().resident_bytes, bytes);
}

TEST_F(Streaming, AFocusIsLoadedInTheBackgroundAndStays) {
  HeldJobs host;
  const Grid grid({0, 0, 2000, 1000}, 1);
  World world = open(grid, host.options(600'000));
  EXPECT_TRUE(fails_with(world.add_focus(grid.area), ErrorCode::over_budget));
  const FocusId focus = require(world.add_focus({0, 0, 256, 256}));
  EXPECT_EQ(world.stats().page_loads, 0U);
  host.run();
  const auto loads_for = [&](Cell start, Cell goal) {
    const std::uint64_t before = world.stats().page_loads;
    EXPECT_NE(cost_in(world, start, goal), no_path);
    return world.stats().page_loads - before;
  };
  fill(world, {100, 10, 1, 200}, 0);
  kinds_in(world.snapshot(), grid.area);
  require(world.evict());
  EXPECT_EQ(loads_for({50, 100}, {150, 100}), 0U);

  require(world.move_focus(focus, {1024, 0, 256, 256}));
  world.wait_idle();
  require(world.evict());
  EXPECT_EQ(loads_for({1100, 100}, {1200, 150}), 0U);
  EXPECT_GT(loads_for({50, 100}, {150, 100}), 0U);

  require(world.remove_focus(focus));
  EXPECT_TRUE(fails_with(world.move_focus(focus, {}), ErrorCode::invalid_argument, "no focus"));
  require(world.evict());
  EXPECT_EQ(world.stats().resident_bytes, 0U);
}

TEST_F(Streaming, BackgroundCommitsComeInOrderAndAreWaitedFor) {
  HeldJobs host;
  std::optional<World> world = open(line, host.options());
  std::vector<std::uint64_t> versions;
  const auto ask = [&](Kind kind) {
    world->commit_async(batch([&](Edits& edits) {
                          edits.set({5, 0}, kind);
                        }),
                        [&](Result<CommitReport> report) { versions.push_back(report->version); });
  };
  ask(2);
  ask(3);
  EXPECT_EQ(kind_at(*world, {5, 0}), 1);
  EXPECT_EQ(set(*world, {5, 0}, 4).version, 3U);
  ask(5);
  world.reset();
  EXPECT_EQ(versions, (std::vector<std::uint64_t>{1, 2, 4}));
  host.run();
}

TEST_F(Streaming, ACommitsCallbackMayThrowCommitOrCloseTheWorld) {
  std::optional<World> world = open(line);
  world->commit_async({}, [](const Result<CommitReport>&) { throw std::runtime_error("thrown"); });
  std::uint64_t last = 0;
  world->commit_async({}, [&](const Result<CommitReport>&) {
    set(*world, {5, 0}, 0);
    world->wait_idle();
    world->commit_async({}, [&](const Result<CommitReport>& report) {
      last = report->version;
      world.reset();
    });
  });
  EXPECT_EQ(last, 4U);
}

TEST_F(Streaming, AWorldMayBeClosedByItsOwnWorker) {
  for (int round = 0; round < 20; ++round) {
    std::optional<World> world = world_of(line, {.threads = {.count = 2}});
    std::promise<void> asked;
    const auto closed = std::make_shared<std::promise<std::uint64_t>>();
    world->commit_async({}, [&, closed, ready = asked.get_future().share()](const Result<CommitReport>& report) {
      ready.wait();
      world.reset();
      closed->set_value(report->version);
    });
    asked.set_value();
    EXPECT_EQ(closed->get_future().get(), 1U);
  }
}

TEST_F(Streaming, ACallbackThatCallsBackInIsRefused) {
  World world = open(line);
  Result<CommitReport> inner = CommitReport{};
  require(world.add_profile({"tank"}, [&](auto...) {
    inner = world.commit({});
    world.wait_idle();
    return cost_in(world, line) == 11;
  }));
  EXPECT_TRUE(fails_with(inner, ErrorCode::callback_failed));

  std::function<void()> mischief = [] {};
  const auto file = detail::RecordFile::open(folder / "land.world", detail::FileRole::world);
  World served = require(World::open_pages([&](std::string_view name, std::vector<std::byte>& bytes) {
    mischief();
    file.read(name, bytes);
    return Status{};
  }));
  std::array<Kind, 1> kind{};
  const auto read = [&] { return served.snapshot().read_kinds({0, 0, 1, 1}, kind); };
  mischief = [] { throw std::runtime_error("thrown"); };
  EXPECT_TRUE(fails_with(read(), ErrorCode::callback_failed, "thrown, while reading page terrain.0.0.0.0"));
  mischief = [&] {
    EXPECT_TRUE(fails_with(served.commit({}), ErrorCode::callback_failed));
    EXPECT_TRUE(fails_with(read(), ErrorCode::callback_failed));
  };
  EXPECT_TRUE(read());
}

}  // namespace
}  // namespace overland::test
