// Crowds among thin walls and seams.
#include "tests/runtime/crowd/stage.hpp"
#include "tests/support/random_edits.hpp"

namespace overland::test {
namespace {

// A corridor whose left half is on layer 0 and whose right half is on layer 1.
Grid stair(int width) {
  Grid grid({0, 0, 64, width}, 1, 2);
  grid.fill({32, 0, 32, width, 0}, 0);
  grid.fill({0, 0, 32, width, 1}, 0);
  grid.add_seam({{31, 0}, CellEdge::east, width, 1});
  return grid;
}

// By at most one straight step along each axis.
bool within_a_move(const Oracle& oracle, Cell from, Cell to) {
  if (from == to || oracle.walk_cost(from, to) != no_path) return true;
  for (int layer = 0; layer < oracle.grid().layers; ++layer)
    for (const Cell between : {Cell{from.x, to.y, layer}, Cell{to.x, from.y, layer}})
      if (oracle.walk_cost(from, between) + oracle.walk_cost(between, to) != no_path) return true;
  return false;
}

TEST(CrowdOverSeams, AnAgentOfAnySizeKeepsItsSpeed) {
  for (const int size : {1, 3}) {
    Grid grid = stair(5);
    grid.profiles = {{.name = "large", .size = size}};
    Stage stage(grid, {.schedule = Schedule::lockstep, .wait_at_links = true});
    const double inset = size / 2.0;
    const AgentId agent =
        require(stage.crowd.add({.position = {20 + inset, 1 + inset}, .follow = {.walker = {ProfileId{1}}}}));
    require(stage.crowd.go_to(agent, {50, 1, 1}));
    for (int tick = 1; tick <= 240; ++tick) {
      require(stage.crowd.update(0.025));
      ASSERT_NEAR(stage[agent].position.x, 20 + inset + tick * 0.1, 1e-3);
    }
    EXPECT_EQ(stage[agent].cell.layer, 1);
  }
}

TEST(CrowdOverSeams, TwoWhoMeetOnOneSeeEachOther) {
  for (int lead = 0; lead < 4; ++lead) {
    Stage stage(stair(3), {.schedule = Schedule::lockstep, .squeeze = false});
    stage.send({20 + lead, 1}, {45, 1, 1});
    stage.send({43, 1, 1}, {18, 1});
    for (int tick = 0; tick < 100; ++tick) {
      stage.tick();
      ASSERT_GT(stage.least_spacing(), 0.68);
    }
    EXPECT_EQ(stage.count(AgentState::arrived), 2U);
  }
}

TEST(CrowdOverSeams, ThoseOnABridgeOrBehindAFenceDisturbNobody) {
  Grid grid({0, 0, 40, 3}, 1, 2);
  grid.add_seam({{2, 2}, CellEdge::east, 1, 1});
  for (int x = 0; x < 40; ++x) grid.set_wall({x, 0}, CellEdge::south);
  Stage stage(grid);
  const AgentId walker = stage.send({5, 1}, {35, 1});
  stage.send({30, 1, 1}, {6, 1, 1});
  require(stage.crowd.add({.position = {20.5, 0.5}, .radius = 0.5}));
  for (int tick = 1; tick < 60; ++tick) {
    stage.tick();
    ASSERT_LT(distance(stage[walker].position, {5.5 + 0.4 * tick, 1.5}), 1e-3);
  }
}

TEST(CrowdAmongEdges, ALoneAgentIsNeverCaught) {
  for (const int seed : seeds(90)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = random_grid(random, 60, random.between(1, 3));
    furnish(random, grid);
    grid.profiles = {{.name = "large", .size = 1 + static_cast<int>(seed % 5 == 0)}};
    const Walker walker{ProfileId{1}};
    const Cell start = random.open_cell_in(grid);
    const FieldSource goal{random.open_cell_in(grid)};
    if (Oracle(grid, walker.profile).distance(start, goal.cell) == no_path) continue;
    Stage stage(grid);
    const double inset = grid.profiles[0].size / 2.0;
    const AgentId agent = require(stage.crowd.add(
        {{start.x + inset, start.y + inset}, start.layer, std::array{2.0, 7.0, 90.0}[seed % 3], 0, {walker}}));
    require(seed % 2 == 0 ? stage.crowd.go_to(agent, goal.cell)
                          : stage.crowd.follow(agent, require(Field::create(stage.world, {&goal, 1}, {walker}))));
    for (int ticks = 0; ticks < 20'000 && stage[agent].state != AgentState::arrived; ++ticks) {
      require(stage.crowd.update(0.1));
      ASSERT_NE(stage[agent].state, AgentState::stuck) << stage[agent].cell << grid.text_around(stage[agent].cell);
    }
    EXPECT_EQ(stage[agent].cell, goal.cell);
  }
}

TEST(CrowdAmongEdges, NobodyInACrushIsPushedThroughAWallAndAllArrive) {
  for (const int seed : seeds(8)) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = random_grid(random, seed % 2 == 0 ? Style::blocks : Style::weighted, {-20, -20, 40, 40}, 2);
    grid.moves = all_moves[seed % 3];
    add_random_walls(random, grid, 30);
    add_random_seams(random, grid, 10);
    Stage stage(grid);
    const std::array<FieldSource, 2> goals{{{random.open_cell_in(grid)}, {random.open_cell_in(grid)}}};
    const Field field = require(Field::create(stage.world, {goals.data(), 1}));
    for (int count = 0; count < 150; ++count) {
      const AgentId agent = stage.send(random.open_cell_in(grid), goals[count % 2].cell, 7);
      if (count % 4 == 0) require(stage.crowd.follow(agent, field));
    }
    std::optional<Oracle> oracle(grid);
    stage.tick(0);
    for (int tick = 0; tick < 600 && stage.count(AgentState::arrived) < stage.agents.size(); ++tick) {
      if (tick % 10 == 5 && tick < 100) {
        edit_at_random(random, stage.grid, stage.world);
        oracle.emplace(stage.grid);
        require(stage.crowd.update(0));
        require(stage.crowd.read_agents(stage.agents));
      }
      const std::vector<Agent> before = stage.agents;
      require(stage.crowd.update(0.1));
      require(stage.crowd.read_agents(stage.agents));
      for (std::size_t index = 0; index < before.size(); ++index) {
        const Agent& agent = stage.agents[index];
        ASSERT_TRUE(agent.link != LinkId::none || within_a_move(*oracle, before[index].cell, agent.cell))
            << before[index].cell << " to " << agent.cell;
      }
    }
    for (std::size_t index = 0; index < stage.agents.size(); ++index) {
      const Agent& agent = stage.agents[index];
      ASSERT_TRUE(agent.state == AgentState::arrived || oracle->distance(agent.cell, goals[index % 2].cell) == no_path)
          << index << " at " << agent.cell << stage.grid.text_around(agent.cell);
    }
  }
}

}  // namespace
}  // namespace overland::test
