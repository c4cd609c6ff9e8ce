// Small worlds with crowds that have their orders, for tests, `simulate` and the viewer.
#include "tools/generate/crowd_scenes.hpp"

#include <algorithm>
#include <vector>

#include "runtime/inspect/inspect.hpp"

namespace overland::tools {
namespace {

using detail::require;

constexpr std::int32_t tower_floors = 3;

Terrain walled(std::vector<Rect> areas, std::vector<Rect> walls, std::vector<Rect> doors = {}) {
  return {.areas = std::move(areas),
          .read = [walls = std::move(walls), doors = std::move(doors)](const Rect& rect, std::span<Kind> kinds) {
            for (std::int32_t index = 0; index < rect.width * rect.height; ++index) {
              const auto holds = [&](const Rect& part) {
                return part.contains({rect.x + index % rect.width, rect.y + index / rect.width, rect.layer});
              };
              kinds[index] = std::ranges::any_of(walls, holds) && std::ranges::none_of(doors, holds) ? 0 : 1;
            }
            return Status{};
          }};
}

// Each stair is a lane between two walls, which goes on over a seam on the floor above.
Terrain tower() {
  std::vector<Rect> floors;
  std::vector<Rect> walls;
  std::vector<Seam> stairs;
  for (std::int32_t floor = 0; floor < tower_floors; ++floor) floors.push_back({0, 0, 32, 32, floor});
  for (std::int32_t floor = 0; floor + 1 < tower_floors; ++floor) {
    const bool rises_east = floor % 2 == 0;
    const std::int32_t lane = rises_east ? 0 : 29;
    const std::int32_t rail = rises_east ? 3 : 28;
    for (const std::int32_t layer : {floor, floor + 1}) {
      const bool has_west_half = (layer == floor) == rises_east;
      walls.push_back({8, rail, 16, 1, layer});
      walls.push_back({has_west_half ? 16 : 8, lane, 8, 3, layer});
    }
    stairs.push_back({{15, lane, rises_east ? floor : floor + 1}, CellEdge::east, 3, rises_east ? floor + 1 : floor});
  }
  Terrain terrain = walled(std::move(floors), std::move(walls));
  terrain.seams = std::move(stairs);
  return terrain;
}

std::vector<AgentId> muster(Crowd& crowd, Vec2 corner, int columns, int rows, const AgentOptions& like = {}) {
  constexpr double spacing = 1.2;
  std::vector<AgentId> agents;
  AgentOptions agent = like;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      agent.position = {corner.x + column * spacing, corner.y + row * spacing};
      agents.push_back(require(crowd.add(agent)));
    }
  }
  return agents;
}

// Guards hold the near gate of a yard, and archers go round by the far one to get within range of a banner.
void besiege(Crowd& crowd) {
  const AgentOptions defender{.traits = {.team = 1}};
  for (const AgentId guard : muster(crowd, {40.5, 22.3}, 1, 4, defender)) require(crowd.hold(guard));
  const AgentId banner = muster(crowd, {53.5, 24}, 1, 1, {.radius = 1, .traits = defender.traits}).front();
  require(crowd.hold(banner));
  for (const AgentId archer : muster(crowd, {5.5, 19.5}, 5, 8))
    require(crowd.order(archer, {.quarry = banner, .range = 4, .needs_sight = true}));
}

}  // namespace

Terrain terrain_for(CrowdScene scene) {
  const Rect field{0, 0, 80, 48};
  switch (scene) {
    case CrowdScene::choke:
      return walled({field}, {{38, 0, 3, 48}}, {{38, 23, 3, 3}});
    case CrowdScene::crossing:
      return walled({field}, {});
    case CrowdScene::siege:
      return walled({field}, {{40, 10, 28, 28}}, {{41, 11, 26, 26}, {40, 22, 1, 4}, {56, 37, 3, 1}});
    case CrowdScene::tower:
      return tower();
    case CrowdScene::march:
      break;
  }
  return walled({{0, 0, 128, 48}}, {{54, 0, 6, 48}}, {{54, 22, 6, 4}});
}

Crowd crowd_for(CrowdScene scene, const World& world, Schedule schedule) {
  Crowd crowd = require(Crowd::create(world, {.schedule = schedule, .squeeze = false}));
  const auto send = [&crowd](const std::vector<AgentId>& agents, Cell goal) {
    for (const AgentId agent : agents) require(crowd.go_to(agent, goal));
  };
  const Formation box{.shape = Formation::Shape::box, .spacing = 2};
  switch (scene) {
    case CrowdScene::choke:
      send(muster(crowd, {5.5, 17.5}, 10, 12), {60, 24});
      break;
    case CrowdScene::crossing:
      require(crowd.order_group(muster(crowd, {5.5, 9.5}, 7, 7), {.centre = {70, 36}}, box));
      require(crowd.order_group(muster(crowd, {67.5, 9.5}, 7, 7, {.traits = {.team = 1}}), {.centre = {10, 36}}, box));
      break;
    case CrowdScene::siege:
      besiege(crowd);
      break;
    case CrowdScene::tower:
      send(muster(crowd, {12.5, 18.5}, 8, 6), {16, 12, tower_floors - 1});
      break;
    case CrowdScene::march:
      require(crowd.order_group(muster(crowd, {5.5, 19.5}, 6, 8), {.centre = {116, 24}},
                                {.shape = Formation::Shape::box, .columns = 12, .spacing = 2}));
  }
  return crowd;
}

}  // namespace overland::tools
