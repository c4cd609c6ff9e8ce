// Agents move as a player expects: straight, round those who stand, and on again when they can.
#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "tests/runtime/crowd/stage.hpp"
#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

// A wall along x = 20 with a door of three cells at each of these rows.
Grid wall_with_doors(std::initializer_list<int> rows, int height = 60) {
  Grid grid({0, 0, 40, height}, 1);
  grid.fill({20, 0, 1, height}, 0);
  for (const int row : rows) grid.fill({20, row, 1, 3}, 1);
  return grid;
}

TEST(Moving, OverOpenGroundItKeepsToTheStraightLine) {
  for (const int seed : seeds(12)) {
    Random random(seed);
    Stage stage(Grid({0, 0, 300, 300}, 1));
    const Cell start = random.cell_in(stage.grid);
    const FieldSource goal{random.cell_in(stage.grid)};
    const AgentId agent = stage.send(start, goal.cell, 8);
    if (seed % 2 == 1) require(stage.crowd.follow(agent, require(Field::create(stage.world, {&goal, 1}))));
    const Vec2 way{1.0 * goal.cell.x - start.x, 1.0 * goal.cell.y - start.y};
    for (int ticks = 0; ticks < 700 && !stage.run(1); ++ticks) {
      const Vec2 at = stage[agent].position;
      ASSERT_LT(std::abs((at.x - start.x - 0.5) * way.y - (at.y - start.y - 0.5) * way.x), 1.5 * distance(way, {}))
          << seed;
    }
    EXPECT_EQ(stage[agent].cell, goal.cell);
  }
}

TEST(Moving, ItKeepsToAWindingRoad) {
  Grid grid({0, 0, 60, 40}, 9);
  for (const Rect& road : {Rect{0, 5, 21, 1}, Rect{20, 5, 1, 20}, Rect{20, 24, 20, 1}, Rect{39, 8, 1, 17}})
    grid.fill(road, 1);
  Stage stage(grid);
  const AgentId agent = stage.send({0, 5}, {39, 8});
  int off_road = 0;
  for (int ticks = 0; ticks < 300 && !stage.run(1); ++ticks) off_road += grid.at(stage[agent].cell) / 9;
  EXPECT_TRUE(stage.have_arrived());
  EXPECT_LE(off_road, 3);
}

TEST(Moving, ItGoesRoundAClumpAndLeavesItStanding) {
  for (const int side : {1, 3, 9, 21}) {
    Stage stage(Grid({0, 0, 70, 50}, 1));
    const std::vector<AgentId> clump = stage.muster({25, 25 - side / 2, side, side});
    stage.send({5, 25}, {65, 25});
    for (int ticks = 0; ticks < 220 && !stage.run(1); ++ticks) ASSERT_GT(stage.least_spacing(), 0.66) << side;
    EXPECT_TRUE(stage.have_arrived()) << side;
    EXPECT_EQ(stage[clump.front()].position, centre_of({25, 25 - side / 2}));
  }
}

TEST(Moving, ItTakesAnotherDoorIfOneIsHeld) {
  for (const bool by_field : {false, true}) {
    Stage stage(wall_with_doors({5, 50}), solid_in_lockstep);
    stage.muster({20, 5, 1, 3});
    const FieldSource goal{{35, 6}};
    const Field field = require(Field::create(stage.world, {&goal, 1}));
    for (const AgentId agent : stage.muster({3, 5, 3, 3}))
      require(by_field ? stage.crowd.follow(agent, field) : stage.crowd.go_to(agent, goal.cell));
    EXPECT_TRUE(stage.run(450)) << by_field;
    for (const Agent& agent : std::span(stage.agents).subspan(3)) EXPECT_LT(distance(agent.position, {35.5, 6.5}), 3);
  }
}

TEST(Moving, NobodyPassesASealedRankAtAnyFrameRateUntilItLeaves) {
  for (const double seconds : {1.0 / 60, 0.1, 1.0}) {
    for (const bool squeeze : {false, true}) {
      SCOPED_TRACE(testing::Message() << seconds << " " << squeeze);
      Stage stage(wall_with_doors({8}, 20), {.schedule = Schedule::lockstep, .squeeze = squeeze});
      const std::vector<AgentId> rank = stage.muster({20, 8, 1, 3}, {.traits = {.team = squeeze ? 1 : 0}});
      stage.send(stage.muster({3, 5, 5, 10}, {.speed = 9}), {.centre = {33.5, 9.5}});
      for (double time = 0; time < 12; time += seconds) {
        stage.tick(seconds);
        for (const Agent& agent : stage.agents) ASSERT_LE(agent.position.x, 20.5);
        ASSERT_TRUE(squeeze || stage.least_spacing() > 0.699) << stage.least_spacing();
      }
      for (const AgentId guard : rank) require(stage.crowd.remove(guard));
      EXPECT_TRUE(stage.run(static_cast<int>(30 / seconds), seconds));
      for (const Agent& agent : stage.agents) EXPECT_GT(agent.position.x, 27);
    }
  }
}

TEST(Moving, FriendsWhoMeetInAPassageBackOut) {
  for (const int width : {1, 2, 3}) {
    for (const int each : {1, 4, 12}) {
      Grid grid({0, 0, 40, 15}, 1);
      grid.fill({15, 0, 10, 7}, 0);
      grid.fill({15, 7 + width, 10, 8}, 0);
      Stage stage(grid, solid_in_lockstep);
      for (int index = 0; index < each; ++index) {
        const Cell left{2 + index % 3 * 2, 4 + index / 3 * 2};
        stage.send(left, {39 - left.x, left.y});
        stage.send({39 - left.x, left.y}, left);
      }
      for (int ticks = 0; ticks < 900 && !stage.run(1); ++ticks) ASSERT_GT(stage.least_spacing(), 0.699);
      EXPECT_TRUE(stage.have_arrived()) << width << " wide, " << each << " each";
    }
  }
}

TEST(Moving, TwoWhoMeetRoundTheEndOfAFenceDoNotOverlap) {
  Grid grid({0, 0, 12, 12}, 1);
  for (int y = 0; y < 8; ++y) grid.set_wall({5, y}, CellEdge::east);
  for (int start = 0; start < 6; ++start) {
    Stage stage(grid, solid_in_lockstep);
    for (const auto& [from, to] : {std::pair<Cell, Cell>{{5, start}, {9, 1}}, {{6, 2}, {2, 1}}})
      require(stage.crowd.set_traits(stage.send(from, to, 9), {.team = from.x % 2, .speed_up_seconds = 0.5}));
    for (int ticks = 0; ticks < 300 && !stage.run(1, 0.05); ++ticks) ASSERT_GT(stage.least_spacing(), 0.699) << start;
    EXPECT_TRUE(stage.have_arrived()) << start;
  }
}

TEST(Moving, AGatheringJustInsideADoorLetsTheRestIn) {
  for (const CrowdOptions& options : {in_lockstep, solid_in_lockstep}) {
    Stage stage(wall_with_doors({28}), options);
    stage.send(stage.muster({6, 24, 10, 10}), {.centre = {25.5, 29.5}});
    EXPECT_TRUE(stage.run(600));
    for (const Agent& agent : stage.agents) ASSERT_GT(agent.position.x, 20);
  }
}

TEST(Moving, NoneLandsOnAnotherAtTheEndOfALink) {
  Grid grid({0, 0, 20, 12}, 1, 2);
  grid.links.push_back({.from = {10, 6, 0}, .to = {10, 6, 1}});
  Stage stage(grid, solid_in_lockstep);
  stage.muster({10, 6, 1, 1, 1}, {.speed = 0});
  stage.send(stage.muster({2, 3, 4, 5}), {.centre = {16.5, 6.5}, .layer = 1});
  for (int ticks = 0; ticks < 400 && !stage.run(1); ++ticks) ASSERT_GT(stage.least_spacing(), 0.699);
  EXPECT_TRUE(stage.have_arrived());
  EXPECT_EQ(stage.agents.front().position, (Vec2{10.5, 6.5}));
}

TEST(Moving, ItTakesAWayThatHasOpened) {
  Stage stage(wall_with_doors({190}, 200));
  stage.send({10, 5}, {30, 5});
  stage.run(10);
  fill_both(stage.world, stage.grid, {20, 5, 1, 2}, 1);
  EXPECT_TRUE(stage.run(80));
}

TEST(Moving, WithNearestItKeepsGoingAsTheWorldGrows) {
  World world = world_of(Grid({0, 0, 32, 8}, 1));
  Crowd crowd = require(Crowd::create(world, in_lockstep));
  const AgentId agent = require(crowd.add({.position = {1.5, 4.5}, .speed = 20, .follow = {.nearest = true}}));
  require(crowd.go_to(agent, {150, 4}));
  const std::vector<Kind> open(std::size_t{32} * 8, 1);
  for (int edge = 32; edge <= 160; edge += 32) {
    for (int ticks = 0; ticks < 30; ++ticks) require(crowd.update(0.1));
    EXPECT_EQ(require(crowd.agent(agent)).cell.x, std::min(edge - 1, 150));
    commit(world, [&](Edits& edits) { edits.add_terrain({edge, 0, 32, 8}, open); });
  }
}

TEST(Moving, ThoseWhoAreRemovedOnArrivalPourThroughTheExit) {
  for (const CrowdOptions& options : {in_lockstep, solid_in_lockstep}) {
    Stage stage(Grid({0, 0, 40, 30}, 1), options);
    stage.send(stage.muster({2, 10, 10, 10}), {.centre = {30.5, 15.5}});
    for (int ticks = 0; ticks < 170 && stage.crowd.size() > 0; ++ticks) {
      stage.tick();
      for (const Agent& agent : stage.agents) {
        if (agent.state != AgentState::arrived) continue;
        EXPECT_LT(distance(agent.position, {30.5, 15.5}), 2);
        require(stage.crowd.remove(agent.id));
      }
    }
    EXPECT_EQ(stage.crowd.size(), 0U);
  }
}

TEST(Moving, AnArmySettlesInARoundHeap) {
  for (const CrowdOptions& options : {in_lockstep, solid_in_lockstep}) {
    Stage stage(wall_with_doors({28}), options);
    stage.send(stage.muster({2, 20, 10, 20}), {.centre = {31.5, 45.5}});
    EXPECT_TRUE(stage.run(900));
    for (const Agent& agent : stage.agents) ASSERT_LT(distance(agent.position, {31.5, 45.5}), 10);
  }
}

TEST(Moving, OneWhoIsBuriedComesOutOnItsOwnSideOfAFence) {
  Grid grid({0, 0, 20, 9}, 1);
  for (int y = 0; y < 9; ++y) grid.set_wall({10, y}, CellEdge::east);
  Stage stage(grid);
  const AgentId agent = stage.add({10, 4});
  fill_both(stage.world, stage.grid, {5, 0, 6, 9}, 0);
  stage.tick();
  EXPECT_EQ(stage[agent].cell, (Cell{4, 4}));
}

TEST(Moving, FollowersOfAFieldWhoseSourceNeverRestsKeepWalking) {
  Stage stage(town(500, 300));
  Field field = require(Field::create(stage.world, std::array{FieldSource{{480, 4}}}));
  const AgentId agent = stage.add({4, 284});
  require(stage.crowd.follow(agent, field));
  double walked = 0;
  for (int ticks = 0; ticks < 300; ++ticks) {
    require(field.set_sources(std::array{FieldSource{{480 - ticks, 4}}}));
    stage.tick();
    walked += distance(stage[agent].velocity, {}) / 10;
  }
  EXPECT_GT(walked, 105);
}

TEST(Moving, WithABackgroundThreadAnUpdateNeverReadsAPage) {
  const Folder folder;
  Grid grid = town(700, 300);
  std::map<std::string, std::vector<std::byte>, std::less<>> pages;
  require(
      export_pages(baked(grid, folder / "town.world"), [&](std::string_view name, std::span<const std::byte> bytes) {
        pages[std::string(name)].assign(bytes.begin(), bytes.end());
        return Status{};
      }));
  std::atomic<int> read_here = 0;
  std::atomic<int> read_elsewhere = 0;
  const auto read = [&, here = std::this_thread::get_id()](std::string_view name, std::vector<std::byte>& bytes) {
    ++(std::this_thread::get_id() == here ? read_here : read_elsewhere);
    bytes = pages.find(name)->second;
    return Status{};
  };
  World world = require(World::open_pages(read, {.threads = {.count = 2}}));
  for (const Schedule schedule : {Schedule::sliced, Schedule::workers}) {
    Crowd crowd = require(Crowd::create(world, {.schedule = schedule}));
    const AgentId walker = require(crowd.add({.position = {2.5, 2.5}, .speed = 30}));
    const AgentId follower = require(crowd.add({.position = {2.5, 284.5}, .speed = 30}));
    require(crowd.go_to(walker, {682, 284}));
    require(crowd.follow(follower, require(Field::create(world, std::array{FieldSource{{682, 2}}}))));
    require(world.evict());
    read_here = read_elsewhere = 0;
    const auto is_there = [&](AgentId agent) { return require(crowd.agent(agent)).state == AgentState::arrived; };
    for (int ticks = 0; ticks < 100'000 && !(is_there(walker) && is_there(follower)); ++ticks) {
      require(crowd.update(0.1));
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    EXPECT_TRUE(is_there(walker) && is_there(follower));
    EXPECT_EQ(read_here, 0);
    EXPECT_GT(read_elsewhere, 0);
  }
}

}  // namespace
}  // namespace overland::test
