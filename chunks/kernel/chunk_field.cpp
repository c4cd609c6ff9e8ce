// Distances that spread from chunk to chunk: seeding one from its neighbours, and walking back down them.
#include "chunks/kernel/chunk_field.hpp"

#include <algorithm>
#include <bit>

namespace overland::detail {
namespace {

Spot wrapped(Spot spot) { return {spot.x & chunk_last, spot.y & chunk_last}; }

constinit const Ground nothing;

// For spots that may lie one cell outside the middle chunk.
struct Straddling {
  const Neighbourhood& around;

  [[nodiscard]] const Neighbourhood::Member& member_at(Spot spot) const {
    return around.at(spot.x >> chunk_shift, spot.y >> chunk_shift);
  }
  [[nodiscard]] const Ground& ground_at(Spot spot) const {
    return member_at(spot).ground != nullptr ? *member_at(spot).ground : nothing;
  }
  [[nodiscard]] Ticks value_at(Spot spot) const {
    return member_at(spot).field != nullptr ? member_at(spot).field->at(wrapped(spot)) : never;
  }
};

// The same, sooner, for those that do not.
struct Inside {
  const Neighbourhood::Member& middle;

  [[nodiscard]] const Ground& ground_at(Spot /*spot*/) const { return *middle.ground; }
  [[nodiscard]] Ticks value_at(Spot spot) const { return middle.field->at(spot); }
};

struct Arrival {
  Ticks ticks = never;
  std::uint32_t cost_sum = 0;
};

// Arriving at a passable cell from the one that `step` leads to, unless that is reached no sooner than `limit`.
[[gnu::always_inline]] inline Arrival arrival_by(const auto& cells, Moves moves, Spot spot, Step step,
                                                 Ticks limit = never) {
  const Spot from{spot.x + step.dx, spot.y + step.dy};
  const Ticks there = cells.value_at(from);
  if (there >= limit) return {};
  const auto grounds = [&cells](Point point) -> const Ground& { return cells.ground_at({point.x, point.y}); };
  if (!can_step(grounds, moves, {spot.x, spot.y}, step)) return {};
  const std::uint32_t cost_sum = cells.ground_at(spot).cost(spot) + cells.ground_at(from).cost(wrapped(from));
  return {there + step_ticks(step.diagonal(), cost_sum), cost_sum};
}

Descent descend(const auto& cells, Moves moves, Spot spot, Step preferred) {
  const Ticks here = cells.value_at(spot);
  if (const Arrival arrival = arrival_by(cells, moves, spot, preferred, here); arrival.ticks <= here)
    return {preferred, arrival.cost_sum};
  for (const Step step : all_steps)
    if (const Arrival arrival = arrival_by(cells, moves, spot, step, here); arrival.ticks <= here)
      return {step, arrival.cost_sum};
  return {};
}

SideValues along(Side side, const auto* cells) {
  const int stride = crosses_x(side) ? chunk_side : 1;
  cells += edge_spot(side, 0).index();
  SideValues values;
  values.front() = values.back() = 0;
  for (int offset = 0; offset < chunk_side; ++offset) values[offset + 1] = cells[std::ptrdiff_t{offset} * stride];
  return values;
}

// Those of blocked cells mean nothing.
SideValues costs_along(Side side, const Ground& ground) {
  if (!ground.costs.empty()) return along(side, ground.costs.data());
  SideValues costs;
  costs.fill(ground.range.least);
  return costs;
}

void cross_walled_border(const Ground& ground, Side side, const Ground& neighbour, const SideValues& there, Moves moves,
                         StepLengths lengths, BorderValues& best) {
  const auto grounds = [&](Point point) -> const Ground& {
    return (point.x | point.y) >> chunk_shift == 0 ? ground : neighbour;
  };
  best.fill(no_way);
  for (int offset = 0; offset < chunk_side; ++offset) {
    const Spot spot = edge_spot(side, offset);
    for (int slant = offset > 0 ? -1 : 0; ground.open(spot) && slant <= (offset < chunk_last ? 1 : 0); ++slant) {
      const Step step = crosses_x(side) ? Step{side_dx[side], slant} : Step{slant, side_dy[side]};
      if (there[offset + 1 + slant] >= no_way || !can_step(grounds, moves, {spot.x, spot.y}, step)) continue;
      const std::uint32_t cost_sum = ground.cost(spot) + neighbour.cost(edge_spot(opposite(side), offset + slant));
      best[offset] = std::min(best[offset], there[offset + 1 + slant] + lengths.of(slant != 0, cost_sum));
    }
  }
}

bool is_solved(const Neighbourhood::Member& member) {
  return member.ground != nullptr && member.field != nullptr && member.field->solved();
}

}  // namespace

SideValues distances_along(Side side, const ChunkDistances& distances) {
  if (distances.is_wide) return along(side, distances.wide.data());
  SideValues values = along(side, distances.narrow.data());
  for (std::uint32_t& ticks : values) ticks = ticks == ChunkDistances::narrow_no_way ? no_way : ticks;
  return values;
}

BorderValues cross_border(const Ground& ground, Side side, const Ground& neighbour, const SideValues& there,
                          Moves moves, StepLengths lengths) {
  BorderValues best;
  if (!ground.closed.empty()) {
    cross_walled_border(ground, side, neighbour, there, moves, lengths, best);
    return best;
  }
  const std::uint32_t inside = ground.edge(side);
  const std::uint32_t outside = neighbour.edge(opposite(side));
  const std::uint32_t straight = inside & outside;

  // A diagonal step between offsets i and i + 1 passes the cells that the other diagonal joins.
  const std::uint32_t rising = inside & outside >> 1;
  const std::uint32_t falling = outside & inside >> 1;
  const bool cuts = allows_diagonal(moves, true, false);
  const std::uint32_t allowed = allows_diagonal(moves, true, true) ? ~std::uint32_t{0} : 0;
  const std::uint32_t from_next = allowed & rising & (cuts ? outside | inside >> 1 : falling);
  const std::uint32_t from_previous = (allowed & falling & (cuts ? inside | outside >> 1 : rising)) << 1;

  const SideValues cost_there = costs_along(opposite(side), neighbour);
  const SideValues cost = costs_along(side, ground);
  static constexpr auto bits = [] {
    std::array<std::uint32_t, chunk_side> each{};
    for (int offset = 0; offset < chunk_side; ++offset) each[offset] = 1U << offset;
    return each;
  }();
  // Without branches, so that the compiler turns it into vectors.

  for (int offset = 0; offset < chunk_side; ++offset) {
    const auto by = [&](std::uint32_t steps, int slant) {
      const std::uint32_t ticks =
          there[offset + 1 + slant] + lengths.of(slant != 0, cost[offset + 1] + cost_there[offset + 1 + slant]);
      return static_cast<std::int32_t>(ticks | ((steps & bits[offset]) != 0 ? 0 : no_way));
    };
    best[offset] = std::min(std::min(by(straight, 0), by(from_next, 1)), by(from_previous, -1));
  }
  return best;
}

void FieldSolver::cross_side(const Neighbourhood& around, Moves moves, Side side) {
  const Neighbourhood::Member& outer = around.at(side_dx[side], side_dy[side]);
  if (!is_solved(outer)) return;
  const Ground& ground = *around.at(0, 0).ground;
  if ((ground.passable_along(side) & outer.ground->passable_along(opposite(side))) == 0) return;
  const BorderValues best =
      cross_border(ground, side, *outer.ground, distances_along(opposite(side), outer.field->distances), moves);
  for (std::uint32_t left = ground.passable_along(side); left != 0; left &= left - 1) {
    const int offset = std::countr_zero(left);
    if (best[offset] < no_way) arrivals_.emplace_back() = {edge_spot(side, offset), outer.field->base + best[offset]};
  }
}

void FieldSolver::cross_corner(const Neighbourhood& around, Moves moves, Step corner) {
  const Spot spot{corner.dx > 0 ? chunk_last : 0, corner.dy > 0 ? chunk_last : 0};
  if (!is_solved(around.at(corner.dx, corner.dy)) || !around.at(0, 0).ground->open(spot)) return;
  const Ticks ticks = arrival_by(Straddling{around}, moves, spot, corner).ticks;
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

Descent downhill(const Neighbourhood& around, Moves moves, Spot spot, Step preferred) {
  const bool on_border = spot.x == 0 || spot.x == chunk_last || spot.y == 0 || spot.y == chunk_last;
  return on_border ? descend(Straddling{around}, moves, spot, preferred)
                   : descend(Inside{around.at(0, 0)}, moves, spot, preferred);
}

}  // namespace overland::detail
