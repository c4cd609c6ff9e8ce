// The estimate of the cost still to come, which no link can make too high.
#include "hpa/search/heuristic.hpp"

#include <algorithm>
#include <cmath>

namespace overland::detail {
namespace {

Fine straight_length(std::uint64_t squared) { return saturated(std::sqrt(static_cast<double>(squared)) * fine_unit); }
Fine less_by(Fine value, Fine amount) { return value > amount ? value - amount : 0; }

// How much longer than a straight line the heuristic can make a distance, rounded up.
double greatest_stretch(Heuristic heuristic) {
  return heuristic == Heuristic::manhattan ? 1.4143 : heuristic == Heuristic::octile ? 1.0824 : 1.0001;
}

}  // namespace

void CostToGo::aim(QueryContext& context, const Goals& goals, std::int32_t start_layer, Heuristic heuristic) {
  goals_ = &goals;
  heuristic_ = heuristic;
  if (heuristic == Heuristic::automatic)
    heuristic_ = context.moves == Moves::four ? Heuristic::manhattan : Heuristic::octile;
  rate_ = context.least_cost(start_layer);
  range_ = goals.squared_range() == 0 ? 0 : straight_length(goals.squared_range()) + 1;
  range_length_ = saturated(static_cast<double>(range_) * greatest_stretch(heuristic_));
  stones_.clear();
  if (context.links != nullptr) lay_stones(context);
  plain_.reset();
  const std::optional<Cell> goal = goals.only_cell();
  if (goal && stones_.empty() && heuristic_ != Heuristic::euclidean)
    plain_ = {point_of(*goal), priced(fine_unit), priced(diagonal_length())};
}

// Dijkstra's algorithm over the shortcuts, backwards from the goals.
void CostToGo::lay_stones(const QueryContext& context) {
  rate_ = std::min(rate_, context.links->least_rate());
  for (const LinkArc* arc : context.links->shortcuts())
    if (context.allows(*arc)) stones_.push_back({arc, arc->fine + walk_to_goal(point_of(arc->to))});
  for (auto settled = stones_.begin(); settled != stones_.end(); ++settled) {
    std::iter_swap(settled, std::min_element(settled, stones_.end(),
                                             [](const Stone& a, const Stone& b) { return a.rest < b.rest; }));
    for (auto other = settled + 1; other != stones_.end(); ++other)
      other->rest =
          std::min(other->rest, other->arc->fine + walk_to(point_of(other->arc->to), *settled->arc) + settled->rest);
  }
  std::erase_if(stones_, [this](const Stone& stone) { return stone.rest >= walk_to_goal(point_of(stone.arc->from)); });
}

Fine CostToGo::diagonal_length() const {
  if (heuristic_ == Heuristic::octile) return 2 * fine_diagonal;
  return heuristic_ == Heuristic::manhattan ? 2 * fine_unit : fine_unit;
}

Fine CostToGo::length(Gap gap) const {
  if (heuristic_ == Heuristic::euclidean) return straight_length(squared_length(gap));
  return open_distance(Moves::eight, gap.across, gap.down, fine_unit, diagonal_length());
}

Fine CostToGo::walk_to(Point from, const LinkArc& arc) const {
  return priced(length(gap_between(box_of(Cell{from.x, from.y}), box_of(arc.from))));
}

Fine CostToGo::walk_to_goal(Point from) const {
  return priced(goals_->tree().least(box_of(Cell{from.x, from.y}).on_every_layer(), [this](Gap gap) {
    if (range_ == 0) return length(gap);
    return std::max(less_by(length(gap), range_length_), less_by(straight_length(squared_length(gap)), range_));
  }));
}

Fine CostToGo::estimate_in_full(Point from) const {
  Fine least = walk_to_goal(from);
  for (const Stone& stone : stones_) {
    if (stone.rest >= least) break;
    least = std::min(least, walk_to(from, *stone.arc) + stone.rest);
  }
  return least;
}

bool CostToGo::a_link_may_beat(QueryContext& context, Point from, Fine cost) const {
  const std::span<const LinkArc> arcs = context.links->arcs();
  const auto helpful = std::find_if(arcs.begin(), arcs.end(), [&](const LinkArc& arc) {
    const Fine across = walk_to(from, arc) + arc.fine;
    return across < cost && context.allows(arc) && across + estimate(point_of(arc.to)) < cost;
  });
  context.work_left -= (helpful - arcs.begin()) / 4;
  return helpful != arcs.end();
}

}  // namespace overland::detail
