// Each kind of edit does what it says, all together or not at all, and held paths learn of it.
#include <cmath>
#include <functional>
#include <limits>

#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

std::string drawing_of(const World& world) {
  const Rect bounds = world.snapshot().info().bounds;
  std::string drawing;
  int count = 0;
  for (const Kind kind : kinds_in(world.snapshot(), bounds)) {
    if (count > 0 && count % bounds.width == 0) drawing += '/';
    drawing += kind == 0 ? '#' : kind == 1 ? '.' : static_cast<char>('0' + kind);
    ++count;
  }
  return drawing;
}

TEST(Edits, EveryKindBlocksAndOpensALine) {
  const Grid line = draw(line_drawing);
  std::vector<Pose> poses = poses_around(line, 32);
  for (const Pose& pose : poses_around(line, 128)) poses.push_back(pose);
  for (std::size_t index = 0; index < poses.size(); index += 7) {
    const Grid grid = posed(line, poses[index]);
    const Cell cell = posed(line, poses[index], {5, 0});
    const Rect rect{cell.x, cell.y, 1, 1};
    const Vec2 centre{cell.x + 0.5, cell.y + 0.5};
    const std::array triangle{Vec2{centre.x - 0.4, centre.y - 0.3}, Vec2{centre.x + 0.4, centre.y - 0.3},
                              Vec2{centre.x, centre.y + 0.4}};
    const std::array<Kind, 1> wall{0};
    const std::array<Kind, 1> ground{1};
    CommitReport report;
    const auto lift = [&](Edits& edits) { edits.remove(report.obstacles.at(0)); };
    using Change = std::function<void(Edits&)>;
    const std::vector<std::pair<Change, Change>> ways{
        {[&](Edits& edits) { edits.set(cell, 0); }, [&](Edits& edits) { edits.set(cell, 1); }},
        {[&](Edits& edits) { edits.stamp(rect, wall); }, [&](Edits& edits) { edits.stamp(rect, ground); }},
        {[&](Edits& edits) { edits.remove_terrain(rect); }, [&](Edits& edits) { edits.add_terrain(rect, ground); }},
        {[&](Edits& edits) { edits.place_box(rect); }, lift},
        {[&](Edits& edits) { edits.place_disc(centre, 0.4); }, lift},
        {[&](Edits& edits) { edits.place_polygon(triangle); }, lift}};
    World world = world_of(grid);
    for (const auto& [block, open] : ways) {
      report = commit(world, block);
      EXPECT_EQ(report.changed_chunks, (std::vector<Rect>{{cell.x & ~31, cell.y & ~31, 32, 32}})) << poses[index];
      ASSERT_EQ(cost_in(world, grid), no_path) << poses[index];
      commit(world, open);
      ASSERT_EQ(cost_in(world, grid), 11) << poses[index];
    }
  }
}

TEST(Edits, ObstaclesOverlapAndRestoreWhatLayBeneath) {
  World world = world_of(draw("..2....."));
  const CommitReport placed = commit(world, [](Edits& edits) {
    edits.place_box({1, 0, 4, 1}, 7);
    edits.place_box({3, -5, 90, 9});
  });
  EXPECT_EQ(drawing_of(world), ".77#####");
  EXPECT_TRUE(set(world, {4, 0}, 9).changed_chunks.empty());
  commit(world, [&](Edits& edits) { edits.remove(placed.obstacles[1]); });
  EXPECT_EQ(drawing_of(world), ".7777...");
  commit(world, [&](Edits& edits) { edits.remove(placed.obstacles[0]); });
  EXPECT_EQ(drawing_of(world), "..2.9...");
  EXPECT_TRUE(fails_with(world.commit(batch([&](Edits& edits) { edits.remove(placed.obstacles[0]); })),
                         ErrorCode::invalid_argument, "no obstacle 1"));
}

TEST(Edits, ShapesCoverTheCellsWhoseCentresAreInside) {
  World world = world_of(Grid({-3, -3, 10, 5}, 1));
  commit(world, [](Edits& edits) {
    edits.place_disc({-0.5, -0.5}, 2);
    edits.place_polygon(std::array<Vec2, 6>{{{3, -3}, {7, -3}, {7, 2}, {6, 2}, {6, -1}, {3, -1}}}, 5);
  });
  EXPECT_EQ(drawing_of(world), "..#...5555/.###..5555/#####....5/.###.....5/..#......5");
}

TEST(Edits, ABadEditUndoesItsWholeBatch) {
  constexpr int most = std::numeric_limits<int>::max();
  using Change = std::function<void(Edits&)>;
  const std::vector<std::pair<Change, ErrorCode>> mistakes{
      {[](Edits& edits) {
         edits.fill({10, 0, 3, 1}, 0);
       },
       ErrorCode::invalid_argument},
      {[](Edits& edits) {
         edits.fill({most, most, most, most}, 0);
       },
       ErrorCode::invalid_argument},
      {[](Edits& edits) {
         edits.fill({0, 0, -1, 1}, 0);
       },
       ErrorCode::invalid_argument},
      {[](Edits& edits) {
         edits.set({0, 0, 1}, 0);
       },
       ErrorCode::invalid_argument},
      {[](Edits& edits) {
         edits.stamp({0, 0, 2, 1}, std::array<Kind, 3>{});
       },
       ErrorCode::invalid_argument},
      {[](Edits& edits) {
         edits.add_terrain({most - 1, 0, 1, 1}, std::array<Kind, 1>{});
       },
       ErrorCode::over_limit},
      {[](Edits& edits) {
         edits.remove_terrain({0, 0, 1, 1, 256});
       },
       ErrorCode::invalid_argument},
      {[](Edits& edits) {
         edits.place_disc({0, std::nan("")}, 1);
       },
       ErrorCode::invalid_argument},
      {[](Edits& edits) {
         edits.place_disc({0, 0}, -1);
       },
       ErrorCode::invalid_argument},
      {[](Edits& edits) {
         edits.place_disc({0, 0}, 1e6);
       },
       ErrorCode::over_limit},
      {[](Edits& edits) { edits.place_polygon(std::array<Vec2, 2>{}); }, ErrorCode::invalid_argument},
      {[](Edits& edits) { edits.add_link({.cost = -1}); }, ErrorCode::invalid_argument},
      {[](Edits& edits) { edits.enable(LinkId{4}, false); }, ErrorCode::invalid_argument},
      {[](Edits& edits) { edits.remove(LinkId::none); }, ErrorCode::invalid_argument}};
  World world = world_of(draw(line_drawing));
  for (std::size_t index = 0; index < mistakes.size(); ++index) {
    Edits edits;
    edits.set({5, 0}, 0);
    edits.place_box({6, 0, 1, 1});
    mistakes[index].first(edits);
    EXPECT_TRUE(fails_with(world.commit(edits), mistakes[index].second)) << index;
  }
  EXPECT_EQ(world.snapshot().version(), 0U);
  EXPECT_EQ(drawing_of(world), "............");
}

TEST(Edits, ABatchIsAValue) {
  Edits edits;
  EXPECT_TRUE(edits.empty());
  edits.set({1, 0}, 2);
  Edits copy = edits;
  copy.set({1, 0}, 3);
  edits.clear();
  World world = world_of(draw("..."));
  EXPECT_EQ(require(world.commit(edits)).version, 1U);
  EXPECT_EQ(require(world.commit(copy)).version, 2U);
  EXPECT_EQ(drawing_of(world), ".3.");
}

TEST(Edits, LinksAreAddedSwitchedAndRemoved) {
  const Grid grid = draw("S.a##b.G");
  World world = world_of(grid);
  const Link link{.from = grid.marks.at('a'), .to = grid.marks.at('b')};
  const LinkId id = commit(world, [&](Edits& edits) { edits.add_link(link); }).links.at(0);
  const Path path = path_in(world.snapshot(), {.start = grid.start(), .goal = grid.goal()});
  EXPECT_EQ(path.cost(), 5);

  commit(world, [&](Edits& edits) { edits.enable(id, false); });
  EXPECT_EQ(cost_in(world, grid), no_path);
  const Validity validity = world.still_valid(path);
  EXPECT_FALSE(validity);
  EXPECT_EQ(validity.cell, link.to);
  EXPECT_TRUE(world.still_valid(path, validity.point + 1));

  commit(world, [&](Edits& edits) { edits.enable(id, true); });
  EXPECT_TRUE(world.still_valid(path));
  set(world, link.from, 0);
  EXPECT_EQ(cost_in(world, grid), no_path);
  set(world, link.from, 1);
  EXPECT_EQ(cost_in(world, grid), 5);

  const CommitReport replaced = commit(world, [&](Edits& edits) {
    edits.remove(id);
    edits.add_link(link);
  });
  EXPECT_EQ(world.snapshot().links(), (std::vector{std::pair(replaced.links.at(0), link)}));
  EXPECT_NE(replaced.links[0], id);
}

TEST(Edits, AnEmptyWorldGrowsAndShrinks) {
  World world = require(World::create({}, alone()));
  const std::vector<Kind> ground(40 * 40, 1);
  const Rect near{-20, -20, 40, 40};
  const Rect far{coordinate_limit - 39, -coordinate_limit, 40, 40, 2};
  commit(world, [&](Edits& edits) {
    edits.add_terrain(near, ground);
    edits.fill({0, -20, 1, 39}, 0);
  });
  EXPECT_EQ(cost_in(world, {-1, 18}, {1, 18}), 4);
  commit(world, [&](Edits& edits) { edits.add_terrain(far, ground); });
  EXPECT_EQ(world.snapshot().info().layers, 3);
  EXPECT_EQ(cost_in(world, {far.x, far.y, 2}, {coordinate_limit, far.y, 2}), 39);
  EXPECT_EQ(faults_in(world), no_faults);

  const Rect everything{-coordinate_limit, -coordinate_limit, 2 * coordinate_limit + 1, 2 * coordinate_limit + 1, 2};
  commit(world, [&](Edits& edits) { edits.remove_terrain(everything); });
  EXPECT_EQ(world.snapshot().info().bounds, near);
  EXPECT_EQ(world.snapshot().info().levels, 2);
  commit(world, [&](Edits& edits) { edits.remove_terrain(near); });
  EXPECT_EQ(world.snapshot().info().layers, 0);
  EXPECT_EQ(world.stats().resident_bytes, 0U);
}

TEST(Edits, AProfileAddedLateSeesEarlierAndLaterEdits) {
  const Grid grid = draw("S.........G./............");
  World world = world_of(grid);
  const ObstacleId rock = commit(world, [](Edits& edits) { edits.place_box({4, 1, 1, 1}); }).obstacles.at(0);
  const Query query{.start = grid.start(), .goal = grid.goal(), .profile = require(world.add_profile({"tank", 2}))};
  EXPECT_EQ(world.snapshot().profile("tank"), query.profile);
  EXPECT_EQ(path_in(world.snapshot(), query).status(), PathStatus::unreachable);
  commit(world, [&](Edits& edits) { edits.remove(rock); });
  EXPECT_EQ(path_in(world.snapshot(), query).cost(), 10);

  EXPECT_TRUE(fails_with(world.add_profile({"tank"}), ErrorCode::invalid_argument, "already"));
  EXPECT_TRUE(fails_with(world.add_profile({"giant", 9}), ErrorCode::invalid_argument));
  EXPECT_TRUE(fails_with(world.add_profile({"boat"}, [](auto...) { return false; }), ErrorCode::cancelled));
  EXPECT_EQ(world.snapshot().info().profiles.size(), 2U);
}

TEST(Snapshots, NeverChangeAndOutliveTheirWorld) {
  const Grid grid = draw(ring_drawing);
  std::optional<World> world = world_of(grid);
  const Snapshot before = world->snapshot();
  set(*world, {5, 0}, 0);
  const Snapshot after = world->snapshot();
  require(world->evict());
  world.reset();
  EXPECT_EQ(path_in(before, {.start = grid.start(), .goal = grid.goal()}).cost(), 11);
  EXPECT_EQ(path_in(after, {.start = grid.start(), .goal = grid.goal()}).cost(), 15);
}

TEST(Snapshots, TurnCellsIntoPositionsAndBack) {
  Terrain terrain = draw("..|.#").terrain();
  terrain.placement = {.origin = {10, 20}, .cell_size = 0.5, .y_up = true};
  terrain.read_heights = [](const Rect& rect, std::span<float> heights) {
    std::ranges::fill(heights, 3.0F * static_cast<float>(rect.layer));
    return Status{};
  };
  const Snapshot snapshot = require(World::create(terrain, alone())).snapshot();
  EXPECT_EQ(require(snapshot.position_of({0, 0, 1})), (Position{10.25, 19.75, 3}));
  EXPECT_EQ(require(snapshot.cell_at({10.1, 19.9, 1.6})), (Cell{0, 0, 1}));
  EXPECT_EQ(require(snapshot.cell_at({10.1, 19.9, 1.4})), (Cell{0, 0, 0}));
  EXPECT_EQ(require(snapshot.cell_at({10.6, 19.9, 3})), (Cell{1, 0, 1}));
  EXPECT_EQ(require(snapshot.cell_at({9.9, 20.1, 0})), (Cell{-1, -1, 0}));
  EXPECT_TRUE(fails_with(snapshot.cell_at({1e30, 0, 0}), ErrorCode::invalid_argument));
  std::array<Kind, 3> small{};
  EXPECT_TRUE(fails_with(snapshot.read_kinds({0, 0, 2, 2}, small), ErrorCode::invalid_argument, "too small"));
  EXPECT_TRUE(fails_with(snapshot.read_costs({0, 0, 1, 1}, ProfileId{1}, small), ErrorCode::invalid_argument));
}

TEST(HeldPaths, AreInvalidFromTheFirstBlockedCell) {
  const Grid ring = draw(ring_drawing);
  for (const Pose& pose : poses_around(ring, 128)) {
    const Grid grid = posed(ring, pose);
    World world = world_of(grid);
    const Path path = path_in(world.snapshot(), {.start = grid.start(), .goal = grid.goal()});
    set(world, posed(ring, pose, {5, 2}), 0);
    ASSERT_TRUE(world.still_valid(path)) << pose;
    set(world, posed(ring, pose, {5, 0}), 0);
    const Validity validity = world.still_valid(path);
    ASSERT_FALSE(validity) << pose;
    ASSERT_EQ(validity.cell, posed(ring, pose, {5, 0})) << pose;
  }
}

TEST(HeldPaths, AgreeWithTheOracleUnderRandomEdits) {
  int broken = 0;
  int whole = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    Grid grid = random_grid(random, seed % 2 == 0 ? Style::blocks : Style::noise, {-30, -30, 60, 60});
    grid.moves = all_moves[seed % 3];
    World world = world_of(grid);
    std::vector<std::pair<Path, bool>> paths;
    while (paths.size() < 40) {
      const Query query{
          .start = random.open_cell_in(grid), .goal = random.open_cell_in(grid), .smooth = random.percent(50)};
      const Path path = path_in(world.snapshot(), query);
      if (path.status() == PathStatus::found) paths.emplace_back(path, query.smooth);
    }
    for (int round = 0; round < 30; ++round) {
      const Cell cell = round % 2 == 0 ? random.cell_in(grid) : Cell{random.between(-1, 0), random.between(-30, 29)};
      grid.set(cell, 0);
      set(world, cell, 0);
      const Oracle oracle(grid);
      for (const auto& [path, smooth] : paths) {
        const bool walkable = oracle.fault(path, smooth).empty();
        ASSERT_EQ(world.still_valid(path).valid, walkable) << "seed " << seed << ", round " << round;
        ++(walkable ? whole : broken);
      }
    }
  }
  EXPECT_GT(std::min(whole, broken), 1000);
}

TEST(HeldPaths, ReadOnlyThePagesThatChanged) {
  World world = world_of(Grid({0, 0, 600, 300}, 1));
  const Path path = path_in(world.snapshot(), {.start = {0, 5}, .goal = {599, 5}});
  set(world, {300, 200}, 0);
  set(world, {200, 20}, 0);
  require(world.evict());
  EXPECT_TRUE(world.still_valid(path));
  EXPECT_EQ(world.stats().page_loads, 1U);
}

}  // namespace
}  // namespace overland::test
