// A path over one layer, with no links.
#pragma once
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "chunks/grid/geometry.hpp"
#include "chunks/grid/steps.hpp"
#include "chunks/pages/pages.hpp"

namespace overland::detail {

// Two passable cells that are known to be connected.
struct Leg {
  Sheet sheet;
  Point start;
  Point goal;
};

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
  // The same, over cells that all have one cost.
  void go_to(Point point, std::uint8_t cell_cost) {
    cost.add(step_towards(points.back(), point).diagonal(),
             std::uint64_t{2} * cell_cost * steps_between(points.back(), point));
    go_to(point);
  }
  // `next` starts where this ends.
  void append(const Walk& next) {
    for (const Point point : next.points) go_to(point);
    cost.add(next.cost);
  }
  void reverse() { std::reverse(points.begin(), points.end()); }

  [[nodiscard]] std::int64_t steps() const {
    std::int64_t count = 0;
    for (std::size_t point = 1; point < points.size(); ++point)
      count += steps_between(points[point - 1], points[point]);
    return count;
  }
};

}  // namespace overland::detail
