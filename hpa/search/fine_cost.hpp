// The integer costs of searches that mix steps, links and the hierarchy's ticks.
#pragma once
#include <cstdint>

#include "chunks/grid/arc.hpp"
#include "chunks/grid/steps.hpp"

namespace overland::detail {

using Fine = std::uint64_t;

// A step costs its fine length for each unit of its two cells' costs.
inline constexpr Fine fine_unit = 2 * fine_straight;
inline constexpr Fine fine_tick = fine_unit / straight_ticks;
static_assert(fine_tick * straight_ticks == fine_unit);
// More than any path costs. Several still add up without wrapping.
inline constexpr Fine fine_infinity = Fine{1} << 61;

// Rounds down. Negative numbers and NaN give 0.
constexpr Fine saturated(double fine) {
  if (fine >= static_cast<double>(fine_infinity)) return fine_infinity;
  return fine > 0 ? static_cast<Fine>(static_cast<std::int64_t>(fine)) : 0;
}
constexpr Fine to_fine(double cost) { return saturated(cost * fine_unit + 0.5); }
constexpr double from_fine(Fine fine) { return static_cast<double>(fine) / fine_unit; }
constexpr Fine fine_cost_of(const Arc& arc) {
  return arc.by_link ? to_fine(arc.cost) : arc.cost_sum * (arc.diagonal ? fine_diagonal : fine_straight);
}
// A limit that rounding cannot make a path of exactly this cost exceed.
constexpr Fine limit_for(double cost) { return saturated(cost * fine_unit * (1 + 1e-11) + 16); }

}  // namespace overland::detail
