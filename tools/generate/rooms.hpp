// A grid of rooms that doors connect. With doors as wide as the rooms, it is a maze.
#pragma once
#include "tools/generate/canvas.hpp"
#include "tools/generate/dice.hpp"

namespace overland::tools {

struct RoomPlan {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::int32_t room = 1;  // The side of a room. Those of the last row and column take up what is left over.
  std::int32_t door = 1;
  Chance shut{};  // That a wall has no door, if the rooms are connected without one.
};

Painter rooms_painter(const RoomPlan& plan, Dice dice);

}  // namespace overland::tools
