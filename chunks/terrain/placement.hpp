// Between the game's units and cells.
#pragma once
#include <algorithm>
#include <cmath>

#include "chunks/base/failure.hpp"
#include "chunks/grid/geometry.hpp"

namespace overland::detail {

inline bool is_finite(Position position) {
  return std::isfinite(position.x) && std::isfinite(position.y) && std::isfinite(position.height);
}

// These two use only operations that IEEE 754 rounds exactly.
inline double length_of(Vec2 way) { return std::sqrt(way.x * way.x + way.y * way.y); }
inline double distance_between(Position one, Position other) {
  const Position way{other.x - one.x, other.y - one.y, other.height - one.height};
  return std::sqrt(way.x * way.x + way.y * way.y + way.height * way.height);
}

constexpr Vec2 centre_of(Point cell) { return {cell.x + 0.5, cell.y + 0.5}; }

inline Point cell_under(Vec2 point) {
  return {static_cast<std::int32_t>(std::floor(point.x)), static_cast<std::int32_t>(std::floor(point.y))};
}

constexpr Position in_world(const Placement& placement, Vec2 point, double height = 0) {
  const double down = point.y * placement.cell_size;
  return {placement.origin.x + point.x * placement.cell_size, placement.origin.y + (placement.y_up ? -down : down),
          height};
}

// It may be any number, or none.
constexpr Vec2 anywhere_in_cells(const Placement& placement, Position position) {
  const double down = position.y - placement.origin.y;
  return {(position.x - placement.origin.x) / placement.cell_size,
          (placement.y_up ? -down : down) / placement.cell_size};
}

// Throws a Failure unless a cell can be there.
inline Vec2 in_cells(const Placement& placement, Position position) {
  const Vec2 point = anywhere_in_cells(placement, position);
  if (!(point.x >= -coordinate_limit && point.x < coordinate_limit + 1.0 && point.y >= -coordinate_limit &&
        point.y < coordinate_limit + 1.0 && std::isfinite(position.height)))
    throw Failure(ErrorCode::invalid_argument, "the position must be finite, and within a billion cells of zero");
  return point;
}

// The cells that an area touches, but for rounding. Its corners may come in any order.
inline Rect cells_under(const Placement& placement, const WorldBox& area) {
  constexpr double rounding = 1e-6;
  const Vec2 one = in_cells(placement, {area.low.x, area.low.y});
  const Vec2 other = in_cells(placement, {area.high.x, area.high.y});
  const Point first = cell_under({std::min(one.x, other.x) + rounding, std::min(one.y, other.y) + rounding});
  const Point last = cell_under({std::max(one.x, other.x) - rounding, std::max(one.y, other.y) - rounding});
  return {first.x, first.y, std::max(last.x - first.x + 1, 1), std::max(last.y - first.y + 1, 1)};
}

}  // namespace overland::detail
