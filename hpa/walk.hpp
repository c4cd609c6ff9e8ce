// A path over one layer, with no links.
#pragma once
#include <algorithm>
#include <cstdint>
#include <vector>

#include "chunks/geometry.hpp"
#include "chunks/steps.hpp"

namespace overland::detail {

constexpr Step step_towards(Point from, Point to) {
  return {sign(std::int64_t{to.x} - from.x), sign(std::int64_t{to.y} - from.y)};
}

struct Walk {
  std::vector<Point> points;  // the start, each turn, and the end
  WalkCost cost;

  void clear() {
    points.clear();
    cost = {};
  }
  // Goes on to a point on the same row, column or diagonal as the last. The cost is the caller's to add.
  void go_to(Point point) {
    const std::size_t count = points.size();
    if (count > 0 && points.back() == point) return;
    if (count > 1 && step_towards(points[count - 2], points.back()) == step_towards(points.back(), point)) {
      points.back() = point;
    } else {
      points.push_back(point);
    }
  }
  // `next` starts where this ends.
  void append(const Walk& next) {
    for (const Point point : next.points) go_to(point);
    cost.add(next.cost);
  }
  void reverse() { std::reverse(points.begin(), points.end()); }
};

}  // namespace overland::detail
