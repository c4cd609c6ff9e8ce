// Takes the end off a walk, so that it can be planned again.
#pragma once
#include <algorithm>
#include <cstdint>

#include "chunks/terrain/line.hpp"
#include "hpa/search/walk.hpp"

namespace overland::detail {

// Drops this many steps, or all there are, and their cost. May relieve the view.
inline void shorten(PageView& view, Sheet sheet, Walk& walk, std::int64_t steps) {
  while (steps > 0 && walk.points.size() > 1) {
    const Point end = walk.points.back();
    walk.points.pop_back();
    const Step back = step_towards(end, walk.points.back());
    const auto taken = static_cast<std::int32_t>(std::min<std::int64_t>(steps, steps_between(end, walk.points.back())));
    const Point new_end{end.x + back.dx * taken, end.y + back.dy * taken};
    const WalkCost dropped = cost_of_steps(view, sheet, new_end, end);
    walk.cost.straight -= dropped.straight;
    walk.cost.diagonal -= dropped.diagonal;
    walk.go_to(new_end);
    steps -= taken;
  }
}

}  // namespace overland::detail
