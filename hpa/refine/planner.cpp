// The hierarchy's answer for two connected cells of one layer.
#include "hpa/refine/planner.hpp"

#include <algorithm>
#include <optional>

#include "hpa/graph/entrances.hpp"
#include "hpa/refine/refiner.hpp"
#include "hpa/route/router.hpp"
#include "hpa/search/shorten.hpp"

namespace overland::detail {
namespace {

// Longer than this, a direct way is not worth the pages that checking it would load for a first stretch.
constexpr std::int32_t direct_stretch_limit = 1024;

// A route of more clusters than this is refined in stretches.
constexpr std::size_t most_hops_at_once = 40;

void record(SearchContext& context, Sheet sheet, ChunkCoord chunk) {
  if (context.records_cells()) context.trace->corridor.push_back(rect_of(chunk, sheet.layer));
}

// Goes along a row, column or diagonal as far as the far side of one chunk. Returns whether every step was legal, and
// onto a cell of this cost.
bool cross_chunk(SearchContext& context, Sheet sheet, Point& at, Point to, std::uint8_t cost) {
  PageView& view = context.view;
  const Step step = step_towards(at, to);
  const Point first{at.x + step.dx, at.y + step.dy};
  if (step.diagonal() && !allows_diagonal(context.moves, view.cost(sheet, {first.x, at.y}) != blocked,
                                          view.cost(sheet, {at.x, first.y}) != blocked))
    return false;
  const Ground& ground = view.chunk(sheet, chunk_of(first)).ground;
  Spot spot = spot_of(first);
  const auto room = [](int way, int from) { return way > 0 ? chunk_last - from : (way < 0 ? from : chunk_last); };
  const std::int32_t more = std::min({room(step.dx, spot.x), room(step.dy, spot.y), steps_between(first, to)});
  at = {first.x + step.dx * more, first.y + step.dy * more};
  if (ground.plain()) return ground.range.least == cost;
  for (std::int32_t left = more; left > 0; --left) {
    const Spot next{spot.x + step.dx, spot.y + step.dy};
    if (ground.cost(spot) != cost) return false;
    if (step.diagonal() &&
        !allows_diagonal(context.moves, ground.open({next.x, spot.y}), ground.open({spot.x, next.y})))
      return false;
    spot = next;
  }
  return ground.cost(spot) == cost;
}

// One diagonal and one straight run on the cheapest ground there is: nothing can beat that.
Task<bool> go_directly(SearchContext& context, Leg leg, Walk& walk) {
  const std::uint8_t cost = context.view.root(leg.sheet).range.least;
  if (context.view.cost(leg.sheet, leg.start) != cost) co_return false;
  walk.clear();
  walk.go_to(leg.start);
  walk.go_to(turn_between(leg.start, leg.goal, context.moves), cost);
  walk.go_to(leg.goal, cost);
  Point at = leg.start;
  for (std::size_t point = 1; point < walk.points.size();) {
    if (!cross_chunk(context, leg.sheet, at, walk.points[point], cost)) co_return false;
    if (at == walk.points[point]) ++point;
    context.view.trim();
    co_await context.spend(1);
  }
  co_return true;
}

}  // namespace

struct Planner::Parts {
  Router<std::uint32_t> router;
  std::unique_ptr<Router<std::uint64_t>> wide_router;  // for the rare path whose cost outgrows 32 bits
  Corridor corridor;
  std::vector<ChunkCoord> chunks;
  Refiner refiner;
  JumpSearch jumps;

  Router<std::uint64_t>& wide() {
    if (!wide_router) wide_router = std::make_unique<Router<std::uint64_t>>();
    return *wide_router;
  }

  // Chooses a corridor, then refines it. Gives false if Cost is too narrow.
  template <class Cost>
  Task<bool> plan_with(SearchContext& context, Router<Cost>& chosen, Leg leg, Walk& walk,
                       std::vector<Point>* waypoints) {
    std::optional<PhaseTimer> timer(std::in_place, context, &Trace::search_micros);
    const Ticks cost = co_await chosen.cross(context, leg);
    if (cost == never) co_return false;
    bool narrowed = co_await chosen.narrow(context, Level::page, waypoints);
    // Jump Point Search needs only a set of chunks, which the passages give without a search of level 0.
    if (narrowed && waypoints == nullptr && chosen.list_uniform_chunks(context, most_hops_at_once, chunks)) {
      if (context.pause_after_loads) co_await load_chunks(context, leg.sheet, chunks);
      if (refiner.suits_jumps(context, leg.sheet, chunks)) {
        for (const ChunkCoord chunk : chunks) record(context, leg.sheet, chunk);
        timer.emplace(context, &Trace::refine_micros);
        co_await refiner.jump(context, leg, walk);
        co_return true;
      }
    }
    if (narrowed) narrowed = co_await chosen.narrow(context, Level::chunk, waypoints);
    if (!narrowed) co_return false;
    chosen.list_stops(context, corridor);
    if (corridor.stops.back().exit == leg.goal) co_await chosen.list_alternatives(context, corridor);
    context.view.relieve();
    for (const ChunkCoord chunk : corridor.alternatives) record(context, leg.sheet, chunk);
    for (const Corridor::Stop& stop : corridor.stops) record(context, leg.sheet, stop.chunk);
    timer.emplace(context, &Trace::refine_micros);
    leg.goal = corridor.stops.back().exit;
    co_await refiner.refine(context, leg, corridor, walk);
    co_return true;
  }

  Task<> plan(SearchContext& context, Leg leg, Walk& walk, std::vector<Point>* waypoints) {
    const std::size_t earlier = waypoints != nullptr ? waypoints->size() : 0;
    bool planned = co_await plan_with(context, router, leg, walk, waypoints);
    if (planned) co_return;
    if (waypoints != nullptr) waypoints->resize(earlier);
    planned = co_await plan_with(context, wide(), leg, walk, waypoints);
    if (!planned) throw_mismatched_pages();
  }
};

Planner::Planner() : parts_(std::make_unique<Parts>()) {}
Planner::~Planner() = default;

Task<> Planner::plan(SearchContext& context, Leg leg, Walk& walk) {
  const bool direct = co_await go_directly(context, leg, walk);
  if (!direct) co_await parts_->plan(context, leg, walk, nullptr);
}

Task<> Planner::plan_first_stretch(SearchContext& context, Leg leg, Walk& walk, std::vector<Point>& waypoints) {
  if (steps_between(leg.start, leg.goal) <= direct_stretch_limit) {
    const bool direct = co_await go_directly(context, leg, walk);
    if (direct) co_return;
  }
  const std::size_t earlier = waypoints.size();
  co_await parts_->plan(context, leg, walk, &waypoints);
  if (waypoints.size() == earlier) co_return;
  waypoints.push_back(walk.points.back());
  // The last quarter bends towards an entrance that the rest of the path need not use.
  shorten(context.view, leg.sheet, walk, walk.steps() / 4);
}

Task<Ticks> Planner::estimate(SearchContext& context, Leg leg) {
  Ticks cost = co_await parts_->router.cross(context, leg);
  if (cost == never) cost = co_await parts_->wide().cross(context, leg);
  if (cost == never) throw_mismatched_pages();
  co_return cost;
}

Task<> Planner::plan_by_jumps(SearchContext& context, Leg leg, Walk& walk) {
  const PhaseTimer timer(context, &Trace::search_micros);
  const bool direct = co_await go_directly(context, leg, walk);
  if (direct) co_return;
  // A scan runs until it meets something. In a large world it must also stop where no good path can go.
  const bool large = context.view.root(leg.sheet).children.first.level > Level::page;
  Ticks bound = never;
  if (large) bound = co_await estimate(context, leg);
  parts_->jumps.roam(context, leg.sheet, bound);
  co_await parts_->jumps.find(context, leg, context.view.root(leg.sheet).range.least, walk);
}

}  // namespace overland::detail
