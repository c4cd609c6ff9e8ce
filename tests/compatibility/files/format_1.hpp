// What format-1.world was baked from, and what was done to it before format-1.save was written. Never change it.
#pragma once
#include <array>

#include <overland/world.hpp>

namespace overland::format_1 {

// A wall down x = 20 with one door, at y = 5. Upstairs and east of the wall, costs vary.
constexpr Kind kind_at(Cell cell) {
  if (cell.x == 20 && cell.layer == 0) return cell.y == 5 ? 1 : 0;
  return cell.x > 128 || cell.layer == 1 ? static_cast<Kind>(2 + cell.x % 3) : 1;
}

inline Terrain terrain() {
  Terrain terrain{.areas = {{-40, -10, 200, 30}, {0, 0, 8, 8, 1}, {2000, 0, 4, 4}},
                  .moves = Moves::eight_cut,
                  .kinds = {{200, "lava", blocked}},
                  .profiles = {{"cart", 2, {{3, 9}}, 1.5, 4}},
                  .links = {{.from = {1, 1}, .to = {0, 0, 1}, .cost = 2.5, .groups = 4, .tag = 77},
                            {.from = {0, 0}, .to = {2000, 0}, .two_way = false},
                            {.from = {3, 3}, .to = {4, 4, 1}}},
                  .placement = {{100, -50}, 0.25, true}};
  terrain.read = [](const Rect& rect, std::span<Kind> kinds) {
    for (int cell = 0; cell < std::ssize(kinds); ++cell)
      kinds[cell] = kind_at({rect.x + cell % rect.width, rect.y + cell / rect.width, rect.layer});
    return Status{};
  };
  terrain.read_heights = [](const Rect& rect, std::span<float> heights) {
    for (float& height : heights) height = 3.5F * static_cast<float>(rect.layer);
    return Status{};
  };
  return terrain;
}

inline const Profile added_profile{"boat", 1, {{200, 1}}};

inline Edits edits() {
  Edits edits;
  edits.set({20, 15}, 1);
  edits.fill({50, 0, 3, 2}, 200);
  edits.remove_terrain({-40, -10, 10, 30});
  edits.add_terrain({0, 20, 2, 1}, std::array<Kind, 2>{6, 7});
  edits.place_box({20, 5, 1, 1});
  edits.place_disc({70, 5}, 2.5, 8);
  edits.place_polygon(std::array<Vec2, 3>{{{90, 0}, {96, 0}, {90, 6}}}, 9);
  edits.enable(LinkId{2}, false);
  edits.remove(LinkId{3});
  edits.add_link({.from = {-5, 0}, .to = {150, 0}, .cost = 500, .profiles = 0b101, .tag = 9});
  return edits;
}

}  // namespace overland::format_1
