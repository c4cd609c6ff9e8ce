// The cheapest walk through chosen chunks, by sweeping each from the borders and arcs of those before it.
#include "hpa/cells/sweep_search.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "hpa/graph/entrances.hpp"

namespace overland::detail {
namespace {

constexpr std::int64_t work_per_sweep = 40;

}  // namespace

void SweepSearch::reset(const Goals& goals) {
  goals_ = &goals;
  index_.clear();
  order_.clear();
  widened_ = false;
}

std::uint32_t SweepSearch::add(Square chunk, const Ground& ground) {
  const auto [index, is_new] = index_.insert(chunk, static_cast<std::uint32_t>(index_.size()));
  if (!is_new) return *index;
  if (patches_.size() == *index) patches_.push_back(std::make_unique<Patch>());
  Patch& patch = *patches_[*index];
  patch.chunk = chunk;
  patch.ground = &ground;
  patch.key = patch.field.base = never;
  return *index;
}

void SweepSearch::allow(Square chunk, const Ground& ground) {
  widened_ = true;
  add(chunk, ground);
}

SweepSearch::Patch* SweepSearch::patch_at(Square chunk) {
  const std::uint32_t* index = index_.find(chunk);
  return index != nullptr ? patches_[*index].get() : nullptr;
}

Ticks SweepSearch::value_at(Cell cell) {
  const Patch* patch = patch_at(square_of(cell));
  return patch != nullptr ? patch->field.at(spot_of(cell)) : never;
}

Neighbourhood SweepSearch::around(Square chunk) {
  Neighbourhood found;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      if (const Patch* patch = patch_at({chunk.x + dx, chunk.y + dy, chunk.level, chunk.layer}))
        found.at(dx, dy) = {patch->ground, &patch->field};
  return found;
}

bool SweepSearch::sweep(Patch& patch) {
  sources_.clear();
  if (patch.chunk == square_of(start_)) sources_.push_back({spot_of(start_)});
  for (const Arc& arc : patch.ground->arcs) {
    const Ticks there = !arc.inner && arcs_.spreads_in(arc) ? value_at(arc.far) : never;
    if (there != never) sources_.push_back({arc.spot(), there + arc.ticks});
  }
  if (!solver_.lower(patch.field, around(patch.chunk), moves_, arcs_, sources_)) return false;
  if (goals_->touch(patch.chunk)) {
    for_each_spot(goals_->cells_in(patch.chunk), [&](Spot spot) {
      if (patch.field.at(spot) >= best_) return;
      best_ = patch.field.at(spot);
      best_goal_ = cell_at(patch.chunk, spot);
    });
  }
  return true;
}

void SweepSearch::enqueue(Square chunk, Ticks key) {
  const std::uint32_t index = *index_.find(chunk);
  if (key >= std::min(best_, patches_[index]->key)) return;
  patches_[index]->key = key;
  open_.push(key, index);
}

// Queues each neighbour for the most promising cell of the border with it, and the far end of each arc.
void SweepSearch::offer_neighbours(const Patch& patch, const CostToGo& cost_to_go) {
  const auto ticks_to_go = [&](Cell cell) {
    if (const std::optional<Point>& goal = cost_to_go.plain_goal())
      return static_cast<Ticks>(cost_to_go.rate() * static_cast<double>(open_ticks(moves_, cell, *goal)));
    return static_cast<Ticks>(cost_to_go.at(cell) * straight_ticks);
  };
  for (const Side side : all_sides) {
    const Patch* next = patch_at(beside(patch.chunk, side));
    if (next == nullptr) continue;
    Ticks key = never;
    for (std::uint32_t left = patch.ground->edge(side) & next->ground->edge(opposite(side)); left != 0;
         left &= left - 1) {
      const Spot spot = edge_spot(side, std::countr_zero(left));
      const Ticks here = patch.field.at(spot);
      if (here < std::min(key, next->field.at(edge_spot(opposite(side), std::countr_zero(left)))))
        key = std::min(key, here + ticks_to_go(cell_at(patch.chunk, spot)));
    }
    enqueue(next->chunk, key);
  }
  for (const Arc& arc : patch.ground->arcs) {
    if (arc.inner || !arcs_.spreads_out(arc) || patch_at(square_of(arc.far)) == nullptr) continue;
    const Ticks there = patch.field.at(arc.spot()) + arc.ticks;
    if (there < value_at(arc.far)) enqueue(square_of(arc.far), there + ticks_to_go(arc.far));
  }
}

void SweepSearch::trace(Walk& walk) {
  walk.restart_at(best_goal_);
  Cell at = best_goal_;
  Neighbourhood neighbourhood = around(square_of(at));
  for (Step heading; at != start_;) {
    const Square chunk = square_of(at);
    const std::optional<Descent> descent = downhill(neighbourhood, moves_, spot_of(at), heading);
    if (!descent || descent->step != heading) walk.go_to(at);
    if (descent) {
      heading = descent->step;
      walk.steps_cost.add(heading.diagonal(), descent->cost_sum);
      at = moved(at, heading);
    } else {
      const std::span<const Arc> arcs = neighbourhood.at(0, 0).ground->arcs_at(spot_of(at));
      const auto arc = std::ranges::find_if(arcs, [&](const Arc& each) {
        return arcs_.spreads_in(each) && value_at(each.far) + each.ticks <= value_at(at);
      });
      if (arc == arcs.end()) throw_mismatched_pages();
      walk.take(*arc, at = arc->far);
      heading = {};
    }
    if (square_of(at) != chunk) neighbourhood = around(square_of(at));
  }
  walk.go_to(at);
  walk.reverse();
}

Task<> SweepSearch::find(SearchContext& context, Cell start, const CostToGo& cost_to_go, Walk& walk) {
  assert(context.view.pinned());
  start_ = start;
  moves_ = context.moves;
  arcs_ = context.forward();
  best_ = never;
  for (std::size_t turn = 0; !widened_ && turn < order_.size(); ++turn) {
    sweep(*patches_[order_[turn]]);
    context.count_expanded(1);
    co_await context.spend(work_per_sweep);
  }
  if (best_ == never) {
    for (std::size_t index = 0; index < index_.size(); ++index) patches_[index]->field.base = never;
    open_.clear();
    enqueue(square_of(start), 0);
    while (!open_.empty() && open_.top().key < best_) {
      const OpenList::Item item = open_.pop();
      Patch& patch = *patches_[item.index];
      if (item.key != patch.key) continue;
      patch.key = never;
      if (sweep(patch)) offer_neighbours(patch, cost_to_go);
      context.count_expanded(1);
      co_await context.spend(work_per_sweep);
    }
  }
  if (best_ == never) throw_mismatched_pages();
  trace(walk);
}

}  // namespace overland::detail
