// Which cells an obstacle covers, and which obstacles cover a page.
#include "runtime/version/obstacles.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "chunks/base/failure.hpp"
#include "chunks/format/limits.hpp"
#include "chunks/pages/page_cells.hpp"

namespace overland::detail {
namespace {

void demand(bool condition, const char* rule) {
  if (!condition) throw Failure(ErrorCode::invalid_argument, rule);
}

// The cells whose centres are within `margin` of the points' bounding box.
Rect cells_around(const std::vector<Vec2>& points, double margin, std::int32_t layer) {
  for (const Vec2 point : points) {
    demand(std::abs(point.x) + margin <= coordinate_limit && std::abs(point.y) + margin <= coordinate_limit,
           "an obstacle must lie within a billion cells of zero");
  }
  const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
  const auto first = [margin](double edge) { return static_cast<std::int32_t>(std::ceil(edge - margin - 0.5)); };
  const auto end = [margin](double edge) { return static_cast<std::int32_t>(std::floor(edge + margin + 0.5)); };
  return {first(left.x), first(top.y), end(right.x) - first(left.x), end(bottom.y) - first(top.y), layer};
}

// By the even-odd rule. A centre exactly on a left or top edge is inside, so polygons that share an edge tile.
template <class Visit>
void for_each_cell_in_polygon(const std::vector<Vec2>& corners, const Rect& rect, Visit visit) {
  std::vector<double> crossings;
  for (std::int32_t y = rect.y; y < rect.y + rect.height; ++y) {
    const double middle = y + 0.5;
    crossings.clear();
    Vec2 previous = corners.back();
    for (const Vec2 corner : corners) {
      const auto [upper, lower] = previous.y < corner.y ? std::pair(previous, corner) : std::pair(corner, previous);
      if (upper.y <= middle && middle < lower.y)
        crossings.push_back(upper.x + (middle - upper.y) * (lower.x - upper.x) / (lower.y - upper.y));
      previous = corner;
    }
    std::ranges::sort(crossings);
    std::size_t passed = 0;
    for (std::int32_t x = rect.x; x < rect.x + rect.width; ++x) {
      while (passed < crossings.size() && crossings[passed] <= x + 0.5) ++passed;
      if (passed % 2 == 1) visit(Point{x, y});
    }
  }
}

// `rect` is inside the obstacle's extent.
template <class Visit>
void for_each_covered_cell(const Obstacle& obstacle, const Rect& rect, Visit visit) {
  if (obstacle.shape == Obstacle::Shape::box) return for_each_cell(rect, visit);
  if (obstacle.shape == Obstacle::Shape::polygon) return for_each_cell_in_polygon(obstacle.points, rect, visit);
  for_each_cell(rect, [&](Point point) {
    const double dx = point.x + 0.5 - obstacle.points[0].x;
    const double dy = point.y + 0.5 - obstacle.points[0].y;
    if (dx * dx + dy * dy <= obstacle.radius * obstacle.radius) visit(point);
  });
}

}  // namespace

Rect extent_of(const Obstacle& obstacle) {
  demand(obstacle.shape <= Obstacle::Shape::polygon, "an obstacle's shape is unknown");
  Rect extent = obstacle.box;
  if (obstacle.shape == Obstacle::Shape::disc) {
    demand(obstacle.points.size() == 1 && obstacle.radius >= 0, "a disc needs a centre, and a radius of 0 or more");
    extent = cells_around(obstacle.points, obstacle.radius, obstacle.box.layer);
  } else if (obstacle.shape == Obstacle::Shape::polygon) {
    demand(obstacle.points.size() >= 3, "a polygon needs three corners or more");
    check_count(obstacle.points.size(), corner_limit, "corners");
    extent = cells_around(obstacle.points, 0, obstacle.box.layer);
  }
  check_rect(extent);
  check_count(std::max(extent.width, extent.height), obstacle_side_limit, "cells across an obstacle");
  return extent;
}

const Obstacle* Obstacles::find(ObstacleId id) const {
  const Placed* placed = by_id_.find(id);
  return placed != nullptr ? &(*placed)->obstacle : nullptr;
}

Rect Obstacles::add(ObstacleId id, Obstacle obstacle) {
  const Rect extent = extent_of(obstacle);
  const auto pages = static_cast<std::size_t>(clusters_over(extent, Level::page).size());
  check_count(std::max(by_id_.size() + 1, by_page_.size() + pages), obstacle_limit,
              "obstacles, counted for each page that they overlap,");
  const Placed placed = std::make_shared<const Measured>(Measured{std::move(obstacle), extent});
  by_id_.set(id, placed);
  for_each_square(extent, Level::page, [&](ClusterCoord page, const Rect&) {
    by_page_.set({terrain_key(extent.layer, page), id}, placed.get());
  });
  return extent;
}

Rect Obstacles::remove(ObstacleId id) {
  const Placed* placed = by_id_.find(id);
  if (placed == nullptr)
    throw Failure(ErrorCode::invalid_argument,
                  "there is no obstacle " + std::to_string(static_cast<std::uint64_t>(id)));
  const Rect extent = (*placed)->extent;
  for_each_square(extent, Level::page, [&](ClusterCoord page, const Rect&) {
    by_page_.erase({terrain_key(extent.layer, page), id});
  });
  by_id_.erase(id);
  return extent;
}

void Obstacles::cover(const PageKey& key, const Rect& rect, TerrainPage& page) const {
  constexpr auto last_id = static_cast<ObstacleId>(std::numeric_limits<std::uint64_t>::max());
  by_page_.for_each({key, ObstacleId::none}, {key, last_id}, [&](const auto&, const Measured* placed) {
    for_each_covered_cell(placed->obstacle, overlap(rect, placed->extent), [&](Point point) {
      const std::size_t cell = index_in_page(point);
      if (page.present[cell]) page.kinds[cell] = placed->obstacle.kind;
    });
  });
}

}  // namespace overland::detail
