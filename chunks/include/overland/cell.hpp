// Places in a world. All are plain values, usable from any thread.
#pragma once
#include <cstdint>

namespace overland {

/// Terrain lies within this distance of zero on both axes.
inline constexpr std::int32_t coordinate_limit = 1'000'000'000;
/// Layers are numbered from 0 up to, but not including, this.
inline constexpr std::int32_t layer_limit = 256;

/// One square of the grid. `x` grows to the right and `y` downward.
struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t layer = 0;
  friend constexpr bool operator==(const Cell&, const Cell&) = default;
};

/// A rectangle of cells on one layer, from its top-left cell.
struct Rect {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::int32_t layer = 0;

  /// Whether it holds no cell.
  [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
  /// Whether the cell is inside, on the same layer.
  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return cell.layer == layer && cell.x >= x && cell.y >= y && std::int64_t{cell.x} - x < width &&
           std::int64_t{cell.y} - y < height;
  }
  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// A point or a direction measured in cells. Cell `x, y` covers `x` to `x + 1`, so its centre is at `x + 0.5`.
struct Vec2 {
  double x = 0;
  double y = 0;
  friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

/// A point in the game's own units: `x` and `y` along the ground, `height` above it.
struct Position {
  double x = 0;
  double y = 0;
  double height = 0;
  friend constexpr bool operator==(const Position&, const Position&) = default;
};

/// An upright box in the game's own units. Where it stands for an area, on all floors, its heights do not count.
struct WorldBox {
  Position low{};
  Position high{};
  friend constexpr bool operator==(const WorldBox&, const WorldBox&) = default;
};

/// How far a position may be moved to find walkable ground, in the game's units: the radii of an ellipsoid.
struct SnapExtents {
  double across = 1;  ///< Along the ground, up to 1,024 cells.
  double up = 1;      ///< Above and below.
  friend constexpr bool operator==(const SnapExtents&, const SnapExtents&) = default;
};

/// Where the grid lies in the game's own units.
struct Placement {
  Vec2 origin{};         ///< The position of the top-left corner of cell 0,0.
  double cell_size = 1;  ///< The side of a cell.
  bool y_up = false;     ///< Whether the game's `y` falls as rows go down, as in a robot's map.
  friend constexpr bool operator==(const Placement&, const Placement&) = default;
};

}  // namespace overland
