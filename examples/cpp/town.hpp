// Stands in for an engine's scene: endless rolling land with a house on each lot, made on request, in metres.
#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include <overland/geometry.hpp>

namespace town {

using overland::Position;
using overland::WorldBox;

inline constexpr double lot_side = 100;
inline constexpr double house_width = 18;
inline constexpr double house_depth = 14;
inline constexpr double storey_height = 3;

struct Lot {
  int column = 0;
  int row = 0;

  static Lot at(double x, double y) {
    return {static_cast<int>(std::floor(x / lot_side)), static_cast<int>(std::floor(y / lot_side))};
  }
  static double hills(double x, double y) { return 9 * std::sin(x / 140) + 7 * std::cos(y / 110 + x / 300); }

  [[nodiscard]] int storeys() const { return 2 + ((column * 7 + row * 5) % 3 + 3) % 3; }
  // Of the house: on the ground floor, or on a higher one up to the flat roof.
  [[nodiscard]] Position middle(int floor = 0) const {
    const double x = (column + 0.5) * lot_side;
    const double y = (row + 0.5) * lot_side;
    return {x, y, hills(x, y) + floor * storey_height};
  }
  [[nodiscard]] WorldBox house() const {
    const auto [x, y, height] = middle();
    return {{x - house_width / 2, y - house_depth / 2, height},
            {x + house_width / 2, y + house_depth / 2, middle(storeys()).height}};
  }
  friend bool operator==(const Lot&, const Lot&) = default;
};

// The hills are levelled around each house.
inline double land_at(double x, double y) {
  const Position house = Lot::at(x, y).middle();
  return std::lerp(house.height, Lot::hills(x, y),
                   std::clamp((std::hypot(x - house.x, y - house.y) - 18) / 30, 0.0, 1.0));
}

// One mesh, placed many times. A failure stays with the geometry, so the bake will report it.
inline void add_block(overland::Geometry& geometry, Position low, Position size) {
  static constexpr std::array<float, 24> corners{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0,
                                                 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1};
  static constexpr std::array<std::uint32_t, 36> faces{4, 5, 7, 4, 7, 6, 0, 3, 1, 0, 2, 3, 0, 1, 5, 0, 5, 4,
                                                       3, 2, 6, 3, 6, 7, 1, 3, 7, 1, 7, 5, 2, 0, 4, 2, 4, 6};
  static_cast<void>(
      geometry.add({.vertices = corners,
                    .indices = faces,
                    .transform = {size.x, 0, 0, low.x, 0, size.y, 0, low.y, 0, 0, size.height, low.height},
                    .up = overland::UpAxis::z}));
}

// Four walls, a flight of stairs along one of them, and a ceiling that is open above it.
inline void add_storey(overland::Geometry& geometry, Position corner, int number) {
  const auto block = [&](double x, double y, double width, double depth, double bottom, double top) {
    add_block(geometry, {corner.x + x, corner.y + y, corner.height + bottom}, {width, depth, top - bottom});
  };
  constexpr double wall = 0.3;
  constexpr double flight = 3;
  for (const double y : {0.0, house_depth - wall}) block(0, y, house_width, wall, 0, storey_height);
  block(0, 0, wall, house_depth, 0, storey_height);
  block(house_width - wall, 0, wall, number == 0 ? 5.5 : 8.5, 0, storey_height);
  block(house_width - wall, 8.5, wall, 5.5, 0, storey_height);
  const bool at_back = number % 2 == 0;
  for (int step = 0; step < 15; ++step)
    block(6 + 0.4 * step, at_back ? 0 : house_depth - flight, 0.4, flight, 0, 0.2 * (step + 1));
  for (const double x : {0, 12}) block(x, 0, 6, house_depth, storey_height - 0.2, storey_height);
  block(6, at_back ? flight : 0, 6, house_depth - flight, storey_height - 0.2, storey_height);
}

inline overland::Status add_scene(const WorldBox& area, overland::Geometry& geometry, std::optional<Lot> razed = {}) {
  const Lot first = Lot::at(area.low.x, area.low.y);
  const Lot last = Lot::at(area.high.x, area.high.y);
  for (int row = first.row; row <= last.row; ++row) {
    for (int column = first.column; column <= last.column; ++column) {
      const Lot lot{column, row};
      const Position corner = lot.house().low;
      for (int storey = 0; storey < lot.storeys() && lot != razed; ++storey)
        add_storey(geometry, {corner.x, corner.y, corner.height + storey * storey_height}, storey);
    }
  }
  constexpr double spacing = 4;
  const Position origin{std::floor(area.low.x / spacing) * spacing, std::floor(area.low.y / spacing) * spacing};
  const int columns = static_cast<int>((area.high.x - origin.x) / spacing) + 2;
  const int rows = static_cast<int>((area.high.y - origin.y) / spacing) + 2;
  std::vector<float> heights;
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < columns; ++column)
      heights.push_back(static_cast<float>(land_at(origin.x + column * spacing, origin.y + row * spacing)));
  return geometry.add(
      overland::Heightfield{.origin = origin, .spacing = {spacing, spacing}, .columns = columns, .heights = heights});
}

}  // namespace town
