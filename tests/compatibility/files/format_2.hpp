// What format-2.world was baked from, and what was done to it before format-2.save was written. Never change it.
#pragma once
#include "tests/compatibility/files/format_1.hpp"

namespace overland::format_2 {

// The terrain of format 1, with a fence east of x = -20 that has a gate at y = 0, a stair to its upper floor, and more
// links than one page of them holds.
inline Terrain terrain() {
  Terrain terrain = format_1::terrain();
  terrain.read_walls = [](const Rect& rect, std::span<std::uint8_t> walls) {
    for (int cell = 0; cell < std::ssize(walls); ++cell) {
      const Cell place{rect.x + cell % rect.width, rect.y + cell / rect.width, rect.layer};
      if (place.x == -20 && place.y != 0) walls[cell] = east_wall;
      if (place.x > 120 && place.x < 135 && place.y == -1) walls[cell] = south_wall;
    }
    return Status{};
  };
  terrain.seams = {{{-1, 2}, CellEdge::east, 4, 1}, {{2, 7, 1}, CellEdge::south, 3, 0}};
  for (int index = 0; index < 300; ++index) {
    const Cell from{100 + index % 50, 8 + index / 50};
    terrain.links.push_back({.from = from,
                             .to = {from.x + 3, from.y + 4},
                             .cost = 3,
                             .two_way = index % 3 != 0,
                             .groups = 1U << index % 4});
  }
  return terrain;
}

inline Edits edits() {
  Edits edits = format_1::edits();
  edits.set_wall({-20, 0}, CellEdge::east);
  edits.set_wall({-20, 6}, CellEdge::east, false);
  edits.remove_seam({{-1, 2}, CellEdge::east, 1, 1});
  edits.add_seam({{7, 0, 1}, CellEdge::east, 2, 0});
  edits.enable(LinkId{290}, false);
  return edits;
}

}  // namespace overland::format_2
