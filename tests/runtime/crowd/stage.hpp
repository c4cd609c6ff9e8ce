// A grid with its world and a crowd.
#pragma once
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/scenes.hpp"

namespace overland::test {

inline constexpr CrowdOptions in_lockstep{.schedule = Schedule::lockstep};

inline double distance(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

// Checks after every tick that nobody is in a wall.
struct Stage {
  explicit Stage(Grid drawn, const CrowdOptions& options = in_lockstep, int threads = 1)
      : grid(std::move(drawn)),
        world(world_of(grid, {.threads = {.count = threads}})),
        crowd(require(Crowd::create(world, options))) {}

  AgentId add(Cell start, double speed = 4) {
    return require(crowd.add({.position = centre_of(start), .layer = start.layer, .speed = speed}));
  }
  AgentId send(Cell start, Cell goal, double speed = 4) {
    const AgentId agent = add(start, speed);
    require(crowd.go_to(agent, goal));
    return agent;
  }
  void tick(double seconds = 0.1) {
    require(crowd.update(seconds));
    require(crowd.read_agents(agents));
    for (const Agent& agent : agents) {
      const Cell under{static_cast<int>(std::floor(agent.position.x)), static_cast<int>(std::floor(agent.position.y)),
                       agent.cell.layer};
      if (grid.at(under) == 0) FAIL() << "in the wall at " << under;
    }
  }
  [[nodiscard]] std::size_t count(AgentState state) const { return std::ranges::count(agents, state, &Agent::state); }
  // Returns whether all arrived.
  bool run(int most_ticks, double seconds = 0.1) {
    do {
      tick(seconds);
    } while (count(AgentState::arrived) < agents.size() && --most_ticks > 0);
    return count(AgentState::arrived) == agents.size();
  }
  [[nodiscard]] double least_spacing() const {
    double least = no_path;
    for (std::size_t a = 0; a < agents.size(); ++a)
      for (std::size_t b = 0; b < a; ++b) least = std::min(least, distance(agents[a].position, agents[b].position));
    return least;
  }
  [[nodiscard]] Agent operator[](AgentId agent) const { return require(crowd.agent(agent)); }

  Grid grid;
  World world;
  Crowd crowd;
  std::vector<Agent> agents;
};

}  // namespace overland::test
