// A path while it is being put together.
#include "hpa/search/walk.hpp"

namespace overland::detail {

void Walk::take(const Arc& arc, Cell end) {
  if (arc.by_link) {
    links.push_back({{points.size() - 1, arc.link, arc.tag}, arc.cost});
    points.push_back(end);
  } else {
    steps_cost.add(arc.diagonal, arc.cost_sum);
    go_to(end);
  }
}

void Walk::append(const Walk& next) {
  if (next.points.size() < 2) return;
  if (!next.links.empty() && next.links.front().point == 0) {
    points.push_back(next.points[1]);
  } else {
    go_to(next.points[1]);
  }
  for (Taken link : next.links) {
    link.point += points.size() - 2;
    links.push_back(link);
  }
  points.insert(points.end(), next.points.begin() + 2, next.points.end());
  steps_cost.add(next.steps_cost);
}

void Walk::reverse() {
  std::ranges::reverse(points);
  std::ranges::reverse(links);
  for (Taken& link : links) link.point = points.size() - 2 - link.point;
}

void Walk::shorten(const Grounds& grounds, std::int64_t steps) {
  while (steps > 0 && points.size() > 1) {
    const bool by_link = ends_with_link();
    const Cell end = points.back();
    points.pop_back();
    if (by_link) {
      links.pop_back();
      --steps;
      continue;
    }
    const Cell turn = points.back();
    const auto taken = static_cast<std::int32_t>(std::min<std::int64_t>(steps, steps_between(end, turn)));
    const Step back = step_towards(end, turn);
    const Cell new_end{end.x + back.dx * taken, end.y + back.dy * taken, turn.layer};
    const WalkCost dropped = cost_of_steps(grounds, new_end, end);
    steps_cost.straight -= dropped.straight;
    steps_cost.diagonal -= dropped.diagonal;
    if (new_end != turn) points.push_back(new_end);
    steps -= taken;
  }
}

std::int64_t Walk::steps() const {
  std::int64_t count = 0;
  for (std::size_t point = 1; point < points.size(); ++point) count += steps_between(points[point - 1], points[point]);
  for (const Taken& link : links) count += 1 - steps_between(points[link.point], points[link.point + 1]);
  return count;
}

bool Walk::counts_only(std::uint8_t least_cost) const {
  return steps_cost.straight + steps_cost.diagonal == std::uint64_t{2} * least_cost * (steps() - links.size());
}

bool Walk::keeps_to(const Grounds& grounds, std::uint8_t least_cost) const {
  auto link = links.begin();
  for (std::size_t point = 0; point + 1 < points.size(); ++point) {
    if (link != links.end() && link->point == point) {
      ++link;
      continue;
    }
    const WalkCost run = cost_of_steps(grounds, points[point], points[point + 1]);
    if (run.straight + run.diagonal != std::uint64_t{2} * least_cost * steps_between(points[point], points[point + 1]))
      return false;
  }
  return true;
}

double Walk::cost() const {
  double total = steps_cost.value();
  for (const Taken& link : links) total += link.cost;
  return total;
}

}  // namespace overland::detail
