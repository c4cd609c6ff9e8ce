// A continent: land of several kinds, with rivers that run to the sea and roads between towns.
#pragma once
#include <vector>

#include "tools/generate/canvas.hpp"
#include "tools/generate/dice.hpp"

namespace overland::tools {

// Passable kinds are numbered by their default cost.
enum class ContinentKind : Kind {
  mountain = 0,
  road = 1,
  grass = 2,
  sand = 3,
  forest = 4,
  hills = 5,
  marsh = 7,
  ford = 9,
  bridge = 240,
  river = 241,
  shallows = 242,
  sea = 243,
};

std::vector<KindInfo> continent_kinds();

// `ruggedness` is from 0, for no mountains, to 1.
Painter continent_painter(std::int32_t width, std::int32_t height, double ruggedness, Dice dice);

}  // namespace overland::tools
