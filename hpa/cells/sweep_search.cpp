// The cheapest walk through chosen chunks, by sweeping each from the borders of those before it.
#include "hpa/cells/sweep_search.hpp"

#include <algorithm>
#include <bit>

#include "hpa/graph/entrances.hpp"

namespace overland::detail {
namespace {

constexpr std::int64_t work_per_sweep = 40;

}  // namespace

void SweepSearch::reset() {
  index_.clear();
  order_.clear();
  range_ = {};
  widened_ = false;
}

std::uint32_t SweepSearch::add(ChunkCoord chunk, const Ground& ground) {
  const auto [index, is_new] = index_.insert(chunk, static_cast<std::uint32_t>(index_.size()));
  if (!is_new) return *index;
  if (patches_.size() == *index) patches_.push_back(std::make_unique<Patch>());
  Patch& patch = *patches_[*index];
  patch.chunk = chunk;
  patch.ground = &ground;
  patch.key = patch.field.base = never;
  range_.include(ground.range);
  return *index;
}

void SweepSearch::allow(ChunkCoord chunk, const Ground& ground) {
  widened_ = true;
  add(chunk, ground);
}

Neighbourhood SweepSearch::around(ChunkCoord chunk) {
  Neighbourhood found;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (const std::uint32_t* index = index_.find({chunk.x + dx, chunk.y + dy}))
        found.at(dx, dy) = {patches_[*index]->ground, &patches_[*index]->field};
    }
  }
  return found;
}

bool SweepSearch::sweep(Patch& patch) {
  const Source start{spot_of(leg_.start)};
  const std::size_t sources = patch.chunk == chunk_of(leg_.start) ? 1 : 0;
  return solver_.lower(patch.field, around(patch.chunk), moves_, {&start, sources});
}

// Queues each neighbour for the most promising cell of the border with it.
void SweepSearch::offer_neighbours(const Patch& patch, Ticks bound) {
  const Point origin = origin_of(patch.chunk);
  for (const Side side : all_sides) {
    const std::uint32_t* index = index_.find(beside(patch.chunk, side));
    if (index == nullptr) continue;
    Patch& next = *patches_[*index];
    Ticks key = never;
    for (std::uint32_t left = patch.ground->edge(side) & next.ground->edge(opposite(side)); left != 0;
         left &= left - 1) {
      const Spot spot = edge_spot(side, std::countr_zero(left));
      const Ticks here = patch.field.at(spot);
      if (here >= next.field.at(edge_spot(opposite(side), std::countr_zero(left)))) continue;
      key = std::min(
          key, here + range_.least * open_distance(moves_, origin.x + spot.x - leg_.goal.x,
                                                   origin.y + spot.y - leg_.goal.y, straight_ticks, diagonal_ticks));
    }
    if (key >= std::min(bound, next.key)) continue;
    next.key = key;
    open_.push(key, *index);
  }
}

void SweepSearch::trace(Walk& walk) {
  walk.clear();
  Point point = leg_.goal;
  ChunkCoord chunk = chunk_of(point);
  Neighbourhood neighbourhood = around(chunk);
  for (Step heading; point != leg_.start;) {
    const std::optional<Descent> descent = downhill(neighbourhood, moves_, spot_of(point), heading);
    if (!descent) throw_mismatched_pages();
    if (descent->step != heading) walk.points.push_back(point);
    heading = descent->step;
    walk.cost.add(heading.diagonal(), descent->cost_sum);
    point = {point.x + heading.dx, point.y + heading.dy};
    if (chunk_of(point) == chunk) continue;
    chunk = chunk_of(point);
    neighbourhood = around(chunk);
  }
  walk.points.push_back(point);
  walk.reverse();
}

Task<> SweepSearch::find(SearchContext& context, Leg leg, Walk& walk) {
  leg_ = leg;
  moves_ = context.moves;
  const ChunkField& last = patches_[*index_.find(chunk_of(leg.goal))]->field;
  if (widened_) {
    open_.clear();
    const std::uint32_t first = *index_.find(chunk_of(leg.start));
    patches_[first]->key = 0;
    open_.push(0, first);
    while (!open_.empty() && open_.top().key < last.at(spot_of(leg.goal))) {
      const OpenList::Item item = open_.pop();
      Patch& patch = *patches_[item.index];
      if (item.key != patch.key) continue;
      patch.key = never;
      if (sweep(patch)) offer_neighbours(patch, last.at(spot_of(leg.goal)));
      context.count_expanded(1);
      co_await context.spend(work_per_sweep);
    }
  } else {
    for (const std::uint32_t index : order_) {
      sweep(*patches_[index]);
      context.count_expanded(1);
      co_await context.spend(work_per_sweep);
    }
  }
  if (last.at(spot_of(leg.goal)) == never) throw_mismatched_pages();
  trace(walk);
}

}  // namespace overland::detail
