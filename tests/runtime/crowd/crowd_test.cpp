// Crowds: they arrive and settle, keep apart and out of walls, and are the same on every machine.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>

#include "tests/runtime/crowd/stage.hpp"

namespace overland::test {
namespace {

TEST(Crowd, ALoneAgentGoesAtItsSpeedAndStopsOnItsGoal) {
  Stage stage(Grid({0, 0, 60, 9}, 1));
  const AgentId agent = stage.send({2, 4}, {42, 4});
  EXPECT_FALSE(stage.run(50));
  EXPECT_NEAR(stage[agent].position.x, 22.5, 1e-3);
  EXPECT_NEAR(stage[agent].velocity.x, 4, 1e-3);
  EXPECT_TRUE(stage.run(53));
  EXPECT_LT(distance(stage[agent].position, {42.5, 4.5}), 0.06);
  EXPECT_EQ(stage[agent].velocity, Vec2{});
}

TEST(Crowd, ALoneAgentIsNeverCaughtOnAWall) {
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Stage stage(random_grid(random, 70));
    const Cell start = random.open_cell_in(stage.grid);
    const FieldSource goal{random.open_cell_in(stage.grid)};
    if (Oracle(stage.grid).distance(start, goal.cell) == no_path) continue;
    const AgentId agent = stage.add(start, std::array{2.0, 7.0, 90.0}[seed % 3]);
    require(seed % 2 == 0 ? stage.crowd.go_to(agent, goal.cell)
                          : stage.crowd.follow(agent, require(Field::create(stage.world, {&goal, 1}))));
    for (int ticks = 0; ticks < 20'000 && stage[agent].state != AgentState::arrived; ++ticks) {
      stage.tick();
      ASSERT_NE(stage[agent].state, AgentState::stuck) << stage[agent].cell << '\n' << stage.grid.text();
    }
    EXPECT_EQ(stage[agent].cell, goal.cell);
  }
}

TEST(Crowd, NobodyGoesToAndFroForEverAmongScatteredWalls) {
  Random random(8);
  Grid grid({0, 0, 150, 150}, 1);
  for (Kind& kind : grid.kinds) kind = random.percent(28) ? 0 : 1;
  grid.fill({70, 70, 10, 10}, 1);
  const FieldSource goal{{75, 75}};
  const Oracle oracle(grid);
  const std::vector<double> costs = oracle.distances(goal.cell);
  const auto connected_cell = [&] {
    Cell cell = random.cell_in(grid);
    while (costs[grid.index_of(cell)] == no_path) cell = random.cell_in(grid);
    return cell;
  };
  Stage stage(grid, {.schedule = Schedule::lockstep, .planning = {}, .neighbours = 0});
  const Field field = require(Field::create(stage.world, {&goal, 1}));
  for (int i = 0; i < 1500; ++i) {
    const Cell start = connected_cell();
    const AgentId agent = stage.send(start, connected_cell(), 6);
    if (i % 4 == 0) require(stage.crowd.follow(agent, field));
  }
  stage.run(80, 1);
  for (const Agent& agent : stage.agents) EXPECT_EQ(agent.state, AgentState::arrived) << agent.cell;
}

TEST(Crowd, TwoWhoMeetHeadOnPassWithoutTouching) {
  for (const int width : {2, 3, 9}) {
    Stage stage(Grid({0, 0, 30, width}, 1), {.schedule = Schedule::lockstep, .squeeze = false});
    stage.send({0, width / 2}, {29, width / 2});
    stage.send({29, width / 2}, {0, width / 2});
    for (int ticks = 0; ticks < 90; ++ticks) {
      stage.tick();
      ASSERT_GT(stage.least_spacing(), 0.68) << width;
    }
    EXPECT_EQ(stage.count(AgentState::arrived), 2U) << width;
  }
}

TEST(Crowd, TwoStreamsPassInACorridor) {
  for (const int width : {1, 2, 4}) {
    Grid grid({0, 0, 60, 21}, 1);
    grid.fill({15, 0, 30, 10}, 0);
    grid.fill({15, 10 + width, 30, 11}, 0);
    Stage stage(grid);
    for (int i = 0; i < 40; ++i) {
      const Cell left{1 + i % 4 * 2, 1 + i / 4 * 2};
      const Cell right{59 - left.x, left.y};
      stage.send(left, right);
      stage.send(right, left);
    }
    EXPECT_TRUE(stage.run(900)) << width;
  }
}

TEST(Crowd, WithoutSqueezingTwoInAPassageForOneSayThatTheyAreStuck) {
  Stage stage(draw("S..........G"), {.schedule = Schedule::lockstep, .squeeze = false});
  stage.send(stage.grid.start(), stage.grid.goal());
  stage.send(stage.grid.goal(), stage.grid.start());
  stage.run(30);
  EXPECT_EQ(stage.count(AgentState::stuck), 0U);
  stage.run(100);
  EXPECT_EQ(stage.count(AgentState::stuck), 2U);
  EXPECT_GT(stage.least_spacing(), 0.65);
}

TEST(Crowd, ManyWhoShareAGoalSettleAroundItAndStayStill) {
  for (const bool by_field : {false, true}) {
    SCOPED_TRACE(by_field);
    Stage stage(Grid({0, 0, 100, 60}, 1));
    const FieldSource goal{{70, 30}};
    const Field field = require(Field::create(stage.world, {&goal, 1}));
    for (int i = 0; i < 200; ++i) {
      const AgentId agent = stage.add({i % 10 * 2, 10 + i / 10 * 2});
      require(by_field ? stage.crowd.follow(agent, field) : stage.crowd.go_to(agent, goal.cell));
    }
    ASSERT_TRUE(stage.run(600));
    for (int ticks = 0; ticks < 60; ++ticks) stage.tick();
    const std::uint64_t settled = stage.crowd.checksum();
    stage.tick();
    EXPECT_EQ(stage.crowd.checksum(), settled);
    EXPECT_GT(stage.least_spacing(), 0.45);
    for (const Agent& agent : stage.agents) ASSERT_LT(distance(agent.position, centre_of(goal.cell)), 12);
  }
}

TEST(Crowd, AgentsOnOneSpotComeApart) {
  Stage stage(Grid({0, 0, 20, 20}, 1));
  for (int i = 0; i < 30; ++i) stage.add({10, 10});
  stage.run(150);
  EXPECT_GT(stage.least_spacing(), 0.5);
}

TEST(Crowd, OneWhoIsWalledInSaysSoAndGoesOnWhenFreed) {
  Stage stage(draw("S..........G"));
  const AgentId agent = stage.send(stage.grid.start(), stage.grid.goal());
  stage.run(5);
  fill_both(stage.world, stage.grid, {7, 0, 1, 1}, 0);
  stage.run(5);
  EXPECT_EQ(stage[agent].state, AgentState::stuck);
  EXPECT_EQ(stage[agent].path, PathStatus::unreachable);
  fill_both(stage.world, stage.grid, {7, 0, 1, 1}, 1);
  EXPECT_TRUE(stage.run(50));
}

TEST(Crowd, OneWhoIsBuriedStepsOutByTheNearestSide) {
  Stage stage(Grid({0, 0, 20, 20}, 1));
  const AgentId agent = stage.add({6, 10});
  fill_both(stage.world, stage.grid, {5, 5, 10, 10}, 0);
  stage.tick(0);
  EXPECT_EQ(stage[agent].cell, (Cell{4, 10}));
}

TEST(Crowd, OneWhoIsBuriedDeepIsStuckUntilThereIsAWayOut) {
  Grid grid({0, 0, 200, 1}, 1);
  World world = world_of(grid);
  Crowd crowd = require(Crowd::create(world));
  const AgentId agent = require(crowd.add({.position = {100.5, 0.5}}));
  fill_both(world, grid, grid.area, 0);
  require(crowd.update(0.1));
  EXPECT_EQ(require(crowd.agent(agent)).state, AgentState::stuck);
  fill_both(world, grid, {160, 0, 1, 1}, 1);
  require(crowd.update(0.1));
  EXPECT_EQ(require(crowd.agent(agent)).state, AgentState::idle);
  EXPECT_EQ(require(crowd.agent(agent)).cell, (Cell{160, 0}));
}

TEST(Crowd, KeepsWalkingWhileItsFieldIsMended) {
  Stage stage(Grid({0, 0, 900, 20}, 1), {.schedule = Schedule::lockstep, .planning = {.work = 1}});
  Field field = require(Field::create(stage.world, std::array{FieldSource{{0, 10}}}));
  require(field.build());
  const AgentId agent = stage.add({899, 10});
  require(stage.crowd.follow(agent, field));
  fill_both(stage.world, stage.grid, {5, 1, 1, 19}, 0);
  stage.run(40);
  EXPECT_FALSE(require(field.build({.work = 1})));
  EXPECT_LT(stage[agent].cell.x, 886);
  EXPECT_TRUE(stage.run(2400));
}

TEST(Crowd, TakesLinksAtOnceOrWhenAllowed) {
  Grid grid = draw("S..a#...|###b...G");
  grid.links.push_back({.from = grid.marks['a'], .to = grid.marks['b'], .two_way = false, .tag = 77});
  for (const bool by_field : {false, true}) {
    Stage stage(grid, {.schedule = Schedule::lockstep, .wait_at_links = true});
    const FieldSource goal{grid.goal()};
    const AgentId agent = stage.send(grid.start(), goal.cell);
    if (by_field) require(stage.crowd.follow(agent, require(Field::create(stage.world, {&goal, 1}))));
    EXPECT_FALSE(stage.crowd.cross_link(agent));
    EXPECT_FALSE(stage.run(100));
    EXPECT_EQ(stage[agent].state, AgentState::at_link);
    EXPECT_EQ(stage[agent].tag, 77U);
    require(stage.crowd.cross_link(agent));
    EXPECT_TRUE(stage.run(30));
    EXPECT_EQ(stage[agent].cell, grid.goal());
  }
  Stage stage(grid);
  stage.send(grid.start(), grid.goal());
  EXPECT_TRUE(stage.run(30));
}

TEST(Crowd, ALargeAgentTakesTheGapThatFitsIt) {
  Grid grid({0, 0, 30, 20}, 1);
  grid.fill({15, 0, 1, 17}, 0);
  grid.fill({15, 2, 1, 2}, 1);
  grid.profiles.push_back({.name = "tank", .size = 3});
  Stage stage(grid);
  const AgentId tank = require(stage.crowd.add({.position = {3.5, 3.5}, .follow = {.walker = {ProfileId{1}}}}));
  require(stage.crowd.go_to(tank, {25, 2}));
  const Oracle oracle(grid, ProfileId{1});
  for (int ticks = 0; ticks < 150 && !stage.run(1); ++ticks) ASSERT_TRUE(oracle.open(stage[tank].cell));
  EXPECT_LT(distance(stage[tank].position, {26.5, 3.5}), 0.06);
}

// 400 agents, some on a field, in a town where walls come and go.
Stage busy_town(int threads, int origin, int ticks) {
  Stage stage(posed(town(128, 108), {.x = origin, .y = origin}), in_lockstep, threads);
  Random random(3);
  const FieldSource goal{{origin + 64, origin + 44}};
  const Field field = require(Field::create(stage.world, {&goal, 1}));
  for (int i = 0; i < 400; ++i) {
    const Cell start = random.open_cell_in(stage.grid);
    const AgentId agent = stage.send(start, random.open_cell_in(stage.grid), 3 + i % 5);
    if (i % 8 == 0) require(stage.crowd.follow(agent, field));
  }
  std::vector<Cell> walls;
  for (; ticks > 0; --ticks) {
    const Cell cell = walls.emplace_back(stage.agents.empty() ? goal.cell : stage.agents[random.between(0, 399)].cell);
    fill_both(stage.world, stage.grid, {cell.x, cell.y, 1, 1}, 0);
    stage.tick();
  }
  for (const Cell cell : walls) fill_both(stage.world, stage.grid, {cell.x, cell.y, 1, 1}, 1);
  return stage;
}

TEST(Crowd, AllArriveThoughWallsAreDroppedOnThemAnywhereInTheWorld) {
  for (const int origin : {-50, coordinate_limit - 200}) EXPECT_TRUE(busy_town(1, origin, 100).run(900)) << origin;
}

TEST(Crowd, GivesOneChecksumOnAnyThreadsAndVectorTarget) {
  const auto checksum = [](int threads) {
    Stage stage = busy_town(threads, 0, 30);
    stage.run(40);
    return stage.crowd.checksum();
  };
  const std::uint64_t expected = checksum(1);
  EXPECT_NE(busy_town(1, 0, 30).crowd.checksum(), expected);
  EXPECT_EQ(checksum(2), expected);
  EXPECT_EQ(checksum(8), expected);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(checksum(1), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Crowd, FollowsOrdersAsTheyChange) {
  Stage stage(Grid({0, 0, 40, 10}, 1), {});
  const AgentId agent = stage.send({0, 0}, {39, 0});
  stage.run(10);
  require(stage.crowd.stop(agent));
  const Vec2 stopped = stage[agent].position;
  stage.run(10);
  EXPECT_EQ(stage[agent].state, AgentState::idle);
  EXPECT_EQ(stage[agent].position, stopped);

  Field field = require(Field::create(stage.world, std::array{FieldSource{{5, 9}}}));
  require(stage.crowd.follow(agent, field));
  EXPECT_TRUE(stage.run(40));
  require(field.set_sources(std::array{FieldSource{{12, 9}}}));
  EXPECT_TRUE(stage.run(40));
  EXPECT_EQ(stage[agent].cell, (Cell{12, 9}));

  require(stage.crowd.go_to(agent, {20, 5}));
  EXPECT_TRUE(stage.run(40));
  require(stage.crowd.place(agent, {39.5, 9.5}));
  require(stage.crowd.set_speed(agent, 40));
  EXPECT_TRUE(stage.run(10));
  EXPECT_EQ(stage[agent].cell, (Cell{20, 5}));
}

TEST(Crowd, RefusesBadInputAndStaleHandles) {
  Stage stage(draw(ring));
  EXPECT_FALSE(Crowd::create(stage.world, {.neighbours = 17}));
  EXPECT_FALSE(Crowd::create(stage.world, {.horizon = NAN}));
  for (const AgentOptions& options :
       {AgentOptions{.position = {1.5, 1.5}}, AgentOptions{.position = {NAN, 1e300}}, AgentOptions{.layer = -1},
        AgentOptions{.speed = -1}, AgentOptions{.radius = 99}, AgentOptions{.follow = {.walker = {ProfileId{3}}}}})
    EXPECT_FALSE(stage.crowd.add(options));
  EXPECT_FALSE(stage.crowd.update(-1));
  EXPECT_FALSE(stage.crowd.update(NAN));

  const AgentId gone = stage.send({0, 0}, {11, 0});
  require(stage.crowd.remove(gone));
  const AgentId next = stage.add({0, 0});
  EXPECT_FALSE(stage.crowd.agent(gone));
  EXPECT_FALSE(stage.crowd.go_to(gone, {}));
  EXPECT_FALSE(stage.crowd.remove(AgentId::none));
  EXPECT_FALSE(stage.crowd.follow(next, require(Field::create(world_of(stage.grid), {}))));
  const Crowd moved = std::move(stage.crowd);
  EXPECT_EQ(moved.size(), 1U);
  EXPECT_FALSE(stage.crowd.update(0));
}

}  // namespace
}  // namespace overland::test
