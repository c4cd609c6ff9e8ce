// A walk is in doubt if it is short, or is worth few cells of the dearest ground beside it.
#include "hpa/refine/doubt.hpp"

#include <algorithm>

namespace overland::detail {
namespace {

// The cheapest ground has the fewest entrances.
constexpr std::int64_t steps_on_cheapest_ground = 400;
constexpr std::int64_t steps_among_minor_links = 560;
constexpr double dearest_cells = 48;

std::uint8_t dearest_beside(SearchContext& context, const Walk& walk) {
  std::uint8_t dearest = 0;
  auto link = walk.links.begin();
  for (std::size_t point = 0; point + 1 < walk.points.size(); ++point) {
    const Cell to = walk.points[point + 1];
    const bool by_link = link != walk.links.end() && link->point == point;
    link += by_link ? 1 : 0;
    for (Cell at = walk.points[point]; at != to;) {
      dearest = std::max(dearest, context.grounds().at(at).range.most);
      const Step step = step_towards(at, to);
      constexpr int stride = chunk_side / 2;
      at = by_link || steps_between(at, to) <= stride
               ? to
               : Cell{at.x + stride * step.dx, at.y + stride * step.dy, at.layer};
    }
  }
  return std::max(dearest, context.grounds().at(walk.points.back()).range.most);
}

}  // namespace

bool is_in_doubt(SearchContext& context, const Walk& walk, const CostToGo& guide) {
  const std::int64_t steps = walk.steps();
  const CostRange costs = context.costs_from(walk.points.front().layer);
  if (steps <= (guide.passes_over_links() ? steps_among_minor_links : steps_always_checked)) return true;
  if (steps <= steps_on_cheapest_ground && walk.counts_only(costs.least)) return true;
  return walk.cost() <= dearest_cells * costs.most && walk.cost() <= dearest_cells * dearest_beside(context, walk);
}

}  // namespace overland::detail
