// Distances that spread from chunk to chunk: seeding one from its neighbours, and walking back down them.
#include "chunks/kernel/chunk_field.hpp"

#include <algorithm>
#include <bit>

namespace overland::detail {
namespace {

// `spot` may lie one cell outside the middle chunk.
const Neighbourhood::Member& member_at(const Neighbourhood& around, Spot spot) {
  return around.at(spot.x >> chunk_shift, spot.y >> chunk_shift);
}
Spot wrapped(Spot spot) { return {spot.x & chunk_last, spot.y & chunk_last}; }

const Ground& ground_at(const Neighbourhood& around, Spot spot) {
  static const Ground nothing;
  const Ground* ground = member_at(around, spot).ground;
  return ground != nullptr ? *ground : nothing;
}

std::uint8_t cost_at(const Neighbourhood& around, Spot spot) { return ground_at(around, spot).cost(wrapped(spot)); }

struct Arrival {
  Ticks ticks = never;
  std::uint32_t cost_sum = 0;
};

// Arriving at a passable cell from the one that `step` leads to.
Arrival arrival_by(const Neighbourhood& around, Moves moves, Spot spot, Step step) {
  const Spot from{spot.x + step.dx, spot.y + step.dy};
  const ChunkField* field = member_at(around, from).field;
  const Ticks there = field != nullptr ? field->at(wrapped(from)) : never;
  if (there == never) return {};
  const auto grounds = [&around](Point point) -> const Ground& { return ground_at(around, {point.x, point.y}); };
  if (!can_step(grounds, moves, {spot.x, spot.y}, step)) return {};
  const std::uint32_t cost_sum = cost_at(around, spot) + cost_at(around, from);
  return {there + step_ticks(step.diagonal(), cost_sum), cost_sum};
}

bool is_solved(const Neighbourhood::Member& member) {
  return member.ground != nullptr && member.field != nullptr && member.field->solved();
}

}  // namespace

void FieldSolver::cross_side(const Neighbourhood& around, Moves moves, Side side) {
  const Neighbourhood::Member& outer = around.at(side_dx[side], side_dy[side]);
  if (!is_solved(outer)) return;
  const Ground& ground = *around.at(0, 0).ground;
  if (!ground.closed.empty()) return cross_walled_side(around, moves, side);
  const std::uint32_t inside = ground.edge(side);
  const std::uint32_t outside = outer.ground->edge(opposite(side));
  const std::uint32_t straight = inside & outside;
  if (straight == 0) return;

  // A diagonal step between offsets i and i + 1 passes the cells that the other diagonal joins.
  const std::uint32_t rising = inside & outside >> 1;
  const std::uint32_t falling = outside & inside >> 1;
  const bool cuts = allows_diagonal(moves, true, false);
  const std::uint32_t allowed = allows_diagonal(moves, true, true) ? ~std::uint32_t{0} : 0;
  const std::uint32_t from_next = allowed & rising & (cuts ? outside | inside >> 1 : falling);
  const std::uint32_t from_previous = (allowed & falling & (cuts ? inside | outside >> 1 : rising)) << 1;

  std::array<std::uint32_t, chunk_side> there;
  std::array<std::uint32_t, chunk_side> cost_there;
  for (int i = 0; i < chunk_side; ++i) {
    there[i] = outer.field->distances.at(edge_spot(opposite(side), i));
    cost_there[i] = outer.ground->cost(edge_spot(opposite(side), i));
  }
  for (std::uint32_t left = straight | from_next | from_previous; left != 0; left &= left - 1) {
    const int i = std::countr_zero(left);
    const Spot spot = edge_spot(side, i);
    const std::uint32_t cost = ground.cost(spot);
    std::uint32_t best = no_way;
    if ((straight >> i & 1) != 0) best = there[i] + step_ticks(false, cost + cost_there[i]);
    if ((from_next >> i & 1) != 0) best = std::min(best, there[i + 1] + step_ticks(true, cost + cost_there[i + 1]));
    if ((from_previous >> i & 1) != 0) best = std::min(best, there[i - 1] + step_ticks(true, cost + cost_there[i - 1]));
    if (best < no_way) arrivals_.push_back({spot, outer.field->base + best});
  }
}

void FieldSolver::cross_walled_side(const Neighbourhood& around, Moves moves, Side side) {
  for (int offset = 0; offset < chunk_side; ++offset) {
    const Spot spot = edge_spot(side, offset);
    if (!around.at(0, 0).ground->open(spot)) continue;
    Ticks best = never;
    for (int slant = offset > 0 ? -1 : 0; slant <= (offset < chunk_last ? 1 : 0); ++slant) {
      const Step step = crosses_x(side) ? Step{side_dx[side], slant} : Step{slant, side_dy[side]};
      best = std::min(best, arrival_by(around, moves, spot, step).ticks);
    }
    if (best != never) arrivals_.push_back({spot, best});
  }
}

void FieldSolver::cross_corner(const Neighbourhood& around, Moves moves, Step corner) {
  const Spot spot{corner.dx > 0 ? chunk_last : 0, corner.dy > 0 ? chunk_last : 0};
  if (!is_solved(around.at(corner.dx, corner.dy)) || !around.at(0, 0).ground->open(spot)) return;
  const Ticks ticks = arrival_by(around, moves, spot, corner).ticks;
  if (ticks != never) arrivals_.push_back({spot, ticks});
}

bool FieldSolver::lower(ChunkField& field, const Neighbourhood& around, Moves moves, ArcFilter links,
                        std::span<const Source> sources) {
  arrivals_.assign(sources.begin(), sources.end());
  for (const Step corner : std::span(all_steps).last(4)) cross_corner(around, moves, corner);
  for (const Side side : all_sides) cross_side(around, moves, side);
  if (std::ranges::none_of(arrivals_,
                           [&field](const Source& arrival) { return arrival.ticks < field.at(arrival.spot); }))
    return false;

  field.base = std::ranges::min(arrivals_, {}, &Source::ticks).ticks;
  seeds_.clear();
  for (const Source& arrival : arrivals_) {
    const Ticks ticks = arrival.ticks - field.base;
    if (ticks < no_way / 2) seeds_.push_back({arrival.spot, static_cast<std::uint32_t>(ticks)});
  }
  sweeper_.load(*around.at(0, 0).ground, moves, links);
  sweeper_.solve(seeds_, field.distances);
  return true;
}

std::optional<Descent> downhill(const Neighbourhood& around, Moves moves, Spot spot, Step preferred) {
  const Ticks here = around.at(0, 0).field->at(spot);
  if (preferred != Step{}) {
    const Arrival arrival = arrival_by(around, moves, spot, preferred);
    if (arrival.ticks <= here) return Descent{preferred, arrival.cost_sum};
  }
  for (const Step step : all_steps) {
    const Arrival arrival = arrival_by(around, moves, spot, step);
    if (arrival.ticks <= here) return Descent{step, arrival.cost_sum};
  }
  return std::nullopt;
}

}  // namespace overland::detail
