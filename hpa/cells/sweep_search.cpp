// The cheapest walk through chosen chunks, by sweeping each from the borders and arcs of those before it.
#include "hpa/cells/sweep_search.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "chunks/base/hints.hpp"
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
  prefetch(ground.costs.data(), ground.costs.size());
  patch.index = *index;
  patch.key = patch.field.base = never;
  for (const Side side : all_sides) {
    patch.neighbours[side] = patch_at(beside(chunk, side));
    if (patch.neighbours[side] != nullptr) patch.neighbours[side]->neighbours[opposite(side)] = &patch;
  }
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

// No step leads to a corner's chunk unless it may pass one at a side.
Neighbourhood SweepSearch::around(const Patch& patch) {
  Neighbourhood found;
  found.at(0, 0) = {patch.ground, &patch.field};
  for (const Side side : all_sides) {
    const Patch* next = patch.neighbours[side];
    if (next == nullptr) continue;
    found.at(side_dx[side], side_dy[side]) = {next->ground, &next->field};
    for (const int turn : {side ^ 1, side ^ 3})
      if (const Patch* corner = next->neighbours[turn])
        found.at(side_dx[side] + side_dx[turn], side_dy[side] + side_dy[turn]) = {corner->ground, &corner->field};
  }
  return found;
}

bool SweepSearch::sweep(Patch& patch) {
  sources_.clear();
  if (patch.chunk == square_of(start_)) sources_.push_back({spot_of(start_)});
  for (const Arc& arc : patch.ground->arcs) {
    const Ticks there = !arc.inner && arcs_.spreads_in(arc) ? value_at(arc.far) : never;
    if (there != never) sources_.push_back({arc.spot(), there + arc.ticks});
  }
  if (!solver_.lower(patch.field, around(patch), moves_, arcs_, sources_)) return false;
  if (goals_->touch(patch.chunk)) {
    for_each_spot(goals_->cells_in(patch.chunk), [&](Spot spot) {
      if (patch.field.at(spot) >= best_) return;
      best_ = patch.field.at(spot);
      best_goal_ = cell_at(patch.chunk, spot);
    });
  }
  return true;
}

void SweepSearch::enqueue(Patch& patch, Ticks key) {
  if (key >= std::min(best_, patch.key)) return;
  patch.key = key;
  open_.push(key, patch.index);
}

// Queues each neighbour for the most promising cell of the border with it, and the far end of each arc.
void SweepSearch::offer_neighbours(const Patch& patch, const CostToGo& cost_to_go) {
  const std::optional<Point> goal = cost_to_go.plain_goal();
  const auto sixteenths = static_cast<Ticks>(cost_to_go.rate() * 16);
  const auto ticks_to_go = [&](Cell cell) {
    return goal ? open_ticks(moves_, cell, *goal) * sixteenths / 16
                : static_cast<Ticks>(cost_to_go.at(cell) * straight_ticks);
  };
  for (const Side side : all_sides) {
    Patch* next = patch.neighbours[side];
    if (next == nullptr) continue;
    const SideValues here = distances_along(side, patch.field.distances);
    const SideValues there =
        next->field.solved() ? distances_along(opposite(side), next->field.distances) : SideValues{};
    Ticks key = never;
    for (std::uint32_t left = patch.ground->edge(side) & next->ground->edge(opposite(side)); left != 0;
         left &= left - 1) {
      const int offset = std::countr_zero(left);
      const Ticks ticks = patch.field.base + here[offset + 1];
      if (here[offset + 1] < no_way &&
          (there[offset + 1] >= no_way || ticks + straight_ticks < next->field.base + there[offset + 1]))
        key = std::min(key, ticks + ticks_to_go(cell_at(patch.chunk, edge_spot(side, offset))));
    }
    enqueue(*next, key);
  }
  for (const Arc& arc : patch.ground->arcs) {
    if (arc.inner || !arcs_.spreads_out(arc) || patch_at(square_of(arc.far)) == nullptr) continue;
    const Ticks there = patch.field.at(arc.spot()) + arc.ticks;
    if (there < value_at(arc.far)) enqueue(*patch_at(square_of(arc.far)), there + ticks_to_go(arc.far));
  }
}

// Goes back until it leaves a chunk, takes an arc or gets to the start, and returns where that is.
Cell SweepSearch::trace_within(const Patch& patch, Cell from, Step& heading, Walk& walk) {
  const Square chunk = patch.chunk;
  const Neighbourhood neighbourhood = around(patch);
  const int start = chunk == square_of(start_) ? spot_of(start_).index() : -1;
  Spot spot = spot_of(from);
  while ((spot.x | spot.y) >> chunk_shift == 0 && spot.index() != start) {
    const Descent descent = downhill(neighbourhood, moves_, spot, heading);
    if (descent.step != heading || !descent) walk.go_to(cell_at(chunk, spot));
    heading = descent.step;
    if (!descent) {
      const Ticks here = patch.field.at(spot);
      for (const Arc& arc : patch.ground->arcs_at(spot)) {
        if (!arcs_.spreads_in(arc) || value_at(arc.far) + arc.ticks > here) continue;
        walk.take(arc, arc.far);
        return arc.far;
      }
      throw_mismatched_pages();
    }
    walk.steps_cost.add(heading.diagonal(), descent.cost_sum);
    spot = {spot.x + heading.dx, spot.y + heading.dy};
  }
  return cell_at(chunk, spot);
}

void SweepSearch::trace(Walk& walk) {
  walk.restart_at(best_goal_);
  Step heading;
  for (Cell at = best_goal_; at != start_;) at = trace_within(*patch_at(square_of(at)), at, heading, walk);
  walk.go_to(start_);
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
    enqueue(*patch_at(square_of(start)), 0);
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
