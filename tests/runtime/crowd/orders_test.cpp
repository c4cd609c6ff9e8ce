// Teams and bodies, orders, groups, and overlays in a crowd.
#include <gtest/gtest.h>

#include <numbers>
#include <set>

#include "tests/runtime/crowd/stage.hpp"
#include "tests/support/world_checks.hpp"

namespace overland::test {
namespace {

Vec2 middle_of(const std::vector<Agent>& agents) {
  Vec2 middle;
  for (const Agent& agent : agents)
    middle = {middle.x + agent.position.x / std::size(agents), middle.y + agent.position.y / std::size(agents)};
  return middle;
}

double spread_of(const std::vector<Agent>& agents, double Vec2::*axis) {
  const auto [least, most] =
      std::ranges::minmax(agents, {}, [axis](const Agent& agent) { return agent.position.*axis; });
  return most.position.*axis - least.position.*axis;
}

TEST(Bodies, OnlyOneWhoIsPushableAndFreeToMoveMakesRoom) {
  enum Case : std::uint8_t { pushable, plain, holding, motionless, senior, foreign, ghost };
  for (const Case which : {pushable, plain, holding, motionless, senior, foreign, ghost}) {
    SCOPED_TRACE(static_cast<int>(which));
    Stage stage(draw("#####.#####/S....a....G/###########"), solid_in_lockstep);
    const AgentId other = stage.muster({5, 1, 1, 1}, {.speed = which == motionless ? 0.0 : 4.0,
                                                      .traits = {.team = which >= foreign ? 1 : 0,
                                                                 .solid_to = which == ghost ? 2U : ~0U,
                                                                 .priority = which == senior ? 1 : 0,
                                                                 .pushable = which != plain}})[0];
    if (which == holding) require(stage.crowd.hold(other));
    stage.send(stage.grid.start(), stage.grid.goal());
    EXPECT_EQ(stage.run(100), which == pushable || which == ghost);
    EXPECT_EQ(stage[other].position != centre_of({5, 1}), which == pushable);
  }
}

TEST(Bodies, TheLesserPriorityBacksOut) {
  for (const int priority : {-1, 1}) {
    Stage stage(draw("...########.../.S..........G./...########..."), solid_in_lockstep);
    const AgentId one = stage.send(stage.grid.start(), stage.grid.goal());
    const AgentId other = stage.send(stage.grid.goal(), stage.grid.start());
    require(stage.crowd.set_traits(one, {.priority = priority}));
    for (int ticks = 0; ticks < 200 && stage.count(AgentState::arrived) == 0; ++ticks) stage.tick();
    EXPECT_EQ(stage[priority > 0 ? one : other].state, AgentState::arrived);
    EXPECT_TRUE(stage.run(100));
  }
}

TEST(Bodies, ATankSpeedsUpAndTurnsNoFasterThanItCan) {
  Stage stage(town(60, 60));
  const AgentId tank = stage.muster({44, 4, 1, 1}, {.traits = {.speed_up_seconds = 2, .turn_rate = 1}})[0];
  require(stage.crowd.go_to(tank, {4, 44}));
  Agent before = stage[tank];
  for (int ticks = 0; ticks < 500 && !stage.run(1); ++ticks) {
    const Agent now = stage[tank];
    ASSERT_LT(distance(now.velocity, {}) - distance(before.velocity, {}), 0.201);
    ASSERT_LT(distance(now.facing, before.facing), 0.101);
    ASSERT_NEAR(now.velocity.x * now.facing.y, now.velocity.y * now.facing.x, 1e-3);
    before = now;
  }
  EXPECT_EQ(stage[tank].cell, (Cell{4, 44}));
  EXPECT_TRUE(stage.have_arrived());
}

TEST(Bodies, TerrainSlowsOnlyThoseWhoAsk) {
  Stage stage(Grid({0, 0, 50, 9}, 4));
  const AgentId slowed = stage.send({0, 0}, {49, 0});
  const AgentId other = stage.send({0, 8}, {49, 8});
  require(stage.crowd.set_traits(slowed, {.slowed_by_terrain = true}));
  stage.run(50);
  EXPECT_NEAR(stage[slowed].position.x, 5.5, 0.01);
  EXPECT_NEAR(stage[other].position.x, 20.5, 0.01);
}

TEST(Orders, AllGetIntoAnArea) {
  Stage stage(town(80, 60), solid_in_lockstep);
  const Rect area{60, 40, 8, 8};
  stage.send(stage.muster({1, 1, 6, 5}), {.area = area});
  EXPECT_TRUE(stage.run(500));
  for (const Agent& agent : stage.agents) EXPECT_TRUE(area.contains(agent.cell)) << agent.cell;
}

TEST(Orders, AnArcherStopsAtItsRangeOrGoesOnUntilItSees) {
  Grid grid({0, 0, 40, 30}, 1);
  grid.fill({26, 11, 1, 9}, 0);
  for (const bool needs_sight : {false, true}) {
    Stage stage(grid);
    const AgentId archer = stage.add({2, 15});
    require(stage.crowd.order(archer, {.centre = {30.5, 15.5}, .range = 10, .needs_sight = needs_sight}));
    EXPECT_TRUE(stage.run(120));
    EXPECT_LE(distance(stage[archer].position, {30.5, 15.5}), 10.001);
    EXPECT_GT(distance(stage[archer].position, {30.5, 15.5}), needs_sight ? 4 : 9);
    EXPECT_EQ(Oracle(grid).line_cost(stage[archer].cell, {30, 15}) != no_path, needs_sight);
  }
}

TEST(Orders, AttackersChaseTheirQuarrySurroundItAndRestWhenItIsGone) {
  Stage stage(Grid({0, 0, 80, 40}, 1), solid_in_lockstep);
  const AgentId quarry = stage.muster({20, 20, 1, 1}, {.speed = 3, .radius = 1.5, .traits = {.team = 1}})[0];
  require(stage.crowd.go_to(quarry, {60, 10}));
  const std::vector<AgentId> attackers = stage.muster({2, 18, 3, 4});
  stage.send(attackers, {.quarry = quarry, .range = 0.3});
  EXPECT_TRUE(stage.run(400));
  std::set<int> quarters;
  for (const AgentId attacker : attackers) {
    const Vec2 at = stage[attacker].position;
    EXPECT_LT(distance(at, stage[quarry].position), 1.5 + 0.35 + 0.3 + 0.4);
    quarters.insert((at.x > stage[quarry].position.x ? 2 : 0) + (at.y > stage[quarry].position.y ? 1 : 0));
  }
  EXPECT_GE(quarters.size(), 3U);
  require(stage.crowd.remove(quarry));
  stage.tick();
  EXPECT_EQ(stage.count(AgentState::idle), attackers.size());
}

TEST(Orders, ALargeAgentIsSentByItsCentreAndStopsShortOfAWall) {
  Grid grid({0, 0, 30, 20}, 1);
  grid.profiles = {{.name = "tank", .size = 4}};
  Stage stage(grid);
  const AgentId tank = require(stage.crowd.add({.position = {5, 5}, .follow = {.walker = {ProfileId{1}}}}));
  for (const auto& [wanted, reached] : {std::pair<Vec2, Vec2>{{20.2, 9}, {20.2, 9}}, {{29.5, 19.5}, {28, 18}}}) {
    require(stage.crowd.order(tank, {.centre = wanted}));
    EXPECT_TRUE(stage.run(100));
    EXPECT_LT(distance(stage[tank].position, reached), 0.06);
  }
}

TEST(Orders, BadOnesAreRefusedAndChangeNothing) {
  Stage stage(Grid({0, 0, 30, 9}, 1));
  const AgentId agent = stage.send({0, 4}, {29, 4});
  for (const Order& order : {Order{.centre = {NAN, 0}}, Order{.range = -1}, Order{.quarry = agent},
                             Order{.quarry = AgentId{99}}, Order{.area = {0, 0, -3, 2}}})
    EXPECT_FALSE(stage.crowd.order(agent, order));
  EXPECT_FALSE(stage.crowd.order_group(std::array{agent, AgentId{99}}, {}));
  EXPECT_FALSE(stage.crowd.order_group(std::array{agent, agent}, {}));
  EXPECT_FALSE(stage.crowd.order_group({&agent, 1}, {}, {.shape = Formation::Shape::custom}));
  EXPECT_FALSE(stage.crowd.set_traits(agent, {.team = 32}));
  const Overlay foreign = require(Overlay::create(world_of(stage.grid)));
  EXPECT_FALSE(stage.crowd.set_overlay(agent, &foreign));
  EXPECT_TRUE(stage.run(100));
  EXPECT_EQ(stage[agent].cell, (Cell{29, 4}));
}

TEST(Groups, TheFastKeepThePaceOfTheSlow) {
  for (const Formation::Shape shape : {Formation::Shape::loose, Formation::Shape::box}) {
    Stage stage(Grid({0, 0, 120, 30}, 1));
    const std::vector<AgentId> agents = stage.muster({3, 12, 4, 4}, {.speed = 9});
    require(stage.crowd.set_speed(agents[5], 3));
    require(stage.crowd.order_group(agents, {.centre = {110, 15}}, {.shape = shape}));
    for (int ticks = 0; ticks < 500 && !stage.run(1); ++ticks) ASSERT_LT(spread_of(stage.agents, &Vec2::x), 8);
    EXPECT_TRUE(stage.have_arrived());
  }
}

TEST(Groups, ALineNarrowsAtAChokeAndFormsAgain) {
  Grid grid({0, 0, 130, 41}, 1);
  grid.fill({50, 0, 4, 19}, 0);
  grid.fill({50, 22, 4, 19}, 0);
  Stage stage(grid, solid_in_lockstep);
  require(stage.crowd.order_group(stage.muster({5, 19, 4, 3}), {.centre = {120.5, 20.5}},
                                  {.shape = Formation::Shape::line, .spacing = 2}));
  for (const double x : {28.0, 95.0, 120.4}) {
    SCOPED_TRACE(x);
    for (int ticks = 0; ticks < 400 && !stage.run(1) && middle_of(stage.agents).x < x;) ++ticks;
    EXPECT_NEAR(middle_of(stage.agents).x, x, 0.5);
    EXPECT_NEAR(spread_of(stage.agents, &Vec2::y), 11 * 1.4, 1);
    EXPECT_LT(spread_of(stage.agents, &Vec2::x), 1.5);
  }
  EXPECT_TRUE(stage.run(30));
}

TEST(Groups, EachEndsOnItsOwnSlotOnAnotherFloor) {
  Grid grid({0, 0, 80, 21}, 1, 2);
  grid.add_seam({{30, 8, 0}, CellEdge::east, 5, 1});
  const std::array<Vec2, 4> wedge{{{0, 1}, {-1, 0}, {1, 0}, {2, -1}}};
  for (const bool by_link : {false, true}) {
    if (by_link) grid.seams.clear();
    if (by_link) grid.links.push_back({.from = {30, 10, 0}, .to = {31, 10, 1}});
    Stage stage(grid, solid_in_lockstep);
    const std::vector<AgentId> agents = stage.muster({3, 9, 2, 2}, {.radius = 0.4});
    require(stage.crowd.order_group(agents, {.centre = {70.5, 10.5}, .layer = 1},
                                    {.shape = Formation::Shape::custom, .spacing = 2.5, .slots = wedge}));
    EXPECT_TRUE(stage.run(400));
    for (std::size_t index = 0; index < agents.size(); ++index) {
      EXPECT_EQ(stage[agents[index]].cell.layer, 1);
      EXPECT_LT(distance(stage[agents[index]].position, {70.5 + 2 * wedge[index].y, 10.5 + 2 * wedge[index].x}), 0.3);
    }
  }
}

TEST(Teams, EachKeepsToItsOwnOverlayAndWalksOutOfANewZone) {
  Stage stage(Grid({0, 0, 60, 40}, 1));
  Overlay overlay = require(Overlay::create(stage.world));
  const Rect mines{20, 5, 15, 30};
  const AgentId wary = stage.muster({25, 19, 1, 1}, {.overlay = &overlay})[0];
  const AgentId bold = stage.send({2, 21}, {57, 21});
  const ZoneId zone = require(overlay.add({.box = mines, .blocked = true}));
  require(overlay.update());
  require(stage.crowd.go_to(wary, {57, 19}));
  stage.run(20);
  for (int ticks = 0; ticks < 250 && !stage.run(1); ++ticks) {
    ASSERT_FALSE(mines.contains(stage[wary].cell));
    ASSERT_EQ(stage[bold].cell.y, 21);
  }
  EXPECT_TRUE(stage.have_arrived());

  require(stage.crowd.go_to(wary, {25, 19}));
  stage.run(5);
  EXPECT_EQ(stage[wary].path, PathStatus::goal_blocked);
  require(overlay.remove(zone));
  require(overlay.update());
  EXPECT_TRUE(stage.run(100));
}

}  // namespace
}  // namespace overland::test
