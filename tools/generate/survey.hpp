// Plans a continent's rivers and roads on a coarse grid, whose size is bounded whatever the continent's.
#pragma once
#include <array>
#include <vector>

#include "tools/generate/landform.hpp"

namespace overland::tools {

// The eight neighbours of a site. Opposite directions are four apart.
inline constexpr std::array<Cell, 8> compass{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

struct Site {
  std::int32_t catchment = 0;   // How many sites drain through this one. 0 at sea.
  std::uint8_t downstream = 0;  // A direction of the compass.
  std::uint8_t roads = 0;       // One bit for each direction in which a road leaves.
  bool town = false;
};

struct Survey {
  // A site carries a stream once this many drain through it.
  static constexpr std::int32_t stream_catchment = 14;

  int level = 0;  // Sites are 2^level cells apart.
  std::int32_t columns = 0;
  std::int32_t rows = 0;
  std::vector<Site> sites{};

  [[nodiscard]] bool has(std::int32_t x, std::int32_t y) const { return x >= 0 && y >= 0 && x < columns && y < rows; }
  [[nodiscard]] const Site& at(std::int32_t x, std::int32_t y) const { return sites[y * columns + x]; }
};

Survey survey_land(const Landform& landform, std::int32_t width, std::int32_t height, Dice dice);

}  // namespace overland::tools
