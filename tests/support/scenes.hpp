// What the tests of requests, fields and crowds set up alike.
#pragma once
#include <overland/overland.hpp>

#include "tests/support/oracle.hpp"
#include "tests/support/random_grid.hpp"
#include "tests/support/world_of.hpp"

namespace overland::test {

using detail::require;

inline constexpr const char* ring = "S..........G/.##########./............";

// Edits the world and its grid alike.
inline void fill_both(World& world, Grid& grid, const Rect& rect, Kind kind) {
  Edits edits;
  edits.fill(rect, kind);
  require(world.commit(edits));
  grid.fill(rect, kind);
}

inline Vec2 centre_of(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

// Open ground with a regular pattern of buildings, which leave every street connected. Cells whose x or y is under 8
// past a multiple of 20 are streets.
inline Grid town(int width, int height) {
  Grid grid({0, 0, width, height}, 1);
  for (int y = 8; y + 12 < height; y += 20)
    for (int x = 8; x + 12 < width; x += 20) grid.fill({x, y, 12, 12}, 0);
  return grid;
}

}  // namespace overland::test
