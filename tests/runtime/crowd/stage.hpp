// A grid with its world and a crowd.
#pragma once
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/scenes.hpp"

namespace overland::test {

inline constexpr CrowdOptions in_lockstep{.schedule = Schedule::lockstep};

inline constexpr CrowdOptions solid_in_lockstep{.schedule = Schedule::lockstep, .squeeze = false};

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
  // In rows, a cell apart.
  std::vector<AgentId> muster(const Rect& rect, AgentOptions options = {}) {
    std::vector<AgentId> added;
    options.layer = rect.layer;
    for (int index = 0; index < rect.width * rect.height; ++index) {
      options.position = centre_of({rect.x + index % rect.width, rect.y + index / rect.width});
      added.push_back(require(crowd.add(options)));
    }
    return added;
  }
  void send(std::span<const AgentId> some, const Order& order) {
    for (const AgentId agent : some) require(crowd.order(agent, order));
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
  // Returns whether all who have an order arrived.
  bool run(int most_ticks, double seconds = 0.1) {
    do {
      tick(seconds);
    } while (!have_arrived() && --most_ticks > 0);
    return have_arrived();
  }
  [[nodiscard]] bool have_arrived() const {
    return count(AgentState::arrived) > 0 && count(AgentState::arrived) + count(AgentState::idle) == agents.size();
  }
  [[nodiscard]] double least_spacing() const {
    double least = no_path;
    for (std::size_t a = 0; a < agents.size(); ++a)
      for (std::size_t b = 0; b < a; ++b)
        if (agents[a].cell.layer == agents[b].cell.layer)
          least = std::min(least, distance(agents[a].position, agents[b].position));
    return least;
  }
  [[nodiscard]] Agent operator[](AgentId agent) const { return require(crowd.agent(agent)); }

  Grid grid;
  World world;
  Crowd crowd;
  std::vector<Agent> agents;
};

}  // namespace overland::test
